//! Fixes that can be applied in one go.

use foldhash::{HashMap, HashSet};

use super::{Change, Edit, Fix};
use crate::base::parse::Span;
use crate::base::path::ScanPath;
use crate::snapshot::{FileId, Snapshot};

#[derive(Default)]
pub struct Batch {
    edited: HashMap<FileId, Vec<Span>>,
    /// The old and new paths of what is moved or deleted, in lower case: some disks ignore case.
    claimed: HashSet<String>,
    /// The folders above those paths.
    above_claimed: HashSet<String>,
}

impl Batch {
    /// Adds the fix, unless it gets in the way of one that is already here.
    pub fn try_add(&mut self, snapshot: &Snapshot, fix: &Fix) -> bool {
        let path = &snapshot[fix.file].path;
        match &fix.change {
            Change::Edit(edits) => self.try_edit(fix.file, path, edits),
            Change::Rename(to) => !self.edited.contains_key(&fix.file) && self.try_claim(&[path, to]),
            Change::RenameFolder(to) => self.try_claim(&[&path.folder(), to]),
            Change::Delete => !self.edited.contains_key(&fix.file) && self.try_claim(&[path]),
        }
    }

    fn try_edit(&mut self, file: FileId, path: &ScanPath, edits: &[Edit]) -> bool {
        if self.claimed.contains(&lower_case(path)) {
            return false;
        }
        let taken = self.edited.entry(file).or_default();
        if edits.iter().any(|Edit { span, .. }| taken.iter().any(|other| touch(span, other))) {
            return false;
        }
        taken.extend(edits.iter().map(|Edit { span, .. }| span.clone()));
        true
    }

    fn try_claim(&mut self, paths: &[&ScanPath]) -> bool {
        let is_taken = |path: &&ScanPath| {
            self.above_claimed.contains(&lower_case(path))
                || path.ancestors().any(|above| self.claimed.contains(&lower_case(&above)))
        };
        if paths.iter().any(is_taken) {
            return false;
        }
        for path in paths {
            self.claimed.insert(lower_case(path));
            self.above_claimed.extend(path.ancestors().skip(1).map(|above| lower_case(&above)));
        }
        true
    }
}

fn lower_case(path: &ScanPath) -> String {
    path.key().to_lowercase()
}

fn touch(first: &Span, second: &Span) -> bool {
    first.start <= second.end && second.start <= first.end
}
