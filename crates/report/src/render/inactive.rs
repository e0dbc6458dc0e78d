//! Groups the files that no agent loads here by the reason for that.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::wording::shared_folder;
use crate::{Report, Source, Status};

/// Files that were found, and that no agent loads here for one and the same reason.
pub struct InactiveGroup<'a> {
    pub reason: &'a str,
    pub sources: Vec<&'a Source>,
}

impl InactiveGroup<'_> {
    /// The folder that holds them all, unless that is the workspace folder.
    pub fn folder(&self) -> Option<&str> {
        let paths: Vec<&str> = self.sources.iter().map(|source| source.path.as_str()).collect();
        shared_folder(&paths)
    }
}

/// The most common reason comes first.
pub fn inactive_groups(report: &Report) -> Vec<InactiveGroup<'_>> {
    let mut by_reason: BTreeMap<&str, Vec<&Source>> = BTreeMap::new();
    for source in report.sources.iter().filter(|source| source.status == Status::Inactive) {
        let reason = source.status_reason.as_deref().unwrap_or("not where an agent looks");
        by_reason.entry(reason).or_default().push(source);
    }
    let mut groups: Vec<_> =
        by_reason.into_iter().map(|(reason, sources)| InactiveGroup { reason, sources }).collect();
    groups.sort_by_key(|group| Reverse(group.sources.len()));
    groups
}
