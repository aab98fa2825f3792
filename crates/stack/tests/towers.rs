//! Known towers, and the file forms.

use std::collections::BTreeSet;

use cubarium_faces::Symmetry;
use cubarium_stack::{BUILT_INS, Cube, Face, Job, Tower};

fn counts(tower: &Tower) -> (u64, u64) {
    let count = tower.count(&Job::new()).unwrap();
    (count.solutions.try_into().unwrap(), count.raw.try_into().unwrap())
}

fn faces(text: &str) -> Vec<String> {
    let tower = Tower::read(text, None).unwrap_or_else(|error| panic!("{error} in {text:?}"));
    tower
        .cubes()
        .iter()
        .map(|cube| Face::ALL.map(|face| tower.name(cube[face])).join(" "))
        .collect()
}

#[test]
fn instant_insanity_has_one_solution() {
    let tower = Tower::read(BUILT_INS[0].text, None).unwrap();
    assert_eq!(
        tower.cubes().iter().map(|cube| cube.rings().len()).collect::<Vec<_>>(),
        [16, 16, 24, 24]
    );
    assert_eq!((counts(&tower), tower.brute_force_towers()), ((1, 8), 147_456u32.into()));
}

#[test]
fn identical_cubes_are_interchangeable() {
    assert_eq!(counts(&Tower::read(&"RG BW RB\n".repeat(4), None).unwrap()), (2, 4));
}

#[test]
fn a_net_reads_alike_however_it_is_typed() {
    for net in [
        "U\nLFR\nD\nB",
        " U\nLFR\n D\n B\n",
        "# c\n\n\n  U  # top\nL F R\n  D\n  B\n\n",
        "\tU\nL\tF\tR\n\tD\n\tB",
        ".U.\nLFR\n.D.\n.B.",
        ".U.\nL F R\n.D.\n.B.",
        "U\nL, F, R\nD\nB",
        " U\nLFRB\n D",
    ] {
        assert_eq!(faces(net), ["U D F B R L"], "{net:?}");
    }
    assert_eq!(
        faces("red\nblue Green RED\nwhite\nblue\nred\nred red red\nred\nred"),
        ["red white Green blue red blue", "red red red red red red"]
    );
    assert_eq!(faces("RO, wo, GG\nr/o w-o g|g"), ["R O w O G G"; 2]);
    assert_eq!(
        Tower::read("FRBLUD", Some("frblud".parse().unwrap()))
            .map(|tower| tower.write())
            .unwrap()
            .lines()
            .skip(2)
            .collect::<Vec<_>>(),
        [" U", "LFR", " D", " B"]
    );
}

#[test]
fn written_towers_read_back() {
    for text in [
        BUILT_INS[0].text,
        "RO WO GG\nGR OR WW",
        "red/blue pink/blue red/red",
        "red\nblue green red\nwhite\nblue",
    ] {
        assert_eq!(faces(&Tower::read(text, None).unwrap().write()), faces(text));
    }
}

#[test]
fn faults_get_their_line_and_cause() {
    for (text, error) in [
        (
            "G\nBGB\nR\nW\n\nR\nRW\nB\nG",
            "line 7: expected three faces (left, front, right), and found 2",
        ),
        ("G\nBGB\nR\n", "line 3: the net ends here with a face missing: it has 5 of its 6"),
        ("RO WO GG\nRO WO G", "line 2: expected three pairs"),
        ("ROWOGG\nGRORWW", "line 1: a line of six colours does not say which faces are opposite"),
        ("R O W O G G", "line 1: a line of six colours"),
        ("red blue red green white red", "line 1: a line of six colours"),
        ("RGB\nRGB", "line 1: these six squares do not fold into a cube"),
        ("# nothing", "there are no cubes"),
    ] {
        let found = Tower::read(text, None).unwrap_err().to_string();
        assert!(found.starts_with(error), "{found}");
    }
}

#[test]
fn counts_may_be_of_any_length() {
    // Each cube but the first shows four rings, whatever the others do.
    let plain = (0..40).map(|cube| format!("a{cube}/b{cube} ").repeat(3) + "\n");
    let text = "r/s t/u v/w\n".to_owned() + &plain.collect::<String>();
    let count = Tower::read(&text, None).unwrap().count(&Job::new()).unwrap();
    assert_eq!(Tower::read("r/s t/u v/w", None).map(|one| counts(&one)).unwrap(), (3, 24));
    assert_eq!(count.raw.to_string(), (24u128 << 80).to_string());
}

