//! Identifies the lines of a Markdown file, so that they can be followed when they move to another file.

use std::cell::LazyCell;
use std::hash::Hasher;

use bloodstream_report::secrets;
use fnv::FnvHasher;

use super::{Document, text};

/// A line with fewer letters and digits is markup, such as a fence or a rule.
const FEWEST_LETTERS: usize = 5;

pub struct HashedLine {
    pub start: usize,
    pub end: usize,
    pub hash: u32,
}

/// The lines of the body that say something.
pub fn of(document: &Document) -> impl Iterator<Item = HashedLine> {
    let body_start = document.frontmatter().body_start.max(text::bom_len(&document.text));
    text::lines(&document.text[body_start..]).filter_map(move |line| {
        let words = line.text.trim_start_matches('#').trim_matches(text::is_space);
        let is_an_import = words.starts_with('@') && !words.contains(' ');
        let says_something =
            words.chars().filter(|it| it.is_alphanumeric()).nth(FEWEST_LETTERS - 1).is_some();
        let is_a_fence = words.starts_with("```");
        (says_something && !is_an_import && !is_a_fence).then(|| HashedLine {
            start: body_start + line.start,
            end: body_start + line.end,
            hash: hash(words),
        })
    })
}

/// A short hash still lets someone confirm a guess, so lines with a credential are left out.
pub fn for_a_report(document: &Document) -> String {
    let secrets = LazyCell::new(|| secrets::find(&document.text));
    let is_public = |line: &HashedLine| {
        let next = secrets.get(secrets.partition_point(|secret| secret.end <= line.start));
        next.is_none_or(|secret| secret.start >= line.end)
    };
    let digits = of(document)
        .filter(is_public)
        .flat_map(|line| (0..8).rev().map(move |at| (line.hash >> (4 * at)) & 15));
    digits.filter_map(|digit| char::from_digit(digit, 16)).collect()
}

/// The destinations of links and the folders of imports are left out, because a move has to change them.
fn hash(mut line: &str) -> u32 {
    let mut hasher = FnvHasher::default();
    while line.contains(']')
        && let Some((before, destination)) = line.split_once("](").or_else(|| line.split_once("]: "))
    {
        write_words(&mut hasher, before);
        line = destination.split_once(')').map_or("", |(_, rest)| rest);
    }
    write_words(&mut hasher, line);
    let wide = hasher.finish();
    (wide ^ (wide >> 32)) as u32
}

fn write_words(hasher: &mut FnvHasher, text: &str) {
    if !text.contains('@') {
        return hasher.write(text.as_bytes());
    }
    for word in text.split_inclusive(' ') {
        let import = word.trim_start_matches('`').strip_prefix('@').filter(|path| path.contains('.'));
        match import.and_then(|path| path.rsplit('/').next()) {
            Some(name) => hasher.write(name.replace('`', "").as_bytes()),
            None => hasher.write(word.as_bytes()),
        }
    }
}
