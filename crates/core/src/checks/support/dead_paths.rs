//! The mentioned paths that do not exist.

use super::Context;
use crate::base::parse::mentions::{Form, is_in_a_support_folder};
use crate::base::parse::{Document, markdown};
use crate::base::path::ScanPath;
use crate::snapshot::{DeadReference, Target};
use crate::spec::Kind;
use crate::spec::names::is_skipped;

/// A link or a path in backticks that leads to nothing.
pub struct DeadPath<'a> {
    pub reference: &'a DeadReference,
    pub document: &'a Document,
    pub form: Form,
    pub written: &'a str,
    /// What it would mean if letter case did not matter.
    pub other_case: Option<ScanPath>,
}

impl DeadPath<'_> {
    /// Where the path starts in its file.
    pub fn offset(&self) -> usize {
        self.reference.span.start
    }

    /// The names in the path, without `.` and `..`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.written.split('/').filter(|name| !matches!(*name, "" | "." | ".."))
    }
}

impl<'a> Context<'a> {
    /// The mentioned paths that do not exist, and that Git does not ignore.
    pub fn dead_paths(&self) -> impl Iterator<Item = DeadPath<'a>> {
        let snapshot = self.snapshot;
        snapshot.dead_references.iter().filter_map(move |reference| {
            let Target::Path { form, meanings } = &reference.target else { return None };
            let document = snapshot[reference.file].document.as_deref()?;
            let written = &document.text[reference.span.clone()];
            if is_built(written)
                || markdown::covers(&document.markdown().spilled_fences, reference.span.start)
            {
                return None;
            }
            let other_case = meanings.iter().find_map(|meaning| self.other_case(meaning));
            Some(DeadPath { reference, document, form: *form, written, other_case })
        })
    }

    /// The real path that differs from `path` only in letter case.
    pub fn other_case(&self, path: &ScanPath) -> Option<ScanPath> {
        self.snapshot.tree.other_case(path, self.snapshot.layout.folder_of(path)?)
    }

    /// Whether a skill names a file that it should bring with it.
    pub fn is_a_skills_own_file(&self, path: &DeadPath) -> bool {
        self.snapshot[path.reference.file].kind == Some(Kind::Skill) && is_in_a_support_folder(path.written)
    }

    /// How many of the folders that the path names exist, by its most favourable reading.
    pub fn real_folders_in(&self, path: &DeadPath) -> usize {
        let missing_names = |meaning: &ScanPath| {
            let folder = self.deepest_real_folder(meaning)?;
            Some(meaning.below(&folder)?.split('/').count())
        };
        let fewest_missing = path.reference.meanings().iter().filter_map(missing_names).min();
        fewest_missing.map_or(0, |missing| path.names().count().saturating_sub(missing))
    }
}

/// Dependencies and build output are often absent from a checkout, ignored or not.
fn is_built(written: &str) -> bool {
    written.split('/').any(|name| name != "bin" && (is_skipped(name) || name == "generated"))
}

/// `written`, with each name spelled as in `real`.
pub fn respelled(written: &str, real: &ScanPath) -> String {
    let mut real_names = real.key().rsplit('/');
    let mut names = Vec::new();
    for name in written.rsplit('/') {
        if matches!(name, "" | "." | "..") {
            names.push(name);
        } else {
            names.push(real_names.next().filter(|real| real.eq_ignore_ascii_case(name)).unwrap_or(name));
        }
    }
    names.reverse();
    names.join("/")
}
