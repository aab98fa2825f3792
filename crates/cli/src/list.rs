//! `cubarium list`.

use cubarium_api::pack::PieceList;
use cubarium_api::render::{Align, Table};

use crate::context::Context;
use crate::failure::{Failure, Outcome};

const SETS_A_LINE: usize = 7;

pub(crate) fn run(context: &Context) -> Result<Outcome, Failure> {
    let mut table =
        Table::new(&["command", "name", "puzzle"].map(|heading| (heading, Align::Left)));
    for listed in cubarium_api::list()? {
        table.row([listed.family.name(), listed.name, &listed.title]);
        context.show(&listed, String::new)?;
    }
    let sets: Vec<String> =
        PieceList::EXAMPLES.chunks(SETS_A_LINE).map(|names| names.join(", ")).collect();
    let more = "`twist` also takes any cuboid, such as 2x2x3.\n`pack --pieces` takes a puzzle's name, or a set such as:";
    context.say(|| format!("{table}\n{more}\n  {}\n", sets.join(",\n  "))).map(|()| Outcome::Done)
}
