//! Facts for a bug report. Only versions, modes, codes and numbers come in, so no path or name can go out.

use bloodstream_report::WorkspaceLocation;
use bloodstream_report::render::wording::workspace_location;
use bloodstream_report::words::{count, number};

use super::digest::{FindingCounts, GapTally, ScanDigest};
use super::input::HandoffInput;
use super::notebook::Notebook;
use super::time::ago;

shell_types! {
    pub struct EditorFacts {
        pub editor: String,
        pub editor_version: String,
        pub web_worker: bool,
        pub windows: bool,
        pub location: WorkspaceLocation,
        pub trusted: bool,
        pub folders: usize,
        pub meter_running: bool,
    }
}

pub fn diagnostics(input: &HandoffInput, facts: &EditorFacts) -> String {
    let trust = if facts.trusted { "trusted" } else { "Restricted Mode" };
    let meter = if facts.meter_running { "running" } else { "stopped" };
    let mut lines = vec![
        format!("Bloodstream: {}", env!("CARGO_PKG_VERSION")),
        format!("Editor: {} {}", facts.editor, facts.editor_version),
        format!("Host: {}", host_name(facts)),
        format!(
            "Workspace: {}, {trust}, {}",
            workspace_location(facts.location),
            count(facts.folders, "folder"),
        ),
        format!(
            "Task notes: {} stored, {} unreadable",
            input.stored.len(),
            Notebook::open(input).unreadable.len()
        ),
        format!("Context meter: {meter}"),
    ];
    match &input.scan {
        Some(scan) => lines.extend(scan_lines(scan, input.now)),
        None => lines.push("Last scan: none".into()),
    }
    input.redact(&(lines.join("\n") + "\n"))
}

fn host_name(facts: &EditorFacts) -> &'static str {
    if facts.web_worker {
        "web worker"
    } else if facts.windows {
        "Node, Windows"
    } else {
        "Node"
    }
}

fn gap_list(gaps: &[&GapTally]) -> String {
    if gaps.is_empty() {
        return "none".into();
    }
    gaps.iter().map(|gap| format!("{} ({})", gap.what, gap.count)).collect::<Vec<_>>().join(", ")
}

fn scan_lines(scan: &ScanDigest, now: i64) -> [String; 5] {
    let (limits, other_gaps): (Vec<_>, Vec<_>) = scan.gaps.iter().partition(|gap| gap.limit);
    let FindingCounts { errors, warnings, hints } = scan.findings;
    let coverage = if scan.complete { "complete" } else { "partial" };
    [
        format!("Last scan: {coverage}, {}, took {} ms", ago(scan.finished_at, now), number(scan.elapsed_ms)),
        format!(
            "Work: {} listed, {} read ({}), {}",
            count(scan.folders_listed, "folder"),
            count(scan.files_read, "file"),
            count(scan.bytes_read, "byte"),
            count(scan.sources, "agent file"),
        ),
        format!(
            "Findings: {}, {}, {}",
            count(errors, "error"),
            count(warnings, "warning"),
            count(hints, "hint")
        ),
        format!("Limits hit: {}", gap_list(&limits)),
        format!("Other reasons for a partial scan: {}", gap_list(&other_gaps)),
    ]
}
