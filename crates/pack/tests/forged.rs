//! A checkpoint whose checksum is right, and whose contents are not, never causes a panic.

use std::io::{self, Write};
use std::sync::Arc;

use cubarium_pack::job::{Bookmark, Journal, MemoryJournal, Stored};
use cubarium_pack::{Definition, Job, Packer, Piece, Puzzle, Sets, Shape, SurveyOptions};

/// Gives back a finished run's notes, with the byte at one place made too large for any index.
struct Forger(Arc<MemoryJournal>, usize);

impl Journal for Forger {
    fn recall(&self, key: &str) -> Option<Stored> {
        let mut bytes = (*self.0.recall(key)?).as_ref().to_vec();
        bytes.get_mut(self.1).into_iter().for_each(|byte| *byte = 127);
        Some(Arc::new(bytes))
    }

    fn note(&self, _: &str, _: Vec<u8>) {}

    fn is_due(&self, _: u64) -> bool {
        false
    }

    fn save(&self, _: &str, _: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> bool {
        false
    }
}

#[test]
fn a_forged_number_of_a_piece_or_a_placement_is_refused() {
    let pieces =
        [2, 3].map(|length| Piece::new("I", &Shape::cuboid([length, 1, 1])).with_count(0..=3));
    let puzzle = Puzzle::new(Definition::new(&Shape::cuboid([5, 1, 1]), pieces.into())).unwrap();
    let (job, mut options) = (Job::new().with_threads(1), SurveyOptions::default());
    options.sets = Sets::Unique;
    for is_apart in [false, true] {
        let works = |journal: Arc<dyn Journal>| {
            let packer = Packer::new(&puzzle, &job).unwrap().with_bookmark(Bookmark::new(journal));
            let listener = &mut |_, _| std::ops::ControlFlow::Continue(());
            if is_apart {
                packer.apart(&options, Some(listener)).is_ok()
            } else {
                packer.by_pieces(2).is_ok()
            }
        };
        let notebook = Arc::new(MemoryJournal::default());
        assert!(works(notebook.clone()));
        assert!((0..100).filter(|&at| !works(Arc::new(Forger(notebook.clone(), at)))).count() > 5);
    }
}
