use bloodstream_report::{Gap, Severity};

use super::{Check, Context, Draft};
use crate::base::path::ScanPath;
use crate::snapshot::{CoverageGap, Snapshot};

pub static CHECK: Check = Check {
    code: "bad-link",
    severity: Severity::Warning,
    summary: "A symbolic link points to nothing, or is part of a loop.",
    explanation: "An agent that looks for this name finds nothing, and does not tell you. A link to a folder above \
        itself hides nothing, so it is only a hint.",
    yields_to: &[],
    bad: &[("CLAUDE.md", "(link to AGENT.md)"), ("AGENTS.md", "Keep money in whole cents.\n")],
    good: &[("CLAUDE.md", "(link to AGENTS.md)"), ("AGENTS.md", "Keep money in whole cents.\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let drafts = context.coverage_gaps().filter_map(|(path, cause, impact)| {
        let (message, remedy, gap) = match cause {
            CoverageGap::DanglingLink => (
                "Agents find nothing here, because this symbolic link points to something that does not exist.",
                "Point it at the right file, or remove it.",
                None,
            ),
            CoverageGap::LinkLoop => (
                "Agents can read nothing here, because this symbolic link is part of a loop of links.",
                "Point it at a real file or folder, or remove it.",
                Some(Gap::Read),
            ),
            CoverageGap::LinkToAncestor => (
                "This symbolic link leads back to a folder above it, so Bloodstream did not follow it.",
                "You need not do anything: that folder was searched under its own name.",
                None,
            ),
            _ => return None,
        };
        let is_doubtful = leads_to_what_is_unfetched(context.snapshot, path?);
        Some(Draft::new(path, message, remedy).gap_unless_inactive(gap, impact).hint_if(is_doubtful))
    });
    drafts.collect()
}

fn leads_to_what_is_unfetched(snapshot: &Snapshot, link: &ScanPath) -> bool {
    let Some(Ok(text)) = snapshot.tree.links.get(link) else { return false };
    snapshot.layout.locate(&link.folder(), text).is_some_and(|target| snapshot.may_be_unfetched(&target))
}
