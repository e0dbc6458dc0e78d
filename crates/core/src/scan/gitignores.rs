//! Reads the ignore rules that could excuse a missing path or an unmatched pattern, or cover a file with a secret.

use std::collections::BTreeSet;

use bloodstream_report::Status;

use super::Scanner;
use crate::base::parse::gitignore::Patterns;
use crate::base::parse::mentions::has_extension;
use crate::base::path::ScanPath;
use crate::base::work_budget::WorkBudget;
use crate::snapshot::{Bound, DeadReference, File, Limit, Lookup, Snapshot};
use crate::spec::Kind;

/// The repository's private list comes first, as the weaker.
const LISTS: [&str; 2] = [".git/info/exclude", ".gitignore"];

impl Scanner {
    pub(super) async fn read_gitignores(&mut self) {
        let (tree, folders) = (&self.snapshot.tree, deciding_folders(&self.snapshot));
        let lists: Vec<_> = (folders.iter())
            .flat_map(|folder| LISTS.map(|name| (folder, name)))
            .filter(|(folder, name)| tree.listing(folder).is_some() && !tree.lacks(folder, name))
            .map(|(folder, name)| (folder, folder.join(name)))
            .collect();
        let ids = self.read_evidence(lists.iter().map(|(_, path)| path.clone()).collect()).await;
        for ((folder, path), id) in lists.into_iter().zip(ids) {
            let text = match id {
                Some(id) => self.snapshot[id].document.as_deref().map(|document| document.text.as_str()),
                None => self.snapshot.resolve(&path, &Bound::Workspace).is_missing().then_some(""),
            };
            let added = text.map(Patterns::parse);
            if let Some(None) = added {
                self.record_limit(Limit::References, Some(&path));
            }
            let known = self.snapshot.gitignores.entry(folder.clone()).or_insert(Some(Patterns::default()));
            *known = known.take().zip(added.flatten()).map(|(weaker, stronger)| weaker.then(stronger));
        }
    }

    /// What git ignores may be generated, and so may a path whose rules are unknown.
    pub(super) fn excuse_ignored_references(&mut self) {
        let (mut references, work_budget) =
            (std::mem::take(&mut self.snapshot.dead_references), WorkBudget::default());
        let is_tracked = |path: &ScanPath| {
            !self.snapshot.may_be_unfetched(path)
                && self.snapshot.is_git_ignored_within(&probe(path), true, &work_budget) == Some(false)
        };
        references.retain(|reference| reference.meanings().iter().all(is_tracked));
        self.snapshot.dead_references = references;
        if work_budget.is_spent() {
            self.record_limit(Limit::References, None);
        }
    }
}

/// Git keeps no empty folder, so `logs/*` keeps `logs/` out of a checkout just as `logs/` does.
fn probe(path: &ScanPath) -> ScanPath {
    if has_extension(path.name()) { path.clone() } else { path.join("any-name") }
}

/// The workspace's folders above each path that a check may ask about.
fn deciding_folders(snapshot: &Snapshot) -> BTreeSet<ScanPath> {
    let mentioned = snapshot.dead_references.iter().flat_map(DeadReference::meanings);
    let imports = snapshot.imports.values().flatten().filter(|import| import.lookup == Lookup::Absent);
    let imported = imports.filter_map(|import| import.target.as_ref());
    let files = snapshot.live().map(|(_, file, _)| file);
    let is_a_rule = |file: &File| file.readers().any(|reader| reader.location.scoping.is_some());
    let files = files
        .filter(|file| file.kind == Some(Kind::Mcp) || file.status() == Status::Misplaced || is_a_rule(file));
    let mut folders = BTreeSet::new();
    for path in mentioned.chain(imported).chain(files.map(|file| &file.path)) {
        for folder in path.ancestors().skip(1) {
            if snapshot.layout.folder_of(&folder).is_none() || !folders.insert(folder) {
                break;
            }
        }
    }
    folders
}
