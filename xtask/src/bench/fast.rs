//! Random positions of large puzzles, solved fast with their tables cached.

use std::path::Path;

use anyhow::Result;

use super::cases::Case;

/// Each puzzle, and the number of its positions.
const PUZZLES: [(&str, usize); 10] = [
    ("3x3x3", 1),
    ("3x3x3", 100),
    ("4x4x4", 20),
    ("5x5x5", 10),
    ("6x6x6", 10),
    ("7x7x7", 10),
    ("megaminx", 10),
    ("kilominx", 10),
    ("fto", 10),
    ("square-1", 10),
];

pub(super) fn cases(folder: &Path) -> Result<Vec<Case>> {
    let case = |(puzzle, count): (&str, usize)| {
        let file = folder.join(format!("{count}-random.txt"));
        std::fs::write(&file, "RandomScramble position\nEnd\n".repeat(count))?;
        let words = format!("twist solve {puzzle} --fast --scrambles");
        let case = Case::new("fast", &format!("{puzzle}-{count}"), &words, &[]).on(&file);
        Ok(Case { preparation: [&case.words[..], &["--json".to_owned()]].concat(), ..case })
    };
    PUZZLES.into_iter().map(case).collect()
}

/// The mean length of the solutions in some lines of JSON, if there are any.
pub(super) fn mean_length(output: &[u8]) -> Option<f64> {
    let answers = serde_json::Deserializer::from_slice(output).into_iter::<serde_json::Value>();
    let lengths = Vec::from_iter(answers.map_while(|answer| answer.ok()?["length"].as_f64()));
    (!lengths.is_empty()).then(|| lengths.iter().sum::<f64>() / lengths.len() as f64)
}
