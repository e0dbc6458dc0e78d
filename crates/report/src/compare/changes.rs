//! Works out what changed between two stored scans, for each agent and starting folder.

use std::collections::{BTreeMap, BTreeSet};

use super::baseline;
use super::comparison::{AgentChange, Comparison, FileChange, FolderChange, SentCost, TokenTotal};
use super::stored::{Agent, AgentCost, SentFile, StoredScan, upwards};
use crate::words::count;
use crate::{Finding, Severity};

pub fn between(old: &StoredScan, new: &StoredScan) -> Comparison {
    let is_problem = |finding: &Finding| finding.severity != Severity::Info;
    let new_findings = baseline::new_findings(old, new).into_iter().map(|new| new.finding);
    Comparison {
        folders: folder_changes(old, new),
        new_problems: new_findings.filter(is_problem).collect(),
        mended_problems: baseline::mended_findings(old, new).into_iter().filter(is_problem).collect(),
        caveats: caveats(old, new),
    }
}

fn caveats(old: &StoredScan, new: &StoredScan) -> Vec<String> {
    let mut caveats = Vec::new();
    for (which, scan) in [("earlier", old), ("later", new)] {
        if scan.left_out_count() > 0 {
            let left_out = count(scan.left_out_count(), "finding");
            caveats
                .push(format!("The {which} scan left out {left_out}, which can only be compared by number."));
        } else if scan.complete == Some(false) {
            caveats.push(format!("The {which} scan was partial: not everything could be checked."));
        }
    }
    if old.tool_version != new.tool_version {
        caveats
            .push("Different releases of Bloodstream made the two scans, so their rules may differ.".into());
    }
    if old.coverage.beyond_workspace != new.coverage.beyond_workspace {
        caveats.push("Only one of the scans included personal files and those in parent folders.".into());
    }
    caveats
}

/// A change at the top reaches every folder below it. It is told once, where it arises.
fn folder_changes(old: &StoredScan, new: &StoredScan) -> Vec<FolderChange> {
    let histories: Vec<_> = new.agents.iter().filter_map(|agent| History::of(agent, old, new)).collect();
    let nested: BTreeSet<&str> =
        old.folder_costs.iter().chain(&new.folder_costs).map(|cost| cost.folder.as_str()).collect();
    let mut changes: Vec<FolderChange> = Vec::new();
    let mut told_at: BTreeMap<&str, usize> = BTreeMap::new();
    for folder in ["."].into_iter().chain(nested.into_iter().filter(|&folder| folder != ".")) {
        let agents = merged(histories.iter().filter_map(|history| history.change_in(folder)));
        let above = upwards(folder).find_map(|folder| told_at.get(folder).copied());
        match above {
            Some(index) if alike(&changes[index].agents, &agents) => {
                changes[index].alike_below += 1;
                told_at.insert(folder, index);
            }
            _ => {
                told_at.insert(folder, changes.len());
                changes.push(FolderChange { folder: folder.into(), agents, alike_below: 0 });
            }
        }
    }
    // An editor's agent starts at the top wherever the work is, and would repeat its row in each table.
    if let [top, below @ ..] = &mut changes[..] {
        let is_told = |row: &AgentChange| {
            let mut alike = top.agents.iter().filter(|told| fare_alike(row, told));
            alike.any(|told| row.names.iter().all(|name| told.names.contains(name)))
        };
        below.iter_mut().for_each(|change| change.agents.retain(|row| !is_told(row)));
    }
    changes.retain(|change| !change.agents.is_empty());
    changes
}

fn fare_alike(a: &AgentChange, b: &AgentChange) -> bool {
    (a.before, a.after, &a.files) == (b.before, b.after, &b.files)
}

fn merged(changes: impl Iterator<Item = AgentChange>) -> Vec<AgentChange> {
    let mut rows: Vec<AgentChange> = Vec::new();
    for change in changes {
        match rows.iter_mut().find(|row| fare_alike(row, &change)) {
            Some(row) => row.names.extend(change.names),
            None => rows.push(change),
        }
    }
    rows
}

