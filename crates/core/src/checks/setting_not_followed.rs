use bloodstream_report::{Gap, Severity};

use super::Check;
use super::support::{At, Context, Draft, LocatedGap};
use crate::snapshot::{CoverageGap, Refusal};

pub static CHECK: Check = Check {
    code: "setting-not-followed",
    severity: Severity::Info,
    summary: "A setting names a place that the scan does not search.",
    explanation: "Bloodstream follows plain paths. It does not guess what a wildcard, a variable or an unknown \
        form means, and it does not let a workspace's settings lead it outside the workspace. The agent \
        may still load files from there, so the scan is partial.",
    yields_to: &[],
    bad: &[(".vscode/settings.json", "{ \"chat.instructionsFilesLocations\": { \"../team\": true } }\n")],
    good: &[(".vscode/settings.json", "{ \"chat.instructionsFilesLocations\": { \"docs/ai\": true } }\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    context.coverage_gaps().filter_map(draft).collect()
}

fn draft(LocatedGap { path, cause, .. }: LocatedGap) -> Option<Draft> {
    let CoverageGap::Setting { key, line, refusal } = cause else { return None };
    let (why, remedy) = match refusal {
        Refusal::Shape => {
            ("has a form that Bloodstream does not know", "Check the setting against its documentation.")
        }
        Refusal::GlobOrVariable => {
            ("contains a wildcard or a variable", "Name each folder by its plain path.")
        }
        Refusal::Outside => (
            "leads outside the workspace",
            "Move the files into the workspace, or move the entry to your user settings and scan in a trusted window.",
        ),
    };
    let gap = match refusal {
        Refusal::Shape | Refusal::GlobOrVariable => Gap::Format,
        Refusal::Outside => Gap::Visibility,
    };
    let at = path.map_or(At::Scan, |path| At::Path { path: path.clone(), line: *line });
    let message = format!(
        "An entry of `{key}` {why}, so Bloodstream did not look there. The agent may load files that this \
         scan does not show."
    );
    Some(Draft::new(at, message, remedy).gap(gap).about(*key))
}
