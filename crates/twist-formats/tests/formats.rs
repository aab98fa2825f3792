//! Reading and writing each format.

use cubarium_twist::{Job, Options, Puzzle, Request, Role, Study};
use cubarium_twist_formats::{BUILT_INS, Format, for_each_scramble, read, read_pattern, write};

fn depths(puzzle: &Puzzle, depth: usize) -> Vec<u64> {
    Study::new(puzzle, &Options::default(), &Job::new())
        .unwrap()
        .table(&Request::new().with_max_depth(depth), &Job::new())
        .unwrap()
        .depths()
        .to_vec()
}

const OLD: &str = "Name t\nSet A 3 3\nSet B 2 1\nSolved\nA\n5 5 9\n0 0 ?\nEnd\nMove M\nA\n2 3 1\n1 0 0\nEnd\nMove N\nB\n2 1\nEnd\n";
const NEW: &str = "Set A 3 3\nSet B 2 1\nStartState\nA\n0 0 1\n0 0 ?\nEnd\nMoveTransformation M\nA\n1 2 0\n0 0 1\nEnd\nMoveSequence N P\nMoveAlias P Q\nMove Q\nB\n2 1\nEnd";
const KPUZZLE: &str = r#"{"$schema": 1, "orbits": [{"orbitName": "A", "numPieces": 3, "numOrientations": 3}, {"orbitName": "B", "numPieces": 2, "numOrientations": 1}],
 "defaultPattern": {"A": {"pieces": [0, 0, 7], "orientation": [0, 0, 0], "orientationMod": [0, 3, 1]}, "B": {"pieces": [0, 1], "orientation": [0, 0]}},
 "moves": {"M": {"A": {"permutation": [1, 2, 0], "orientationDelta": [0, 0, 1]}, "B": {"permutation": [0, 1], "orientationDelta": [0, 0]}},
           "Q": {"A": {"permutation": [0, 1, 2], "orientationDelta": [0, 0, 0]}, "B": {"permutation": [1, 0], "orientationDelta": [0, 0]}}},
 "derivedMoves": {"N": "[M: Q]", "M": "_"}}"#;
const NATIVE: &str = r#"
[[set]]
name = "A"
places = ["a", "b", "c"]
twists = 3
stickers = { a = ["red", "green", "blue"], b = ["Red", "green", "blue"], c = ["grey", "grey", "grey"] }

[[set]]
name = "B"
places = ["d", "e"]

[moves]
M = "(a c+ b)"
N = { sequence = "Q" }

[aliases]
Q = "(d, e)"
"#;

#[test]
fn every_format_yields_the_same_puzzle() {
    let after = |text: &str| {
        let puzzle = read(text).unwrap_or_else(|error| panic!("{error}"));
        Study::new(&puzzle, &Options::default(), &Job::new())
            .unwrap()
            .scrambled(&puzzle.parse("M4 N").unwrap())
            .unwrap()
            .pieces()
            .iter()
            .map(|piece| (piece.twist, piece.twists))
            .collect::<Vec<_>>()
    };
    for text in [
        NEW,
        KPUZZLE,
        NATIVE,
        &OLD.replace('\n', " ")
            .replace("Name t ", "")
            .replace("Solved", "\nsolved # c\n")
            .replace("End", "END"),
    ] {
        assert_eq!(
            (after(text), depths(&read(text).unwrap(), 9)),
            (after(OLD), depths(&read(OLD).unwrap(), 9)),
            "{text}"
        );
    }
}

