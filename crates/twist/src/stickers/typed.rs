//! Colours as people type them.

use super::blanks::is_colour;
use super::{StickerError, net};
use crate::{Panel, limits};

/// The colours of each face.
pub(super) type Faces = Vec<Vec<String>>;

/// The ways to read the colours of each face, in the order of `panels`, the likeliest first. There is
/// at least one. A face may have too few or too many.
pub(super) fn faces(text: &str, panels: &[Panel]) -> Result<Vec<Faces>, StickerError> {
    let expected: usize = panels.iter().map(Panel::len).sum();
    if text.len() > limits::STICKER_BYTES {
        return Err(StickerError::Size {
            expected,
            given: text.split_whitespace().count().max(expected + 1),
        });
    }
    let lines: Vec<&str> =
        text.lines().map(|line| line.split('#').next().unwrap_or(line)).collect();
    let text = lines.join(" ").to_lowercase().replace('=', ":");
    let mut parts: Vec<Vec<&str>> = (text.split(':'))
        .map(|part| part.split(|c: char| !is_colour(c)).filter(|word| !word.is_empty()).collect())
        .collect();
    // A face's name is the last word before its colon.
    let before_colons = parts.len() - 1;
    let names: Vec<&str> =
        parts[..before_colons].iter_mut().map(|part| part.pop().unwrap_or("")).collect();
    let words = parts.concat().len();
    let letters = parts.concat().concat().chars().count();
    let are_words = words.abs_diff(expected) < letters.abs_diff(expected);
    let colours = |words: &[&str]| -> Vec<String> {
        match are_words {
            true => words.iter().map(|&word| word.to_owned()).collect(),
            false => words.concat().chars().map(String::from).collect(),
        }
    };

    if names.is_empty() {
        let in_order = |net: [Vec<String>; 6]| -> Option<Faces> {
            let face = |panel: &Panel| {
                Some(net["URFDLB".find(&panel.name).filter(|_| panel.name.len() == 1)?].clone())
            };
            panels.iter().map(face).collect()
        };
        let nets = net::faces(&lines, are_words).into_iter().filter(|_| panels.len() == 6);
        let nets: Vec<Faces> = nets.filter_map(in_order).collect();
        let mut all = colours(&parts[0]).into_iter();
        return match all.len() {
            _ if !nets.is_empty() => Ok(nets),
            _ if words == panels.len() && !are_words => {
                Ok(vec![parts[0].chunks(1).map(colours).collect()])
            }
            given if given != expected => Err(StickerError::Size { expected, given }),
            _ => Ok(vec![
                panels.iter().map(|panel| all.by_ref().take(panel.len()).collect()).collect(),
            ]),
        };
    } else if let Some(stray) = parts[0].first() {
        return Err(StickerError::UnknownFace(format!("{stray} {}", names[0])));
    }
    let mut faces = vec![None; panels.len()];
    for (name, words) in names.into_iter().zip(&parts[1..]) {
        let long_names = [
            ("up", "u"),
            ("top", "u"),
            ("down", "d"),
            ("bottom", "d"),
            ("front", "f"),
            ("back", "b"),
            ("right", "r"),
            ("left", "l"),
        ];
        let short =
            long_names.iter().find(|(long, _)| *long == name).map_or(name, |(_, short)| short);
        let called = |name: &str| panels.iter().position(|panel| panel.name.to_lowercase() == name);
        let at = called(name)
            .or(called(short))
            .ok_or_else(|| StickerError::UnknownFace(name.to_owned()))?;
        if faces[at].replace(colours(words)).is_some() {
            return Err(StickerError::RepeatedFace(panels[at].name.clone()));
        }
    }
    let given = |(face, panel): (Option<Vec<String>>, &Panel)| {
        face.ok_or_else(|| StickerError::MissingFace(panel.name.clone()))
    };
    Ok(vec![faces.into_iter().zip(panels).map(given).collect::<Result<_, _>>()?])
}

/// The words of a text, without its comments.
pub(super) fn words(text: &str) -> Vec<String> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line));
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
