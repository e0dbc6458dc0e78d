//! Finds likely secrets. This module uses nothing else of the crate.

pub mod labelled;
pub mod shapes;

use std::ops::Range;

const REDACTED: &str = "[redacted]";

/// The likely secrets in running text, in order and without overlaps.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let finders = [shapes::private_key, shapes::in_url, labelled::value, shapes::issued_token];
    let mut found: Vec<Range<usize>> = Vec::new();
    for (at, _) in text.char_indices() {
        if found.last().is_none_or(|last| at >= last.end) {
            found.extend(finders.iter().find_map(|finder| finder(text, at)));
        }
    }
    found
}

/// The longest start of `text` whose characters all fit.
pub fn run(text: &str, fits: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !fits(c)).unwrap_or(text.len())]
}

pub fn follows(text: &str, at: usize, fits: impl Fn(char) -> bool) -> bool {
    text[..at].ends_with(fits)
}

pub fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`')
}

pub fn starts_with_any_case(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}
