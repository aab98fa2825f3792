//! A checkpoint whose checksum is right, and whose contents are not, never causes a panic.

mod pancakes;

use std::io::{self, Write};
use std::sync::{Arc, OnceLock};

use cubarium_tables::job::{Bookmark, Journal, MemoryJournal, Stored};
use cubarium_tables::state::{Move, Piece, Position, Rules, Space, Transformation};
use cubarium_tables::{Engine, Job, Request, Table};

#[derive(Default)]
struct FirstSave(OnceLock<(String, Vec<u8>)>);

impl Journal for FirstSave {
    fn recall(&self, _: &str) -> Option<Stored> {
        None
    }

    fn note(&self, _: &str, _: Vec<u8>) {}

    fn is_due(&self, _: u64) -> bool {
        true
    }

    fn save(&self, key: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> bool {
        let mut bytes = Vec::new();
        write(&mut bytes).is_ok() && self.0.set((key.to_owned(), bytes)).is_ok()
    }
}

#[test]
fn no_changed_byte_of_a_symmetric_table_or_its_checkpoint_is_a_panic() {
    let turn = |first: u16| {
        let source = |slot: u16| (first + [1, 2, 0, 3, 4][usize::from((slot + 5 - first) % 5)]) % 5;
        Move::new(Transformation::from_sources((0..5).map(source)).unwrap())
    };
    let moves = (0..5).flat_map(|first| [turn(first), turn(first).inverse()]).collect();
    let goal = Position::new((0..5).map(Piece::plain)).unwrap();
    let space = Space::new(vec![goal.clone()], moves, Rules::default()).unwrap();
    let scrambled = goal.after(turn(0).then(&turn(2)).effect());
    let job = Job::new().with_threads(1);
    for engine in [Engine::SymmetricRows, Engine::SymmetricHashed] {
        let request = Request::new()
            .with_engine(engine)
            .counting_classes()
            .keeping_distances()
            .keeping_farthest(2);
        let first = Arc::new(FirstSave::default());
        let table = Table::build(
            &space,
            &request.clone().with_bookmark(Bookmark::new(first.clone())),
            &job,
        )
        .unwrap();
        assert_eq!((table.stats().engine, table.total()), (engine, 60));
        let mut saved = Vec::new();
        table.write(&mut saved).unwrap();
        let changed = |bytes: &[u8]| -> Vec<Vec<u8>> {
            let change = |at: usize, bits: u8| {
                [&bytes[..at], &[bytes[at] ^ bits], &bytes[at + 1..]].concat()
            };
            (0..bytes.len()).flat_map(|at| [1, 4, 0x7f].map(|bits| change(at, bits))).collect()
        };
        for table in changed(&saved)
            .into_iter()
            .filter_map(|bytes| Table::read(&space, Arc::new(bytes)).ok())
        {
            assert!(
                table.solve(&scrambled).is_none_or(|moves| space.is_solution(&scrambled, &moves))
            );
        }
        let (key, checkpoint) = first.0.get().unwrap();
        for bytes in changed(checkpoint) {
            let notebook = MemoryJournal::default();
            notebook.note(key, bytes);
            let _ = Table::build(
                &space,
                &request.clone().with_bookmark(Bookmark::new(Arc::new(notebook))),
                &job,
            );
        }
    }
}

#[test]
fn rows_with_more_positions_than_were_counted_are_refused() {
    let space = pancakes::pancakes(5, 2..=5);
    let total = |journal: Arc<dyn Journal>| {
        let request =
            Request::new().with_engine(Engine::Rows).with_bookmark(Bookmark::new(journal));
        Table::build(&space, &request, &Job::new().with_threads(1)).ok().map(|table| table.total())
    };
    let first = Arc::new(FirstSave::default());
    assert_eq!(total(first.clone()), Some(120));
    let (key, bytes) = first.0.get().unwrap();
    for (last_byte, expected) in [(bytes[bytes.len() - 1], Some(120)), (0xff, None)] {
        let notebook = MemoryJournal::default();
        notebook.note(key, [&bytes[..bytes.len() - 1], &[last_byte]].concat());
        assert_eq!(total(Arc::new(notebook)), expected);
    }
}
