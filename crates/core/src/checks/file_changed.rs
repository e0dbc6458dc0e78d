use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft};
use crate::snapshot::CoverageGap;

pub static CHECK: Check = Check {
    code: "file-changed",
    severity: Severity::Info,
    summary: "A file grew while it was being read.",
    explanation: "Its size and token count are of the part that was read. Another program may have been writing \
        the file at that moment.",
    yields_to: &[],
    bad: &[("AGENTS.md", "(grows)")],
    good: &[("AGENTS.md", "Keep money in whole cents.\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let grown = context.coverage_gaps().filter(|gap| *gap.cause == CoverageGap::Grew);
    let message = "This file grew during the scan, so its size and token count may be out of date.";
    grown.map(|gap| Draft::new(gap.path, message, "Scan again when the file has stopped changing.")).collect()
}
