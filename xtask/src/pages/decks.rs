//! The pages of towers and twisty puzzles.

use anyhow::{Result, ensure};

use super::chromium::{DESKTOP, PHONE};
use super::{Check, Desk, expect};

pub(super) const CHECKS: &[(&str, Check)] = &[
    ("a tower is hidden, and then shown a cube at a time", tower),
    ("a twisty solution is stepped through with the keyboard", twisty),
    ("every other page fits a phone and has its figures", others),
];

fn tower(desk: &mut Desk) -> Result<()> {
    let tab = desk.open("stack solve instant-insanity", PHONE)?;
    ensure!(!tab.is_shown(".current")?, "the solution is shown unasked");
    tab.click("summary")?;
    expect(tab, ".current figcaption", "Front G, right G, back R, left W.")?;
    for heading in ["Cube 2", "Cube 3", "Cube 4", "The tower", "The tower"] {
        tab.click(".next")?;
        expect(tab, ".current figcaption", heading)?;
    }
    let shown = tab.eval(
        "[...document.querySelectorAll('figure')].filter(it => it.checkVisibility()).length",
    )?;
    ensure!(shown == 1, "{shown} cards are shown at once");
    tab.drag(".steps input", 0.98, 0.0)?;
    expect(tab, ".current figcaption", "Cube 1")
}

fn twisty(desk: &mut Desk) -> Result<()> {
    let tab = desk.open("twist|solve|pocket-cube|R U2 F'", DESKTOP)?;
    for (keys, words) in [
        ("ArrowLeft", "Turn the front layer clockwise"),
        ("ArrowRight", "Give the top layer half a turn"),
        ("Tab Tab Tab Enter", "Turn the right layer anticlockwise"),
        ("Enter", "Done"),
        ("ArrowLeft ArrowLeft", "Move 2 of 3"),
    ] {
        tab.press(keys)?;
        expect(tab, ".current figcaption", words)?;
    }
    Ok(())
}

fn others(desk: &mut Desk) -> Result<()> {
    for (words, figures) in [
        ("show bedlam", 13),
        ("show soma --cut-list", 7),
        ("show skewb --scramble R", 1),
        ("stack explain instant-insanity", 7),
        ("stack design 5 --seed 1", 5),
        ("twist table floppy", 1),
        ("twist method floppy-two-step", 26),
        ("twist find pocket-cube --sheet --change U* --ignore-place U* --layer U", 7),
    ] {
        let found =
            desk.open(words, PHONE)?.eval("document.querySelectorAll('figure svg').length")?;
        ensure!(found == figures, "{words} has {found} figures, and not {figures}");
    }
    Ok(())
}
