//! How an agent finds `@path` imports.

use std::iter;

use super::AgentSpec;
use crate::base::parse::{Document, Span, text};

pub struct ImportSyntax {
    /// Whose syntax it is. A function, because that agent's description refers back to this.
    pub owner: fn() -> &'static AgentSpec,
    /// Each path as the agent takes it, without the `@`.
    pub find: fn(&Document) -> Vec<Span>,
    pub most_hops: usize,
    /// A file imported twice is sent twice.
    pub repeats: bool,
    /// An at-word that is no file is replaced by an error comment.
    pub inserts_errors: bool,
    /// An import from outside the starting folder is followed only after the user approves it.
    pub needs_approval_outside_start: bool,
    /// A file that the agent reads anyway is sent again when it is imported.
    pub resends_own_files: bool,
}

impl ImportSyntax {
    pub fn agent(&self) -> &'static AgentSpec {
        (self.owner)()
    }
}

/// What may follow a path in a sentence.
pub const CLOSING_PUNCTUATION: [char; 10] = ['.', ',', ':', ';', '!', '?', ')', ']', '"', '\''];

/// An at-word of more bytes than this is not taken for a path.
const LONGEST_PATH: usize = 1_024;

/// The words in `source[part]` that follow an `@`, where `opens` accepts the character before it.
pub fn at_words(source: &str, part: Span, opens: fn(char) -> bool) -> impl Iterator<Item = Span> {
    let text = &source[part.clone()];
    let mut searched = 0;
    iter::from_fn(move || {
        loop {
            let at = searched + text[searched..].find('@')?;
            searched = at + 1;
            if text[..at].chars().next_back().is_none_or(opens) {
                searched = text[at..].find(text::is_space).map_or(text.len(), |len| at + len);
                return Some(part.start + at + 1..part.start + searched);
            }
        }
    })
}

/// The word without the punctuation that follows it. None when nothing like a path is left.
pub fn without_punctuation(source: &str, word: Span) -> Option<Span> {
    let path = source[word.clone()].trim_end_matches(CLOSING_PUNCTUATION);
    let begins_well = path.starts_with(|first: char| first.is_alphanumeric() || "./~_-".contains(first));
    if begins_well && path.len() <= LONGEST_PATH { Some(word.start..word.start + path.len()) } else { None }
}
