//! `cubarium stack design`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use cubarium_stack::{DesignError, Tower, limits};

use super::{Need, draw, pictures};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::output::Output;
use crate::report::counted;
use crate::values::fresh_seed;

/// The colours of a small set. A larger one has c1, c2 and so on.
const COLOURS: [&str; 12] = [
    "red", "green", "blue", "white", "yellow", "orange", "purple", "cyan", "pink", "brown", "grey",
    "magenta",
];

#[derive(Debug, Args)]
pub(crate) struct DesignArgs {
    /// The number of cubes, and of colours
    #[arg(value_name = "N", value_parser = clap::value_parser!(u8).range(3..=limits::DESIGNED_CUBES as i64))]
    cubes: u8,
    /// Make the same set again [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The names of the colours, between commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = colour)]
    colours: Vec<String>,
    /// Write the nets too: .svg or .html to print and fold, or .txt to solve
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let a .txt --output replace a file that holds something else
    #[arg(long, requires = "output")]
    force: bool,
}

fn colour(name: &str) -> Result<String, &'static str> {
    Tower::is_colour_name(name.trim())
        .then(|| name.trim().to_owned())
        .ok_or("a colour is one word of letters and digits")
}

pub(super) fn run(args: &DesignArgs, context: &Context) -> Result<Outcome, Failure> {
    let output = args
        .output
        .as_deref()
        .map(|path| Output::new(path, &["svg", "html", "txt"]))
        .transpose()?;
    let is_picture = output.as_ref().is_some_and(Output::is_picture);
    if args.force && is_picture {
        return Err(Failure::new("--force is for a .txt file; a picture is replaced without it"));
    }
    let cubes = usize::from(args.cubes);
    let colours: Vec<String> = match (args.colours.len(), COLOURS.get(..cubes)) {
        (0, Some(usual)) => usual.iter().map(|&name| name.to_owned()).collect(),
        (0, None) => (1..=cubes).map(|number| format!("c{number}")).collect(),
        (given, _) if given == cubes => args.colours.clone(),
        (given, _) => {
            return Err(Failure::new(format!(
                "{cubes} cubes take {cubes} colours, and --colours names {given}"
            )));
        }
    };
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let names: Vec<&str> = colours.iter().map(String::as_str).collect();
    let tower = Tower::design(&names, seed, context.job()).map_err(|error| match error {
        DesignError::Search(error) => error.into(),
        _ => Failure::new(error),
    })?;
    Need::to_draw(&tower).with_pictures(is_picture, &tower).check(context)?;
    let title = format!("{} with one solution, from seed {seed}", counted(cubes, "cube"));
    let text = format!("# {title}.\n{}", tower.write());
    match output {
        Some(output) if is_picture => {
            output.save_sheet(&pictures::to_fold(&title, &tower), context)?
        }
        Some(output) => output.save_puzzle(text.as_bytes(), args.force, context)?,
        None if io::stdout().is_terminal() => {
            context.note(format!("--seed {seed} --output nets.svg draws them to print and fold"))
        }
        None => {}
    }
    // What is printed is a file of the puzzle, ready to be saved or piped to `stack solve -`.
    context.emit(|| draw::json(&tower).with("seed", seed), || text.clone())?;
    Ok(Outcome::Done)
}
