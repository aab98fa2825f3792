//! Forecasting the levels that a breadth-first search has still to find.
//!
//! If moves led to random positions, the *hazard* −ln(share unseen) would grow by the branching
//! factor at each level. In real puzzles the factor wanes as the table fills.

const WANING: f64 = 0.85;
const LEAST_FACTOR: f64 = 1.3;
/// The factor begins to wane at this hazard, when about a twentieth has been seen.
const WANING_HAZARD: f64 = 0.05;
/// A guess at the factor, until two levels have shown it.
const FIRST_FACTOR: f64 = 4.0;

/// The sizes of the levels after `depths`, in a space of `size` positions.
pub(crate) fn later_levels(depths: &[u64], size: u64) -> Vec<f64> {
    let size = size as f64;
    let hazard_after = |levels: &[u64]| -(-(levels.iter().sum::<u64>() as f64) / size).ln_1p();
    let mut hazard = hazard_after(depths);
    let mut factor = match depths {
        [_, _, ..] => hazard / hazard_after(&depths[..depths.len() - 1]),
        _ => FIRST_FACTOR,
    };
    let mut levels = Vec::new();
    while hazard < size.ln() {
        let next = hazard * factor.max(LEAST_FACTOR);
        levels.push(size * ((-hazard).exp() - (-next).exp()));
        hazard = next;
        if hazard > WANING_HAZARD {
            factor *= WANING;
        }
    }
    levels
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pocket_cube_is_forecast_to_within_two_levels() {
        let depths = [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644];
        for known in 3..=depths.len() {
            let forecast = known + later_levels(&depths[..known], 3_674_160).len();
            assert!(forecast.abs_diff(depths.len()) <= 2, "{forecast} levels from {known}");
        }
    }
}
