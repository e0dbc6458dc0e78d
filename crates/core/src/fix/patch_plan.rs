//! Decides which fixes go into a patch, and says why each of the others does not.

use std::collections::BTreeMap;

use bloodstream_report::secrets;

use super::patch::{FilePatch, lines_shown, write_file};
use super::{Batch, Change, Edit, FileRewrite, Fix, apply};
use crate::base::parse::data::Syntax;
use crate::base::parse::{Document, Span};
use crate::base::path::ScanPath;
use crate::snapshot::{File, FileId, Snapshot};

#[derive(Debug, Default)]
pub struct Patch {
    /// Empty unless the patch is for printing.
    pub text: String,
    /// Empty unless it is for writing.
    pub files: Vec<FileRewrite>,
    pub fixed: u32,
    /// A sentence for each fix that was left out or needs more than the patch.
    pub left: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PatchUse {
    Printing,
    Writing,
}

pub struct PatchPlan<'a> {
    purpose: PatchUse,
    snapshot: &'a Snapshot,
    batch: Batch,
    files: BTreeMap<(&'a ScanPath, FileId), FilePatch<'a>>,
    patch: Patch,
}

impl<'a> PatchPlan<'a> {
    pub fn new(snapshot: &'a Snapshot, purpose: PatchUse) -> Self {
        Self { purpose, snapshot, batch: Batch::default(), files: BTreeMap::new(), patch: Patch::default() }
    }

    /// Whether the fix may go into the patch, beside those admitted before. If not, the patch says why.
    pub fn admits(&mut self, fix: &Fix) -> bool {
        let (file, title) = (&self.snapshot[fix.file], &fix.title);
        if fix.is_a_choice {
            self.say(fix, &format!("\"{title}\" is not the only good remedy, so the choice is left to you."));
        } else if let Change::Edit(edits) = &fix.change
            && self.purpose == PatchUse::Printing
            && would_show_a_private_value(file, edits)
        {
            self.say(
                fix,
                &format!(
                    "\"{title}\" is left to `--write` or the editor, because its lines hold a private value."
                ),
            );
        } else if let Change::Rename(to) = &fix.change
            && let Some(commands) = change_of_case(self.snapshot, &file.path, to)
        {
            self.say(
                fix,
                &format!(
                    "On macOS and Windows, Git must be told of a change of letter case. Run {commands}."
                ),
            );
        } else if self.purpose == PatchUse::Writing
            && file.document.as_ref().is_some_and(|it| it.misencoded.is_some())
        {
            self.say(fix, &format!("\"{title}\" is left to you, because the file is not UTF-8."));
        } else if self.batch.try_add(self.snapshot, fix) {
            return true;
        } else {
            self.leave_for_the_next_run(fix);
        }
        false
    }

    pub fn leave_for_the_next_run(&mut self, fix: &Fix) {
        self.say(fix, &format!("\"{}\" depends on another fix, so it is left for the next run.", fix.title));
    }

    /// Only for a fix that was admitted.
    pub fn include(&mut self, fix: &'a Fix) {
        let key = (&self.snapshot[fix.file].path, fix.file);
        let change = match (&fix.change, self.files.remove(&key)) {
            (Change::Edit(edits), Some(FilePatch::Edits(earlier))) => {
                FilePatch::Edits(earlier.into_iter().chain(edits).collect())
            }
            (Change::Edit(edits), _) => FilePatch::Edits(edits.iter().collect()),
            (Change::Rename(to), _) => FilePatch::Rename(to),
            (Change::Delete, _) => FilePatch::Delete,
            (Change::RenameFolder(_), _) => unreachable!("renaming a folder is always left to the user"),
        };
        self.files.insert(key, change);
        self.patch.fixed += 1;
        if let Some(note) = &fix.note {
            self.say(fix, note);
        }
    }

    pub fn into_patch(mut self) -> Patch {
        for ((path, id), change) in self.files {
            let source = self.snapshot[id].document.as_deref().map_or("", |document| &document.text);
            match self.purpose {
                PatchUse::Printing => write_file(&mut self.patch.text, self.snapshot, path, source, change),
                PatchUse::Writing => self.patch.files.extend(rewrites(self.snapshot, path, source, change)),
            }
        }
        self.patch
    }

    fn say(&mut self, fix: &Fix, sentence: &str) {
        self.patch.left.push(format!("{}: {sentence}", self.snapshot.show(&self.snapshot[fix.file].path)));
    }
}

fn rewrites(snapshot: &Snapshot, path: &ScanPath, source: &str, change: FilePatch) -> Vec<FileRewrite> {
    let deletion = FileRewrite::new(snapshot, path, None);
    match change {
        FilePatch::Delete => vec![deletion],
        FilePatch::Rename(to) => vec![FileRewrite::new(snapshot, to, Some(source.into())), deletion],
        FilePatch::Edits(mut edits) => {
            edits.sort_by_key(|edit| edit.span.start);
            vec![FileRewrite { after: Some(apply(source, 0..source.len(), edits)), ..deletion }]
        }
    }
}

/// A patch prints each line that it changes, and may end up in a log.
fn would_show_a_private_value(file: &File, edits: &[Edit]) -> bool {
    let Some(document) = &file.document else { return false };
    let mut shown = edits.iter().map(|edit| lines_shown(&document.text, edit));
    if !file.holds_settings() {
        return shown.any(|lines| !secrets::find(&document.text[lines]).is_empty());
    }
    let syntax = Syntax::of_name(file.path.name());
    let Some(private) = private_values(document, syntax) else { return true };
    shown.any(|lines| {
        let may_have_a_comment = syntax != Syntax::Json && document.text[lines.clone()].contains('#');
        may_have_a_comment || private.iter().any(|span| span.start < lines.end && lines.start < span.end)
    })
}

/// In settings, every comment and value is private, apart from a flag or a server's `type`.
fn private_values(document: &Document, syntax: Syntax) -> Option<Vec<Span>> {
    let data = document.data(syntax).as_ref().ok()?;
    let mut private = data.comments.clone();
    data.root.each_scalar("", &mut |key, node| {
        if key != "type" && node.flag().is_none() {
            private.push(node.span.clone());
        }
    });
    Some(private)
}

/// The commands for a rename that changes only letter case. Where a disk ignores case, `git apply`
/// finds the new name taken and applies nothing at all.
fn change_of_case(snapshot: &Snapshot, from: &ScanPath, to: &ScanPath) -> Option<String> {
    let root = snapshot.layout.folder_of(from)?;
    if !from.key().eq_ignore_ascii_case(to.key()) {
        return None;
    }
    let git_mv = |from: &str, to: &str| {
        let words = shlex::try_join(["git", "mv", "--", from, to]).unwrap_or_default();
        format!("`{words}`")
    };
    let mut commands = Vec::new();
    let mut folder = root.clone();
    for (old, new) in from.below(root)?.split('/').zip(to.below(root)?.split('/')) {
        let (old_path, new_path) = (snapshot.show(&folder.join(old)), snapshot.show(&folder.join(new)));
        if old != new {
            // Both spellings exist, so this disk tells them apart.
            if snapshot.tree.has_entry(&folder, new) {
                return None;
            }
            if folder.join(new) == *to {
                commands.push(git_mv(&old_path, &new_path));
            } else {
                // Git would move a folder into what it takes for another one.
                let between = format!("{old_path}.tmp");
                commands.extend([git_mv(&old_path, &between), git_mv(&between, &new_path)]);
            }
        }
        folder = folder.join(new);
    }
    Some(commands.join(", then "))
}
