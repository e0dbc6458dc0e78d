use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft, Incident};
use crate::predict::{Fault, LoadState};
use crate::snapshot::FileId;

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
    let by_file = context.incidents(Fault::TooLarge, |incident| incident.decision.file);
    by_file.into_iter().map(|(id, incidents)| draft(context, id, incidents[0])).collect()
}

fn draft(context: &Context, id: FileId, Incident { agent, decision, .. }: Incident) -> Draft {
    let (effect, max_severity) = match decision.state {
        LoadState::Ignored => ("skips this file", Severity::Error),
        _ => ("may cut or skip this file", Severity::Warning),
    };
    let at = decision.decided_by.unwrap_or(id.at(0));
    let message = format!("{} {effect}: {}.", agent.name, decision.reason);
    Draft::new(at, message, "Split it, or move detail into files that it links to.")
        .affecting(context.affected(id, [agent]))
        .at_most(max_severity)
}
