//! Cycle notation: in `(A B+ C-)` the piece at A goes to B and gains a twist there, and so on round.

use cubarium_files::FileError;
use cubarium_twist::{Definition, Transformation};
use toml::Spanned;

use super::source::Source;

/// What a place's name cannot have in it, beside white space.
const RESERVED: &str = "()+-−,";

pub(super) fn is_usable_name(name: &str) -> bool {
    !name.is_empty()
        && !name.contains(|c: char| c.is_whitespace() || c.is_control() || RESERVED.contains(c))
}

/// What the cycles do, and the slots that they name without changing them.
pub(super) fn read(
    source: &Source<'_>,
    cycles: &Spanned<String>,
    definition: &Definition,
) -> Result<(Transformation, Vec<usize>), FileError> {
    let text = cycles.get_ref().as_str();
    let error = |part: &str, message: String| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        source.error_within(cycles, start..start + part.len(), message)
    };
    let mut arrivals = definition.stillness();
    let mut carried = Vec::new();
    let mut is_named = vec![false; arrivals.len()];
    let mut rest = text.trim();
    while !rest.is_empty() {
        let Some((inside, after)) = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'))
        else {
            return Err(error(
                rest,
                "expected a cycle in brackets, such as `(A B+ C-)`".to_owned(),
            )
            .with_help("a move made of other moves is written `{ sequence = \"R U\" }`"));
        };
        let mut stops: Vec<(usize, u8)> = Vec::new();
        for word in
            inside.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
        {
            let (name, gain) = word.split_at(word.find(['+', '-', '−']).unwrap_or(word.len()));
            let slot = source.find(name, definition).ok_or_else(|| {
                error(word, format!("there is no place `{name}`"))
                    .suggesting(name, definition.places())
            })?;
            let gain: i32 = match gain.replace('−', "-").as_str() {
                "" => 0,
                "+" => 1,
                "-" => -1,
                number => number.parse().map_err(|_| {
                    error(word, "a twist is written `+`, `-`, `+2` or `-2`".to_owned())
                })?,
            };
            let is_in_set_of = |other: usize| {
                definition
                    .slots_by_set()
                    .any(|(_, slots)| slots.contains(&slot) && slots.contains(&other))
            };
            if std::mem::replace(&mut is_named[slot], true) {
                return Err(error(
                    word,
                    format!("the move is no permutation: `{name}` is in it twice"),
                ));
            } else if stops.first().is_some_and(|&(first, _)| !is_in_set_of(first)) {
                return Err(error(
                    word,
                    format!("`{name}` is of another set than the rest of its cycle"),
                ));
            } else if gain != 0 && arrivals[slot].twists == 1 {
                return Err(error(word, format!("`{name}` has no twists"))
                    .with_help("give its set `twists = 2` or more"));
            }
            stops.push((slot, gain.rem_euclid(arrivals[slot].twists.into()) as u8));
        }
        for (&(from, _), &(to, twist)) in stops.iter().zip(stops.iter().cycle().skip(1)) {
            arrivals[to].from = from as u16;
            arrivals[to].twist = twist;
        }
        if let [(slot, 0)] = stops[..] {
            carried.push(slot);
        }
        rest = after.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
    }
    Ok((Transformation::new(arrivals).map_err(|fault| source.error(cycles, fault))?, carried))
}

/// Writes a move, with a cycle of one for each of `carried` that it leaves as it is.
pub(super) fn write(effect: &Transformation, carried: &[usize], places: &[String]) -> String {
    let (arrivals, departures) = (effect.arrivals(), effect.inverse());
    let mut is_written = vec![false; arrivals.len()];
    let mut cycles = Vec::new();
    for first in 0..arrivals.len() {
        let mut slot = first;
        let mut words = Vec::new();
        while !std::mem::replace(&mut is_written[slot], true) {
            let gain = match arrivals[slot].twist {
                0 => String::new(),
                1 => "+".to_owned(),
                twist if twist == arrivals[slot].twists - 1 => "-".to_owned(),
                twist => format!("+{twist}"),
            };
            words.push(format!("{}{gain}", places[slot]));
            slot = departures.arrivals()[slot].from.into();
        }
        if words.len() > 1
            || (words.len() == 1 && (arrivals[first].twist != 0 || carried.contains(&first)))
        {
            cycles.push(format!("({})", words.join(" ")));
        }
    }
    cycles.join(" ")
}
