//! Packing puzzles, as a program asks about them.

#![cfg(feature = "pack")]

use std::ops::ControlFlow;

use cubarium_api::pack::{self, ApartRequest, Finding, Puzzles, Question, RunRequest, Shards};
use cubarium_api::{Error, Job, NoFiles, Sink, Source, to_json};

fn load(name: &str) -> Puzzles {
    pack::load(&Source::find(name, None, &NoFiles).unwrap(), &Default::default()).unwrap()
}

/// The JSON of what a search finds, until there are `most` lines.
fn lines<'a>(
    most: usize,
    search: impl FnOnce(Sink<'_, Finding<'a>>) -> Result<(), Error>,
) -> Vec<String> {
    let mut lines = Vec::new();
    let searched = search(&mut |finding| {
        match finding {
            Finding::Assembly(assembly) => lines.push(to_json(assembly)),
            Finding::Surveys(surveys) => lines.extend(surveys.iter().map(|own| to_json(&own))),
            Finding::Share(share) => lines.push(to_json(share)),
            other => assert!(matches!(other, Finding::Testing(_)), "{other:?}"),
        }
        if lines.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    searched.map(|()| lines).unwrap()
}

#[test]
fn merged_shards_find_what_one_run_does_and_a_sink_can_stop_it() {
    let puzzles = load("diabolical");
    let job = Job::new();
    let question = Question::Apart(ApartRequest { with_moves: true, ..Default::default() });
    let run = |shard: Option<&str>, most| {
        let shard = shard.map(|shard| shard.parse().unwrap());
        let request = RunRequest { shard, ..Default::default() };
        lines(most, |sink| pack::run(&puzzles, &question, request, &job, sink))
    };
    let whole = run(None, usize::MAX);
    assert!(whole.last().unwrap().starts_with(r#"{"assemblies":13,"#), "{whole:?}");
    assert_eq!(run(None, 2), whole[..2]);

    let outputs = ["2/2", "1/2"].map(|own| Source::new(own, run(Some(own), usize::MAX).concat()));
    let (posed, shards) = Shards::read(&outputs).unwrap();
    assert_eq!(lines(usize::MAX, |sink| pack::merge(&posed, shards, None, &job, sink)), whole);
}

#[test]
fn a_picture_has_the_sentences_of_the_text() {
    let source = Source::new("knot", include_str!("../../../fixtures/pack/knot.toml"));
    let puzzles = pack::load(&source, &Default::default()).unwrap();
    let request = ApartRequest { list: true, ..Default::default() };
    let surveys =
        pack::apart(puzzles.only().unwrap(), &request, None, &Job::new(), &mut |assembly| {
            let sheet = assembly.draw().unwrap().to_svg();
            let [_, building] = assembly.directions();
            for sentence in [building.steps.first(), building.steps.last()] {
                assert!(sheet.contains(sentence.unwrap()), "{sentence:?}");
            }
            ControlFlow::Continue(())
        });
    assert!(surveys.unwrap().listed > 0);
}
