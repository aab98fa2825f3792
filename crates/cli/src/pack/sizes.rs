//! The sizes of real pieces.

use std::path::Path;

use clap::Args;
use cubarium_render::Sizes;

use crate::failure::Failure;

const USUAL_CELL: f64 = 15.0;

const USUAL_CLEARANCE: f64 = 0.3;

/// The usual bevel, as a share of the cell.
const USUAL_BEVEL: f64 = 0.05;

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Sizes of pieces, in millimetres")]
pub(super) struct SizeArgs {
    /// The side of a cell, such as 19 or 3/4in [default for .stl: 15]
    #[arg(long, value_name = "MM", value_parser = millimetres)]
    pub(super) cell: Option<f64>,
    /// The gap between neighbouring pieces in an .stl [default: 0.3]
    #[arg(long, value_name = "MM", value_parser = millimetres)]
    clearance: Option<f64>,
    /// How much is taken off each edge in an .stl [default: a twentieth of the cell]
    #[arg(long, value_name = "MM", value_parser = millimetres)]
    bevel: Option<f64>,
}

/// Reads `12`, `0.25mm`, `0.75in` or `3/4in`.
fn millimetres(text: &str) -> Result<f64, &'static str> {
    let inches = text.strip_suffix("in").or(text.strip_suffix('"'));
    let number = inches.unwrap_or(text.trim_end_matches("mm"));
    let (above, below) = number.split_once('/').unwrap_or((number, "1"));
    let [above, below] = [above, below].map(|part| part.trim().parse().unwrap_or(f64::NAN));
    Some(above / below * if inches.is_some() { 25.4 } else { 1.0 })
        .filter(|length| (0.0..=1000.0).contains(length))
        .ok_or("expected up to 1000 millimetres, such as 12 or 0.25, or inches, such as 3/4in")
}

impl SizeArgs {
    /// Refuses sizes that would have no effect.
    pub(super) fn check(&self, output: Option<&Path>, is_cut_list: bool) -> Result<(), Failure> {
        let is_mesh = output.is_some_and(|path| crate::output::ending(path) == "stl");
        if !is_mesh && self.clearance.or(self.bevel).is_some() {
            Err(Failure::new("--clearance and --bevel are for an --output that ends in .stl"))
        } else if !is_mesh && !is_cut_list && self.cell.is_some() {
            Err(Failure::new("--cell is for `show --cut-list`, or an --output that ends in .stl"))
        } else {
            Ok(())
        }
    }

    pub(super) fn sizes(&self) -> Result<Sizes, Failure> {
        let cell = self.cell.unwrap_or(USUAL_CELL);
        let clearance = self.clearance.unwrap_or(USUAL_CLEARANCE);
        Sizes::new(cell, clearance, self.bevel.unwrap_or(cell * USUAL_BEVEL)).map_err(Failure::new)
    }
}
