//! Tells which files changed between two moments. Files that Git ignores are not watched.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::git::{self, git};

/// Outside Git every file has to be looked at.
const MOST_FILES: usize = 200_000;

pub struct TreeState {
    /// Of the files that differ from the commit, or outside Git of all.
    files: BTreeMap<PathBuf, Option<(u64, SystemTime)>>,
    commit: Option<String>,
}

impl TreeState {
    pub fn of(top: &Path) -> Self {
        let paths = match git(top, &["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"])
            .entries()
        {
            Ok(entries) => entries.iter().filter_map(|entry| Some(top.join(entry.get(3..)?))).collect(),
            Err(_) => all_files(top),
        };
        let stamp = |path: &Path| {
            fs::symlink_metadata(path).ok().and_then(|it| Some((it.len(), it.modified().ok()?)))
        };
        let files = paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect();
        Self { files, commit: git::commit_of(top, "HEAD") }
    }

    /// A new commit counts as a change of `.git/HEAD`.
    pub fn changes_since(&self, earlier: &Self, top: &Path) -> Vec<PathBuf> {
        let paths: BTreeSet<&PathBuf> = self.files.keys().chain(earlier.files.keys()).collect();
        let changed = paths.into_iter().filter(|path| self.files.get(*path) != earlier.files.get(*path));
        // The canvas saves these whenever a step is dragged.
        let changed = changed.filter(|path| !is_layout(path)).cloned();
        changed.chain((self.commit != earlier.commit).then(|| top.join(".git/HEAD"))).collect()
    }
}

fn is_layout(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder.ends_with(".bloodstream/graphs"))
        && path.to_string_lossy().ends_with(".meta.json")
}

fn all_files(top: &Path) -> Vec<PathBuf> {
    let (mut files, mut folders) = (Vec::new(), vec![top.to_path_buf()]);
    while let Some(folder) = folders.pop().filter(|_| files.len() < MOST_FILES) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            match entry.file_type() {
                Ok(kind) if kind.is_dir() && entry.path().ends_with(".bloodstream/runs") => {}
                Ok(kind) if kind.is_dir() => folders.push(entry.path()),
                _ => files.push(entry.path()),
            }
        }
    }
    files
}