#[test]
fn what_is_written_reads_back() {
    let cuboids = ["1x3x3", "1x4x4", "4x4x4", "2x3x4"].map(|size| format!("cuboid = '{size}'"));
    let banned = format!("{OLD}Illegal A 1 2");
    for text in BUILT_INS
        .iter()
        .map(|built_in| built_in.text)
        .chain(cuboids.iter().map(String::as_str))
        .chain([OLD, NEW, KPUZZLE, NATIVE, &banned])
    {
        let puzzle = read(text).unwrap();
        for format in [Format::Native, Format::Tws, Format::KPuzzle] {
            let written = write(&puzzle, format).unwrap();
            let again =
                read(&written.text).unwrap_or_else(|error| panic!("{error} in {}", written.text));
            let is_other = written.losses.iter().any(|loss| loss.changes_puzzle);
            // It takes many more moves to turn a Kilominx whole.
            let differs = depths(&again, 3) != depths(&puzzle, 3)
                || again.merges_ways_up() != puzzle.merges_ways_up();
            assert_eq!(differs, is_other, "{format}: {}", puzzle.name);
            assert_eq!(write(&again, format).unwrap().text, written.text);
            assert!(
                format != Format::Native
                    || (written.losses.is_empty()
                        && again.effects().len() == puzzle.effects().len()
                        && again.stickers == puzzle.stickers)
            );
        }
    }
}

#[test]
fn names_tell_rotations_except_in_ksolves_files() {
    let with_x = OLD.replace("Move N", "Move x");
    assert_eq!(read(&with_x).unwrap().moves[1].role, Role::Rotation);
    let ksolve = read(&format!("{with_x}Ignore End")).unwrap();
    assert_eq!(ksolve.moves[1].role, Role::Turn);
    assert_eq!(read(&write(&ksolve, Format::Tws).unwrap().text).unwrap().moves[1].role, Role::Turn);
}

#[test]
fn a_twist_in_a_set_without_twists_only_carries_the_piece() {
    let text = "Set A 2 1\nSet C 1 1\nSolved\nEnd\nMove M\nA\n2 1\nC\n1\nTWIST\nEnd\nBlock\nA\n1\nC\n1\nEnd";
    assert_eq!(depths(&read(&text.replace("TWIST", "1")).unwrap(), 9), [1, 1]);
    assert_eq!(depths(&read(&text.replace("TWIST", "0")).unwrap(), 9), [1]);
}

#[test]
fn faults_get_their_line_and_cause() {
    for (text, error) in [
        (OLD.replace("2 3 1", "2 3 2"), "line 11: move `M` is no permutation: 2 is there twice"),
        (
            OLD.replace("2 3 1", "2 3 4"),
            "line 11: move `M` is no permutation: its numbers go from 1 to 3",
        ),
        (OLD.replace("2 3 1", "2 3"), "line 11: set `A` has 3 places, and this line has 2 numbers"),
        (OLD.replace("1 0 0", "3 0 0"), "line 12: `3` is not a twist from 0 to 2"),
        (OLD.replace("0 0 ?", "0 ? ?"), "line 7: identical pieces must all have `?`"),
        (OLD.replace("Move N", "Move M"), "line 14: move `M` is defined twice"),
        (
            OLD.replace("Move N", "Moev N"),
            "line 14: `Moev` is not a command (did you mean `Move`?)",
        ),
        (
            OLD.replace("Set B 2", "Set B 99999999"),
            "line 3: a set has at least one place, and a puzzle at most 65535",
        ),
        (OLD.trim_end().trim_end_matches("End").to_owned(), "line 14: no `End` closes this `Move`"),
        (NEW.replace("P Q", "P N"), "line 14: move `P` is made of itself"),
        (KPUZZLE.replace("[1, 0]", "[1, 1]"), "line 4: move `Q` is no permutation"),
        (KPUZZLE.replace("[M: Q]", "[M: Z]"), "line 5: in move `N`: `Z` is not a move"),
        (KPUZZLE.replace("3}, {", "3} {"), "line 1: expected `,` or `]`"),
        (NATIVE.replace("c+ b", "c+ a"), "line 13: the move is no permutation: `a` is in it twice"),
        (NATIVE.replace("c+ b", "c+ d"), "line 13: `d` is of another set"),
        (NATIVE.replace("(d, e)", "(d+ e)"), "line 17: `d` has no twists"),
        (NATIVE.replace("twists", "twist"), "line 5: unknown key `twist` (did you mean `twists`?)"),
        (
            "cuboid = '4x4x4'\nblocks = [['U1', 'UF1']]".to_owned(),
            "line 2: `U1` is glued, so it is not identical to `U2`",
        ),
        ("version = 2\ncuboid = '2x2x2'".to_owned(), "line 1: this is version 2 of the format"),
    ] {
        let found = read(&text).unwrap_err().to_string();
        assert!(found.starts_with(error), "{found}");
    }
}

