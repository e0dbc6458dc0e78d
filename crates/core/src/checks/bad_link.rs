use bloodstream_report::{Gap, Severity};

use super::Check;
use super::support::{Context, Draft, LocatedGap};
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
    context.coverage_gaps().filter_map(|gap| draft(context, gap)).collect()
}

fn draft(context: &Context, LocatedGap { path, cause, impact }: LocatedGap) -> Option<Draft> {
    let draft = match cause {
        CoverageGap::DanglingLink => {
            let message = "Agents find nothing here, because this symbolic link points to something that does not exist.";
            Draft::new(path, message, "Point it at the right file, or remove it.")
                .gap_unless_inactive(None, impact)
        }
        CoverageGap::LinkLoop => {
            let message =
                "Agents can read nothing here, because this symbolic link is part of a loop of links.";
            Draft::new(path, message, "Point it at a real file or folder, or remove it.")
                .gap_unless_inactive(Gap::Read, impact)
        }
        CoverageGap::LinkToAncestor => {
            let message =
                "This symbolic link leads back to a folder above it, so Bloodstream did not follow it.";
            let remedy = "You need not do anything: that folder was searched under its own name.";
            Draft::new(path, message, remedy).gap_unless_inactive(None, impact)
        }
        _ => return None,
    };
    Some(draft.hint_if(leads_to_what_is_unfetched(context.snapshot, path?)))
}

/// Whether the target may only be missing from this checkout, as the files of a submodule can be.
fn leads_to_what_is_unfetched(snapshot: &Snapshot, link: &ScanPath) -> bool {
    let Some(Ok(text)) = snapshot.tree.links.get(link) else { return false };
    snapshot.layout.locate(&link.folder(), text).is_some_and(|target| snapshot.may_be_unfetched(&target))
}
