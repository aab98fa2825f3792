//! Twisty questions in which two features meet, and the files that other programs write.

use serde_json::{Value, json};

use crate::{complaint, cubarium, lines, object, printed, refusal};

fn column(words: &str, key: &str) -> Vec<Value> {
    let output = cubarium(words).arg("--json").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[key].clone()).collect()
}

fn cases(method: &str) -> Vec<Value> {
    let stages = object(&format!("twist method twist/odd/{method}.toml"))["stages"].clone();
    stages.as_array().unwrap().iter().map(|stage| stage["cases"].clone()).collect()
}

/// The command with a file of this text in the place of `FILE`.
fn with_file<T>(words: &str, text: &str, run: impl FnOnce(&str) -> T) -> T {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    run(&words.replace("FILE", file.path().to_str().unwrap()))
}

#[test]
fn the_held_piece_is_no_part_of_a_method() {
    assert_eq!(cases("layer-U-first"), [5670, 27, 24]);
    assert_eq!(cases("slim-tower-layer-first")[0], 210);
    assert_eq!(cases("unfinished-method"), [945, 27]);
}

#[test]
fn a_stage_may_have_many_identical_pieces() {
    // 24 choose 8.
    assert_eq!(cases("centres-stage"), [735_471]);
}

#[test]
fn the_held_piece_is_no_part_of_a_search() {
    let twist = object("twist find 2x2x2 --change-twist DBL,DRB --limit 1");
    assert_eq!(twist["length"], 10);
    assert!(
        ["(DRB+) (DBL-)", "(DRB-) (DBL+)"].contains(&twist["effect"].as_str().unwrap()),
        "{twist}"
    );
    assert_eq!(column("twist find 2x2x2 --sheet --change-twist D*", "length").len(), 26);
    assert_eq!(object("twist query 2x2x2 --only D* --count")["total"], 648);
    let depths = object("twist table 2x4x4 --ignore corners,edges1,edges2")["depths"].clone();
    assert_eq!(depths.as_array().unwrap().len() - 1, 5);
}

#[test]
fn a_row_shows_the_way_up_that_passes_the_filters() {
    let rows = lines(cubarium("twist query 2x2x3 --only D* --depth 1"));
    let mut solutions: Vec<&str> =
        rows.iter().map(|row| row["solution"].as_str().unwrap()).collect();
    solutions.sort_unstable();
    assert_eq!(solutions, ["D", "D'", "D2"]);
    for face in ["U*", "D*", "F*", "B*", "R*", "L*"] {
        let words = format!("twist query 2x2x2 --solved {face} --changed 4 --depth ..2 --count");
        assert_eq!(object(&words)["depths"], json!([0, 3]), "{face}");
    }
}

#[test]
fn a_puzzle_that_is_solved_any_way_up_is_counted_so_whatever_the_moves() {
    assert_eq!(object("twist table 2x2x2 --moves U,D,R,L,F,B")["total"], 3_674_160);
    assert_eq!(object("twist info 2x2x2 --moves U,D,R")["positions"], 3_674_160);
    assert_eq!(object("twist table 2x2x2 --moves U,R")["total"], 29_160);
    let six_faces = object("twist table twist/pocket-cube-six-faces.tws --quiet");
    assert_eq!(
        (&six_faces["total"], &six_faces["turns_whole_puzzle"]),
        (&json!(88_179_840), &json!(true))
    );
    assert!(complaint("twist info twist/pocket-cube-six-faces.tws --quiet").1.contains("warning"));
}

#[test]
fn a_method_that_does_not_finish_gives_its_stages_and_no_solution() {
    let words = "twist|solve|2x2x2|R U F2 R' U F' R2|--method|twist/odd/unfinished-method.toml";
    assert_eq!((complaint(words).0, column(words, "solution")), (1, vec![Value::Null]));
    assert_eq!(column(words, "stages")[0].as_array().unwrap().len(), 2);
    assert_eq!(
        column(words, "reason"),
        ["the method's last stage does not leave the puzzle solved"]
    );
}

