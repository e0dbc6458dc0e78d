//! Runs the checks and settles what is said: one finding for one cause, at the right level, in order.

use std::hash::Hasher;

use bloodstream_report::{Finding, Gap, Severity, Status};
use fnv::FnvHasher;
use foldhash::{HashMap, HashSet};

use super::{At, Context, Draft, silence};
use crate::base::path::ScanPath;
use crate::base::{limits, parallel};
use crate::checks::{CHECKS, Check, limit_reached};
use crate::fix::{self, Fix};
use crate::snapshot::FileOffset;
use crate::snapshot::{FileId, Snapshot};
use crate::spec::Scope;

#[derive(Default)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    /// One for each finding.
    pub fixes: Vec<Vec<Fix>>,
    /// Those beyond the limit on findings.
    pub omitted: Vec<Finding>,
    pub silenced: Vec<Finding>,
    pub is_complete: bool,
}

impl Verdict {
    pub fn all_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().chain(&self.omitted)
    }
}

struct PendingFinding {
    check: &'static Check,
    path: Option<ScanPath>,
    file: Option<FileId>,
    finding: Finding,
    fixes: Vec<Fix>,
}

pub fn run(context: &Context) -> Verdict {
    let snapshot = context.snapshot;
    let drafts = parallel::map(CHECKS.to_vec(), |check| {
        (check.run)(context).into_iter().map(|it| settle(snapshot, check, it)).collect::<Vec<_>>()
    });
    let mut candidates: Vec<PendingFinding> = drafts.into_iter().flatten().collect();
    let is_complete = candidates.iter().all(|candidate| candidate.finding.gap.is_none());

    let present: HashSet<(&str, Option<ScanPath>)> =
        candidates.iter().map(|it| (it.check.code, it.path.clone())).collect();
    candidates.retain(|it| !it.check.yields_to.iter().any(|code| present.contains(&(code, it.path.clone()))));
    sort(&mut candidates);
    candidates.dedup_by(|a, b| a.finding == b.finding);

    let mut comments = HashMap::default();
    let (mut kept, mut silenced) = (Vec::new(), Vec::new());
    for mut candidate in candidates {
        let finding = &mut candidate.finding;
        let is_switched_off = !apply_level(snapshot, candidate.path.as_ref(), finding);
        let mut is_commented_out = || {
            let document = candidate.file.and_then(|id| snapshot[id].document.as_deref());
            let comments = comments
                .entry(candidate.file)
                .or_insert_with(|| document.map(silence::comments).unwrap_or_default());
            silence::take(comments, &finding.code, finding.line.unwrap_or(1))
        };
        // A gap is never hidden: a partial scan must say why.
        if snapshot.layout.trusted && finding.gap.is_none() && (is_switched_off || is_commented_out()) {
            silenced.push(Finding { fixable: false, ..candidate.finding });
        } else {
            kept.push(candidate);
        }
    }
    sort(&mut kept);
    let overflows = kept.len() > limits::FINDINGS;
    let mut omitted = Vec::new();
    if overflows {
        let notice = settle(snapshot, &limit_reached::CHECK, limit_reached::too_many_findings(kept.len()));
        omitted.extend(kept.drain(limits::FINDINGS - 1..).map(|it| Finding { fixable: false, ..it.finding }));
        kept.push(notice);
        sort(&mut kept);
    }
    let (findings, fixes) = kept.into_iter().map(|candidate| (candidate.finding, candidate.fixes)).unzip();
    Verdict { findings, fixes, omitted, silenced, is_complete: is_complete && !overflows }
}

fn sort(candidates: &mut [PendingFinding]) {
    fn key(PendingFinding { finding, .. }: &PendingFinding) -> impl Ord {
        (finding.severity, &finding.path, finding.line, &finding.code, &finding.message)
    }
    candidates.sort_by(|a, b| key(a).cmp(&key(b)));
}

fn settle(snapshot: &Snapshot, check: &'static Check, draft: Draft) -> PendingFinding {
    let check = if draft.gap == Some(Gap::Limit) { &limit_reached::CHECK } else { check };
    let (path, line) = match draft.at {
        At::Scan => (None, None),
        At::Path(path, line) => (Some(path), line),
        At::Text(FileOffset { file: id, offset }) => {
            (Some(snapshot[id].path.clone()), Some(snapshot.line(id, offset)))
        }
    };
    let file = path.as_ref().and_then(|path| snapshot.by_path.get(path)).copied();
    let max_severity = match file.map(|id| &snapshot[id]) {
        Some(file) if file.kind.is_some() && file.status() == Status::Inactive => Severity::Info,
        Some(file) if file.scope != Scope::Workspace => Severity::Warning,
        _ => Severity::Error,
    };
    let fixes: Vec<Fix> = draft.fixes.into_iter().filter(|fix| fix::is_feasible(snapshot, fix)).collect();
    let shown = path.as_ref().map(|path| snapshot.show(path));
    let finding = Finding {
        code: check.code.into(),
        severity: check.severity.max(draft.max_severity).max(max_severity),
        fingerprint: fingerprint([check.code, shown.as_deref().unwrap_or_default(), &draft.subject]),
        path: shown,
        line,
        message: draft.message,
        remedy: draft.remedy,
        agents: draft.agents.iter().map(|agent| agent.id.into()).collect(),
        gap: draft.gap,
        fixable: !fixes.is_empty(),
        amount: draft.amount,
        cause: draft.cause,
    };
    PendingFinding { check, path, file, finding, fixes }
}

/// Applies the configured level; false if that is "off". Restricted Mode lets a level only rise.
fn apply_level(snapshot: &Snapshot, path: Option<&ScanPath>, finding: &mut Finding) -> bool {
    let config = path.and_then(|path| snapshot.config_for(path)).or(snapshot.configs.first());
    match config.and_then(|config| config.levels.get(&finding.code)) {
        Some(None) => return false,
        Some(Some(level)) if snapshot.layout.trusted || *level < finding.severity => {
            finding.severity = *level
        }
        _ => {}
    }
    true
}

/// Baselines store it, so it must never change.
fn fingerprint(parts: [&str; 3]) -> String {
    let mut hasher = FnvHasher::default();
    for part in parts {
        hasher.write(part.as_bytes());
        hasher.write(&[0]);
    }
    format!("{:016x}", hasher.finish())
}
