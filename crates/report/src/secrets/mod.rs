//! Finds likely secrets, in running text and in the values of configuration files.
//!
//! This module uses nothing else of the crate. Only a private key can span several lines.

mod commands;
mod labelled;
mod names;
mod separator;
mod shapes;
mod signs;
mod text;
mod values;

use std::ops::Range;

use names::Label;
use signs::Signs;

pub use values::without_scheme;

/// What takes a secret's place. It is never found as a secret itself.
pub const REDACTED: &str = "[redacted]";

/// The likely secrets in running text, in order and without overlaps: known token shapes, labelled
/// values, and passwords in URLs and commands.
pub fn find(text: &str) -> Vec<Range<usize>> {
    // Each finder goes on after its own last secret, and sees only the lines in which one could begin.
    let mut found: [Vec<Range<usize>>; 5] = Default::default();
    let [keys, urls, tokens, labelled, passwords] = &mut found;
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let signs = Signs::in_text(line);
        for at in starts(if signs.is_any() { line } else { "" }).map(|at| start + at) {
            let byte = text.as_bytes()[at];
            match byte {
                b':' => look(urls, text, at, shapes::in_url),
                b'-' => look(keys, text, at, shapes::private_key),
                _ => {}
            }
            if signs.long_word && byte.is_ascii_alphabetic() {
                look(tokens, text, at, shapes::issued_token);
            }
            if signs.flag && byte.is_ascii_alphabetic() {
                look(passwords, text, at, commands::password);
            }
            if signs.label && text::is_word_char(byte.into()) {
                look(labelled, text, at, labelled::value);
            }
        }
        start += line.len();
    }
    merged(found.concat())
}

/// Like [`find`], but also long random strings that nothing marks as secret. Many of those are hashes.
pub fn find_with_random_strings(text: &str) -> Vec<Range<usize>> {
    let known = find(text);
    let mut random = Vec::new();
    starts(text).for_each(|at| look(&mut random, text, at, shapes::random_run));
    // A known token makes the path around it look random, so a run that holds one is dropped.
    random.retain(|run| {
        let next = known.partition_point(|secret| secret.start < run.start);
        known.get(next).is_none_or(|secret| secret.end > run.end)
    });
    merged([known, random].concat())
}

/// Whether a value in a configuration file holds a credential. This is stricter than [`find`], since
/// nobody wants a warning about `postgres:postgres`.
pub fn holds_credential(key: &str, value: &str) -> bool {
    let bare = without_scheme(value);
    let is_named = match names::label(key) {
        Some(Label::Password | Label::Secret) => is_credential(bare),
        Some(Label::Vague) => bare.len() >= 20 && is_credential(bare) && !values::is_words(bare),
        None => false,
    };
    let is_convincing = |found: Range<usize>| {
        let secret = &value[found];
        let password = secret.split_once(':').map_or(secret, |(_user, password)| password);
        secret.starts_with("-----BEGIN") || is_credential(password)
    };
    is_named || find(value).into_iter().any(is_convincing)
}

/// Whether all of `value` could be a real credential, rather than a word, a path or a placeholder.
pub fn is_credential(value: &str) -> bool {
    value.len() >= 8
        && !value.contains([' ', '{', '<', '[', '\\'])
        && !value.starts_with('$')
        && values::looks_generated(value)
        && !values::is_stand_in(value)
        && !values::is_reference(value)
}

/// The start of each word, and each punctuation mark.
fn starts(text: &str) -> impl Iterator<Item = usize> {
    let mut in_word = false;
    text.bytes().enumerate().filter_map(move |(at, byte)| {
        let was_in_word = std::mem::replace(&mut in_word, byte.is_ascii_alphanumeric());
        (byte.is_ascii_graphic() && !(was_in_word && in_word)).then_some(at)
    })
}

/// The secret that `finder` returns begins at `at` or later.
fn look(
    found: &mut Vec<Range<usize>>,
    text: &str,
    at: usize,
    finder: impl Fn(&str, usize) -> Option<Range<usize>>,
) {
    if found.last().is_none_or(|last| at >= last.end) {
        found.extend(finder(text, at));
    }
}

fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| range.start);
    let mut merged: Vec<Range<usize>> = Vec::new();
    for range in ranges {
        match merged.last_mut() {
            Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
            _ => merged.push(range),
        }
    }
    merged
}
