//! How awkward each move is.

use std::str::FromStr;

use cubarium_twist::{Solution, Step};

use crate::MethodError;

/// Costs are rounded to a millionth: finer than anyone gives them, and coarser than rounding
/// errors.
const STEPS_PER_UNIT: f64 = 1e6;

/// A cost for some moves; any other costs 1. It parses from a list such as `F=1.5, B=3, R2=1.2`, in
/// which `F` stands for all powers of F that have no cost of their own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Costs(Vec<(String, f64)>);

impl Costs {
    /// The cost of a sequence.
    pub fn of(&self, sequence: &Solution) -> f64 {
        let named = |name: &str| self.0.iter().rfind(|(own, _)| own == name).map(|&(_, cost)| cost);
        let total = sequence.steps().iter().fold(0.0, |total, step| {
            total + named(step.name()).or(named(step.family())).unwrap_or(1.0)
        });
        // Sums that differ only in their order should be equal.
        (total * STEPS_PER_UNIT).round() / STEPS_PER_UNIT
    }

    pub(crate) fn is_uniform(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn check(&self, steps: &[Step]) -> Result<(), MethodError> {
        let is_known =
            |name: &str| steps.iter().any(|step| [step.name(), step.family()].contains(&name));
        let unknown = self.0.iter().find(|(name, _)| !is_known(name));
        unknown.map_or(Ok(()), |(name, _)| Err(MethodError::CostOfNoMove(name.clone())))
    }
}

impl FromStr for Costs {
    type Err = MethodError;

    fn from_str(text: &str) -> Result<Self, MethodError> {
        let tight = text.split('=').map(str::trim).collect::<Vec<&str>>().join("=");
        let entry = |entry: &str| {
            let cost = entry
                .rsplit_once('=')
                .and_then(|(name, cost)| Some((name.replace(['’', '′'], "'"), cost.parse().ok()?)));
            cost.filter(|(_, cost)| (0.0..1e9).contains(cost))
                .ok_or_else(|| MethodError::Cost(entry.to_owned()))
        };
        let entries =
            tight.split(|c: char| c == ',' || c.is_whitespace()).filter(|entry| !entry.is_empty());
        entries.map(entry).collect::<Result<_, _>>().map(Self)
    }
}
