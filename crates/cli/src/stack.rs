//! `cubarium stack`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use cubarium_render::{Align, Swatch, Table, bold, draw_net, side_by_side, with_commas};
use cubarium_search::Stats;
use cubarium_stack::{Colour, Face, FaceOrder, Stacking, Tower};

use crate::args::HowMany;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::report::{Listing, counted, stats_json};
use crate::source::{Family, Source};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Count the ways to stack the cubes so that no side repeats a colour
    Count(Input),
    /// Show how to stack the cubes
    Solve {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        how_many: HowMany,
    },
}

#[derive(Debug, Args)]
pub(crate) struct Input {
    /// A built-in name, a file of nets or of pairs of opposite faces, or - for standard input
    puzzle: PathBuf,
    /// The order of the faces, for a file with six colours a line, such as UDFBRL
    #[arg(long, value_name = "ORDER")]
    face_order: Option<FaceOrder>,
    /// Show the work done, beside what brute force would do
    #[arg(long)]
    stats: bool,
}

pub(crate) fn read(source: &Source, order: Option<FaceOrder>) -> Result<Tower, Failure> {
    cubarium_stack::read_tower(&source.text, order).map_err(|error| source.blame(error))
}

pub(crate) fn run(command: Command, context: &Context) -> Result<Outcome, Failure> {
    let (Command::Count(input) | Command::Solve { input, .. }) = &command;
    let tower = read(&Source::puzzle(&input.puzzle, Some(Family::Stack))?, input.face_order)?;
    if tower.colours().len() < tower.cubes().len() {
        context.note(format!(
            "{} cannot all differ on a side with only {}",
            counted(tower.cubes().len(), "cube"),
            counted(tower.colours().len(), "colour")
        ));
    }
    let work = |stats: Stats| {
        format!(
            "{} built; brute force would build {} whole ones",
            counted(stats.nodes, "partial tower"),
            with_commas(tower.brute_force_towers())
        )
    };
    let Command::Solve { how_many, .. } = command else {
        let count = tower.count(context.job())?;
        let stats = input
            .stats
            .then(|| stats_json(count.stats).raw("brute_force_towers", tower.brute_force_towers()));
        context.emit(
            || Json::new().with("solutions", count.solutions).with("raw", count.raw).and(stats),
            || {
                let work = if input.stats { work(count.stats) + "\n" } else { String::new() };
                format!(
                    "{}, up to turning the tower and standing it on its head ({} raw)\n{work}",
                    counted(count.solutions, "solution"),
                    with_commas(count.raw)
                )
            },
        )?;
        return Ok(Outcome::Done);
    };
    let mut listing = Listing::up_to(how_many.asked().unwrap_or(1));
    let stats = tower.solve(context.job(), |stacking| {
        listing.add(|number| {
            let rings: Vec<[&str; 4]> = stacking
                .cubes()
                .iter()
                .map(|cube| cube.ring().0.map(|colour| tower.name(colour)))
                .collect();
            let heading = how_many.asked().map(|_| {
                format!(
                    "{}{}\n",
                    if number > 1 { "\n" } else { "" },
                    bold(&format!("Solution {number}"))
                )
            });
            context.emit(
                || Json::new().with("rings", rings),
                || heading.unwrap_or_default() + &draw(&tower, &stacking),
            )
        })
    })?;
    listing.conclude(input.stats.then(|| work(stats)), context)
}

fn swatches(tower: &Tower) -> Vec<Swatch> {
    tower.colours().iter().enumerate().map(|(number, name)| Swatch::named(name, number)).collect()
}

/// A row for each cube: the four sides, and the two faces that the tower hides.
fn draw(tower: &Tower, stacking: &Stacking) -> String {
    let swatches = swatches(tower);
    let hidden = if tower.is_handed() { "hidden: top, bottom" } else { "hidden, either way up" };
    let headings = ["cube", "front", "right", "back", "left", hidden];
    let mut table = Table::new(
        &headings
            .map(|heading| (heading, if heading == "cube" { Align::Right } else { Align::Left })),
    );
    for (cube, number) in stacking.cubes().iter().zip(1..) {
        let sides = Face::SIDES.map(|face| &swatches[cube[face].index()]);
        let hidden = format!("{}, {}", tower.name(cube[Face::Up]), tower.name(cube[Face::Down]));
        table
            .row([u32::to_string(&number)])
            .swatches(sides, Swatch::common_width(&swatches).max("front".len()))
            .texts([hidden]);
    }
    table.to_string()
}

pub(crate) fn show(
    source: &Source,
    order: Option<FaceOrder>,
    context: &Context,
) -> Result<Outcome, Failure> {
    let tower = read(source, order)?;
    let cubes = tower.cubes().iter().map(|cube| {
        let faces = Face::ALL
            .into_iter()
            .fold(Json::new(), |json, face| json.with(&face.to_string(), tower.name(cube[face])));
        faces.with("rings", cube.rings().len())
    });
    let nets = tower.cubes().iter().zip(1..).map(|(cube, number): (_, u32)| {
        format!(
            "cube {number}\n{}{}\n",
            draw_net(&cube.map(Colour::index), &swatches(&tower)),
            counted(cube.rings().len(), "ring")
        )
    });
    context.emit(
        || Json::new().with("family", "stack").list("cubes", cubes),
        || {
            format!(
                "{}\nEach net: top; left, front, right; bottom; back.\n\n{}",
                bold(&source.name),
                side_by_side(&nets.collect::<Vec<String>>(), context.columns())
            )
        },
    )?;
    Ok(Outcome::Done)
}
