//! No string in a library names a flag or a command, since its caller may have neither.

use proc_macro2::{TokenStream, TokenTree};

/// The strings of some source code that name one. Comments, doc comments among them, may.
pub(super) fn named_in(code: &str) -> Vec<String> {
    let mut found = Vec::new();
    // What cannot be split into tokens is the compiler's to report.
    collect(code.parse().unwrap_or_default(), &mut found);
    found
}

fn collect(tokens: TokenStream, found: &mut Vec<String>) {
    for (index, token) in tokens.into_iter().enumerate() {
        match token {
            TokenTree::Ident(name) if index == 0 && name == "doc" => return,
            TokenTree::Group(group) => collect(group.stream(), found),
            TokenTree::Literal(literal) => {
                found.extend(Some(literal.to_string()).filter(|text| names_one(text)));
            }
            _ => {}
        }
    }
}

fn names_one(text: &str) -> bool {
    let is_flag = |(at, dashes): (usize, &str)| {
        let rest = &text[at + dashes.len()..];
        let after_name = rest.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '-');
        // A custom property of CSS is set with a colon, and read with `var`.
        let is_css = after_name.starts_with(':') || text[..at].ends_with("var(");
        rest.starts_with(|c: char| c.is_ascii_lowercase()) && !is_css
    };
    text.contains("`cubarium ") || text.match_indices("--").any(is_flag)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_and_commands_are_found_in_strings_only() {
        let named = r#"fn f() { help("give --box"); format!("see `cubarium show`"); }"#;
        assert_eq!(named_in(named), [r#""give --box""#, r#""see `cubarium show`""#]);
        let harmless = r#"
            /// As --box does.
            fn f() { ["--figure:1px", "var(--ink)", "<!-- a -->", "a newer cubarium may"]; } // --box
        "#;
        assert_eq!(named_in(harmless), [""; 0]);
    }
}
