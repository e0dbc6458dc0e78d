//! Why a path may be missing from a checkout: Git ignores it, or it has not been fetched.

use std::iter;

use super::Snapshot;
use crate::base::parse::gitignore::Patterns;
use crate::base::path::ScanPath;
use crate::base::work_budget::WorkBudget;

/// Trying an ignore rule on a path takes about twice as long as one step of the work budget stands for.
const STEPS_PER_IGNORE_RULE: usize = 2;

/// The ignore rules of one folder above a path.
struct FolderRules<'a> {
    /// Where the folder's key ends in the path's key.
    end: usize,
    /// None where they could not be read.
    patterns: Option<&'a Patterns>,
}

impl Snapshot {
    /// Whether the path would lie in a submodule that is not checked out, or among dependencies that are
    /// not installed.
    pub fn may_be_unfetched(&self, path: &ScanPath) -> bool {
        let Some(root) = self.layout.folder_of(path) else { return false };
        let mut names = path.below(root).unwrap_or_default().split('/');
        if names.any(|name| name == "node_modules" || name == "vendor") {
            return true;
        }
        let is_empty =
            |folder: ScanPath| self.tree.listing(&folder).is_some_and(|listing| listing.iter().len() == 0);
        self.tree.has_entry(root, ".gitmodules") && path.ancestors().any(is_empty)
    }

    /// None when a `.gitignore` that could decide was not read.
    pub fn is_git_ignored(&self, file: &ScanPath) -> Option<bool> {
        self.is_git_ignored_within(file, false, &WorkBudget::default())
    }

    /// For a caller with many paths. The answer is also None once the work budget is spent.
    pub fn is_git_ignored_within(
        &self,
        path: &ScanPath,
        is_folder: bool,
        work_budget: &WorkBudget,
    ) -> Option<bool> {
        // The path and its folders are handled as prefixes of its key, which allocates nothing.
        let key = path.key();
        let root_end = self.layout.folder_of(path)?.key().len();
        let folder_ends =
            || key.rmatch_indices('/').map(|(slash, _)| slash).take_while(|&slash| slash >= root_end);
        let rules_at =
            |end: usize| Some(FolderRules { end, patterns: self.gitignores.get(&key[..end])?.as_ref() });
        let nearest_first: Vec<FolderRules> = folder_ends().filter_map(rules_at).collect();

        // A path is ignored if it is, or if any folder above it is. For each, the nearest rule decides.
        for end in iter::once(key.len()).chain(folder_ends()) {
            for rules in nearest_first.iter().filter(|rules| rules.end < end) {
                let patterns = rules.patterns?;
                if !work_budget.spend(STEPS_PER_IGNORE_RULE * patterns.len()) {
                    return None;
                }
                match patterns.verdict(&key[rules.end + 1..end], is_folder || end < key.len()) {
                    Some(true) => return Some(true),
                    Some(false) => break,
                    None => {}
                }
            }
        }
        Some(false)
    }
}
