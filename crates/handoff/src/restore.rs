//! Plans the reopening of a note's files.

use bloodstream_report::words::count;

use super::changes::{Changes, FileChange};
use super::input::{FileState, HandoffInput, SeenFile};
use super::note::{Cursor, WorkingFile};
use super::notebook::Notebook;

shell_types! {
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
    let notebook = Notebook::open(input);
    let note = notebook.current()?;
    let changes = Changes { input, note, seen };
    let mut files = Vec::new();
    let mut left_out = Vec::new();
    for file in &note.capture.files {
        match plan_file(&changes, file) {
            Some(planned) => files.push(planned),
            None => left_out.push(file.path.as_str()),
        }
    }
    let mut summary = match files.iter().filter(|file| file.picked).count() {
        0 => "There is no file to reopen.".to_owned(),
        picked => format!("Reopens {}.", count(picked, "file")),
    };
    if !left_out.is_empty() {
        summary += &format!(" These are gone or cannot be read: {}.", left_out.join(", "));
    }
    if changes.branch_move().is_some()
        && let Some(branch) = &note.branch
    {
        summary += &format!(" The note is from the branch {branch}.");
    }
    Some(RestorePlan { summary, files })
}

/// Absent for a file that is gone or cannot be read.
fn plan_file(changes: &Changes, file: &WorkingFile) -> Option<PlannedFile> {
    let state = changes.seen_now(file)?.state;
    let mut description = Vec::new();
    if let Some(cursor) = file.cursor {
        description.push(format!("line {}", cursor.line.saturating_add(1)));
    }
    match state {
        FileState::Missing | FileState::Unreadable => return None,
        FileState::Linked => {
            description.push("behind a symbolic link, which may lead out of the workspace".into())
        }
        FileState::Present => match changes.of_file(file) {
            FileChange::Changed => description.push("changed since the note".into()),
            FileChange::Unsaved => description.push("has unsaved edits".into()),
            FileChange::Same | FileChange::Gone | FileChange::NotCompared => {}
        },
    }
    Some(PlannedFile {
        path: file.path.clone(),
        cursor: file.cursor,
        description: description.join(" · "),
        picked: state == FileState::Present,
    })
}
