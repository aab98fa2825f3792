//! The puzzles of competitions: their notation, stickers, pictures and scrambles.

use serde_json::Value;

use crate::{complaint, cubarium, lines, object, printed};

fn text<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap()
}

fn stickers(puzzle: &str, moves: &str) -> String {
    text(&object(&format!("show|{puzzle}|--scramble|{moves}")), "stickers").to_owned()
}

/// Whether each face has one colour, or else the puzzle looks just as it does when solved.
fn looks_solved(puzzle: &str, moves: &str) -> bool {
    let shown = stickers(puzzle, moves);
    let words: Vec<&str> = shown.split(' ').collect();
    let is_plain = |face: &[&str]| match face {
        [letters] => letters.chars().all(|letter| letters.starts_with(letter)),
        _ => face.iter().all(|word| *word == face[0]),
    };
    let are_plain = words.split(|word| word.ends_with(':')).all(is_plain);
    (are_plain && puzzle != "clock") || shown == stickers(puzzle, "")
}

fn samples() -> impl Iterator<Item = [&'static str; 3]> {
    let rows = include_str!("../../../../fixtures/twist/competition.tsv").lines().skip(1);
    rows.map(|row| row.split('\t').collect::<Vec<&str>>().try_into().unwrap())
}

#[test]
fn scrambles_give_the_colours_that_tnoodle_gives() {
    assert_eq!(samples().count(), 10);
    for [puzzle, scramble, colours] in samples() {
        assert_eq!(stickers(puzzle, scramble), colours, "{puzzle}");
    }
}

#[test]
fn those_colours_are_solved_in_the_puzzles_notation() {
    let mut samples: Vec<[&str; 3]> = samples().filter(|[puzzle, ..]| *puzzle != "6x6x6").collect();
    samples.dedup_by_key(|[puzzle, ..]| *puzzle);
    for [puzzle, scramble, colours] in samples {
        let answer = object(&format!("twist|solve|{puzzle}|--fast|--stickers|{colours}"));
        let solution = text(&answer, "solution");
        assert!(!looks_solved(puzzle, scramble));
        assert!(looks_solved(puzzle, &format!("{scramble} {solution}")), "{puzzle}: {solution}");
        assert_eq!(answer["length"], solution.split(' ').filter(|word| *word != "y2").count());
    }
}

#[test]
fn the_published_counts_come_out() {
    let positions = |puzzle: &str| {
        let printed = printed(cubarium(&format!("twist info {puzzle} --json")));
        let digits = printed.split("\"positions\":").nth(1).unwrap();
        digits.split(',').next().unwrap().to_owned()
    };
    assert_eq!(
        positions("megaminx"),
        "100669616553523347122516032313645505168688116411019768627200000000000"
    );
    assert_eq!(positions("kilominx"), "23563902142421896679424000");
    assert_eq!(positions("fto --up-to-rotation"), "31408133379194880000000");
    assert_eq!(positions("clock"), 12_u64.pow(14).to_string());
    assert_eq!(object("twist table pyraminx")["total"], 933_120);
}

#[test]
fn short_scrambles_get_short_solutions_that_are_written_alike() {
    for (puzzle, scramble, solution) in [
        ("square-1|--fast", "(1,0) / (-1,-1) /", "/ (1,1) / (-1,0)"),
        ("clock", "UR3+ ALL6+ y2 y2 UR DL", "UR3- ALL6+"),
        ("clock", "y2 U2+ R1- y2", "y2 U2- R1+ y2"),
        ("megaminx", "R++", "L2'"),
        ("pyraminx", "U l r'", "U' l' r"),
        ("pyraminx|--metric|clockwise", "u", "u u"),
        ("fto", "BL BR", "BR' BL'"),
    ] {
        assert_eq!(object(&format!("twist|solve|{puzzle}|{scramble}"))["solution"], solution);
    }
    let (status, error) = complaint("twist|solve|square-1|(1,3) / (1,0) /");
    assert!(status == 2 && error.contains("move 4 of the sequence, `/`, is blocked"), "{error}");
}

#[test]
fn scrambles_are_as_far_as_the_wca_asks_and_never_solved() {
    for (puzzle, count, least) in
        [("floppy", 1000, 1), ("2x2x2", 40, 4), ("skewb", 200, 7), ("pyraminx", 300, 6)]
    {
        let drawn = lines(cubarium(&format!("twist scramble {puzzle} --seed 1 -n {count}")));
        // These are shortest sequences. Tips come on top, in lower case.
        let turns = |one: &Value| text(one, "scramble").matches(char::is_uppercase).count();
        let fewest = drawn.iter().map(turns).min().unwrap();
        assert!(fewest == least || (puzzle == "2x2x2" && fewest > least), "{puzzle}: {fewest}");
        assert_eq!(
            drawn.iter().any(|one| text(one, "scramble").contains('u')),
            puzzle == "pyraminx"
        );
    }
    // This has no position that far, so any but the solved one will do.
    let few = lines(cubarium("twist scramble twist/odd/two-half-turns.toml -n 50"));
    assert!(
        few.iter().all(|one| (1..4).contains(&text(one, "scramble").split_whitespace().count()))
    );
}

