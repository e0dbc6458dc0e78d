use bloodstream_report::{Gap, Severity};

use super::Check;
use super::support::{Context, Draft, LocatedGap};
use crate::snapshot::CoverageGap;

pub static CHECK: Check = Check {
    code: "not-searched",
    severity: Severity::Info,
    summary: "The home folder and parent folders could not be searched.",
    explanation: "Bloodstream searches them only in a trusted window, and only when the extension runs on the \
        machine that holds the workspace. Agents may load more than the scan shows, so their real totals \
        may be higher.",
    yields_to: &[],
    bad: &[(".", "(open in Restricted Mode)"), ("AGENTS.md", "Keep money in whole cents.\n")],
    good: &[("AGENTS.md", "Keep money in whole cents.\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    context.coverage_gaps().filter_map(draft).collect()
}

fn draft(gap: LocatedGap) -> Option<Draft> {
    let (why, remedy) = match gap.cause {
        CoverageGap::Untrusted => (
            "the window is in Restricted Mode",
            "If you trust this workspace, run Workspaces: Manage Workspace Trust and scan again.",
        ),
        CoverageGap::HomeUnreachable => (
            "no home folder is known for this workspace",
            "Run Bloodstream on the machine that holds the workspace.",
        ),
        _ => return None,
    };
    let message = format!(
        "Bloodstream did not search your home folder or the folders above the workspace, because {why}."
    );
    Some(Draft::new(gap.path, message, remedy).gap(Gap::Visibility))
}
