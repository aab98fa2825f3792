//! `cubarium stack new`.

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use clap::Args;
use cubarium_api::output::{self, Written};
use cubarium_api::render::{bold, printable};
use cubarium_api::stack::{self, Puzzle, Tower, limits};
use cubarium_report::stack::nets;
use cubarium_report::stack::typing::{ORDER, drawing, places};

use crate::context::Context;
use crate::failure::{Failure, Outcome};

const LONGEST_ANSWER: u64 = 4096;

#[derive(Debug, Args)]
pub(crate) struct NewArgs {
    /// The file to save, which must not be there yet
    file: PathBuf,
    /// The number of cubes [default: ask]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=limits::CUBES as i64))]
    cubes: Option<u16>,
}

/// Puts a question on standard error, and reads a line.
fn ask(question: &str) -> Result<String, Failure> {
    write!(anstream::stderr(), "{question} ")?;
    let mut line = Vec::new();
    match io::stdin().lock().take(LONGEST_ANSWER).read_until(b'\n', &mut line) {
        Ok(1..) => Ok(cubarium_api::files::read(&line[..])
            .map_err(cubarium_api::Error::from)?
            .trim()
            .to_owned()),
        Ok(0) => {
            writeln!(io::stderr())?;
            Err(Failure::new("the answers ended too soon, so nothing was saved")
                .with_help("the first answer is the number of cubes, unless --cubes gives it"))
        }
        Err(error) => Err(Failure::new(format!("cannot read the answer: {error}"))),
    }
}

fn ask_for_size(context: &Context) -> Result<usize, Failure> {
    loop {
        let answer = ask("How many cubes are there? [4]")?;
        match if answer.is_empty() { Ok(4) } else { answer.parse() } {
            Ok(cubes @ 1..=limits::CUBES) => return Ok(cubes),
            _ => context.tell(format!("Give a number from 1 to {}.", limits::CUBES)),
        }
    }
}

pub(super) fn run(args: &NewArgs, context: &Context) -> Result<Outcome, Failure> {
    output::check_folder(&args.file)?;
    if args.file.exists() {
        return Err(Failure::new(format!("`{}` is there already", args.file.display()))
            .with_help("give another name, or remove it first"));
    }
    let cubes = args.cubes.map_or_else(|| ask_for_size(context), |cubes| Ok(cubes.into()))?;
    stack::afford_typing(cubes, context.silent_job())?;
    context.tell("Stand each cube on the table, and keep it facing the same way until it is done.");
    context.tell("Give each colour as a letter or a word. A minus (-) goes back.");
    context.tell(
        "Several may share a line, with spaces between: top, left, front, right, bottom, back.",
    );
    let mut colours: Vec<String> = Vec::new();
    while colours.len() < 6 * cubes {
        let (cube, known) = (colours.len() / 6, &colours[colours.len() / 6 * 6..]);
        let question = bold(&format!("Cube {} of {cubes}, {}:", cube + 1, ORDER[known.len()]));
        let answer = ask(&format!("\n{}{question}", drawing(known, context.columns())))?;
        let words: Vec<&str> =
            answer.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
        match words.iter().find(|word| !Tower::is_colour_name(word)) {
            Some(&"-") if words.len() == 1 => drop(colours.pop()),
            Some(odd) => {
                context.tell(format!("`{odd}` is not a colour: use only letters and digits."))
            }
            None if known.len() + words.len() > 6 => {
                context.tell("That is more colours than this cube has faces left.")
            }
            None => colours.extend(words.into_iter().map(str::to_owned)),
        }
    }
    let tower = confirmed_tower(colours, context)?;
    output::save(&args.file, |file| file.write_all(tower.write().as_bytes()))?;
    let puzzle = Puzzle { name: args.file.display().to_string(), tower };
    let result = Written::after(stack::describe(&puzzle, context.silent_job())?, &args.file);
    context.show(&result, || {
        let nets = nets(&puzzle, context.columns());
        let name = printable(&puzzle.name);
        format!("\n{nets}\nSaved {}. To solve it: cubarium stack solve {name}\n", puzzle.summary())
    })
}

/// The tower of these colours, once each that may be a slip has been mended or confirmed.
fn confirmed_tower(mut colours: Vec<String>, context: &Context) -> Result<Tower, Failure> {
    let mut confirmed: Vec<String> = Vec::new();
    loop {
        let cubes = colours.chunks(6).map(|faces| places().map(|at| faces[at].as_str()));
        let tower = Tower::new(cubes).map_err(Failure::new)?;
        let mut slips =
            tower.slips().into_iter().map(|slip| [slip.lone, slip.near].map(|own| tower.name(own)));
        let Some([lone, near]) = slips.find(|[lone, _]| !confirmed.iter().any(|own| own == lone))
        else {
            return Ok(tower);
        };
        context.tell(format!("`{lone}` is on one face only, and may be a slip for `{near}`."));
        let meant = ask("Type the colour that you meant:").map_err(|failure| {
            failure.with_help(format!("answer `{near}` to mend it, or `{lone}` to confirm it"))
        })?;
        if Tower::is_colour_name(&meant) {
            colours.iter_mut().filter(|own| *own == lone).for_each(|own| own.clone_from(&meant));
            confirmed.extend((meant == lone).then_some(meant));
        }
    }
}
