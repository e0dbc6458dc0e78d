//! Inline comments that silence a finding: `bloodstream-ignore CODE` on its line or the one above,
//! or `bloodstream-ignore-file CODE` anywhere, for a finding that has no line to spare.

use crate::base::parse::markdown::covers;
use crate::base::parse::{Document, text};

const MARKER: &str = "bloodstream-ignore";
/// How many comments count in one file. Later ones silence nothing.
const MOST_COMMENTS: usize = 1_000;

/// The comments of one file that have not silenced a finding yet.
pub struct Silencers<'a>(Vec<Comment<'a>>);

struct Comment<'a> {
    code: &'a str,
    /// None for the whole file.
    line: Option<u32>,
}

impl<'a> Silencers<'a> {
    pub fn in_document(document: &'a Document) -> Self {
        let starts = text::find_all(&document.text, MARKER);
        Self(starts.filter_map(|start| comment_at(document, start)).take(MOST_COMMENTS).collect())
    }

    /// Whether a comment silences a finding with this code on this line. Each comment silences only one.
    pub fn use_up(&mut self, code: &str, line: u32) -> bool {
        let fits = |comment: &Comment| {
            comment.code == code && comment.line.is_none_or(|at| at == line || at + 1 == line)
        };
        let Some(index) = self.0.iter().position(fits) else { return false };
        self.0.remove(index);
        true
    }
}

fn comment_at(document: &Document, start: usize) -> Option<Comment<'_>> {
    let before = document.text[..start].trim_end_matches([' ', '\t']);
    if !["<!--", "//", "/*", "#"].iter().any(|opener| before.ends_with(opener)) {
        return None;
    }
    let rest = &document.text[start + MARKER.len()..];
    let (rest, line) = match rest.strip_prefix("-file") {
        Some(rest) => (rest, None),
        None => (rest, Some(document.line_at(start))),
    };
    // A comment in a code span or a fence is an example. One for a single line still counts in a fence,
    // because there is no other way to silence a finding there.
    let markdown = document.markdown();
    if covers(&markdown.code_spans, start) || (line.is_none() && covers(&markdown.fences, start)) {
        return None;
    }
    let code = rest
        .trim_start_matches([' ', '\t', ':'])
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '-')
        .next()?;
    Some(Comment { code: code.trim_end_matches('-'), line })
}
