//! Compares a note with the workspace as it is now. All text here is Markdown.

use std::collections::BTreeMap;

use bloodstream_report::render::markdown::syntax::code;
use bloodstream_report::words::count;

use super::digest::ContextFiles;
use super::input::{FileState, GitCommit, HandoffInput, SeenFile};
use super::note::{Note, ProblemCounts, WorkingFile};
use super::time::{since, span};

#[derive(Clone, Copy, PartialEq)]
pub enum FileChange {
    Same,
    Changed,
    /// The editor holds edits that are not on disk.
    Unsaved,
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
            _ if seen.unsaved => FileChange::Unsaved,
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
        let mut warnings = Vec::new();
        if let Some((then, now)) = self.branch_move() {
            warnings.push(format!(
                "The note was written on {then}, and this is {now}. Check that its work is here too."
            ));
        }
        for (change, fact, advice) in [
            (FileChange::Gone, "No longer there", "Check where that code went."),
            (FileChange::Changed, "Changed since the note", "Check that the next step still applies."),
            (
                FileChange::Unsaved,
                "Edited but not saved",
                "Save first, because an agent may see only the file on disk.",
            ),
        ] {
            let files = self.files(change);
            if !files.is_empty() {
                warnings.push(format!("{fact}: {}. {advice}", names(&files)));
            }
        }
        if self.input.is_stale(self.note) {
            let age = span(since(self.note.written_at, self.input.now));
            warnings
                .push(format!("The note is {age} old. Check that its blockers and assumptions still hold."));
        }
        warnings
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

    /// The commits since the task was first captured, newest first.
    pub fn task_commits(&self) -> Vec<&GitCommit> {
        let Some(git) = &self.input.git else { return Vec::new() };
        let start = self.note.task_start();
        match git.log.iter().position(|commit| Some(&commit.hash) == start.commit.as_ref()) {
            Some(position) => git.log[..position].iter().collect(),
            // A rebase replaces the first commit's hash, but keeps the dates.
            None => git.log.iter().filter(|commit| commit.at >= start.at && git.is_by_user(commit)).collect(),
        }
    }

    pub fn branch(&self) -> String {
        match (self.branch_move(), &self.note.branch, &self.input.git) {
            (Some((then, now)), ..) => format!("{then} → {now}"),
            (_, _, None) => "not compared, because Git is not available here".into(),
            (_, Some(same), _) => format!("still {}", code(same)),
            (_, None, _) => "not compared, because the note does not record a branch".into(),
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
            (FileChange::Unsaved, "with unsaved edits"),
            (FileChange::Gone, "gone"),
            (FileChange::Same, "unchanged"),
            (FileChange::NotCompared, "not compared"),
        ];
        let tallies = kinds.map(|(change, word)| (self.files(change).len(), word));
        let parts = tallies.iter().filter(|(n, _)| *n > 0).map(|(n, word)| format!("{n} {word}"));
        Some(parts.collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty())
    }

    /// Only files that were open then and are open now: closing a file clears its problems without mending them.
    pub fn problems(&self) -> String {
        let (mut then, mut now) = (ProblemCounts::default(), ProblemCounts::default());
        let mut compared = 0_usize;
        for file in &self.note.capture.files {
            let seen = self.seen.iter().find(|seen| seen.path == file.path);
            if let (Some(before), Some(after)) = (file.problems, seen.and_then(|seen| seen.problems)) {
                then.add(before);
                now.add(after);
                compared += 1;
            }
        }
        let files = count(compared, "file");
        if compared == 0 {
            format!("not compared; the editor now shows {} in this folder", problems(self.input.problems))
        } else if then == now {
            format!("still {} in the {files} that you still have open", problems(now))
        } else {
            format!("{} in the {files} that you still have open (before: {})", problems(now), problems(then))
        }
    }

    /// Absent without a scan.
    pub fn context(&self) -> Option<String> {
        let scan = self.input.scan.as_ref()?;
        Some(match &self.note.capture.context {
            None => "not compared, because there was no scan before the note was captured".into(),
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
            parts.push("a scan could not read everything, so there may be more changes".into());
        }
        parts.join("; ")
    }
}

pub fn names(paths: &[impl AsRef<str>]) -> String {
    paths.iter().map(|path| code(path.as_ref())).collect::<Vec<_>>().join(", ")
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
