//! Lists of pieces, as people type them.

use cubarium_twist::Ignore;

/// The names in some lists, between commas or spaces.
pub fn parse_names(lists: &[String]) -> Vec<String> {
    let words = lists.iter().flat_map(|list| list.split(|c: char| c == ',' || c.is_whitespace()));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Lists of whole pieces, of places that each make a group, and of twists.
pub fn parse_pieces(whole: &[String], places: &[String], twists: &[String]) -> Ignore {
    let ignore = Ignore::default().with_pieces(parse_names(whole)).with_twists(parse_names(twists));
    places.chunks(1).map(parse_names).fold(ignore, Ignore::with_places)
}
