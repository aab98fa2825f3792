//! The other programs, each with the best flags that we know.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use super::Bench;
use super::cases::Case;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Peer {
    PolycubeFlat,
    PolycubeSolid,
    BurrTools,
    /// Taking each assembly apart too.
    BurrToolsApart,
    Twsearch,
    /// With a hash table, which wins where few of the conceivable positions can be reached.
    TwsearchHashed,
    /// On the puzzle's definition that lists rotations, which it then uses.
    TwsearchSymmetric,
    /// On the 3×3×3 with its rotations, with the memory that we have.
    TwsearchSolving,
    /// On the 3×3×3 with its table of 1.3 GiB, which it builds beforehand.
    Vcube,
    /// On a step, with all its shortest solutions. It builds its tables beforehand.
    Nissy,
}

impl Peer {
    pub(super) fn program(self) -> &'static str {
        match self {
            Self::PolycubeFlat | Self::PolycubeSolid => "polycube",
            Self::BurrTools | Self::BurrToolsApart => "burrTxt",
            Self::Twsearch
            | Self::TwsearchHashed
            | Self::TwsearchSymmetric
            | Self::TwsearchSolving => "twsearch",
            Self::Vcube => "vc-optimal",
            Self::Nissy => "nissy",
        }
    }

    /// The command, and the file that it reads from standard input if it needs one.
    pub(super) fn command(
        self,
        case: &Case,
        bench: &Bench<'_>,
    ) -> Result<(Command, Option<PathBuf>)> {
        let puzzle = &case.words[2];
        let converted = |ending: &str| {
            let path = bench.folder.join(format!("{}.{ending}", case.name));
            let status = Command::new(&bench.binary)
                .args(["convert", "--quiet", puzzle])
                .arg(&path)
                .status()?;
            ensure!(status.success(), "its input could not be written");
            Ok(path)
        };
        // vcube looks for its table beside the path that it was started by.
        let program = which::which(self.program())?;
        let mut command = Command::new(&program);
        match self {
            Self::PolycubeFlat => {
                command.args("-i -q -r -V -m11 -b11 --".split(' ')).arg(converted("def")?)
            }
            Self::PolycubeSolid => {
                command.args("-i -q -r -F -m11 -e6 -b4 --".split(' ')).arg(converted("def")?)
            }
            Self::BurrTools => command.arg("-q").arg(converted("xmpuzzle")?),
            Self::BurrToolsApart => command.args(["-q", "-d"]).arg(converted("xmpuzzle")?),
            Self::Twsearch => command.args(["-t", "1", "-g", puzzle]),
            Self::TwsearchHashed => command.args(["-t", "1", "-g", "-F", puzzle]),
            Self::TwsearchSymmetric => {
                command.args(["-t", "1", "-g", "-F", &puzzle.replace(".tws", "-symmetric.tws")])
            }
            Self::TwsearchSolving => {
                command
                    .args("-t 1 -M 2048 --nowrite -s".split(' '))
                    .arg(crate::workspace().join("fixtures/twist/cube3-symmetric.tws"));
                return Ok((command, case.words.last().map(PathBuf::from)));
            }
            Self::Nissy => {
                let has_niss = case.words.iter().any(|word| word == "--niss");
                let flags = ["solve", &case.words[4], "-o", "-a"];
                let built = Command::new(&program).args(flags).arg("U2").output()?;
                ensure!(built.status.success(), "its tables could not be built");
                command.args(flags).args(has_niss.then_some("-N")).arg("-i");
                return Ok((command, case.words.last().map(PathBuf::from)));
            }
            Self::Vcube => {
                let table = ["-c", "304"];
                let mut build = Command::new(&program);
                let built = build.args(table).arg("--no-input").output()?;
                ensure!(built.status.success(), "its table could not be built");
                command.args(table).args(["-w", "1"]);
                return Ok((command, case.words.last().map(PathBuf::from)));
            }
        };
        Ok((command, None))
    }
}
