//! Equal pieces that differ in their groups, as they are written and as BurrTools gets them.

use cubarium_pack::{Job, Packer, Puzzle, Sets, SurveyOptions};
use cubarium_pack_formats::{Document, Format};

/// A shell of group 1 with a lid, and with the `.` cells of these rows sealed in it and open on top.
fn shell(sealed: &str, open: &str, cubes: &[(&str, &str)]) -> Puzzle {
    let solid = "#####";
    let mut text = format!(
        "[target]\nbox = [5, 3, 3]\n[[placed]]\nname = 'S'\ngroup = 1\nshape = '''\n\
         ..###\n{solid}\n{open}\n\n{solid}\n{sealed}\n{solid}\n\n{solid}\n{solid}\n{solid}\n'''\n\
         [[piece]]\nname = 'lid'\nshape = '##'\n"
    );
    for (name, keys) in cubes {
        text += &format!("[[piece]]\nname = '{name}'\nshape = '#'\n{keys}\n");
    }
    Document::read(&text).unwrap().into_puzzle().unwrap()
}

fn separable(puzzle: &Puzzle) -> u64 {
    let packer = Packer::new(puzzle, &Job::new()).unwrap();
    packer.apart(&SurveyOptions::default(), None).unwrap()[0].separable()
}

const PLAIN: (&str, &str) = ("plain", "");
const GLUED: (&str, &str) = ("glued", "group = 1");
const MAYBE_PLAIN: (&str, &str) = ("plain", "count = [0, 1]");
const MAYBE_GLUED: (&str, &str) = ("glued", "count = [0, 1]\ngroup = 1");

#[test]
fn no_piece_lends_its_group_to_an_equal_one() {
    let either = ("either", "group = [[1, 1], [2, 1]]");
    for (sealed, open, cubes, expected) in [
        ("#.###", "#####", &[PLAIN, MAYBE_GLUED][..], 0),
        ("#.###", "#####", &[MAYBE_PLAIN, MAYBE_GLUED], 1),
        ("#.###", "####.", &[PLAIN, MAYBE_GLUED], 1),
        ("#.###", "####.", &[PLAIN, GLUED], 1),
        ("#.#.#", "#####", &[PLAIN, GLUED], 0),
        ("#.#.#", "####.", &[PLAIN, either, GLUED], 1),
        ("#.#.#", "#####", &[PLAIN, MAYBE_GLUED, MAYBE_GLUED], 0),
    ] {
        let puzzle = shell(sealed, open, cubes);
        assert_eq!(separable(&puzzle), expected, "{sealed} {open} {cubes:?}");
        let written = Document::new([puzzle]).write(Format::BurrTools).unwrap();
        let converted = Document::read(&written.text).unwrap().into_puzzle().unwrap();
        assert_eq!(separable(&converted).min(1), expected, "{}", written.text);
    }
}

#[test]
fn the_piece_that_stays_is_the_one_with_the_group() {
    for cubes in [[PLAIN, GLUED], [GLUED, PLAIN]] {
        let puzzle = shell("#.###", "####.", &cubes);
        let mut staying = Vec::new();
        let packer = Packer::new(&puzzle, &Job::new()).unwrap();
        let note = |packing: cubarium_pack::Packing, verdict: cubarium_pack::Verdict| {
            let parts = verdict.disassembly().unwrap().remainders();
            staying.extend(parts.concat().iter().map(|&at| packing.placements()[at].clone()));
        };
        packer.solve_to_build(note).unwrap();
        assert_eq!(staying.iter().map(|one| &one.name[..]).collect::<Vec<_>>(), ["S", "glued"]);
        assert!(staying[1].cells.contains([1, 1, 1].into()));
    }

    let pool = shell("#.###", "#####", &[MAYBE_PLAIN, MAYBE_GLUED]);
    let options = SurveyOptions::default().with_sets(Sets::Unique);
    let sets = Packer::new(&pool, &Job::new()).unwrap().apart(&options, None).unwrap();
    assert_eq!(sets[0].pieces, Some(vec![(0, 1), (2, 1)]));
}
