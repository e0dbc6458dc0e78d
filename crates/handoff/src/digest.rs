//! The little of a scan's report that notes, drafts, the meter and diagnostics use.

use std::collections::BTreeMap;

use bloodstream_report::{Agent, Gap, Prediction, Report, Severity, Status};

use super::fingerprint::fingerprint;

/// A note keeps these, so there must not be many.
const CONTEXT_FILES: usize = 1000;

exchanged! {
    #[derive(Default)]
    pub struct ScanDigest {
        pub finished_at: i64,
        pub elapsed_ms: u32,
        pub complete: bool,
        /// The workspace folders' names at the time.
        pub folders: Vec<String>,
        pub context: ContextFiles,
        /// Those with a prediction.
        pub agents: Vec<AgentDigest>,
        pub sources: usize,
        pub folders_listed: u32,
        pub files_read: u32,
        pub bytes_read: u64,
        /// Errors, warnings and hints.
        pub findings: [usize; 3],
        /// The findings that made the scan partial.
        pub gaps: Vec<GapTally>,
    }

    /// Part of the stored note.
    #[derive(Default)]
    pub struct ContextFiles {
        /// False when a file may be there without being listed.
        pub complete: bool,
        pub files: Vec<ContextFile>,
    }

    pub struct ContextFile {
        pub path: String,
        /// Of its measures, as a report holds no text. Absent for a file that was not measured.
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
        pub whole: Vec<String>,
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
        let with_severity = |severity| report.findings.iter().filter(|f| f.severity == severity).count();
        Self {
            finished_at,
            elapsed_ms,
            complete: report.complete,
            folders: report.folders.clone(),
            context: context_files(report),
            agents: report.agents.iter().filter(|agent| !agent.starts.is_empty()).map(agent).collect(),
            sources: report.sources.len(),
            folders_listed: report.coverage.folders_listed,
            files_read: report.coverage.files_read,
            bytes_read: report.coverage.bytes_read,
            findings: [Severity::Error, Severity::Warning, Severity::Info].map(with_severity),
            gaps: gaps(report),
        }
    }
}

impl AgentDigest {
    pub(super) fn in_use(&self) -> bool {
        self.set_up || self.installed
    }
}

fn context_files(report: &Report) -> ContextFiles {
    let mut active = report.sources.iter().filter(|source| source.status == Status::Active);
    let files = active.by_ref().take(CONTEXT_FILES).map(|source| ContextFile {
        path: source.path.clone(),
        fingerprint: source.lines.map(|lines| {
            let measures = [source.code_points, source.words, source.tokens].map(Option::unwrap_or_default);
            fingerprint(&format!("{lines} {} {} {}", measures[0], measures[1], measures[2]))
        }),
    });
    ContextFiles { files: files.collect(), complete: report.complete && active.next().is_none() }
}

fn agent(agent: &Agent) -> AgentDigest {
    let start = |start: &Prediction| {
        let paths = |cut| {
            let entries = start.loaded.iter().filter(|entry| !entry.again && entry.truncated == cut);
            entries.map(|entry| entry.path.clone()).collect()
        };
        let certain = start.unknown.is_empty();
        StartDigest { tokens: start.tokens, certain, whole: paths(false), cut: paths(true) }
    };
    AgentDigest {
        id: agent.id.clone(),
        name: agent.name.clone(),
        set_up: agent.set_up,
        installed: agent.installed,
        starts: agent.starts.iter().map(start).collect(),
    }
}

fn gaps(report: &Report) -> Vec<GapTally> {
    let mut counts = BTreeMap::new();
    for finding in report.findings.iter().filter(|finding| finding.gap.is_some()) {
        let limit = finding.gap == Some(Gap::Limit);
        // A message quotes whatever it takes from the workspace.
        let what = if limit && !finding.message.contains('`') { &finding.message } else { &finding.code };
        *counts.entry((what, limit)).or_default() += 1;
    }
    counts.into_iter().map(|((what, limit), count)| GapTally { what: what.clone(), limit, count }).collect()
}
