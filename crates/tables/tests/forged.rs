//! A checkpoint whose checksum is right, and whose contents are not, never causes a panic.

mod pancakes;

use std::io::{self, Write};
use std::sync::{Arc, OnceLock};

use cubarium_tables::job::{Bookmark, Journal, MemoryJournal, Stored};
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
