//! Copies the files that context names with `@`, by looser rules than any agent's, and the file to be read.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::Mirror;
use super::context::is_text;
use crate::places::normalised;
use crate::stand_in::FILE_PROBE;

const LONGEST_IMPORT: usize = 1_024;

impl Mirror<'_> {
    /// Remembers what a file may import. An absolute path would lead out of the mirror, so if there is one, this
    /// gives the text that the copy must have.
    pub(super) fn note_imports(&mut self, importer: &Path, text: &str) -> Option<String> {
        let mut rewritten = None;
        for word in import_words(text) {
            let path = match word.strip_prefix("~/") {
                Some(personal) => self.places.home.join(personal),
                None => importer.parent()?.join(word),
            };
            let path = normalised(&path);
            if !path.is_file() {
                continue;
            }
            if Path::new(word).is_absolute() {
                let mirrored = format!("@{}", self.place(&path).display());
                rewritten =
                    Some(rewritten.as_deref().unwrap_or(text).replace(&format!("@{word}"), &mirrored));
            }
            if is_text(&path) || path.starts_with(self.places.project()) {
                self.pending_imports.push(path);
            }
        }
        rewritten
    }

    pub(super) fn copy_named(&mut self, named: &[PathBuf]) {
        self.pending_imports.extend_from_slice(named);
        let mut seen = HashSet::new();
        while let Some(path) = self.pending_imports.pop() {
            if seen.insert(path.clone()) {
                self.copy_context(&self.as_listed(path));
            }
        }
    }

    /// What attaches depends on the file's path alone, so its copy holds only a word that proves it was read.
    pub(super) fn add_file_to_read(&mut self) {
        if let Some(file) = &self.places.file {
            self.create(&self.place(file), FILE_PROBE.as_bytes());
        }
    }
}

/// A network share is left out, because on Windows even asking about one opens a connection.
fn import_words(text: &str) -> BTreeSet<&str> {
    let words = text.split_whitespace().filter_map(|word| Some(word.split_once('@')?.1));
    let paths = words.map(|word| {
        word.split('#').next().unwrap_or(word).trim_end_matches(|it: char| !it.is_alphanumeric())
    });
    let is_share = |path: &str| path.chars().take(2).all(|it| it == '/' || it == '\\');
    paths.filter(|path| path.contains('.') && path.len() <= LONGEST_IMPORT && !is_share(path)).collect()
}