#[test]
fn every_net_reads_in_letters_and_words_and_is_never_mirrored() {
    let mut drawn = 0;
    for set in
        (0u32..1 << 20).filter(|set| set.count_ones() == 6 && set & 0x1f != 0 && set & 0x8421 != 0)
    {
        let squares =
            || (0..20).filter(move |bit| set >> bit & 1 == 1).map(|bit| [bit % 5, bit / 5]);
        let Some(cube) = Cube::fold(squares().zip(0..6usize)) else { continue };
        drawn += 1;
        let letters = ["R", "G", "B", "W", "Y", "O"];
        let words = ["yellow", "red", "c3", "blue", "12", "turquoise"];
        // The colours, what stands for no square, the width of a column, and what parts two.
        let styles = [
            (letters, " ", 1, ""),
            (letters, ".", 1, ""),
            (letters, " ", 1, " "),
            (letters, "", 0, "\t"),
            (words, "", 10, ""),
            (words, ".", 0, " "),
            (words, "", 0, ","),
        ];
        for (colours, none, width, between) in styles {
            let square = |at: [i32; 2]| {
                format!(
                    "{:width$}",
                    squares().position(|own| own == at).map_or(none, |n| colours[n])
                )
            };
            let rows = squares().map(|[_, row]| row).collect::<BTreeSet<i32>>().into_iter();
            let text: String = rows
                .map(|row| [0, 1, 2, 3, 4].map(|x| square([x, row])).join(between) + "\n")
                .collect();
            let read = &faces(&text)[0];
            let turned = |turn| cube.turned(turn).into_faces().map(|n| colours[n]).join(" ");
            assert!(Symmetry::rotations().any(|turn| turned(turn) == *read), "{text}gave {read}");
        }
    }
    // The 11 nets lie on a page in 64 ways, of which two are five rows tall.
    assert_eq!(drawn, 62);
}

#[test]
fn a_heading_gives_the_order_of_the_faces_and_labels_are_passed_over() {
    let order = "UDFBLR".parse().ok();
    let clean =
        Tower::read("red blue green white red red\nblue blue red green white red", order).unwrap();
    let typed = "Top,Bottom,Front,Back,Left,Right\nCube 1: red,blue,green,white,red,red\n2: blue,blue,red,green,white,red";
    assert_eq!(
        [Tower::read(typed, None).unwrap(), Tower::read(typed, order).unwrap()],
        [clean.clone(), clean]
    );
    assert!(
        Tower::read(typed, "UDFBRL".parse().ok()).unwrap_err().message().contains("another order")
    );
    assert!(
        Tower::read("red blue green white red red", None)
            .unwrap_err()
            .help()
            .unwrap()
            .contains("name the faces")
    );
    assert!(Tower::read(&"R".repeat(1001), None).unwrap_err().message().contains("1000 bytes"));
}

#[test]
fn a_table_may_have_columns_that_are_not_faces() {
    let clean = Tower::read("R B G W R R\nB B R G W R", "UDFBLR".parse().ok()).unwrap();
    let rows =
        ["Cube,Top,Bottom,Front,Back,Left,Right", "1,R,B,G,W,R,R", "b,B,B,R,G,W,R"].join("\n");
    for between in [",", ";", "\t", " ", " | "] {
        assert_eq!(Tower::read(&rows.replace(',', between), None).unwrap(), clean, "{between:?}");
    }
    for text in [
        rows.replace("Cube", ""),
        rows.replace("1,", "the first,"),
        rows.replace(",", ",,"),
        rows.replace("Right", "Right,Notes") + ",chipped",
    ] {
        assert_eq!(Tower::read(&text, None).unwrap(), clean, "{text}");
    }
    let short = Tower::read(&rows.replace("1,R,", "1,"), None).unwrap_err();
    assert_eq!(short.message(), "expected six colours, and found 5");
    let message = |text: String| Tower::read(&text, None).unwrap_err().message().to_owned();
    assert_eq!(message(rows.replace("1,", "1,G,")), "this row has more cells than the heading");
    assert_eq!(message(rows.replace("1,R,", "1,,")), "expected one colour here");
}

#[test]
fn a_colour_is_one_however_a_spreadsheet_spells_it() {
    let read = |text: &str| Tower::read(text, "UDFBLR".parse().ok());
    let tower = read("\"café\",\"cafe\u{301}\",\"red\",\"ｒｅｄ\",\"RED\",\"red\"").unwrap();
    assert_eq!(tower.colours(), ["café", "red"]);
    assert!(
        read("red. red red red red red").unwrap_err().message().contains("`red.` is not a colour")
    );
}

#[test]
fn a_designed_colour_has_a_name_that_a_file_can_hold_and_only_one() {
    let design = |colours: [&str; 3]| Tower::design(&colours, 1, &Job::new()).unwrap_err();
    assert!(design(["light blue", "red", "green"]).to_string().contains("`light blue` is not"));
    assert!(design(["\u{e9}cru", "E\u{301}cru", "green"]).to_string().contains("named twice"));
}
