//! `--output`: what the files hold, read back with geometry of the tests' own.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use cubarium_polycube::{Cell, Face, Shape, Symmetry};
use roxmltree::{Document, Node};
use serde_json::{Value, json};

use crate::{cubarium, object, printed, refusal};

/// The file that a command writes.
fn written(words: &str, ending: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let (mut command, path) = (cubarium(words), folder.path().join("out").with_extension(ending));
    command.arg("--output").arg(&path);
    printed(command);
    fs::read(path).unwrap()
}

fn svg(words: &str) -> String {
    String::from_utf8(written(words, "svg")).unwrap()
}

fn texts(node: Node<'_, '_>) -> Vec<String> {
    node.descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .map(str::to_owned)
        .collect()
}

fn figures<'a>(document: &'a Document<'_>) -> Vec<Node<'a, 'a>> {
    document.root_element().children().filter(|node| node.has_tag_name("g")).collect()
}

/// The labels in each figure of a command's sheet.
fn labels(words: &str) -> Vec<Vec<String>> {
    figures(&Document::parse(&svg(words)).unwrap()).into_iter().map(texts).collect()
}

fn shapes(pieces: &Value) -> Vec<Shape> {
    let shape = |piece: &Value| {
        Shape::new(serde_json::from_value::<Vec<[i32; 3]>>(piece["cells"].clone()).unwrap())
    };
    pieces.as_array().unwrap().iter().map(shape).collect()
}

/// A set of pieces, whichever way each is turned.
fn set(shapes: impl IntoIterator<Item = Shape>) -> Vec<Shape> {
    let mut set: Vec<Shape> =
        shapes.into_iter().map(|shape| shape.canonical(Symmetry::rotations())).collect();
    set.sort_unstable();
    set
}

/// The pieces of the Steinhaus cube, which are not those of its mirror image.
fn steinhaus() -> Vec<Shape> {
    let pieces = shapes(&object("show steinhaus")["pieces"]);
    let mirrored = pieces.iter().map(|piece| piece.turned(Symmetry::mirror(Face::Up.axis())));
    assert_ne!(set(mirrored), set(pieces.clone()));
    pieces
}

/// Points on a grid of quarters, from the least of them.
fn pattern(points: Vec<[f64; 2]>) -> BTreeSet<[i32; 2]> {
    let least = [0, 1].map(|axis| points.iter().map(|point| point[axis]).fold(f64::MAX, f64::min));
    points
        .iter()
        .map(|point| [0, 1].map(|axis| ((point[axis] - least[axis]) * 4.0).round() as i32))
        .collect()
}

