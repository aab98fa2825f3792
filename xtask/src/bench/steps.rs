//! Steps of the 3×3×3: all the shortest ways to do each, for one scramble and for many.

use std::path::Path;

use anyhow::Result;

use super::cases::Case;
use super::peers::Peer;
use super::random;

const MOVES: usize = 40;

/// Each step, the faces that its scrambles turn only by halves, and the most scrambles.
const STEPS: [(&str, &str, usize); 12] = [
    ("eo", "", 1000),
    ("dr", "", 1000),
    ("dr-eo", "FB", 1000),
    ("htr", "RLFB", 1000),
    ("dr-finish", "RLFB", 100),
    ("eo --niss both", "", 100),
    ("cross", "", 1000),
    ("xcross", "", 1000),
    ("eoline", "", 1000),
    ("2x2x2", "", 1000),
    ("2x2x3", "", 1000),
    ("first-block", "", 1000),
];
/// So many of the first are steps of nissy's too.
const SHARED: usize = 6;

pub(super) fn cases(folder: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (at, (step, halved, most)) in STEPS.into_iter().enumerate() {
        for count in [1, most] {
            let kept = |word: &str| match halved.contains(&word[..1]) {
                true => format!("{}2 ", &word[..1]),
                false => format!("{word} "),
            };
            let line = |moves: &str| moves.split(' ').map(kept).collect::<String>() + "\n";
            let name = format!("{}-{count}", step.replace(" --", "-").replace(' ', "-"));
            let file = folder.join(format!("{name}.txt"));
            std::fs::write(
                &file,
                random::scrambles(MOVES, count).lines().map(line).collect::<String>(),
            )?;
            let words = format!("twist solve 3x3x3 --step {step} --all --scrambles");
            let peers = if at < SHARED { &[Peer::Nissy][..] } else { &[] };
            cases.push(Case::new("steps", &name, &words, peers).on(&file));
        }
    }
    Ok(cases)
}
