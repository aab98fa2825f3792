//! What `--export` may replace.

use std::fs;
use std::path::Path;
use std::process::Command;

use rusqlite::Connection;

use crate::{cubarium, printed, refusal};

const FLOPPY_POSITIONS: u32 = 192;

fn export(words: &str, path: &Path) -> Command {
    let mut command = cubarium(&format!("twist {words} --export"));
    command.arg(path);
    command
}

/// The rows of a database, which must be sound.
fn rows(path: &Path) -> u32 {
    let database = Connection::open(path).unwrap();
    let check: String = database.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
    assert_eq!(check, "ok");
    database.query_row("SELECT count(*) FROM positions", [], |row| row.get(0)).unwrap()
}

/// The file must be refused and left as it is, and then be replaced by force.
fn check_needs_force(path: &Path, cause: &str) {
    let before = fs::read(path).unwrap();
    // The first of these would be refused as too large, if the work came before the check.
    for words in ["table rubiks-cube", "query floppy"] {
        let message = refusal(export(words, path));
        assert!(message.contains(cause) && message.contains("--force"), "{message}");
    }
    assert!(fs::read(path).unwrap() == before);
    printed(export("table floppy --force", path));
}

#[test]
fn a_plain_export_or_an_empty_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["t.sqlite", "t.csv"] {
        let path = folder.path().join(name);
        fs::write(&path, "").unwrap();
        for words in ["table slim-tower --max-depth 9", "query floppy --depth 99", "table floppy"] {
            printed(export(words, &path));
        }
    }
    let path = folder.path().join("t.sqlite");
    assert_eq!(rows(&path), FLOPPY_POSITIONS);
    printed(export("query floppy --depth 1", &path));
    assert_eq!(rows(&path), 4);
}

#[test]
fn anything_of_the_users_is_replaced_only_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work.db");
    Connection::open(&path).unwrap().execute_batch("CREATE TABLE positions (depth)").unwrap();
    check_needs_force(&path, "holds other things");
    for change in [
        "CREATE TABLE notes (text)",
        "CREATE VIEW deep AS SELECT * FROM positions WHERE depth > 6",
        "CREATE INDEX by_depth ON positions (depth)",
        "CREATE TRIGGER kept BEFORE DELETE ON positions BEGIN SELECT 1; END",
        "ALTER TABLE positions ADD COLUMN learnt",
        "UPDATE about SET puzzle = 'mine'",
    ] {
        Connection::open(&path).unwrap().execute_batch(change).unwrap();
        check_needs_force(&path, "has since been changed");
        assert_eq!(rows(&path), FLOPPY_POSITIONS);
    }
    for name in ["notes.db", "cubes.csv"] {
        fs::write(folder.path().join(name), "top,bottom,front,back,right,left\n").unwrap();
        check_needs_force(&folder.path().join(name), "is not an export");
    }
}

#[test]
fn the_journals_of_an_earlier_database_go_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    // A copy of a database that is open is what a crash would leave.
    let open = Connection::open(at("open.db")).unwrap();
    let work = "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; CREATE TABLE notes (text)";
    open.execute_batch(work).unwrap();
    let leave = |endings: &[&str]| {
        for ending in endings {
            fs::copy(at(&format!("open.db{ending}")), at(&format!("t.db{ending}"))).unwrap();
        }
    };
    leave(&["", "-wal"]);
    check_needs_force(&at("t.db"), "holds other things");
    assert_eq!(rows(&at("t.db")), FLOPPY_POSITIONS);

    leave(&["-wal"]);
    fs::write(at("t.db-shm"), "stale").unwrap();
    fs::write(at("t.db-journal"), "stale").unwrap();
    printed(export("table floppy", &at("t.db")));
    assert!(["t.db-wal", "t.db-shm", "t.db-journal"].iter().all(|name| !at(name).exists()));
    assert_eq!(rows(&at("t.db")), FLOPPY_POSITIONS);
}