/// The middles of the squares that a right-handed camera sees from the top, front and right.
fn seen(shape: &Shape) -> BTreeSet<[i32; 2]> {
    let cross = |a: [f64; 3], b: [f64; 3]| {
        [0, 1, 2].map(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
    };
    let (forward, up) = ([-1.0, -1.0, 1.0], [0.0, 0.0, -1.0]);
    let right = cross(forward, up);
    let down = cross(forward, right).map(|part| part / 2.0);
    let mut middles = Vec::new();
    for (cell, face) in
        shape.cells().flat_map(|cell| [Face::Up, Face::Front, Face::Right].map(|face| (cell, face)))
    {
        let middle = [0, 1, 2]
            .map(|axis| f64::from(cell.to_array()[axis]) + f64::from(face.normal()[axis]) / 2.0);
        let is_clear = |aside: f64| {
            let nudged = (face.axis() as usize + 1) % 3;
            (0..40).all(|step| {
                let at = |axis: usize| {
                    middle[axis] + f64::from(axis == nudged) * aside
                        - forward[axis] * (0.05 + f64::from(step) / 8.0)
                };
                !shape.contains([0, 1, 2].map(|axis| at(axis).round() as i32).into())
            })
        };
        if is_clear(0.25) || is_clear(-0.25) {
            middles
                .push([right, down].map(|way| (0..3).map(|axis| way[axis] * middle[axis]).sum()));
        }
    }
    pattern(middles)
}

/// The middles of a figure's squares, in the units of [`seen`].
fn drawn(figure: Node<'_, '_>) -> BTreeSet<[i32; 2]> {
    let corners = |points: &str| -> Vec<f64> {
        points.split([' ', ',']).map(|number| number.parse().unwrap()).collect()
    };
    let squares: Vec<Vec<f64>> =
        figure.descendants().filter_map(|node| node.attribute("points")).map(corners).collect();
    let edge = (squares[0][0] - squares[0][2]).hypot(squares[0][1] - squares[0][3]);
    let middle = |square: &Vec<f64>| {
        [
            (square[0] + square[4]) / 2.0 / edge / 0.75f64.sqrt(),
            (square[1] + square[5]) / 2.0 / edge,
        ]
    };
    pattern(squares.iter().map(middle).collect())
}

/// Each file is spelt out from its format's rules, since a writer could undo its reader's mirror.
#[test]
fn no_reader_mirrors_a_piece() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shape");
    for piece in steinhaus() {
        let [wide, deep, high] = piece.extent();
        let row = |y: i32, z: i32, [full, empty]: [char; 2]| -> String {
            (0..wide).map(|x| if piece.contains(Cell { x, y, z }) { full } else { empty }).collect()
        };
        let layers = |marks: [char; 2], between: &str| -> Vec<String> {
            (0..high).map(|z| (0..deep).map(|y| row(y, z, marks) + between).collect()).collect()
        };
        let plan: String = (0..deep)
            .map(|y| {
                (0..high).map(|z| format!("/{}", row(y, z, ['*', '.']))).collect::<String>() + "\n"
            })
            .collect();
        let cells: Vec<String> =
            piece.cells().map(|cell| format!("{} {} {}", cell.x, cell.y, cell.z)).collect();
        let voxel = format!(
            r#"<voxel x="{wide}" y="{deep}" z="{high}" type="0">{}</voxel>"#,
            layers(['#', '_'], "").concat()
        );
        for (text, is_target) in [
            (layers(['#', '.'], "\n").join("\n"), true),
            (format!("/SOMA1\n{plan}"), true),
            (
                format!("D:xDim=3:yDim=3:zDim=3\nC:name=A:type=M:layout={}\n~D", cells.join(", ")),
                false,
            ),
            (
                format!(
                    r#"<puzzle version="2"><gridType type="0"/><shapes>{voxel}</shapes><problems><problem><shapes><shape id="0" count="1"/></shapes><result id="0"/></problem></problems></puzzle>"#
                ),
                false,
            ),
        ] {
            fs::write(&path, &text).unwrap();
            let shown = object(&format!("show|{}", path.display()));
            let read = if is_target {
                json!([{"cells": shown["target"]}])
            } else {
                shown["pieces"].clone()
            };
            assert_eq!(set(shapes(&read)), set([piece.clone()]), "{text}");
        }
    }
}

#[test]
fn no_drawing_mirrors_a_piece() {
    let text = svg("show steinhaus");
    let document = Document::parse(&text).unwrap();
    let figures = figures(&document);
    assert_eq!(figures.len(), 7);
    for (piece, &figure) in steinhaus().iter().zip(&figures[1..]) {
        let views =
            Symmetry::all().filter(|&symmetry| seen(&piece.turned(symmetry)) == drawn(figure));
        let hands: BTreeSet<bool> = views.map(Symmetry::is_rotation).collect();
        assert!(hands.contains(&true) && hands.contains(&false) != piece.is_chiral(), "{piece:?}");
    }
}

