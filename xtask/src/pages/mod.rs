//! `cargo xtask browser` and `cargo xtask screenshots`: the web pages in a real browser.

mod chromium;
mod decks;
mod packings;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Args;
use tempfile::TempDir;

use self::chromium::{DESKTOP, PHONE, Screen, Tab};

#[derive(Debug, Args)]
pub(crate) struct PagesArgs {
    /// The cubarium that writes the pages [default: build one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

/// A browser, and the command that writes its pages.
struct Desk {
    tab: Tab,
    binary: PathBuf,
    folder: TempDir,
}

impl Desk {
    fn new(args: &PagesArgs) -> Result<Self> {
        let binary = args.binary.clone().map_or_else(|| crate::build("dev"), Ok)?;
        Ok(Self {
            tab: Tab::start()?,
            binary: std::path::absolute(binary)?,
            folder: tempfile::tempdir()?,
        })
    }

    /// Runs cubarium with words that `|` separates if there is one, and spaces otherwise.
    fn run(&self, words: &str, output: Option<&Path>) -> Result<String> {
        let mut command = Command::new(&self.binary);
        command.args(words.split(if words.contains('|') { '|' } else { ' ' })).arg("--no-cache");
        command.args(output.iter().flat_map(|path| ["--output".as_ref(), path.as_os_str()]));
        let done = command.current_dir(crate::workspace().join("fixtures")).output()?;
        ensure!(done.status.success(), "{words}: {}", String::from_utf8_lossy(&done.stderr));
        Ok(String::from_utf8(done.stdout)?)
    }

    /// Has a page written, and opens it.
    fn open(&mut self, words: &str, screen: Screen) -> Result<&mut Tab> {
        let path = self.folder.path().join("page.html");
        self.run(words, Some(&path))?;
        self.tab.open(&path, screen)?;
        let width = self.tab.eval("document.documentElement.scrollWidth")?;
        ensure!(
            width == screen.size[0],
            "{words}: the page is {width} wide, and the screen {}",
            screen.size[0]
        );
        Ok(&mut self.tab)
    }
}

type Check = fn(&mut Desk) -> Result<()>;

/// Fails unless an element's text has these words in it.
fn expect(tab: &mut Tab, selector: &str, words: &str) -> Result<()> {
    let text = tab.text(selector)?;
    ensure!(text.contains(words), "{selector} says {text:?}, without {words:?}");
    Ok(())
}

/// Without this, a page's silence would prove nothing.
fn faults_are_noticed(desk: &mut Desk) -> Result<()> {
    let path = desk.folder.path().join("faulty.html");
    fs::write(path.with_file_name("other.css"), "")?;
    for fault in [
        "<script>console.error(1)</script>",
        "<script>missing()</script>",
        "<link rel=stylesheet href=other.css>",
    ] {
        fs::write(&path, format!("<!doctype html>{fault}"))?;
        desk.tab.open(&path, DESKTOP)?;
        ensure!(desk.tab.check_quiet().is_err(), "{fault} went unnoticed");
    }
    Ok(())
}

pub(crate) fn test(args: &PagesArgs) -> Result<()> {
    let (mut desk, mut failed) = (Desk::new(args)?, 0);
    let own: [(&str, Check); 1] = [("faults in a page are noticed", faults_are_noticed)];
    let checks = [&own[..], packings::CHECKS, decks::CHECKS].concat();
    for (name, check) in &checks {
        let outcome = check(&mut desk);
        match desk.tab.check_quiet().and(outcome) {
            Ok(()) => println!("ok      {name}"),
            Err(error) => {
                println!("FAILED  {name}: {error:#}");
                failed += 1;
            }
        }
    }
    println!("{} passed, {failed} failed", checks.len() - failed);
    ensure!(failed == 0, "some pages do not work");
    Ok(())
}

pub(crate) fn screenshots(args: &PagesArgs) -> Result<()> {
    let (mut desk, images) = (Desk::new(args)?, crate::workspace().join("docs/images"));
    fs::create_dir_all(&images)?;
    let save = |name: &str, tab: &mut Tab| -> Result<()> {
        tab.eval("document.activeElement.blur(); scrollTo(0, 0)")?;
        Ok(fs::write(images.join(name), tab.screenshot()?)?)
    };

    let tab = desk.open("pack solve soma --all", Screen { size: [1150, 985], ..DESKTOP })?;
    tab.click("#reveal")?;
    tab.drag("#spread", 0.0, 0.5)?;
    save("soma-page.png", tab)?;

    let tab = desk.open("pack solve soma --all", PHONE)?;
    ["#begin", "#next", "#next", "#next"].iter().try_for_each(|button| tab.click(button))?;
    save("soma-phone.png", tab)?;

    let tab = desk.open("twist|solve|rubiks-cube|R U2 F' L D' B2", PHONE)?;
    (0..3).try_for_each(|_| tab.click(".next"))?;
    save("twist-phone.png", tab)?;

    for (name, words) in [
        ("soma-steps.svg", "pack solve soma"),
        ("tower-proof.svg", "stack explain instant-insanity"),
        (
            "last-layer.svg",
            "twist find pocket-cube --sheet --change U* --ignore-place U* --layer U",
        ),
    ] {
        desk.run(words, Some(&images.join(name)))?;
    }
    println!("wrote the pictures in {}", images.display());
    desk.tab.check_quiet()
}
