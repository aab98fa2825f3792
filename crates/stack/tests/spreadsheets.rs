//! Tables as spreadsheets save them, and colours as people mistype them.

use cubarium_stack::Tower;

const SHEET: &str = "\
cube,top,bottom,front,back,right,left
1,red,orange,white,orange,green,green
2,green,red,orange,red,white,white
3,orange,white,green,white,green,red
4,white,green,red,green,red,white
";

fn read(text: &str) -> Tower {
    Tower::read(text, None).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

fn refusal(text: &str) -> String {
    Tower::read(text, None).map(|tower| tower.write()).unwrap_err().to_string()
}

/// The sheet without its heading and its labels.
fn bare_rows() -> String {
    SHEET.lines().skip(1).map(|row| format!("{}\n", &row[2..])).collect()
}

#[test]
fn a_sheet_has_the_same_cubes_whatever_else_is_in_it() {
    let clean = Tower::read(&bare_rows(), "UDFBRL".parse().ok()).unwrap();
    let with_notes = SHEET.replace(",left", ",left,notes");
    for text in [
        SHEET.to_owned(),
        SHEET.replace("cube", "#"),
        SHEET.trim_end().replace('\n', "\n# "),
        SHEET.replace("cube", "# of cube").replace("\n1", "\n# 1"),
        SHEET.replace("cube", "cube #").replace("\n2", "\nCube #2"),
        SHEET.replace("\n1", "\n#N/A").replace("\n3", "\n#3"),
        SHEET.replace("\n2", "\n\"# 2, the \"\"odd\"\" one; worn\""),
        SHEET.replace("\n2", "\n# a comment, with a comma\n,,,,,,\n\n2"),
        SHEET.replace("green\n", "green # chipped, and faded\n"),
        SHEET.replace("top", "Top face").replace("red", "\" red\""),
        SHEET.replace("\n3", "\ncube,top,bottom,front,back,right,left\n3"),
        with_notes.replace("green\n", "green,\"on two\nlines # here\"\n"),
        format!("My cubes\n\n{SHEET}"),
        format!("\"Cubes, 1970\",,,,,,\nby,me\n,,,,,,\ncolours: 4,,,,,,\n{SHEET}"),
        format!("# top,bottom,front,back,right,left\n{SHEET}"),
        format!("top,bottom,front,back,right,left\n# red,red,red,red,red,red\n{}", bare_rows()),
    ] {
        for divider in [",", ";", "\t", "|"] {
            let text = text.replace(',', divider);
            assert_eq!(read(&text), clean, "{text}");
            assert_eq!(read(&format!("sep={divider}\n{text}")), clean, "{text}");
        }
    }
    assert_eq!(read(&format!("sep=~\n{}", SHEET.replace(',', "~"))), clean);
}

#[test]
fn a_comment_that_lists_the_faces_is_no_heading() {
    let pairs = "RO WO GG\nGR OR WW\n";
    for comment in
        ["# top bottom front back right left", "# order,top,left,front,right,bottom,back"]
    {
        assert_eq!(read(&format!("{comment}\n{pairs}")), read(pairs));
    }
}

#[test]
fn no_row_is_lost_without_a_word() {
    let headed = format!("top,bottom,front,back,right,left\n{}", bare_rows());
    let with_notes = SHEET.replace(",left", ",left,notes");
    for (text, error) in [
        (SHEET.replace("\n2", "\n# 2"), "line 3: this row may be a cube, or a comment"),
        (SHEET.replace("2,green", "2,#N/A"), "line 3: `#N/A` is not a colour"),
        (SHEET.replace("2,green,red,orange", "#2,,,"), "line 3: expected one colour here"),
        (headed.replace("\ngreen", "\n#REF!"), "line 3: `#REF!` is not a colour"),
        (with_notes.replace("green\n", "green,\"worn\n"), "line 2: this cell runs on"),
        (format!("0,red,red,red,red,red,red\n{SHEET}"), "line 1: this cube is above"),
        (format!("{SHEET}cube,top,bottom,front,back,left,right"), "line 6: this heading differs"),
        ("RO,WO,GG\n#N/A,OR,WW".to_owned(), "line 2: `#N/A` is not a colour"),
        ("RO,WO,GG\n#2,GR,OR,WW".to_owned(), "line 2: `#2` is not a colour"),
    ] {
        assert!(refusal(&text).starts_with(error), "{}", refusal(&text));
    }
}

#[test]
fn a_near_miss_on_one_face_is_refused_until_it_is_confirmed() {
    for (slip, meant) in [
        ("rde", "red"),
        ("Redd", "red"),
        ("rd", "red"),
        ("red1", "red"),
        ("r", "red"),
        ("gren", "green"),
        ("grean", "green"),
        ("whtie", "white"),
        ("oranj", "orange"),
    ] {
        let text = SHEET.replace("3,orange", &format!("3,{slip}"));
        let error = refusal(&text);
        let doubt = format!("`{slip}` is on one face only, and may be a slip for `{meant}`");
        assert!(error.starts_with(&format!("line 4: {doubt}")), "{error}");
        assert!(error.contains("`colours: 5`"), "{error}");

        let confirmed = read(&format!("colours: 5\n{text}"));
        assert_eq!(confirmed.colours().len(), 5);
        assert_eq!(read(&confirmed.write()), confirmed);
        let wrong = refusal(&format!("Colors: 4\n{text}"));
        assert_eq!(wrong, format!("line 1: the cubes have 5 colours, and not 4 ({doubt})"));
    }
}

#[test]
fn a_slip_is_found_among_thousands_of_colours() {
    let word = |number: usize| -> String {
        let letters = [number % 26, number / 26 % 26, number / 676];
        letters.iter().flat_map(|&at| [char::from(b'a' + at as u8); 3]).collect()
    };
    let cubes: String =
        (0..3000).map(|at| format!("{0}/{0} ", word(at)).repeat(3) + "\n").collect();
    assert_eq!(read(&format!("{cubes}one/one two/two two/two")).colours().len(), 3002);
    let error = refusal(&format!("{cubes}one/one one/one one/xxzxzzccc"));
    assert!(error.contains("`xxzxzzccc` is on one face only, and may be a slip for `xxxzzzccc`"));
}

#[test]
fn what_is_no_slip_is_read() {
    for (text, colours) in [
        ("RO WO GG\nGR OB WP", 6),
        ("c1/c2 c3/c10 c11/c12", 6),
        ("colour1/colour2 side3a/side3b side4a/side4b", 6),
        ("red/blue green/grey pink/purple", 6),
        ("red/red rde/rde blue/blue", 3),
        ("red/red red/rde red/red\nred/red red/red red/red", 2),
    ] {
        assert_eq!(read(text).colours().len(), colours, "{text}");
    }
}

#[test]
fn a_label_with_a_hash_never_hides_a_cube() {
    let spaced = SHEET.replace(',', " ");
    let half_filled = |row: &str| SHEET.replace("2,green,red,orange,red,white,white", row);
    for text in [
        "RO,WO,GG\n\n#2:,GR,OR,WW".to_owned(),
        "RO WO GG\n\n#2: GR OR WW".to_owned(),
        "RO WO GG\n\n# 2 GR OR WW".to_owned(),
        "RO,WO,GG\n\n#b,GR,OR,WW".to_owned(),
        "RO,WO,GG\n\n#2,GR,,".to_owned(),
        half_filled("#2,green,red,orange,,,"),
        half_filled("#b,pink,,,,,"),
        half_filled("# 2,green,red,,,,"),
        spaced.replace("\n2", "\n# 2"),
        spaced.replace("\n2", "\n# b"),
        half_filled("#2 green red").replace(',', " "),
    ] {
        assert!(refusal(&text).starts_with("line 3: "), "{}", refusal(&text));
    }
    let listed = format!("#1: red red red white green green\n{}", bare_rows());
    let error = Tower::read(&listed, "UDFBRL".parse().ok()).unwrap_err();
    assert!(error.to_string().starts_with("line 1: "), "{error}");

    for remark in ["# 4 cubes as sold in the shops", "#2", "# red, white, green and orange"] {
        assert_eq!(read(&format!("{remark}\nRO WO GG")), read("RO WO GG"));
        assert_eq!(read(&format!("{spaced}{remark}")), read(SHEET));
    }
}

#[test]
fn letter_case_never_makes_a_colour() {
    assert_eq!(read("weiß/WEISS WEIẞ/Weiss γκρίζος/ΓΚΡΊΖΟΣ").colours().len(), 2);
}
