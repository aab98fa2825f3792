//! Soma figures in which a piece is placed already.

use cubarium_pack::{BigUint, Job, Packer, Puzzle};
use cubarium_pack_formats::{Document, PieceList};

const LAYER: &str = "ooo\nooo\nooo\n";

fn cube(last_layer: &str) -> String {
    format!("{LAYER}\n{LAYER}\n{}\n", last_layer.replace('/', "\n"))
}

fn read(text: &str) -> Puzzle {
    Document::read(text).unwrap().into_puzzle().unwrap()
}

fn solutions(puzzle: &Puzzle) -> BigUint {
    Packer::new(puzzle, &Job::new()).unwrap().count().unwrap().solutions
}

#[test]
fn a_piece_is_placed_by_its_name_in_either_case() {
    assert_eq!(solutions(&read(&cube("ZZo/oZZ/ooo"))), 207u32.into());
    for (layer, in_yass) in [("TTT/oTo/ooo", "ttt/oto/ooo"), ("vvo/voo/ooo", "33o/3oo/ooo")] {
        let puzzle = read(&cube(layer));
        assert_eq!((puzzle.placed.len(), &puzzle), (1, &read(&cube(in_yass))));
    }
}

#[test]
fn a_row_with_letters_is_never_taken_for_a_title() {
    for (text, line) in [
        (cube("QQo/oQQ/ooo"), 9),
        (cube("ZZo/oZZ/ooo").replace('o', "#"), 9),
        (format!("My cube\n{}", cube("ZZo/oZZ/ooo")), 10),
        (format!("QQQ\noQo\nooo\n\n{LAYER}\n{LAYER}"), 1),
    ] {
        let error = Document::read(&text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line {line}: this may be a row")), "{error}");
    }
    let whole = cube("ooo/ooo/ooo");
    assert_eq!(Document::read(&format!("Box\n{whole}\nZoo\n{whole}")).unwrap().problems.len(), 2);
}

#[test]
fn a_placed_piece_is_one_of_the_pieces_that_are_given() {
    let soma = PieceList::named("soma").unwrap();
    let numbered = PieceList::numbered(soma.pieces.iter().map(|piece| piece.shape.unlabelled()));
    let mut others = soma.clone();
    others.pieces.retain(|piece| piece.name != "Z");
    for list in [soma, numbered, others] {
        let mut definition = read(&cube("zzo/ozz/ooo")).into_definition();
        definition.pieces.clone_from(&list.pieces);
        list.deduct_placed(&mut definition);
        assert_eq!(solutions(&Puzzle::new(definition).unwrap()), 207u32.into());
    }
}
