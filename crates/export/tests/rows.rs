//! Exported rows, checked by doing what they say.

use std::collections::HashSet;

use cubarium_export::{Columns, Format, Query};
use cubarium_twist::{Cuboid, Job, Metric, Options, Puzzle, Request, Study};

fn cuboid(size: &str) -> Puzzle {
    Puzzle::new(size.parse::<Cuboid>().unwrap().definition()).unwrap()
}

#[test]
fn both_formats_hold_each_position_once_with_sequences_that_work() {
    let (folder, job) = (tempfile::tempdir().unwrap(), Job::new());
    for (size, metric) in
        [("1x3x3", Metric::HalfTurn), ("2x2x3", Metric::Clockwise), ("3x3x3", Metric::SliceTurn)]
    {
        let (puzzle, mut options) = (cuboid(size), Options::default());
        options.metric = metric;
        let (study, depth) = (
            Study::new(&puzzle, &options, &Job::new()).unwrap(),
            if size == "3x3x3" { 2 } else { 6 },
        );
        let [csv, sqlite] =
            [("a.csv", Format::Csv), ("a.sqlite", Format::Sqlite)].map(|(name, format)| {
                Query::new(&study)
                    .with_depths(0..=depth)
                    .export(&folder.path().join(name), format, &job)
                    .unwrap();
                folder.path().join(name)
            });
        let database = rusqlite::Connection::open(sqlite).unwrap();
        let mut select = database.prepare("SELECT * FROM positions").unwrap();
        let (mut stored, mut seen, mut depths) =
            (select.query([]).unwrap(), HashSet::new(), vec![0; depth + 1]);
        for record in csv::Reader::from_path(csv).unwrap().records() {
            let (record, row) = (record.unwrap(), stored.next().unwrap().unwrap());
            let texts: Vec<&str> = record.iter().collect();
            assert!((1..texts.len()).all(|at| row.get::<_, String>(at).unwrap() == texts[at]));
            let depth = row.get::<_, u32>("depth").unwrap() as usize;
            assert_eq!((texts[0].parse(), texts[1].split_whitespace().count()), (Ok(depth), depth));

            let position = Columns::new(&puzzle).read(&texts[3..].join(" ")).unwrap();
            let effect = |text: &str| puzzle.parse(text).unwrap().effect();
            assert_eq!(puzzle.as_held(&position.after(&effect(texts[1]))), *puzzle.solved());
            assert!(
                metric == Metric::SliceTurn || puzzle.solved().after(&effect(texts[2])) == position
            );
            assert!(seen.insert(position));
            depths[depth] += 1;
        }
        assert!(stored.next().unwrap().is_none());
        assert_eq!(
            depths,
            study.table(&Request::new().with_max_depth(depth), &job).unwrap().depths()
        );
    }
}

#[test]
fn names_stay_text() {
    let mut definition = cuboid("1x1x2").into_definition();
    definition.sets[0].name = "1\"; DROP TABLE positions; --".into();
    definition.moves[0].name = "=A1".into();
    let (puzzle, folder) = (Puzzle::new(definition).unwrap(), tempfile::tempdir().unwrap());
    let study = Study::new(&puzzle, &Options::default(), &Job::new()).unwrap();
    let path = folder.path().join("out");
    assert_eq!(Query::new(&study).export(&path, Format::Sqlite, &Job::new()).unwrap(), 4);
    Query::new(&study).export(&path, Format::Csv, &Job::new()).unwrap();
    assert!(std::fs::read_to_string(path).unwrap().contains("\n1,'=A1,'=A1',"));
}

#[test]
fn repeated_filters_all_hold_and_a_foreign_slot_is_refused() {
    let (floppy, job) = (cuboid("1x3x3"), Job::new());
    let study = Study::new(&floppy, &Options::default(), &job).unwrap();
    let count = |query: Query<'_>| query.for_each(&job, |_| std::ops::ControlFlow::Continue(()));
    let all = || Query::new(&study);
    assert_eq!(count(all().with_depths(0..=2).with_depths(2..=8)), Ok(10));
    assert_eq!(count(all().with_depths(0..=1).with_depths(3..=8)), Ok(0));
    assert_eq!(count(all().with_changed(0..=0).with_changed(0..=8)), Ok(1));
    assert_eq!(count(all().with_limit(3).with_limit(5)), Ok(3));
    assert!(count(all().with_solved(&[99])).is_err());
}

#[test]
fn rows_with_different_columns_are_refused() {
    let row = |headings: [&'static str; 2]| headings.map(|name| (name, name.to_owned())).to_vec();
    let mut bytes = Vec::new();
    assert!(cubarium_export::write_csv(&mut bytes, &[row(["a", "b"]), row(["b", "a"])]).is_err());
    assert!(bytes.is_empty());
}
