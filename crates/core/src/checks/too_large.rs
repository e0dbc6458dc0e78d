use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft, Incident};
use crate::predict::{Fault, LoadState};

pub static CHECK: Check = Check {
    code: "too-large",
    severity: Severity::Error,
    summary: "A file that is over an agent's own size limit.",
    explanation: "Claude Code skips a file over 4 MiB. Windsurf documents a limit of 12,000 characters \
        for a rule and 6,000 for the global rules file, and github.com documents 30,000 for a custom \
        agent's prompt. Neither says what happens to the rest. Bloodstream has no opinion on the length of \
        a file below such a limit.",
    yields_to: &[],
    bad: &[("CLAUDE.md", "(4194305 bytes)")],
    good: &[("CLAUDE.md", "(100000 bytes)")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let drafts =
        context.incidents(Fault::TooLarge, |it| it.decision.file).into_iter().map(|(id, incidents)| {
            let (Incident { agent, decision, .. }, remedy) =
                (incidents[0], "Split it, or move detail into files that it links to.");
            let (effect, max_severity) = match decision.state {
                LoadState::Ignored => ("skips this file", Severity::Error),
                _ => ("may cut or skip this file", Severity::Warning),
            };
            let draft = Draft::new(
                decision.decided_by.unwrap_or(id.at(0)),
                format!("{} {effect}: {}.", agent.name, decision.reason),
                remedy,
            );
            draft.affecting(context.affected(id, [agent])).at_most(max_severity)
        });
    drafts.collect()
}
