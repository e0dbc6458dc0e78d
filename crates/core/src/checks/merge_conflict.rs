use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft};
use crate::base::parse::{Document, markdown, text};
use crate::snapshot::FileId;

pub static CHECK: Check = Check {
    code: "merge-conflict",
    severity: Severity::Warning,
    summary: "A file still has merge conflict markers.",
    explanation: "The agent receives both sides of the conflict, and the markers too. Markers inside a code fence \
        are treated as an example and are not reported.",
    yields_to: &[],
    bad: &[("AGENTS.md", "<<<<<<< HEAD\nUse npm.\n=======\nUse pnpm.\n>>>>>>> main\n")],
    good: &[("AGENTS.md", "Use pnpm.\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    context.snapshot.prose().filter_map(|(id, _, document)| draft(context, id, document)).collect()
}

fn draft(context: &Context, id: FileId, document: &Document) -> Option<Draft> {
    let start = start_of_conflict(document)?;
    let affected = context.readers(id);
    let message = format!(
        "{} both sides of the merge conflict that starts on this line.",
        affected.subject_with_verb("reads", "read")
    );
    let remedy = "Keep the side that you want, and delete the markers.";
    Some(Draft::new(id.at(start), message, remedy).affecting(affected))
}

/// A conflict counts only if all three markers are there, in order.
fn start_of_conflict(document: &Document) -> Option<usize> {
    if !document.text.contains("<<<<<<<") {
        return None;
    }
    let mut lines = text::lines(&document.text);
    let opening = lines.find(|line| {
        line.text.trim_start_matches(text::BOM).starts_with("<<<<<<< ")
            && !markdown::covers(&document.markdown().fences, line.start)
    })?;
    let is_complete = lines.any(|line| line.text.trim_end() == "=======")
        && lines.any(|line| line.text.starts_with(">>>>>>> "));
    if is_complete { Some(opening.start) } else { None }
}
