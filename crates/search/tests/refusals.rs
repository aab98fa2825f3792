//! Bad input is named, and changes nothing.

use std::num::NonZeroU32;

use cubarium_search::{Cover, ProblemError};

#[test]
fn a_refusal_names_the_item_and_leaves_the_problem_as_it_was() {
    let mut cover = Cover::new();
    cover.require(['a', 'b']).unwrap();
    assert_eq!(cover.require(['x', 'y', 'a']), Err(ProblemError::RedeclaredItem { index: 2 }));
    assert_eq!(cover.allow(['x', 'x']), Err(ProblemError::RedeclaredItem { index: 1 }));
    assert_eq!(cover.option(0, ['a', 'x']), Err(ProblemError::UnknownItem { index: 1 }));
    assert_eq!(cover.option(0, ['b', 'a', 'b']), Err(ProblemError::RepeatedItem { index: 2 }));
    assert_eq!(
        cover.coloured_option(0, ['b'], [('a', NonZeroU32::MIN)]),
        Err(ProblemError::MisplacedColour { index: 1 })
    );
    assert_eq!((cover.problem().item_count(), cover.problem().option_count()), (2, 0));
    cover.option(1, ['b', 'a']).unwrap();
    assert_eq!(cover.solutions().collect::<Vec<_>>(), [[&1]]);
}