#[test]
fn random_states_are_written_as_competitions_print_them() {
    let drawn = |puzzle: &str| {
        let one = object(&format!("twist scramble {puzzle} --seed 1"));
        assert!(one["random_state"] == true && !looks_solved(puzzle, text(&one, "scramble")));
        text(&one, "scramble").to_owned()
    };
    let square = drawn("square-1");
    assert!(square.split(' ').all(|word| word == "/" || word.starts_with('(')), "{square}");
    assert!(
        square.split(' ').count() >= 11 && !stickers("square-1", &(square + " /")).contains('-')
    );
    let clock = drawn("clock");
    let pins = clock.split(' ').map(|word| word.trim_end_matches(|c: char| !c.is_alphabetic()));
    let mut order = "UR DR DL UL U R D L ALL y U R D L ALL".split(' ');
    assert!(
        pins.clone().count() > 10 && pins.clone().all(|pin| order.any(|own| own == pin)),
        "{clock}"
    );
    assert!(!drawn("4x4x4").contains('3'));
}

#[test]
fn held_pieces_and_tips_are_read_or_left_out() {
    for (puzzle, scramble) in
        [("dino", "URF UFLw"), ("rainbow", "DBL URF'"), ("pyramorphix", "U R'")]
    {
        let colours = stickers(puzzle, scramble);
        let answer = object(&format!("twist|solve|{puzzle}|--stickers|{colours}"));
        assert_eq!(answer["length"], 2, "{puzzle}");
        assert!(looks_solved(puzzle, &format!("{scramble} {}", text(&answer, "solution"))));
    }
    assert_eq!(object("twist solve pyraminx --position (u+)")["solution"], "u'");
    assert_eq!(object("twist|solve|pyraminx|--position|(UL+ UB+ UR) (U+)")["solution"], "U'");
    let without_tips = "F: bbbggg R: rrrbbb L: gggrrr D: yyyyyy";
    assert_eq!(
        object(&format!("twist|solve|pyraminx|--stickers|{without_tips}"))["solution"],
        "U'"
    );
}

#[test]
fn dials_and_wedges_that_are_typed_wrongly_are_explained() {
    let bottom = "D: wr wrg wg wgo wo wob wb wbr M: r";
    for (puzzle, typed, cause) in [
        (
            "square-1",
            format!("U: yrb yb ybo yo yog yg ygr {bottom}"),
            "face U has 12 stickers, and 11",
        ),
        ("square-1", format!("U: yrb yb ybo yb yog yg ygr yr {bottom}"), "is both at UL and at UB"),
        ("square-1", format!("U: yro yb ybo yo yog yg ygr yr {bottom}"), "colours at UFL1: yro"),
        ("clock", "12 ".repeat(17), "has 18 stickers, and 17"),
        ("clock", "12 ".repeat(17) + "13", "colours at bDR: 13"),
    ] {
        let (status, error) = complaint(&format!("twist|solve|{puzzle}|--stickers|{typed}"));
        assert!(status == 2 && error.contains(cause), "{error}");
    }
}

#[test]
fn every_sticker_and_every_bandage_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let count = |puzzle: &str, element: &str| {
        let file = folder.path().join("picture.svg");
        printed(cubarium(&format!("show|{puzzle}|--output|{}", file.display())));
        std::fs::read_to_string(file).unwrap().matches(element).count()
    };
    for (puzzle, stickers) in [
        ("megaminx", 132),
        ("kilominx", 60),
        ("fto", 72),
        ("pyraminx", 36),
        ("dino", 24),
        ("rainbow", 56),
        ("pyramorphix", 24),
        ("square-1", 16 + 24 + 1),
    ] {
        assert_eq!(count(puzzle, "<polygon"), stickers, "{puzzle}");
    }
    assert_eq!(count("clock", "<circle"), 18);
    // A band is two lines. The net has 20, and the three faces that are seen as it is held have 12.
    assert_eq!(count("rubiks-cube", "<path"), 0);
    assert_eq!(count("bicube", "<path"), 2 * (20 + 12));
}

#[test]
fn a_table_of_the_pyraminx_without_tips_serves_the_one_with_them() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("old.table").display().to_string();
    printed(cubarium(&format!("twist|table|twist/odd/tipless-pyraminx.toml|--save|{table}")));
    let answer = object(&format!("twist|solve|pyraminx|R B' u|--table|{table}"));
    assert_eq!(answer["solution"], "B R' u'");
}

#[test]
fn a_cube_that_is_too_large_to_solve_for_gets_random_moves() {
    let drawn = object("twist scramble 20x20x20 --seed 1");
    assert_eq!(drawn["random_state"], false);
    assert!(text(&drawn, "scramble").split(' ').count() > 1000);
}

#[test]
fn the_puzzles_with_stages_get_short_scrambles() {
    for (puzzle, most) in [("kilominx", 40), ("fto", 45)] {
        let scramble = object(&format!("twist|scramble|{puzzle}|--seed|1"));
        let moves = text(&scramble, "scramble");
        assert!(moves.split(' ').count() <= most && !looks_solved(puzzle, moves), "{moves}");
    }
}

#[test]
fn a_files_stages_are_checked() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cube.toml");
    for (stage, cause) in [
        ("moves = 'U R'\nsubgroup = 'F'", "the subgroup has a move that the stage lacks"),
        ("moves = 'U Q'", "`Q`"),
        ("moves = 'U'\npieces = ['wings']", "`wings`"),
    ] {
        std::fs::write(&file, format!("cuboid = '3x3x3'\n[[reduction]]\n{stage}\n")).unwrap();
        let output = crate::with_words(&["show", file.to_str().unwrap()]).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && said.contains(cause), "{said}");
    }
}
