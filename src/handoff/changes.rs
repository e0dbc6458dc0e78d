//! Compares a note with the workspace as it is now. All text here is Markdown.

use std::collections::BTreeMap;

use super::digest::ContextFiles;
use super::input::{FileState, GitCommit, HandoffInput, SeenFile};
use super::note::{Note, ProblemCounts, WorkingFile};
use super::time::{since, span};
use crate::render::markdown::syntax::code;
use crate::words::{count, number};

const NAMES_SHOWN: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum FileChange {
    Same,
    Changed,
    Gone,
    NotCompared,
}

pub struct Changes<'a> {
    pub input: &'a HandoffInput,
    pub note: &'a Note,
    pub seen: &'a [SeenFile],
}

impl Changes<'_> {
    pub fn of_file(&self, file: &WorkingFile) -> FileChange {
        let Some(seen) = self.seen.iter().find(|seen| seen.path == file.path) else {
            return FileChange::NotCompared;
        };
        match (seen.state, &seen.fingerprint, &file.fingerprint) {
            (FileState::Missing, ..) => FileChange::Gone,
            (_, Some(now), Some(then)) if now == then => FileChange::Same,
            (_, Some(_), Some(_)) => FileChange::Changed,
            _ => FileChange::NotCompared,
        }
    }

    pub fn files(&self, change: FileChange) -> Vec<&str> {
        let files = self.note.capture.files.iter().filter(|file| self.of_file(file) == change);
        files.map(|file| file.path.as_str()).collect()
    }

    /// Each way in which the note may no longer hold, with what to verify.
    pub fn warnings(&self) -> Vec<String> {
        let (changed, gone) = (self.files(FileChange::Changed), self.files(FileChange::Gone));
        let moved = self.branch_move().map(|(then, now)| {
            format!("The note was written on {then}, and this is {now}. Verify that its work is here too.")
        });
        let gone = (!gone.is_empty())
            .then(|| format!("No longer there: {}. Verify where that code went.", names(&gone)));
        let changed = (!changed.is_empty()).then(|| {
            format!("Changed since the note: {}. Verify that the next step still applies.", names(&changed))
        });
        let stale = self.input.is_stale(self.note).then(|| {
            let age = span(since(self.note.written_at, self.input.now));
            format!("The note is stale, at {age} old. Verify its blockers and assumptions.")
        });
        [moved, gone, changed, stale].into_iter().flatten().collect()
    }

    /// The note's branch and the present one, when they are known to differ.
    pub fn branch_move(&self) -> Option<(String, String)> {
        let then = self.note.branch.as_ref().filter(|_| self.input.git.is_some())?;
        match self.input.branch() {
            Some(now) if now == *then => None,
            now => Some((code(then), now.map_or("a detached HEAD".into(), |now| code(&now)))),
        }
    }

    /// Newest first; absent unless the note's commit is among the latest ones.
    pub fn new_commits(&self) -> Option<&[GitCommit]> {
        let (log, then) = (&self.input.git.as_ref()?.log, self.note.capture.commit.as_ref()?);
        Some(&log[..log.iter().position(|commit| commit.hash == *then)?])
    }

    pub fn branch(&self) -> String {
        match (self.branch_move(), &self.note.branch, &self.input.git) {
            (Some((then, now)), ..) => format!("{then} → {now}"),
            (_, _, None) => "not compared, as Git is not available here".into(),
            (_, Some(same), _) => format!("still {}", code(same)),
            (_, None, _) => "not compared, as the note names none".into(),
        }
    }

    pub fn commit(&self) -> Option<String> {
        let (then, now) = (self.note.capture.commit.as_ref()?, self.input.git.as_ref()?.commit.as_ref()?);
        let step = format!("{} → {}", short_hash(then), short_hash(now));
        Some(match self.new_commits() {
            _ if then == now => format!("still {}", short_hash(now)),
            Some(commits) => format!("{step}, {}", count(commits.len(), "new commit")),
            None => step,
        })
    }

    pub fn working_set(&self) -> Option<String> {
        let kinds = [
            (FileChange::Changed, "changed"),
            (FileChange::Gone, "gone"),
            (FileChange::Same, "unchanged"),
            (FileChange::NotCompared, "not compared"),
        ];
        let tallies = kinds.map(|(change, word)| (self.files(change).len(), word));
        let parts = tallies.iter().filter(|(n, _)| *n > 0).map(|(n, word)| format!("{n} {word}"));
        Some(parts.collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty())
    }

    pub fn problems(&self) -> String {
        let (then, now) = (self.note.capture.problems, self.input.problems);
        if then == now {
            return format!("still {}", problems(now));
        }
        format!("{} (the note had {})", problems(now), problems(then))
    }

    /// Absent without a scan.
    pub fn context(&self) -> Option<String> {
        let scan = self.input.scan.as_ref()?;
        Some(match &self.note.capture.context {
            None => "not compared, as the note was captured without a scan".into(),
            Some(_) if scan.finished_at <= self.note.capture.at => "scan again to compare them".into(),
            Some(then) => self.compare_context(then, &scan.context),
        })
    }

    fn compare_context(&self, then: &ContextFiles, now: &ContextFiles) -> String {
        let old: BTreeMap<_, _> = then.files.iter().map(|f| (f.path.clone(), &f.fingerprint)).collect();
        let new: BTreeMap<_, _> =
            now.files.iter().map(|f| (self.input.redact(&f.path), &f.fingerprint)).collect();
        let differs =
            |path: &&String| matches!((old.get(*path), new[*path]), (Some(Some(a)), Some(b)) if a != b);
        // A file that a partial scan did not see may have been there all along.
        let lists: [(_, Vec<_>); 3] = [
            ("changed", new.keys().filter(differs).collect()),
            ("added", new.keys().filter(|path| then.complete && !old.contains_key(*path)).collect()),
            ("removed", old.keys().filter(|path| now.complete && !new.contains_key(*path)).collect()),
        ];
        let parts = lists.iter().filter(|(_, paths)| !paths.is_empty());
        let mut parts: Vec<_> = parts.map(|(verb, paths)| format!("{verb} {}", names(paths))).collect();
        if parts.is_empty() {
            parts.push("no change in their names or sizes".into());
        }
        if !(then.complete && now.complete) {
            parts.push("a scan was partial, so there may be more".into());
        }
        parts.join("; ")
    }
}

pub fn names(paths: &[impl AsRef<str>]) -> String {
    let shown: Vec<_> = paths.iter().take(NAMES_SHOWN).map(|path| code(path.as_ref())).collect();
    match paths.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {} more", shown.join(", "), number(more)),
    }
}

pub fn problems(counts: ProblemCounts) -> String {
    format!("{} and {}", count(counts.errors, "error"), count(counts.warnings, "warning"))
}

pub fn short_hash(hash: &str) -> String {
    code(hash.get(..7).unwrap_or(hash))
}

/// `path:line`, as editors and agents read it.
pub fn position(file: &WorkingFile) -> String {
    match file.cursor {
        Some(cursor) => code(&format!("{}:{}", file.path, cursor.line.saturating_add(1))),
        None => code(&file.path),
    }
}