#[test]
fn stickers_are_read_as_people_have_them() {
    let solution = |puzzle: &str, file: &str| {
        column(&format!("twist solve {puzzle} --stickers twist/odd/{file}.txt"), "solution")
    };
    assert_eq!(solution("bicube", "bicube-UF-recoloured"), ["F' U'"]);
    assert_eq!(solution("4x4x4", "4x4x4-one-L-turn"), ["L'"]);
    assert_eq!(solution("3x3x3", "stickers-as-net"), ["U'"]);
    for net in [
        "ww\nww\nrrbboogg\nggrrbboo\nyy\nyy",
        "ww\nww\nggrrbboo\nooggrrbb\nyy\nyy",
        "    +-+\n    |w w|\n    |w w|\ng g|r r|b b\no o|g g|r r\n    |y y|\n    |y y|\n    |b b|\n    |o o|",
    ] {
        assert_eq!(
            with_file("twist solve 2x2x2 --stickers FILE", net, object)["length"],
            1,
            "{net}"
        );
    }
    let (status, cause) = complaint("twist solve 3x3x3 --stickers twist/odd/swapped-centres.txt");
    assert!(status == 1 && cause.contains("the centres are wrong"), "{cause}");
}

#[test]
fn a_face_names_all_its_places() {
    let total =
        |pieces: &str| object(&format!("twist info 3x3x3 --ignore {pieces}"))["positions"].clone();
    assert_eq!(total("corners,edges:F*"), total("corners,UF,DF,FR,FL"));
    assert_eq!(total("R*"), total("U*"));
}

#[test]
fn forbidden_pairs_are_obeyed() {
    let solutions = column("twist|solve|twist/odd/forbidden.def|S R'|--all", "solution");
    assert_eq!(solutions, ["S R' S R'"]);
    let dials = "Set A 4 1\nSolved\nEnd\nMove R\nA\n2 1 3 4\nEnd\nMove L\nA\n1 2 4 3\nEnd\n";
    for (bans, expected) in [
        ("ForbiddenPairs R L End", &["L R"][..]),
        ("ForbiddenPairs L R End", &["R L"]),
        ("ForbiddenGroups\nR L\nEnd", &[]),
    ] {
        let found = with_file("twist|solve|FILE|R L|--all", &format!("{dials}{bans}"), |words| {
            column(words, "solution")
        });
        assert_eq!(found, expected, "{bans}");
    }
    let unknown =
        with_file("twist info FILE", &format!("{dials}ForbiddenPairs R Q End"), |words| {
            refusal(cubarium(words))
        });
    assert!(unknown.contains("`Q` is in a forbidden pair"), "{unknown}");
    let native = printed(cubarium("show twist/odd/forbidden.def --source"));
    assert_eq!(
        with_file("twist table FILE", &native, object),
        object("twist table twist/odd/forbidden.def")
    );
}

#[test]
fn blocks_judge_a_power_by_its_turns() {
    assert_eq!(object("twist table twist/odd/glued-centre.toml")["depths"], json!([1, 3]));
    assert_eq!(object("twist table twist/odd/stuck.toml")["depths"], json!([1]));
    assert!(refusal(cubarium("twist solve twist/odd/stuck.toml U4")).contains("blocked"));
}

#[test]
fn each_use_of_ignore_place_is_a_group() {
    let words =
        "twist info 3x3x3 --ignore-place corners,edges:U*,edges:D* --ignore-place FR,FL,BL,BR";
    assert_eq!(object(words)["positions"], 2_217_093_120_u64);
    assert!(
        refusal(cubarium("twist info 3x3x3 --ignore-place U* --ignore-twist UF"))
            .contains("the twist of just one")
    );
    assert!(refusal(cubarium("twist info 4x4x4 --ignore U1,F1")).contains("is identical to"));
}