#[test]
fn one_bad_scramble_does_not_lose_the_rest() {
    let puzzle = read(OLD).unwrap();
    let outcomes = |text: &str| {
        let mut all = Vec::new();
        for_each_scramble(text.as_bytes(), &puzzle, |scramble| {
            let line = |error: cubarium_twist_formats::FileError| error.location().unwrap().line;
            all.push(scramble.map(|scramble| scramble.position).map_err(line));
            std::ops::ControlFlow::Continue(())
        })
        .unwrap();
        all
    };
    let after = |moves: &str| Ok(puzzle.parse(moves).unwrap().position().unwrap());
    assert_eq!(outcomes("\u{feff}M\r\n\0\r\nX\rM M"), [after("M"), Err(2), Err(3), after("M2")]);
    assert_eq!(outcomes("M N\n\n# note\nM X\nM'"), [after("M N"), Err(4), after("M'")]);
    let records = outcomes(
        "ScrambleAlg a\n M\n N M\nEnd\nScramble b\nA\n5 9 9\nEnd\nScrambleState c\nA\n1 0 0\n? 2 0\nEnd",
    );
    assert_eq!(records[..2], [after("M N M"), Err(7)]);
    let pieces = records[2].as_ref().unwrap().pieces().iter().map(|piece| (piece.id, piece.twist));
    assert_eq!(pieces.collect::<Vec<_>>(), [(1, 0), (0, 2), (0, 0), (3, 0), (4, 0)]);
}

#[test]
fn a_pattern_becomes_the_solved_position() {
    let pattern = r#"{"A": {"pieces": [0, 0, 0], "orientation": [0, 0, 0], "orientationMod": [1, 1, 1]}, "B": {"pieces": [0, 1], "orientation": [0, 0]}}"#;
    assert_eq!(depths(&read_pattern(pattern, &read(OLD).unwrap()).unwrap(), 9), [1, 1]);
}

#[test]
fn built_in_stickers_read_back_and_survive_the_native_format() {
    for built_in in BUILT_INS {
        let written = write(&read(built_in.text).unwrap(), Format::Native).unwrap().text;
        let puzzle = read(&written).unwrap().whole().clone();
        assert_eq!(*puzzle.faces, read(built_in.text).unwrap().whole().faces, "{}", built_in.name);
        let study = Study::new(&puzzle, &Options::default(), &Job::new()).unwrap();
        // A Square-1 is read only where its slice is free, so each move comes with that.
        let free = puzzle.scrambling.leaves_free.as_deref().unwrap_or("");
        let mut moves = String::new();
        for step in study.steps() {
            let longer = format!("{moves} {} {free}", step.name());
            moves = if puzzle.parse(&longer).unwrap().position().is_ok() { longer } else { moves };
        }
        let position = puzzle.parse(&moves).unwrap().position().unwrap();
        let reading =
            puzzle.read_stickers(&puzzle.face_words(&position).concat().join(" ")).unwrap();
        let read = puzzle.position_of(&reading, &Job::new()).unwrap();
        assert_eq!(puzzle.as_held(read), puzzle.as_held(&position), "{}", built_in.name);
    }
}

