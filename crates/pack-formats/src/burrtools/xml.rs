//! What reading XML needs beside its parser.

use cubarium_files::FileError;
use quick_xml::events::Event;
use roxmltree::Node;

use crate::limits::{XML_DEPTH, XML_MARKS};

/// The parser that builds the tree recurses, so nesting is bounded first, by one that does not.
pub(super) fn check_depth(text: &str) -> Result<(), FileError> {
    let mut reader = quick_xml::Reader::from_str(text);
    // Other faults are left to the second parser. It is the stricter, so it gets no further.
    let config = reader.config_mut();
    config.allow_dangling_amp = true;
    config.allow_unmatched_ends = true;
    config.check_end_names = false;
    let mut depth = 0usize;
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag)) if depth == XML_DEPTH => {
                let message = format!("elements are nested more than {XML_DEPTH} deep");
                return Err(FileError::at(text, &tag, message));
            }
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_open_elements_count_towards_the_depth() {
        let deepest = "<a>".repeat(XML_DEPTH);
        for harmless in ["<b/>", "<!-- <b> -->", "<![CDATA[<b>]]>", "<?b <b> ?>", "</a><b>"] {
            assert_eq!(check_depth(&format!("{deepest}{harmless}")), Ok(()), "{harmless}");
        }
        for deeper in ["<b>", "<b c='/>'>", "<!-- </a> --><b>", "<![CDATA[</a>]]><b>", "& <b>"] {
            assert!(check_depth(&format!("{deepest}{deeper}")).is_err(), "{deeper}");
        }
    }
}
