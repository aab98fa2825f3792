//! `cubarium pack solve --hint`: the next piece to put in.

use cubarium_pack::{Packer, Placement, Verdict};
use cubarium_render::printable;

use super::cases::Case;
use super::{draw, steps};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;

pub(super) fn run(case: &Case, packer: &Packer<'_>, context: &Context) -> Result<Outcome, Failure> {
    let mut best = None;
    packer.solve_to_build(|packing, verdict| best = Some((packing, verdict)))?;
    let Some((packing, verdict)) = best else {
        context.note("there is no solution");
        if !case.puzzle.placed.is_empty() {
            context.emit(
                || Json::new().with("dead_end", true).and(case.json()),
                || "Dead end: no solution has these pieces where they are.\n".to_owned(),
            )?;
        }
        return Ok(Outcome::NothingFound);
    };
    let order = packing.building_order(verdict.disassembly());
    let next = order.first().map(|&next| &packing.placements()[next]);
    let (remark_json, remark) = remark(&verdict);
    context.emit(
        || Json::new().list("pieces", next.map(draw::json)).and(remark_json).and(case.json()),
        || {
            next.map_or("The puzzle is done.\n".to_owned(), |next| {
                text(case, next, context.columns())
            }) + &remark
        },
    )?;
    Ok(Outcome::Done)
}

/// What stands in the way of building the packing a piece at a time, as JSON and as text.
fn remark(verdict: &Verdict) -> (Json, String) {
    let text = match verdict {
        Verdict::Locked => "This leads to a packing that cannot be built by sliding.\n".to_owned(),
        Verdict::Undecided(limit) => {
            format!("Whether this can be built by sliding is undecided: {limit}.\n")
        }
        Verdict::Apart(moves) if moves.slides().any(|slide| slide.distance.is_some()) => {
            let text = "Some pieces must be shifted to let others in; without --hint, every move is shown.\n";
            return (Json::new().with("needs_shifts", true), text.to_owned());
        }
        Verdict::Apart(_) => return Default::default(),
    };
    (steps::verdict_json(verdict, false), text)
}

fn text(case: &Case, next: &Placement, columns: usize) -> String {
    let shown = [&case.puzzle.placed[..], std::slice::from_ref(next)].concat();
    let drawing = draw::in_target(&case.puzzle, &shown, draw::to_fill, columns);
    let cells: Vec<String> = next.cells.cells().map(|cell| cell.to_string()).collect();
    let name = printable(&next.name);
    format!(
        "{}Next, place {name}:\n\n{drawing}\nFor the hint after it, add --place {name}={}\n",
        case.heading(),
        cells.join("/")
    )
}
