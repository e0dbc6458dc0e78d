use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft};
use crate::base::parse::{markdown, text};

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
    let drafts =
        context.snapshot.prose().filter(|(_, _, document)| document.text.contains("<<<<<<<")).filter_map(
            |(id, _, document)| {
                let mut lines = text::lines(&document.text);
                let is_opening =
                    |line: &text::Line| line.text.trim_start_matches(text::BOM).starts_with("<<<<<<< ");
                let opening = lines.find(|line| {
                    is_opening(line) && !markdown::covers(&document.markdown().fences, line.start)
                })?;
                lines.find(|line| line.text.trim_end() == "=======")?;
                lines.find(|line| line.text.starts_with(">>>>>>> "))?;
                let affected = context.readers(id);
                let message = format!(
                    "{} both sides of the merge conflict that starts on this line.",
                    affected.subject_with_verb("reads", "read")
                );
                Some(
                    Draft::new(
                        id.at(opening.start),
                        message,
                        "Keep the side that you want, and delete the markers.",
                    )
                    .affecting(affected),
                )
            },
        );
    drafts.collect()
}
