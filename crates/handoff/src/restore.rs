//! Plans the reopening of a note's files.

use bloodstream_report::words::count;

use super::changes::{Changes, FileChange};
use super::input::{FileState, HandoffInput, SeenFile};
use super::note::Cursor;
use super::notebook::Notebook;

exchanged! {
    pub struct RestorePlan {
        /// What will happen, and what will not.
        pub summary: String,
        /// The file that was active comes first.
        pub files: Vec<PlannedFile>,
    }

    pub struct PlannedFile {
        pub path: String,
        pub cursor: Option<Cursor>,
        pub description: String,
        /// Whether it is reopened unless the user says otherwise.
        pub picked: bool,
    }
}

/// Absent without an open task. `seen` is the note's files as they are.
pub fn restore_plan(input: &HandoffInput, seen: &[SeenFile]) -> Option<RestorePlan> {
    let book = Notebook::open(input);
    let note = book.current()?;
    let changes = Changes { input, note, seen };
    let (mut files, mut left_out) = (Vec::new(), Vec::new());
    for file in &note.capture.files {
        let state = seen.iter().find(|seen| seen.path == file.path).map(|seen| seen.state);
        let remark = match state {
            Some(FileState::Present) if changes.of_file(file) == FileChange::Changed => {
                Some("changed since the note")
            }
            Some(FileState::Present) if changes.of_file(file) == FileChange::Unsaved => {
                Some("has unsaved edits")
            }
            Some(FileState::Present) => None,
            Some(FileState::Linked) => Some("behind a symbolic link, which may lead out of the workspace"),
            Some(FileState::Missing | FileState::Unreadable) | None => {
                left_out.push(file.path.as_str());
                continue;
            }
        };
        let line = file.cursor.map(|cursor| format!("line {}", cursor.line.saturating_add(1)));
        let description: Vec<_> = line.into_iter().chain(remark.map(String::from)).collect();
        files.push(PlannedFile {
            path: file.path.clone(),
            cursor: file.cursor,
            description: description.join(" · "),
            picked: state == Some(FileState::Present),
        });
    }
    let mut summary = match files.iter().filter(|file| file.picked).count() {
        0 => "There is no file to reopen.".to_owned(),
        picked => format!("Reopens {}.", count(picked, "file")),
    };
    if !left_out.is_empty() {
        summary += &format!(" These are gone or cannot be read: {}.", left_out.join(", "));
    }
    if let Some(branch) = note.branch.as_ref().filter(|_| changes.branch_move().is_some()) {
        summary += &format!(" The note is from the branch {branch}.");
    }
    Some(RestorePlan { summary, files })
}