/// Whether each agent grows by as much, through the same files, whatever it started from.
fn alike(these: &[AgentChange], those: &[AgentChange]) -> bool {
    fn by_agent(changes: &[AgentChange]) -> BTreeMap<&str, (i64, &[FileChange])> {
        let each = changes.iter().flat_map(|change| {
            let growth = i64::from(change.after.tokens) - i64::from(change.before.tokens);
            change.names.iter().map(move |name| (name.as_str(), (growth, &change.files[..])))
        });
        each.collect()
    }
    by_agent(these) == by_agent(those)
}

/// One agent in both scans.
struct History<'a> {
    name: &'a str,
    before: Costs<'a>,
    after: Costs<'a>,
    /// The files whose cost changed for a start in the workspace folder.
    changed_at_top: Vec<&'a str>,
}

impl<'a> History<'a> {
    fn of(agent: &'a Agent, old: &'a StoredScan, new: &'a StoredScan) -> Option<Self> {
        let (before, after) = (Costs::of(&agent.id, old)?, Costs::of(&agent.id, new)?);
        let paths = before.files.keys().chain(after.files.keys()).copied();
        let changed_at_top = paths.filter(|path| before.files.get(path) != after.files.get(path)).collect();
        Some(Self { name: &agent.name, before, after, changed_at_top })
    }

    /// Looks only at the files that can have changed, since thousands may be common to all folders.
    fn change_in(&self, folder: &str) -> Option<AgentChange> {
        let (before, after) = (self.before.start_in(folder), self.after.start_in(folder));
        let mut paths: BTreeSet<&str> = self.changed_at_top.iter().copied().collect();
        paths.extend(before.own_files.keys().chain(after.own_files.keys()));
        let mut files = Vec::new();
        for path in paths {
            if before.sent(path) != after.sent(path) {
                files.push(FileChange {
                    path: path.into(),
                    before: before.sent(path),
                    after: after.sent(path),
                });
            }
        }
        if before.total == after.total && files.is_empty() {
            return None;
        }
        Some(AgentChange { names: vec![self.name.into()], before: before.total, after: after.total, files })
    }
}

type Files<'a> = BTreeMap<&'a str, SentCost>;

/// One agent in one scan. `total` and `files` are those of a start in the workspace folder.
struct Costs<'a> {
    total: TokenTotal,
    files: Files<'a>,
    by_folder: BTreeMap<&'a str, &'a AgentCost>,
}

/// What an agent is sent when it starts in one folder.
struct Start<'a> {
    total: TokenTotal,
    files_at_top: &'a Files<'a>,
    /// Where it differs from a start in the workspace folder. `None` is a file that is not sent here.
    own_files: BTreeMap<&'a str, Option<SentCost>>,
}

impl<'a> Costs<'a> {
    fn of(agent: &'a str, scan: &'a StoredScan) -> Option<Self> {
        let start = scan.agents.iter().find(|known| known.id == agent)?.starts.first()?;
        Some(Self {
            total: TokenTotal { tokens: start.tokens, certain: start.unknown.is_empty() },
            files: summed(start.loaded.iter().chain(&start.listed)),
            by_folder: scan.costs_of(agent).collect(),
        })
    }

    /// A folder without files of its own is like the nearest one above it.
    fn start_in(&self, folder: &str) -> Start<'_> {
        let mut start = Start { total: self.total, files_at_top: &self.files, own_files: BTreeMap::new() };
        if let Some(cost) = upwards(folder).find_map(|folder| self.by_folder.get(folder)) {
            start.total = TokenTotal { tokens: cost.tokens, certain: cost.certain };
            start.own_files.extend(cost.dropped.iter().map(|path| (path.as_str(), None)));
            start
                .own_files
                .extend(summed(cost.added.iter()).into_iter().map(|(path, sent)| (path, Some(sent))));
        }
        start
    }
}

impl Start<'_> {
    fn sent(&self, path: &str) -> Option<SentCost> {
        match self.own_files.get(path) {
            Some(own) => *own,
            None => self.files_at_top.get(path).copied(),
        }
    }
}

/// A file that is sent twice costs twice.
fn summed<'a>(entries: impl Iterator<Item = &'a SentFile>) -> Files<'a> {
    let mut files = Files::new();
    for entry in entries {
        let sent = files.entry(&entry.path).or_default();
        sent.tokens = sent.tokens.saturating_add(entry.tokens.unwrap_or(0));
        sent.times += 1;
        sent.truncated |= entry.truncated;
    }
    files
}
