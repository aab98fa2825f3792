//! Which slots can trade pieces.

use crate::Transformation;

/// Splits `slots` slots into the sets among which `generators` move pieces. Each set is sorted,
/// and the sets are in the order of their first slots.
pub fn orbits<'a>(
    slots: usize,
    generators: impl IntoIterator<Item = &'a Transformation> + Clone,
) -> Vec<Vec<usize>> {
    let mut seen = vec![false; slots];
    let mut orbits = Vec::new();
    for first in 0..slots {
        if std::mem::replace(&mut seen[first], true) {
            continue;
        }
        let mut orbit = vec![first];
        let mut next = 0;
        while let Some(&slot) = orbit.get(next) {
            for arrival in
                generators.clone().into_iter().filter_map(|generator| generator.0.get(slot))
            {
                let from = usize::from(arrival.from);
                if seen.get_mut(from).is_some_and(|seen| !std::mem::replace(seen, true)) {
                    orbit.push(from);
                }
            }
            next += 1;
        }
        orbit.sort_unstable();
        orbits.push(orbit);
    }
    orbits
}