#[test]
fn each_step_holds_its_piece_as_the_solution_has_it() {
    let (solution, text) = (object("pack solve steinhaus"), svg("pack solve steinhaus"));
    let document = Document::parse(&text).unwrap();
    let held = figures(&document).into_iter().take(6).map(|step| {
        let inset =
            step.first_element_child().and_then(|inset| inset.first_element_child()).unwrap();
        (texts(inset).remove(0), drawn(inset))
    });
    let names = solution["pieces"]
        .as_array()
        .unwrap()
        .iter()
        .map(|piece| piece["name"].as_str().unwrap().to_owned());
    let expected =
        names.zip(shapes(&solution["pieces"]).iter().map(seen)).collect::<BTreeMap<_, _>>();
    assert_eq!(held.collect::<BTreeMap<_, _>>(), expected);
}

#[test]
fn no_mesh_mirrors_a_piece() {
    for words in ["show steinhaus", "pack solve steinhaus"] {
        let file = written(&format!("{words} --cell 10 --clearance 2 --bevel 0"), "stl");
        let mesh = stl_io::read_stl(&mut std::io::Cursor::new(file)).unwrap();
        mesh.validate().unwrap();
        let mut parts: Vec<usize> = (0..mesh.vertices.len()).collect();
        for [a, b, c] in mesh.faces.iter().map(|face| face.vertices) {
            let (kept, joined) = (parts[a], [parts[b], parts[c]]);
            parts.iter_mut().filter(|part| joined.contains(part)).for_each(|part| *part = kept);
        }
        // Every corner of a mesh lies within a cell of its piece, and STL's axes are right-handed too.
        let piece = |part: &usize| {
            let own = || {
                mesh.vertices
                    .iter()
                    .zip(&parts)
                    .filter(|(_, own)| *own == part)
                    .map(|(vertex, _)| vertex.0)
            };
            let least =
                [0, 1, 2].map(|axis| own().map(|vertex| vertex[axis]).fold(f32::MAX, f32::min));
            assert_eq!(least[2], 0.0);
            Shape::new(own().map(|vertex| {
                Cell::from([0, 1, 2].map(|axis| ((vertex[axis] - least[axis] + 1.0) / 10.0) as i32))
            }))
        };
        assert_eq!(
            set(parts.iter().collect::<BTreeSet<_>>().into_iter().map(piece)),
            set(steinhaus())
        );
    }
}

#[test]
fn a_cut_list_adds_up() {
    let list = object("show soma --cut-list");
    assert_eq!(
        list["sticks"],
        json!([{"length": 3, "count": 2}, {"length": 2, "count": 8}, {"length": 1, "count": 5}])
    );
    assert_eq!(
        object("show 25-y-pentacubes --cut-list")["sticks"],
        json!([{"length": 4, "count": 25}, {"length": 1, "count": 25}])
    );
}

#[test]
fn names_stay_text() {
    const NAMES: [&str; 3] = ["<script>", "]]>", "a\"&amp;"];
    let folder = tempfile::tempdir().unwrap();
    let pieces = NAMES.map(|name| format!("[[piece]]\nname = '{name}'\nshape = '#'\n")).concat();
    let files = [
        (
            "pack.toml",
            format!("name = \"<script>\\u0000\\uffff\"\n[target]\nbox = [3, 1, 1]\n{pieces}"),
        ),
        ("tower.txt", "a/b <script>/]]> b/a".to_owned()),
        ("twist.toml", "name = '<script>]]>'\ncuboid = '1x2x2'".to_owned()),
    ];
    let [pack, tower, twist] = files.map(|(name, text)| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    });
    for words in [
        format!("show|{pack}"),
        format!("show|{pack}|--cut-list"),
        format!("pack|solve|{pack}"),
        format!("show|{tower}"),
        format!("stack|explain|{tower}"),
        format!("stack|solve|{tower}"),
        format!("show|{twist}"),
        format!("twist|table|{twist}"),
    ] {
        let text = svg(&words);
        let said = texts(Document::parse(&text).unwrap().root()).join(" ");
        assert!(said.contains("<script>") && said.contains("]]>"), "{words}: {said}");
        let page = String::from_utf8(written(&words, "html")).unwrap();
        assert!(page.contains("&lt;script&gt;") && !page.contains("<script>"), "{words}");
    }
}

