//! `pack apart`, and the moves of `pack solve`.

use serde_json::json;

use crate::{complaint, cubarium, lines, object};

#[test]
fn the_knot_has_one_assembly_of_level_two() {
    assert_eq!(
        object("pack apart pack/knot.toml"),
        json!({"assemblies": 1, "separable": 1, "levels": [[2]]})
    );
    assert_eq!(
        object("pack apart pack/knot.toml --min-level 3"),
        json!({"assemblies": 1, "separable": 0, "levels": [], "below_min_level": 1})
    );
    assert_eq!(
        object("pack apart pack/knot.toml --max-positions 1"),
        json!({"assemblies": 1, "separable": 0, "levels": [], "undecided": 1})
    );
    let listed = lines(cubarium("pack apart pack/knot.toml --steps"));
    assert_eq!((listed.len(), &listed[0]["level"]), (2, &json!([2])));
    assert_eq!(listed[0]["moves"], object("pack solve pack/knot.toml --steps")["moves"]);
}

#[test]
fn a_packing_that_cannot_be_built_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let nut = folder.path().join("nut.toml");
    let text = "[target]\nbox = [4, 3, 3]\n[[piece]]\nbox = [1, 3, 3]\n[[piece]]\nbox = [1, 1, 1]\nGROUP\n\
                [[piece]]\nGROUP\nshape = '''\n###\n###\n###\n\n###\n#.#\n###\n\n###\n###\n###\n'''\n";
    std::fs::write(&nut, text.replace("GROUP", "")).unwrap();
    let run = |words: &str| object(&format!("pack|{words}|{}", nut.display()));
    assert_eq!(run("solve|--steps")["verdict"], "locked");
    assert_eq!(run("apart"), json!({"assemblies": 1, "separable": 0, "levels": []}));
    assert_eq!([&run("solve")["verdict"], &run("solve|--hint")["verdict"]], ["locked"; 2]);

    // The shell and its core may stay together, also after a trip through both formats.
    for group in ["group = 1", "group = [[1, 1], [2, 1]]"] {
        std::fs::write(&nut, text.replace("GROUP", group)).unwrap();
        let [burrtools, native] =
            ["nut.xmpuzzle", "again.toml"].map(|name| folder.path().join(name));
        for (from, to) in [(&nut, &burrtools), (&burrtools, &native)] {
            assert_eq!(
                complaint(&format!("convert|--force|{}|{}", from.display(), to.display())).0,
                0
            );
            assert_eq!(object(&format!("pack|apart|{}", to.display()))["separable"], 1);
        }
    }
}

#[test]
fn survivors_are_stored_with_their_moves() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("knot.xmpuzzle");
    assert_eq!(
        object(&format!("pack|apart|pack/knot.toml|--output|{}", file.display()))["separable"],
        1
    );
    let text = cubarium_files::read(&std::fs::read(&file).unwrap()[..]).unwrap();
    let (begin, end) = (text.find("<solution>").unwrap(), text.find("</solutions>").unwrap());
    insta::assert_snapshot!(text[begin..end]);
    assert_eq!(object(&format!("pack|apart|{}", file.display()))["levels"], json!([[2]]));
}

#[test]
fn following_hints_builds_the_puzzle() {
    let mut words = "pack|solve|steinhaus|--hint".to_owned();
    for _ in 0..6 {
        let hint = object(&words);
        let cells: Vec<String> = hint["pieces"][0]["cells"]
            .as_array()
            .unwrap()
            .iter()
            .map(ToString::to_string)
            .collect();
        words += &format!(
            "|--place|{}={}",
            hint["pieces"][0]["name"].as_str().unwrap(),
            cells.join("/")
        );
        assert_eq!(complaint(&words), (0, String::new()));
    }
    assert_eq!(object(&words), json!({"pieces": []}));
}
