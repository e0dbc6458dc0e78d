//! Facts for a bug report. Only versions, modes, codes and numbers come in, so no path or name can go out.

use bloodstream_report::WorkspaceLocation;
use bloodstream_report::render::wording::workspace_location;
use bloodstream_report::words::{count, number};

use super::digest::ScanDigest;
use super::input::HandoffInput;
use super::notebook::Notebook;
use super::time::ago;

exchanged! {
    pub struct Surroundings {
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

pub fn diagnostics(input: &HandoffInput, around: &Surroundings) -> String {
    let either = |condition, yes: &'static str, no| if condition { yes } else { no };
    let mut lines = vec![
        format!("Bloodstream: {}", env!("CARGO_PKG_VERSION")),
        format!("Editor: {} {}", around.editor, around.editor_version),
        format!(
            "Host: {}",
            either(around.web_worker, "web worker", either(around.windows, "Node, Windows", "Node"))
        ),
        format!(
            "Workspace: {}, {}, {}",
            workspace_location(around.location),
            either(around.trusted, "trusted", "Restricted Mode"),
            count(around.folders, "folder"),
        ),
        format!(
            "Task notes: {} stored, {} unreadable",
            input.stored.len(),
            Notebook::open(input).unreadable.len()
        ),
        format!("Context meter: {}", either(around.meter_running, "running", "stopped")),
    ];
    match &input.scan {
        Some(scan) => lines.extend(scan_lines(scan, input.now)),
        None => lines.push("Last scan: none".into()),
    }
    input.redact(&(lines.join("\n") + "\n"))
}

fn scan_lines(scan: &ScanDigest, now: i64) -> [String; 5] {
    let gaps = |limit| {
        let gaps = scan.gaps.iter().filter(|gap| gap.limit == limit);
        let gaps: Vec<_> = gaps.map(|gap| format!("{} ({})", gap.what, gap.count)).collect();
        if gaps.is_empty() { "none".into() } else { gaps.join(", ") }
    };
    let [errors, warnings, hints] = scan.findings;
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
        format!("Limits hit: {}", gaps(true)),
        format!("Other reasons for a partial scan: {}", gaps(false)),
    ]
}