#[test]
fn several_solutions_are_layers_and_a_burr_has_its_moves() {
    let solutions = labels("pack solve diabolical --all");
    assert_eq!(solutions.iter().map(Vec::len).collect::<Vec<usize>>(), [27 + 3; 13]);
    let burr = svg("pack apart pack/knot.toml");
    assert!(burr.contains("level 2") && burr.contains(" cell") && burr.contains("Step 4"));
}

#[test]
fn a_twisty_solution_ends_solved_in_the_owners_colours_and_says_how_to_turn() {
    // A 2x2x3 that lies on its side, after a turn of its right end, in colours of its own.
    let stickers = "U: aacaac R: bbbb F: ccdccd D: ddfddf L: eeee B: affaff";
    let words = format!("twist|solve|slim-tower|--stickers|{stickers}");
    let nets: Vec<String> =
        labels(&words).iter().map(|labels| labels[labels.len() - 32..].concat()).collect();
    // A net is drawn top, bottom, front, back, right and left.
    assert_eq!(nets[0], "AACAACDDFDDFCCDCCDAFFAFFBBBBEEEE");
    assert_eq!((nets.len(), nets[1].as_bytes().chunk_by(|a, b| a == b).count()), (2, 6));
    let text = svg("twist|solve|4x4x4|2R|--moves|2R,U");
    let said = texts(Document::parse(&text).unwrap().root()).join(" ");
    assert!(
        said.contains("Turn layer 2 from the right anticlockwise, as seen from the right."),
        "{said}"
    );
}

#[test]
fn a_sheet_shows_only_the_stickers_that_its_cases_decide() {
    let cases = labels("twist find pocket-cube --sheet --change U* --ignore-place U* --layer U");
    assert_eq!(cases, vec![vec!["W"; 4]; 7]);
    let cases = labels("twist method slim-tower-three-step --limit 6");
    assert!(cases[..5].iter().all(|middle_layer| middle_layer.len() == 8), "{cases:?}");
    assert!(
        labels("twist table floppy")[0].join(" ").starts_with("depth positions 0 1 1 4 2 10 3 24")
    );
}

#[test]
fn what_cannot_be_pictured_is_refused_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("cubes.svg");
    fs::write(&input, "RO WO GG").unwrap();
    for (words, name, cause) in [
        ("show soma", "a.png", "must end in .svg or .html or .stl"),
        ("stack solve instant-insanity", "a.stl", "must end in .svg or .html"),
        ("show soma --bevel 8", "a.stl", "leaves nothing of a cell's face"),
        ("show soma --clearance 0", "a.stl", "at least 0.01 mm"),
        ("show floppy --cut-list", "a.svg", "for packing puzzles"),
        ("show soma --scramble R", "a.svg", "is for twisty puzzles"),
        ("show thistlethwaite", "a.svg", "twist method"),
        ("pack solve pentominoes-6x10 --all", "a.svg", "at most 1,000 solutions"),
        ("pack solve --pieces soma --box 30x30x30", "a.html", "27,000 cells in the target"),
        (&format!("stack|solve|{}", input.display()), "cubes.svg", "is an input"),
        (
            &format!("twist|solve|floppy|--scrambles|{}", input.display()),
            "cubes.svg",
            "is an input",
        ),
    ] {
        let mut command = cubarium(words);
        command.arg("--output").arg(folder.path().join(name));
        let error = refusal(command);
        assert!(error.contains(cause), "{words}: {error}");
    }
    assert_eq!(
        (fs::read_dir(&folder).unwrap().count(), fs::read(input).unwrap()),
        (1, b"RO WO GG".into())
    );
}