#[test]
fn sets_read_back_however_long_and_alike_their_names_are() {
    let set = |number: usize| {
        format!(
            "[[set]]\nname = '{}{number}'\nplaces = ['a{number}', 'b{number}']\n",
            "s".repeat(300)
        )
    };
    let sets: String = (0..150).map(set).collect();
    let puzzle = read(&format!("{sets}[moves]\nA = '(a0 b0)'")).unwrap();
    for format in [Format::Tws, Format::KPuzzle] {
        let again = read(&write(&puzzle, format).unwrap().text).unwrap();
        assert_eq!((again.sets.len(), depths(&again, 9)), (150, vec![1, 1]));
    }
}

#[test]
fn twsearch_is_given_only_ascii_names() {
    let text = "name = 'Würfel'\n[[set]]\nname = 'Ecken ö'\nplaces = ['a', 'b', 'c']\n[moves]\n'Ü' = '(a b)'\n'Ä' = '(b c)'";
    let written = write(&read(text).unwrap(), Format::Tws).unwrap().text;
    assert!(written.is_ascii(), "{written}");
    assert_eq!(depths(&read(&written).unwrap(), 9), [1, 2, 2, 1]);
}

#[test]
fn a_files_own_name_goes_before_a_cuboids_alias() {
    let puzzle = read("cuboid = '3x3x3'\n[aliases]\nm = { sequence = 'R U' }").unwrap();
    assert_eq!(puzzle.parse("m").unwrap().effect(), puzzle.parse("R U").unwrap().effect());
}

#[test]
fn notation_tips_and_looks_that_make_no_sense_are_refused() {
    for (name, old, new, cause) in [
        ("square-1", r#"["U", "D"]"#, r#"["U", "X"]"#, "line 11: `X` is named in the notation"),
        ("square-1", r#"["U", "D"]"#, r#"["U", "/"]"#, "cannot be a pair"),
        ("square-1", r#"free = "/""#, r#"free = "S""#, "line 15: `S` is named"),
        ("square-1", "wedges = 195", "wedges = 195\ndials = true", "just one of"),
        ("square-1", "wedges = 195", "wedges = 360", "from 0 to 359 degrees"),
        ("clock", r#"over = "y2""#, r#"over = "U+""#, "cannot turn the puzzle over"),
        ("pyraminx", r#"of = "axials""#, r#"of = "edges""#, "which has as many places"),
        ("pyraminx", r#"u = "(u+)""#, "", "each tip must have a move"),
        ("pyraminx", "(U+) (u+)", "(U+)", "twist with the piece under it"),
        ("pyraminx", r#""0,-113 33,-57 -33,-57","#, "", "9 stickers, and there are 8 outlines"),
        ("pyraminx", "0,-113 33,-57 -33,-57", "0,-113 33.5,0 1,1", "in whole numbers"),
        ("pyramorphix", "U = \"(", "U = \"(DBL+) (", "it is held, and yet"),
        ("dino", "name = \"edges\"", "name = \"edges\"\nheld = true", "it is held, and yet"),
    ] {
        let text = BUILT_INS.iter().find(|own| own.name == name).unwrap().text;
        assert!(text.contains(old), "{old}");
        let error = read(&text.replacen(old, new, 1)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn notation_and_tips_are_written_back_or_named_as_lost() {
    for built_in in BUILT_INS {
        let puzzle = read(built_in.text).unwrap();
        let again = read(&write(&puzzle, Format::Native).unwrap().text).unwrap();
        let [old, new] =
            [&puzzle, &again].map(|own| (&own.notation, &own.scrambling, &own.whole().sets));
        assert_eq!(old, new);
    }
    assert_eq!(read("cuboid = '2x2x2'").unwrap().scrambling.least_depth, 4);
    for (name, lost) in
        [("clock", "notation"), ("pyraminx", "tips"), ("dino", "held"), ("skewb", "scrambles")]
    {
        let written =
            write(&cubarium_twist_formats::built_in(name).unwrap(), Format::KPuzzle).unwrap();
        assert!(written.losses.iter().any(|loss| loss.what.contains(lost)), "{name}");
    }
}
