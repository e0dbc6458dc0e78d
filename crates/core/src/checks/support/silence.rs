//! Inline comments that silence a finding: `bloodstream-ignore CODE` on its line or the one above,
//! or `bloodstream-ignore-file CODE` anywhere, for a finding that has no line to spare.

use crate::base::parse::Document;
use crate::base::parse::markdown::covers;

const MARKER: &str = "bloodstream-ignore";
/// In one file. Later ones silence nothing.
const MOST: usize = 1_000;

pub struct Comment<'a> {
    code: &'a str,
    /// None for the whole file.
    line: Option<u32>,
}

pub fn comments(document: &Document) -> Vec<Comment<'_>> {
    let starts = document.text.match_indices(MARKER).map(|(start, _)| start);
    starts.filter_map(|start| comment_at(document, start)).take(MOST).collect()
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
    // In code it is an example. A fence's own lines can be silenced in no other way, though.
    let markdown = document.markdown();
    if covers(&markdown.code_spans, start) || (line.is_none() && covers(&markdown.fences, start)) {
        return None;
    }
    let code = rest
        .trim_start_matches([' ', '\t', ':'])
        .split(|it: char| !it.is_ascii_alphanumeric() && it != '-')
        .next()?;
    Some(Comment { code: code.trim_end_matches('-'), line })
}

/// Each comment silences one finding, so it is used up.
pub fn take(comments: &mut Vec<Comment>, code: &str, line: u32) -> bool {
    let fits = |comment: &Comment| {
        comment.code == code && comment.line.is_none_or(|at| at == line || at + 1 == line)
    };
    comments.iter().position(fits).map(|index| comments.remove(index)).is_some()
}
