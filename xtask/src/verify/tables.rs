//! The tables of God's algorithm whose totals and diameters are known.

use anyhow::{Result, ensure};
use cubarium_render::with_commas;
use cubarium_twist::{Job, Metric, Options, Request, Study};

use super::{Regenerated, VerifyArgs};

pub(super) struct Known {
    pub(super) name: &'static str,
    /// Independent definitions that must all give it: built-in names, cuboids, and files under `fixtures`.
    definitions: &'static [&'static str],
    metric: Metric,
    total: u64,
    diameter: usize,
}

const fn known(
    name: &'static str,
    definitions: &'static [&'static str],
    total: u64,
    diameter: usize,
) -> Known {
    Known { name, definitions, metric: Metric::HalfTurn, total, diameter }
}

/// The source is the OEIS where it is named, and otherwise twsearch.
pub(super) const KNOWN: &[Known] = &[
    known("floppy", &["floppy", "twist/floppy.tws", "1x3x3"], 192, 8),
    known("slim-tower", &["slim-tower", "twist/slim-tower.tws", "2x2x3"], 241_920, 14),
    // A079761 and A079762.
    known(
        "pocket-cube",
        &["pocket-cube", "twist/pocket-cube.tws", "2x2x2", "twist/pocket-cube-six-faces.tws"],
        3_674_160,
        11,
    ),
    Known {
        metric: Metric::QuarterTurn,
        ..known("pocket-cube-qtm", &["pocket-cube", "twist/pocket-cube.tws"], 3_674_160, 14)
    },
    // A079764.
    known("pyramorphix", &["pyramorphix", "twist/pyramorphix.tws"], 136_080, 9),
    // A079744.
    known("pyraminx", &["pyraminx", "twist/pyraminx.tws"], 933_120, 11),
    // A079745.
    known("skewb", &["skewb", "twist/skewb.tws"], 3_149_280, 11),
    // A079771.
    known("bicube", &["bicube", "twist/bicube.def"], 1_108_800, 28),
    // A079767.
    known("dino", &["dino", "twist/dino.tws"], 19_958_400, 11),
    known("two-generator", &["twist/two-generator.tws"], 73_483_200, 20),
    // A080629.
    known("corners", &["twist/corners.tws"], 88_179_840, 11),
    // A079768.
    known("rainbow", &["rainbow", "twist/rainbow.tws"], 239_500_800, 13),
    known("domino", &["domino", "twist/domino.tws", "3x3x2"], 406_425_600, 18),
];

impl Known {
    pub(super) fn check(&self, args: &VerifyArgs) -> Result<Regenerated> {
        let tables: Vec<Vec<u64>> =
            self.definitions.iter().map(|name| self.depths(name, args)).collect::<Result<_>>()?;
        let (total, diameter) = (tables[0].iter().sum::<u64>(), tables[0].len() - 1);
        let verdict = (|| {
            ensure!(
                (total, diameter) == (self.total, self.diameter),
                "{total} positions and diameter {diameter}, not the known {} and {}",
                self.total,
                self.diameter
            );
            for (name, table) in self.definitions.iter().zip(&tables) {
                ensure!(*table == tables[0], "{name} gives {table:?}");
            }
            Ok(format!(
                "{} positions, diameter {diameter}, from {}",
                with_commas(total),
                self.definitions.join(", ")
            ))
        })();
        let rows = tables[0]
            .iter()
            .enumerate()
            .map(|(depth, &count)| format!("depth {depth:>2} {:>11}\n", with_commas(count)));
        Ok(Regenerated { snapshot: Some(rows.collect()), verdict })
    }

    fn depths(&self, name: &str, args: &VerifyArgs) -> Result<Vec<u64>> {
        let text = if name.starts_with(|c: char| c.is_ascii_digit()) {
            format!("cuboid = \"{name}\"")
        } else {
            args.text(name)?
        };
        let puzzle = cubarium_twist_formats::read(&text)?;
        let mut options = Options::default();
        (options.metric, options.up_to_rotation) = (self.metric, name.contains("six-faces"));
        Ok(Study::new(&puzzle, &options, &Job::new())?
            .table(&Request::new(), &Job::new())?
            .depths()
            .to_vec())
    }
}
