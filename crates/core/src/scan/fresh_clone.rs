//! On request, takes what Git ignores out of each listing, so that the scan sees what a fresh clone holds.

use super::Scanner;
use super::ignore_rules::{RULE_FILES, combine};
use crate::base::host::{EntryKind, Listing};
use crate::base::parse::gitignore::Patterns;
use crate::base::path::ScanPath;
use crate::snapshot::Snapshot;

impl Scanner {
    /// For a folder that has just been listed, after the folders above it.
    pub(super) async fn leave_out_git_ignored(&mut self, folder: &ScanPath) {
        if self.snapshot.layout.folder_of(folder).is_none() {
            return;
        }
        self.read_ignore_rules(folder).await;
        let Some(listing) = self.snapshot.tree.listing(folder) else { return };
        let rules = rules_for(&self.snapshot, folder);
        let (kept, ignored): (Vec<_>, Vec<_>) =
            listing.iter().partition(|&(name, kind)| !is_ignored(&rules, name, kind));
        if ignored.is_empty() {
            return;
        }
        let kept: Listing = kept.into_iter().collect();
        let ignored: Vec<ScanPath> = ignored.into_iter().map(|(name, _)| folder.join(name)).collect();
        self.snapshot.tree.listings.insert(folder.clone(), Ok(kept));
        for path in ignored {
            if is_worth_listing(&self.snapshot, &path) {
                self.snapshot.skipped_paths.insert(path.clone());
            }
            self.git_ignored.insert(path);
        }
    }

    /// Whether a link dangles only because its target was left out.
    pub(super) fn leads_to_git_ignored(&self, link: &ScanPath) -> bool {
        let Some(Ok(text)) = self.snapshot.tree.links.get(link) else { return false };
        let Some(target) = self.snapshot.layout.locate(&link.folder(), text) else { return false };
        target.ancestors().any(|path| self.git_ignored.contains(&path))
    }

    async fn read_ignore_rules(&mut self, folder: &ScanPath) {
        let possible = RULE_FILES.into_iter().filter(|name| !self.snapshot.tree.lacks(folder, name));
        let paths: Vec<ScanPath> = possible.map(|name| folder.join(name)).collect();
        if paths.is_empty() {
            return;
        }
        let mut rules = Some(Patterns::default());
        for id in self.read_evidence(paths).await.into_iter().flatten() {
            let added =
                self.snapshot[id].document.as_deref().and_then(|document| Patterns::parse(&document.text));
            rules = combine(rules, added);
        }
        self.snapshot.gitignores.insert(folder.clone(), rules);
    }
}

/// One folder's ignore rules, as they apply to a folder at or below it.
struct Rules<'a> {
    patterns: &'a Patterns,
    /// The way down from the rules' own folder: empty, or ending in a slash.
    prefix: String,
}

/// The nearest rules come first, because they decide.
fn rules_for<'a>(snapshot: &'a Snapshot, folder: &ScanPath) -> Vec<Rules<'a>> {
    let mut rules = Vec::new();
    for above in folder.ancestors() {
        match snapshot.gitignores.get(&above) {
            Some(Some(patterns)) => {
                let way_down = folder.below(&above).unwrap_or_default();
                let prefix = if way_down.is_empty() { String::new() } else { format!("{way_down}/") };
                rules.push(Rules { patterns, prefix });
            }
            // Rules that could not be read may bring back what those above them ignore.
            Some(None) => break,
            None => {}
        }
    }
    rules
}

fn is_ignored(rules: &[Rules], name: &str, kind: EntryKind) -> bool {
    let verdict =
        |rules: &Rules| rules.patterns.verdict(&format!("{}{name}", rules.prefix), kind == EntryKind::Folder);
    name != ".git" && rules.iter().find_map(verdict) == Some(true)
}

/// The report names the agents' files that were left out, but not every build product.
fn is_worth_listing(snapshot: &Snapshot, path: &ScanPath) -> bool {
    let folder = path.folder();
    snapshot.registry.begins_a_location(path.name())
        || snapshot.registry.is_agent_folder(folder.name())
        || snapshot.registry.suggests_context(path.name(), folder.name())
}
