//! `cubarium list`.

use cubarium_files::FileError;
use cubarium_pack_formats::{Document, PieceList};
use cubarium_render::{Align, Table};

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::source::Family;

pub(crate) fn run(context: &Context) -> Result<Outcome, Failure> {
    let mut table =
        Table::new(&[("command", Align::Left), ("name", Align::Left), ("puzzle", Align::Left)]);
    for family in Family::ALL {
        for built_in in family.built_ins() {
            let title = title(family, built_in.text)?;
            table.row([family.command(), built_in.name, &title]);
            context.emit(
                || {
                    Json::new()
                        .with("family", family.command())
                        .with("name", built_in.name)
                        .with("title", &title)
                },
                String::new,
            )?;
        }
    }
    let sets = PieceList::EXAMPLES
        .chunks(7)
        .map(|names| names.join(", "))
        .collect::<Vec<String>>()
        .join(",\n  ");
    context.say(|| format!("{table}\n`twist` also takes any cuboid, such as 2x2x3.\n`pack --pieces` takes a puzzle's name, or a set such as:\n  {sets}\n"))?;
    Ok(Outcome::Done)
}

fn title(family: Family, text: &str) -> Result<String, FileError> {
    Ok(match family {
        Family::Stack => {
            let tower = cubarium_stack::Tower::read(text, None)?;
            format!("A tower of {} cubes in {} colours", tower.cubes().len(), tower.colours().len())
        }
        Family::Pack => Document::read(text)?.problems.swap_remove(0)?.puzzle.name.clone(),
        Family::Method => cubarium_methods::MethodFile::read(text)?.name().to_owned(),
        Family::Twist => cubarium_twist_formats::read(text)?.name.clone(),
    })
}
