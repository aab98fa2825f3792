//! What a checkpoint holds, as if its checksum were right. The input picks one of the saves of a
//! true run and changes it, and the run goes on from there.

#![no_main]

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Arc, LazyLock, Mutex};

use cubarium_fuzz::{changed, job, packing, twisty};
use cubarium_pack_formats::pack::job::{Bookmark, Journal, MemoryJournal, Stored};
use cubarium_pack_formats::pack::{self, Packer, Sets, SurveyOptions};
use cubarium_twist_formats::twist::{self, Options, Request, Study};
use libfuzzer_sys::fuzz_target;

const RUNS: usize = 6;

type Pages = BTreeMap<String, Vec<u8>>;

/// Keeps each save, with its key and the notes that stood then.
#[derive(Default)]
struct Recorder(Mutex<(Pages, Vec<(String, Pages)>)>);

impl Journal for Recorder {
    fn recall(&self, _: &str) -> Option<Stored> {
        None
    }

    fn note(&self, key: &str, bytes: Vec<u8>) {
        let (pages, saves) = &mut *self.0.lock().unwrap();
        pages.insert(key.to_owned(), bytes);
        saves.push((key.to_owned(), pages.clone()));
    }

    fn is_due(&self, _: u64) -> bool {
        true
    }

    fn save(&self, key: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> bool {
        let mut bytes = Vec::new();
        write(&mut bytes).map(|()| self.note(key, bytes)).is_ok()
    }
}

static PACKING: LazyLock<pack::Puzzle> = LazyLock::new(packing);
static TWISTY: LazyLock<twist::Puzzle> = LazyLock::new(|| twisty("floppy"));
static STUDY: LazyLock<Study> =
    LazyLock::new(|| Study::new(&TWISTY, &Options::default(), &job()).unwrap());
static SAVES: LazyLock<[Vec<(String, Pages)>; RUNS]> = LazyLock::new(|| {
    std::array::from_fn(|kind| {
        let recorder = Arc::new(Recorder::default());
        run(kind, Bookmark::new(recorder.clone()));
        std::mem::take(&mut recorder.0.lock().unwrap().1)
    })
});

fn run(kind: usize, bookmark: Bookmark) {
    let packer = || Packer::new(&PACKING, &job()).unwrap().with_bookmark(bookmark.clone());
    let table = |engine: twist::Engine| {
        let request = Request::new().with_engine(engine).keeping_distances().keeping_farthest(1);
        STUDY.table(&request.with_bookmark(bookmark.clone()), &job())
    };
    let mut sieve = SurveyOptions::default();
    sieve.sets = Sets::Unique;
    match kind {
        0 => drop(packer().with_engine(pack::Engine::Sparse).count()),
        1 => drop(packer().with_engine(pack::Engine::Sweep).count()),
        2 => drop(packer().by_pieces(2)),
        3 => drop(packer().apart(&sieve, Some(&mut |_, _| std::ops::ControlFlow::Continue(())))),
        4 => drop(table(twist::Engine::Rows)),
        _ => drop(table(twist::Engine::Hashed)),
    }
}

fuzz_target!(|input: &[u8]| {
    let [kind, save, changes @ ..] = input else { return };
    let kind = usize::from(*kind) % RUNS;
    let (latest, pages) = &SAVES[kind][usize::from(*save) % SAVES[kind].len()];
    let notebook = MemoryJournal::default();
    for (key, bytes) in pages {
        notebook.note(key, if key == latest { changed(bytes, changes) } else { bytes.clone() });
    }
    run(kind, Bookmark::new(Arc::new(notebook)));
});
