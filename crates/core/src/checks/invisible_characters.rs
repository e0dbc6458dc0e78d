use bloodstream_report::Severity;
use bloodstream_report::words::count;

use super::Check;
use super::support::{Context, Draft};
use crate::base::parse::{Document, Span, text};
use crate::fix::{Change, Edit, Fix};
use crate::snapshot::FileId;

pub static CHECK: Check = Check {
    code: "invisible-characters",
    severity: Severity::Warning,
    summary: "A file has invisible characters that can hide text from a reviewer.",
    explanation: "Unicode tag characters spell text that a model reads and a person cannot see. Direction \
        overrides show text in a different order than the model reads it. Joiners, the tags in flag \
        emoji, and direction marks in lines of right-to-left script are not reported.",
    yields_to: &[],
    bad: &[("AGENTS.md", "Keep money in whole cents.\u{E0068}\u{E0069}\n")],
    good: &[("AGENTS.md", "Keep money in whole cents.\n")],
    run,
};

/// Nobody could review a diff of more.
const MOST_EDITS: usize = 1_000;
const BLACK_FLAG: char = '\u{1F3F4}';
const CANCEL_TAG: char = '\u{E007F}';

fn run(context: &Context) -> Vec<Draft> {
    context.snapshot.prose().filter_map(|(id, _, document)| draft(context, id, document)).collect()
}

fn draft(context: &Context, id: FileId, document: &Document) -> Option<Draft> {
    if !may_hide_text(&document.text) {
        return None;
    }
    let runs: Vec<Span> =
        text::lines(&document.text).filter(|line| may_hide_text(line.text)).flat_map(hidden_runs).collect();
    let first = runs.first()?.start;
    let affected = context.readers(id);
    let total: usize = runs.iter().map(|span| document.text[span.clone()].chars().count()).sum();
    let message = format!(
        "{} {} that can hide instructions from a reviewer. The first is on this line.",
        affected.subject_with_verb("reads", "read"),
        count(total, "invisible character")
    );
    let draft = Draft::new(id.at(first), message, "Remove them, and find out where they came from.")
        .affecting(affected)
        .amounting_to(total);
    if runs.len() > MOST_EDITS {
        return Some(draft);
    }
    let edits = runs.into_iter().map(Edit::delete).collect();
    Some(draft.fixed_by(Fix::new(id, "Remove the invisible characters", Change::Edit(edits))))
}

/// In UTF-8, every direction mark starts with the first of these bytes and every tag with the second.
fn may_hide_text(text: &str) -> bool {
    let starts = memchr::memchr2_iter(0xE2, 0xF3, text.as_bytes());
    starts.filter_map(|at| text[at..].chars().next()).any(|it| is_tag(it) || is_direction_mark(it))
}

/// The runs of invisible characters in a line, as spans of the file.
fn hidden_runs(line: text::Line) -> Vec<Span> {
    let has_override = line.text.contains(['\u{202D}', '\u{202E}']);
    let needs_direction_marks = line.text.contains(is_right_to_left) && !has_override;
    let mut runs: Vec<Span> = Vec::new();
    let mut flag_end = 0;
    for (offset, character) in line.text.char_indices() {
        let next = offset + character.len_utf8();
        if character == BLACK_FLAG {
            flag_end = next + length_of_flag_tags(&line.text[next..]);
        }
        let is_stray_tag = is_tag(character) && offset >= flag_end;
        if is_stray_tag || (is_direction_mark(character) && !needs_direction_marks) {
            let span = line.start + offset..line.start + next;
            match runs.last_mut() {
                Some(run) if run.end == span.start => run.end = span.end,
                _ => runs.push(span),
            }
        }
    }
    runs
}

/// A region's flag is a black flag, a few tags and the closing tag. This gives the bytes of those tags at the
/// start of `text`, or 0 if they form no flag.
fn length_of_flag_tags(text: &str) -> usize {
    const MOST_TAGS: usize = 8;
    let mut tags = text.char_indices().take(MOST_TAGS).take_while(|(_, character)| is_tag(*character));
    tags.find(|(_, tag)| *tag == CANCEL_TAG).map_or(0, |(offset, _)| offset + CANCEL_TAG.len_utf8())
}

fn is_tag(character: char) -> bool {
    ('\u{E0000}'..=CANCEL_TAG).contains(&character)
}

fn is_direction_mark(character: char) -> bool {
    matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn is_right_to_left(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
}
