use bloodstream_report::Severity;
use bloodstream_report::words::count;

use super::Check;
use super::support::{Context, Draft};
use crate::base::parse::{Span, text};
use crate::fix::Edit;
use crate::fix::{Change, Fix};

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
    let drafts = context.snapshot.prose().filter_map(|(id, _, document)| {
        let suspect = text::lines(&document.text)
            .filter(|line| memchr::memchr2(0xE2, 0xF3, line.text.as_bytes()).is_some());
        let found: Vec<Span> = suspect.flat_map(hidden_in).collect();
        let (first, affected) = (found.first()?.start, context.readers(id));
        let total = found.iter().map(|span| document.text[span.clone()].chars().count()).sum::<usize>();
        let message = format!(
            "{} {} that can hide instructions from a reviewer. The first is on this line.",
            affected.subject_with_verb("reads", "read"),
            count(total, "invisible character")
        );
        let fix = (found.len() <= MOST_EDITS).then(|| {
            let edits = found.into_iter().map(Edit::delete).collect();
            Fix::new(id, "Remove the invisible characters", Change::Edit(edits))
        });
        Some(
            Draft::new(id.at(first), message, "Remove them, and find out where they came from.")
                .affecting(affected)
                .amounting_to(total)
                .fixed_by(fix),
        )
    });
    drafts.collect()
}

fn is_tag(character: char) -> bool {
    ('\u{E0000}'..=CANCEL_TAG).contains(&character)
}

/// Runs of such characters.
fn hidden_in(line: text::Line) -> Vec<Span> {
    let is_right_to_left = line.text.contains(
        |it| matches!(it, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}'),
    );
    let has_override = line.text.contains(['\u{202D}', '\u{202E}']);
    let is_direction = |it| {
        matches!(it, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}') && (has_override || !is_right_to_left)
    };
    let (mut runs, mut flag_end): (Vec<Span>, usize) = (Vec::new(), 0);
    for (offset, character) in line.text.char_indices() {
        let (start, end) = (line.start + offset, offset + character.len_utf8());
        if character == BLACK_FLAG {
            // A region's flag is a few tags and the closing one.
            let mut tags = line.text[end..].char_indices().take(8).take_while(|(_, it)| is_tag(*it));
            flag_end = tags
                .find(|(_, it)| *it == CANCEL_TAG)
                .map_or(0, |(len, _)| end + len + CANCEL_TAG.len_utf8());
        } else if (is_tag(character) && offset >= flag_end) || is_direction(character) {
            let start = runs.pop_if(|run| run.end == start).map_or(start, |run| run.start);
            runs.push(start..line.start + end);
        }
    }
    runs
}
