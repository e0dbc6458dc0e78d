//! Compares a note with the workspace as it is now. All text here is Markdown.

use std::collections::BTreeMap;

use bloodstream_report::render::markdown::syntax::code;
use bloodstream_report::words::count;

use super::digest::ContextFiles;
use super::input::{FileState, GitCommit, HandoffInput, SeenFile};
use super::note::{Note, ProblemCounts, WorkingFile};
use super::phrases::{errors_and_warnings, path_list, short_hash};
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

/// The note's branch and what is checked out now, as Markdown.
pub struct BranchMove {
    then: String,
    now: String,
}

impl Changes<'_> {
    /// One of the note's files, as it is now.
    pub fn seen_now(&self, file: &WorkingFile) -> Option<&SeenFile> {
        self.seen.iter().find(|seen| seen.path == file.path)
    }

    pub fn of_file(&self, file: &WorkingFile) -> FileChange {
        let Some(seen) = self.seen_now(file) else {
            return FileChange::NotCompared;
        };
        if seen.state == FileState::Missing {
            return FileChange::Gone;
        }
        if seen.unsaved {
            return FileChange::Unsaved;
        }
        match (&file.fingerprint, &seen.fingerprint) {
            (Some(then), Some(now)) if now == then => FileChange::Same,
            (Some(_), Some(_)) => FileChange::Changed,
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
        if let Some(BranchMove { then, now }) = self.branch_move() {
            warnings.push(format!(
                "The note was written on {then}, and this is {now}. Check that its work is here too."
            ));
        }
        let mut warn_about = |change: FileChange, fact: &str, advice: &str| {
            let files = self.files(change);
            if !files.is_empty() {
                warnings.push(format!("{fact}: {}. {advice}", path_list(&files)));
            }
        };
        warn_about(FileChange::Gone, "No longer there", "Check where that code went.");
        warn_about(FileChange::Changed, "Changed since the note", "Check that the next step still applies.");
        warn_about(
            FileChange::Unsaved,
            "Edited but not saved",
            "Save first, because an agent may see only the file on disk.",
        );
        if self.input.is_stale(self.note) {
            let age = span(since(self.note.written_at, self.input.now));
            warnings
                .push(format!("The note is {age} old. Check that its blockers and assumptions still hold."));
        }
        warnings
    }

    /// Absent unless the note's branch is known not to be checked out.
    pub fn branch_move(&self) -> Option<BranchMove> {
        let then = self.note.branch.as_ref()?;
        let now = match self.input.branch() {
            Some(now) if now == *then => return None,
            Some(now) => code(&now),
            None if self.input.git.is_some() => "a detached HEAD".into(),
            None => return None,
        };
        Some(BranchMove { then: code(then), now })
    }

    /// The commits since the note, newest first. Absent unless the note's commit is among the latest ones.
    pub fn new_commits(&self) -> Option<&[GitCommit]> {
        let log = &self.input.git.as_ref()?.log;
        let then = self.note.capture.commit.as_ref()?;
        let position = log.iter().position(|commit| commit.hash == *then)?;
        Some(&log[..position])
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
        if self.input.git.is_none() {
            return "not compared, because Git is not available here".into();
        }
        if let Some(BranchMove { then, now }) = self.branch_move() {
            return format!("{then} → {now}");
        }
        match &self.note.branch {
            Some(branch) => format!("still {}", code(branch)),
            None => "not compared, because the note does not record a branch".into(),
        }
    }

    pub fn commit(&self) -> Option<String> {
        let then = self.note.capture.commit.as_ref()?;
        let now = self.input.git.as_ref()?.commit.as_ref()?;
        if then == now {
            return Some(format!("still {}", short_hash(now)));
        }
        let mut text = format!("{} → {}", short_hash(then), short_hash(now));
        if let Some(commits) = self.new_commits() {
            text += &format!(", {}", count(commits.len(), "new commit"));
        }
        Some(text)
    }

    pub fn working_set(&self) -> Option<String> {
        let kinds = [
            (FileChange::Changed, "changed"),
            (FileChange::Unsaved, "with unsaved edits"),
            (FileChange::Gone, "gone"),
            (FileChange::Same, "unchanged"),
            (FileChange::NotCompared, "not compared"),
        ];
        let mut parts = Vec::new();
        for (change, word) in kinds {
            let files = self.files(change).len();
            if files > 0 {
                parts.push(format!("{files} {word}"));
            }
        }
        if parts.is_empty() { None } else { Some(parts.join(", ")) }
    }

    /// Compares only files that were open then and are open now, because closing a file clears its problems
    /// without mending them.
    pub fn problems(&self) -> String {
        let mut then = ProblemCounts::default();
        let mut now = ProblemCounts::default();
        let mut compared = 0_usize;
        for file in &self.note.capture.files {
            let seen = self.seen_now(file);
            if let (Some(before), Some(after)) = (file.problems, seen.and_then(|seen| seen.problems)) {
                then.add(before);
                now.add(after);
                compared += 1;
            }
        }
        let files = count(compared, "file");
        if compared == 0 {
            format!(
                "not compared; the editor now shows {} in this folder",
                errors_and_warnings(self.input.problems)
            )
        } else if then == now {
            format!("still {} in the {files} that you still have open", errors_and_warnings(now))
        } else {
            format!(
                "{} in the {files} that you still have open (before: {})",
                errors_and_warnings(now),
                errors_and_warnings(then)
            )
        }
    }

    /// What has happened to the files that agents load. Absent without a scan.
    pub fn context(&self) -> Option<String> {
        let scan = self.input.scan.as_ref()?;
        let Some(then) = &self.note.capture.context else {
            return Some("not compared, because there was no scan before the note was captured".into());
        };
        if scan.finished_at <= self.note.capture.at {
            return Some("scan again to compare them".into());
        }
        Some(self.compare_context(then, &scan.context))
    }

    fn compare_context(&self, then: &ContextFiles, now: &ContextFiles) -> String {
        // The note holds redacted paths, so the scan's are redacted too.
        let old: BTreeMap<_, _> =
            then.files.iter().map(|file| (file.path.clone(), &file.fingerprint)).collect();
        let new: BTreeMap<_, _> =
            now.files.iter().map(|file| (self.input.redact(&file.path), &file.fingerprint)).collect();
        let has_changed = |path: &String| match (old.get(path), new[path]) {
            (Some(Some(before)), Some(after)) => before != after,
            _ => false,
        };

        let mut parts = Vec::new();
        let mut report = |verb: &str, paths: Vec<&String>| {
            if !paths.is_empty() {
                parts.push(format!("{verb} {}", path_list(&paths)));
            }
        };
        report("changed", new.keys().filter(|path| has_changed(path)).collect());
        // A file that a partial scan did not see may have been there all along.
        if then.complete {
            report("added", new.keys().filter(|path| !old.contains_key(*path)).collect());
        }
        if now.complete {
            report("removed", old.keys().filter(|path| !new.contains_key(*path)).collect());
        }
        if parts.is_empty() {
            parts.push("no change in their names or sizes".into());
        }
        if !(then.complete && now.complete) {
            parts.push("a scan could not read everything, so there may be more changes".into());
        }
        parts.join("; ")
    }
}
