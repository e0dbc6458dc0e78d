//! What one agent is sent in each of two stored scans, for any starting folder.

use std::collections::{BTreeMap, BTreeSet};

use super::comparison::{AgentChange, FileChange, SentCost, TokenTotal};
use super::stored::{StoredScan, upwards};
use super::stored_parts::{StoredAgent, StoredAgentCost, StoredFile};

/// One agent in both scans.
pub struct History<'a> {
    name: &'a str,
    before: ScanCosts<'a>,
    after: ScanCosts<'a>,
    /// The files whose cost changed for a start in the workspace folder.
    changed_at_top: Vec<&'a str>,
}

impl<'a> History<'a> {
    pub fn of(agent: &'a StoredAgent, old: &'a StoredScan, new: &'a StoredScan) -> Option<Self> {
        let before = ScanCosts::of(&agent.id, old)?;
        let after = ScanCosts::of(&agent.id, new)?;
        let paths = before.files.keys().chain(after.files.keys()).copied();
        let changed_at_top = paths.filter(|path| before.files.get(path) != after.files.get(path)).collect();
        Some(Self { name: &agent.name, before, after, changed_at_top })
    }

    /// Looks only at the files that can have changed, since thousands may be common to all folders.
    pub fn change_in(&self, folder: &str) -> Option<AgentChange> {
        let before = self.before.start_in(folder);
        let after = self.after.start_in(folder);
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

type CostByPath<'a> = BTreeMap<&'a str, SentCost>;

/// One agent in one scan. `total` and `files` are those of a start in the workspace folder.
struct ScanCosts<'a> {
    total: TokenTotal,
    files: CostByPath<'a>,
    by_folder: BTreeMap<&'a str, &'a StoredAgentCost>,
}

/// What an agent is sent when it starts in one folder.
struct FolderStart<'a> {
    total: TokenTotal,
    files_at_top: &'a CostByPath<'a>,
    /// Where it differs from a start in the workspace folder. `None` is a file that is not sent here.
    own_files: BTreeMap<&'a str, Option<SentCost>>,
}

impl<'a> ScanCosts<'a> {
    fn of(agent: &'a str, scan: &'a StoredScan) -> Option<Self> {
        let start = scan.agents.iter().find(|known| known.id == agent)?.starts.first()?;
        Some(Self {
            total: TokenTotal { tokens: start.tokens, certain: start.unknown.is_empty() },
            files: summed(start.loaded.iter().chain(&start.listed)),
            by_folder: scan.costs_of(agent).collect(),
        })
    }

    /// A folder without files of its own is like the nearest one above it.
    fn start_in(&self, folder: &str) -> FolderStart<'_> {
        let mut start =
            FolderStart { total: self.total, files_at_top: &self.files, own_files: BTreeMap::new() };
        if let Some(cost) = upwards(folder).find_map(|folder| self.by_folder.get(folder)) {
            start.total = TokenTotal { tokens: cost.tokens, certain: cost.certain };
            start.own_files.extend(cost.dropped.iter().map(|path| (path.as_str(), None)));
            for (path, sent) in summed(cost.added.iter()) {
                start.own_files.insert(path, Some(sent));
            }
        }
        start
    }
}

impl FolderStart<'_> {
    fn sent(&self, path: &str) -> Option<SentCost> {
        match self.own_files.get(path) {
            Some(own) => *own,
            None => self.files_at_top.get(path).copied(),
        }
    }
}

/// Adds up the entries of each path, since a file that is sent twice costs twice.
fn summed<'a>(entries: impl Iterator<Item = &'a StoredFile>) -> CostByPath<'a> {
    let mut files = CostByPath::new();
    for entry in entries {
        let sent = files.entry(&entry.path).or_default();
        sent.tokens = sent.tokens.saturating_add(entry.tokens.unwrap_or(0));
        sent.times += 1;
        sent.truncated |= entry.truncated;
    }
    files
}
