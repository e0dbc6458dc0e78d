use bloodstream_report::{RootCause, Severity};

use super::Check;
use super::support::{Context, Draft, NearMiss};
use crate::spec::{Misplacement, Shape};

pub static CHECK: Check = Check {
    code: "misplaced-file",
    severity: Severity::Warning,
    summary: "A file is in a place where its agent does not look.",
    explanation: "The file has the name of an agent's file, but it is in an outdated or mistaken place. Examples \
        are `copilot-instructions.md` outside `.github`, `.claude/mcp.json`, `.gemini/GEMINI.md`, \
        `.github/chatmodes` and `AGENT.md`.",
    yields_to: &[],
    bad: &[("copilot-instructions.md", "Keep money in whole cents.\n")],
    good: &[(".github/copilot-instructions.md", "Keep money in whole cents.\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let mut drafts: Vec<_> =
        context.near_misses(&[Misplacement::Place]).iter().map(|miss| draft(context, miss)).collect();
    Draft::keep_shared_causes(&mut drafts);
    drafts
}

fn draft(context: &Context, miss: &NearMiss) -> Draft {
    let place = miss.location.path;
    let draft = miss.draft(context, &format!("it is read only from `{place}`"));
    let folder = match miss.location.shape {
        Shape::File => return draft,
        Shape::Files { .. } => miss.name.folder(),
        Shape::Skills => miss.name.folder().folder(),
    };
    let agents = miss.affected.subject_with_verb("does not look", "do not look");
    draft.caused_by(RootCause {
        path: context.snapshot.show(&folder),
        line: None,
        message: format!("{agents} for these files in this folder, only in `{place}`."),
        remedy: format!("Move them to `{place}`."),
    })
}
