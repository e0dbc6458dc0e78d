//! Removes from a file the text that one of its imports brings anyway.

use foldhash::HashSet;

use super::{Change, Edit, Fix};
use crate::base::parse::text::{self, Line};
use crate::base::parse::{Document, Span, markdown};
use crate::snapshot::{FileId, Snapshot};

/// A line with what gives it its meaning. "Edit the schema" says the opposite under "Never do these:".
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Statement<'a> {
    /// Empty under the file's title.
    heading: &'a str,
    /// The paragraph or item that introduces it. Empty where there is none.
    lead_in: &'a str,
    text: &'a str,
}

struct Section<'a> {
    /// With its heading, unless that is the file's title.
    span: Span,
    lines: Vec<(Line<'a>, Statement<'a>)>,
}

/// Removes whole sections and one-line list items. Less than that could leave half a thought behind.
pub fn remove_imported_text(
    snapshot: &Snapshot,
    copy: FileId,
    original: FileId,
    shared_bytes: usize,
) -> Option<Fix> {
    let document = snapshot[copy].document.as_deref()?;
    let theirs = sections(snapshot[original].document.as_deref()?);
    let known: HashSet<Statement> =
        theirs.iter().flat_map(|it| &it.lines).map(|(_, statement)| *statement).collect();
    let is_known = |statement: &Statement| known.contains(statement) && !statement.text.contains('@');
    let mut removed: Vec<Span> = Vec::new();
    for section in sections(document) {
        if !section.lines.is_empty() && section.lines.iter().all(|(_, statement)| is_known(statement)) {
            removed.push(section.span);
            continue;
        }
        for (index, (line, statement)) in section.lines.iter().enumerate() {
            let next = section.lines.get(index + 1).map(|(next, _)| next);
            let goes_on = next.is_some_and(|next| continues_item(line, next));
            let is_a_whole_item =
                is_item(line.text) && !goes_on && !markdown::covers(&document.markdown().fences, line.start);
            // Without some of its items, a lead-in would say something else.
            if is_a_whole_item && statement.lead_in.is_empty() && is_known(statement) {
                removed.push(line.start..line.end);
            }
        }
    }
    let removed_bytes: usize = removed.iter().map(Span::len).sum();
    // A fix that leaves more than a tenth of the shared text would not mend the finding.
    if removed_bytes * 10 < shared_bytes * 9 {
        return None;
    }
    let edits = removed.into_iter().map(Edit::delete).collect();
    Some(Fix::new(copy, "Remove the text that the import brings", Change::Edit(edits)))
}

fn is_item(line: &str) -> bool {
    line.starts_with("- ") || line.starts_with("* ")
}

fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

fn continues_item(item: &Line, next: &Line) -> bool {
    is_indented(next.text) || (next.start == item.end && !is_item(next.text))
}

/// The body, split before each heading, without its blank lines.
fn sections(document: &Document) -> Vec<Section<'_>> {
    let body_start = document.frontmatter().body_start.max(text::bom_len(&document.text));
    let mut sections = Vec::new();
    let mut section = Section { span: body_start..body_start, lines: Vec::new() };
    let mut heading = "";
    let mut lead_in = "";
    let mut has_title = false;
    for line in text::lines(&document.text[body_start..]) {
        let line = Line { start: body_start + line.start, end: body_start + line.end, ..line };
        let trimmed = line.text.trim_matches(text::is_space);
        if line.text.starts_with('#') && !markdown::covers(&document.markdown().fences, line.start) {
            let is_title = line.text.starts_with("# ") && !has_title && heading.is_empty();
            has_title |= is_title;
            heading = if is_title { "" } else { trimmed };
            lead_in = "";
            let start = if is_title { line.end } else { line.start };
            sections.push(section);
            section = Section { span: start..line.end, lines: Vec::new() };
            continue;
        }
        section.span.end = line.end;
        if trimmed.is_empty() {
            continue;
        }
        let is_in_a_list = is_item(line.text) || is_indented(line.text);
        if !is_in_a_list {
            lead_in = "";
        }
        section.lines.push((line, Statement { heading, lead_in, text: trimmed }));
        let is_an_import = trimmed.starts_with('@');
        if (!is_in_a_list && !is_an_import) || trimmed.trim_end_matches('*').ends_with(':') {
            lead_in = trimmed;
        }
    }
    sections.push(section);
    sections
}
