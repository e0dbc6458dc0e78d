use bloodstream_report::{Gap, Severity};

use super::Check;
use super::support::{Context, Draft, LocatedGap};
use crate::base::host::Failure;
use crate::snapshot::CoverageGap;

pub static CHECK: Check = Check {
    code: "unreadable",
    severity: Severity::Warning,
    summary: "A file, folder or link could not be read.",
    explanation: "The rest of the scan is valid, but it is partial, and Bloodstream reports nothing that depends \
        on the missing piece. A file that no agent loads, such as a test fixture, gets only a hint and \
        leaves the scan complete. Bloodstream never opens a pipe or a device.",
    yields_to: &[],
    bad: &[("AGENTS.md", "(unreadable)")],
    good: &[("AGENTS.md", "Keep money in whole cents.\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    context.coverage_gaps().filter_map(|gap| draft(context, gap)).collect()
}

fn draft(context: &Context, LocatedGap { path, cause, impact }: LocatedGap) -> Option<Draft> {
    let failed = |what: &str, failure: &Failure| {
        let can_be_skipped = path.is_some_and(|path| context.can_be_skipped(path));
        let Explanation { why, remedy } = explain_failure(*failure, can_be_skipped);
        (format!("Bloodstream could not read this {what}, because {why}."), remedy)
    };
    let (message, remedy) = match cause {
        CoverageGap::UnreadableFile(failure) => failed("file", failure),
        CoverageGap::UnreadableFolder(failure) => failed("folder", failure),
        CoverageGap::UnreadableLink(failure) => failed("link", failure),
        CoverageGap::NotAFile => (
            "Bloodstream did not open this, because it is a pipe, socket or device and not an ordinary file."
                .into(),
            "Replace it with a file.",
        ),
        CoverageGap::BadName => (
            "Bloodstream skipped a file or subfolder here, because its name is not valid UTF-8.".into(),
            "Rename it.",
        ),
        _ => return None,
    };
    Some(Draft::new(path, message, remedy).gap_unless_inactive(Gap::Read, impact))
}

struct Explanation {
    why: &'static str,
    remedy: &'static str,
}

fn explain_failure(failure: Failure, can_be_skipped: bool) -> Explanation {
    let (why, remedy) = match failure {
        Failure::NotFound => ("it disappeared during the scan", "Scan again."),
        Failure::Denied if !can_be_skipped => (
            "permission was denied",
            "Allow access to it. On the command line, `--workspace-only` leaves out everything outside the workspace.",
        ),
        Failure::Denied => {
            ("permission was denied", "Make it readable, or add it to `skip` in `.bloodstream.jsonc`.")
        }
        Failure::Unsupported => {
            ("this file system does not support that", "Scan a local copy of the workspace.")
        }
        Failure::Other => (
            "the file system reported an error",
            "Scan again. If it fails again, check that you can open it yourself.",
        ),
    };
    Explanation { why, remedy }
}