#[test]
fn a_cross_is_solved_against_the_centres_unless_they_are_ignored() {
    assert_eq!(column("twist find 3x3x3 D --keep DF,DR,DB,DL", "algorithm"), ["D'"]);
    assert_eq!(column("twist find 3x3x3 D --keep DF,DR,DB,DL --ignore centres", "algorithm"), [""]);
    let words = "twist|solve|3x3x3|F2 U|--ignore|corners,U*,FR,FL,BL,BR,centres|--all";
    assert_eq!(column(words, "solution"), ["U' F2"]);
}

#[test]
fn a_layer_merges_cases_though_it_moves_kept_pieces() {
    for (flags, cases) in [
        ("--change-twist corners:U* --moves R,U", 7),
        ("--change edges:U*", 29),
        ("--change-place edges:U*", 4),
    ] {
        let words = format!("twist find 3x3x3 --sheet --layer U --max-depth 1 {flags}");
        assert_eq!(column(&words, "case").len(), cases, "{flags}");
    }
}

#[test]
fn other_programs_scrambles_are_read_by_their_numbers_and_settings() {
    let lengths = |puzzle: &str, file: &str| {
        column(&format!("twist solve twist/odd/{puzzle} --scrambles twist/odd/{file}"), "length")
    };
    assert_eq!(lengths("alike.tws", "distinct-labels.scr"), [1]);
    assert_eq!(lengths("ring.def", "ksolve-scrambles.txt"), [2, 1]);
    let (status, cause) =
        complaint("twist solve twist/odd/ring.def --scrambles twist/odd/typo.scr");
    assert!(status == 2 && cause.contains("this set has no piece 9"), "{cause}");

    let ring = |text: &str, key: &str| {
        with_file("twist solve twist/odd/ring.def --scrambles FILE", text, |words| {
            column(words, key)
        })
    };
    let half = "Scramble half\nP\n3 4 1 2\nEnd\n";
    assert_eq!(
        ring(&format!("QTM\nMaxDepth 1\n{half}HTM\n{half}"), "length"),
        [Value::Null, json!(1)]
    );
    assert_eq!(ring("QTM\nSlack 2\nScrambleAlg a\nA\nEnd", "solution"), ["A'"]);
    assert_eq!(ring("Scramble open\nP\n? 1 ? ?\nEnd", "solution"), ["A"]);
    assert!(ring("RandomScramble any\nEnd", "position")[0].is_string());
    for bad in [
        "Scramble a\nP\n0 1 2 3\nEnd",
        "Scramble a\nP\n5 2 3 4\nEnd",
        "Scramble a\nP\n2 2 3 4\nEnd",
        &format!("MoveLimits\nA 1\nEnd\n{half}"),
    ] {
        assert!(ring(bad, "error")[0].is_string(), "{bad}");
    }
    let clash = column(
        "twist solve twist/odd/ring.def --scrambles twist/odd/ksolve-scrambles.txt --metric htm",
        "error",
    );
    assert!(clash[0].as_str().unwrap().contains("the metric that was asked for"));
}

#[test]
fn older_kpuzzles_are_read() {
    assert_eq!(object("twist table twist/odd/negative-twist.json")["depths"], json!([1, 3]));
    assert_eq!(object("twist table twist/odd/older-kpuzzle.json")["depths"], json!([1, 2]));
}

#[test]
fn a_flag_that_cannot_take_effect_is_refused() {
    for words in [
        "twist solve 2x2x2 R --fast --stats",
        "twist find 2x2x2 R --change U*",
        "twist find 2x2x2 --sheet --change U* --slack 1",
        "twist find bicube --keep UF --goal-shape home --discover",
        "twist info 3x3x3 --distinct-centres",
        "twist table floppy --farthest 0",
    ] {
        refusal(cubarium(words));
    }
    let advice = refusal(cubarium("twist query 3x3x3"));
    assert!(advice.contains("--depth ..") && !advice.contains("--max-depth"), "{advice}");
}

#[test]
fn a_puzzles_note_is_in_its_results() {
    let note = object("twist info 2x2x4 --quiet")["note"].clone();
    assert!(note.as_str().unwrap().contains("keep the shape"));
    assert_eq!(object("twist solve 2x2x4 U")["note"], note);
}
