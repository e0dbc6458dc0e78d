//! The little of a scan's report that notes, drafts, the meter and diagnostics use.

use std::collections::BTreeMap;

use bloodstream_report::{Agent, Gap, Prediction, Report, Severity, Source, Status};

use super::fingerprint::fingerprint;

/// A note stores its context files, so there must not be many.
const MOST_CONTEXT_FILES: usize = 1000;

shell_types! {
    #[derive(Default)]
    pub struct ScanDigest {
        pub finished_at: i64,
        pub elapsed_ms: u32,
        pub complete: bool,
        /// The workspace folders' names at the time.
        pub folders: Vec<String>,
        pub context: ContextFiles,
        /// The agents that have a prediction.
        pub agents: Vec<AgentDigest>,
        pub sources: usize,
        pub folders_listed: u32,
        pub files_read: u32,
        pub bytes_read: u64,
        pub findings: FindingCounts,
        /// The findings that made the scan partial.
        pub gaps: Vec<GapTally>,
    }

    #[derive(Default)]
    pub struct FindingCounts {
        pub errors: usize,
        pub warnings: usize,
        pub hints: usize,
    }

    /// The files that agents load. This is part of the stored note.
    #[derive(Default)]
    pub struct ContextFiles {
        /// False when a file may be there without being listed.
        pub complete: bool,
        pub files: Vec<ContextFile>,
    }

    pub struct ContextFile {
        pub path: String,
        /// A hash of the file's measures, because a report holds no text. Absent if it was not measured.
        pub fingerprint: Option<String>,
    }

    pub struct AgentDigest {
        pub id: String,
        pub name: String,
        pub set_up: bool,
        pub installed: bool,
        /// One for each workspace folder.
        pub starts: Vec<StartDigest>,
    }

    pub struct StartDigest {
        pub tokens: u32,
        /// False when `tokens` is only a lower bound.
        pub certain: bool,
        /// The paths of the files that load in full.
        pub whole: Vec<String>,
        /// The paths of the files of which only the first part loads.
        pub cut: Vec<String>,
    }

    pub struct GapTally {
        /// A code, or the sentence that names a limit.
        pub what: String,
        pub limit: bool,
        pub count: usize,
    }
}

impl ScanDigest {
    pub fn of(report: &Report, finished_at: i64, elapsed_ms: u32) -> Self {
        Self {
            finished_at,
            elapsed_ms,
            complete: report.complete,
            folders: report.folders.clone(),
            context: context_files(report),
            agents: report.agents.iter().filter(|agent| !agent.starts.is_empty()).map(agent_digest).collect(),
            sources: report.sources.len(),
            folders_listed: report.coverage.folders_listed,
            files_read: report.coverage.files_read,
            bytes_read: report.coverage.bytes_read,
            findings: finding_counts(report),
            gaps: gaps(report),
        }
    }
}

impl AgentDigest {
    pub(super) fn in_use(&self) -> bool {
        self.set_up || self.installed
    }
}

fn finding_counts(report: &Report) -> FindingCounts {
    let count = |severity| report.findings.iter().filter(|finding| finding.severity == severity).count();
    FindingCounts {
        errors: count(Severity::Error),
        warnings: count(Severity::Warning),
        hints: count(Severity::Info),
    }
}

fn context_files(report: &Report) -> ContextFiles {
    let mut active = report.sources.iter().filter(|source| source.status == Status::Active);
    let files = active.by_ref().take(MOST_CONTEXT_FILES).map(context_file).collect();
    let all_listed = active.next().is_none();
    ContextFiles { files, complete: report.complete && all_listed }
}

fn context_file(source: &Source) -> ContextFile {
    let code_points = source.code_points.unwrap_or_default();
    let words = source.words.unwrap_or_default();
    let tokens = source.tokens.unwrap_or_default();
    ContextFile {
        path: source.path.clone(),
        fingerprint: source
            .lines
            .map(|lines| fingerprint(&format!("{lines} {code_points} {words} {tokens}"))),
    }
}

fn agent_digest(agent: &Agent) -> AgentDigest {
    AgentDigest {
        id: agent.id.clone(),
        name: agent.name.clone(),
        set_up: agent.set_up,
        installed: agent.installed,
        starts: agent.starts.iter().map(start_digest).collect(),
    }
}

fn start_digest(start: &Prediction) -> StartDigest {
    let mut whole = Vec::new();
    let mut cut = Vec::new();
    for entry in start.loaded.iter().filter(|entry| !entry.again) {
        if entry.truncated {
            cut.push(entry.path.clone());
        } else {
            whole.push(entry.path.clone());
        }
    }
    StartDigest { tokens: start.tokens, certain: start.unknown.is_empty(), whole, cut }
}

fn gaps(report: &Report) -> Vec<GapTally> {
    let mut counts = BTreeMap::new();
    for finding in report.findings.iter().filter(|finding| finding.gap.is_some()) {
        let limit = finding.gap == Some(Gap::Limit);
        // A message puts whatever it takes from the workspace in backticks, so one without them names nothing.
        let what = if limit && !finding.message.contains('`') { &finding.message } else { &finding.code };
        *counts.entry((what, limit)).or_default() += 1;
    }
    counts.into_iter().map(|((what, limit), count)| GapTally { what: what.clone(), limit, count }).collect()
}
