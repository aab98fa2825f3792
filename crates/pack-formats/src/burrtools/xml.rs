//! What is needed of XML beside its parser.

use cubarium_files::FileError;
use roxmltree::Node;

use crate::limits::{XML_DEPTH, XML_MARKS};

/// The XML parser recurses, so nesting is bounded before it runs.
pub(super) fn check_depth(text: &str) -> Result<(), FileError> {
    let mut depth = 0usize;
    let mut rest = text;
    while let Some(at) = rest.find('<') {
        let tag = &rest[at..];
        let closing = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")]
            .into_iter()
            .find(|(opening, _)| tag.starts_with(opening));
        let mut quote = None;
        let is_end = |c: char| {
            quote = if quote == Some(c) {
                None
            } else {
                quote.or(matches!(c, '"' | '\'').then_some(c))
            };
            c == '>' && quote.is_none()
        };
        let Some(end) = closing.map_or_else(|| tag.find(is_end), |(_, closing)| tag.find(closing))
        else {
            break;
        };
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if closing.is_none() && !tag[..end].ends_with('/') {
            depth += 1;
        }
        if depth > XML_DEPTH {
            return Err(FileError::at(
                text,
                &tag[..end],
                format!("elements are nested more than {XML_DEPTH} deep"),
            ));
        }
        rest = &tag[end..];
    }
    Ok(())
}

pub(super) fn children<'a, 'i>(
    node: Node<'a, 'i>,
    name: &'static str,
) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

pub(super) fn nested<'a, 'i>(
    node: Node<'a, 'i>,
    outer: &'static str,
    inner: &'static str,
) -> impl Iterator<Item = Node<'a, 'i>> {
    children(node, outer).flat_map(move |list| children(list, inner))
}

/// Refuses XML that would take too much memory to parse.
pub(super) fn check_marks(xml: &str) -> Result<(), FileError> {
    if xml.bytes().filter(|byte| matches!(byte, b'<' | b'=')).count() > XML_MARKS {
        return Err(FileError::new(format!("the file has over {XML_MARKS} tags and attributes")));
    }
    Ok(())
}

/// The text as XML character data. What XML 1.0 cannot hold becomes the replacement character.
pub(super) fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '"' => "&quot;".to_owned(),
        '\n' | '\t' | '\r' => format!("&#{};", u32::from(c)),
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.to_string(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
