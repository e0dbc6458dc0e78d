//! How a folder's open tasks stand, for Bloodstream Live's resume companion.

use super::changes::Changes;
use super::fields::items;
use super::input::{HandoffInput, SeenFile};
use super::notebook::{NoteWithId, Notebook};

#[derive(Clone, Default)]
pub struct OpenTask {
    pub id: String,
    pub title: String,
    pub objective: String,
    pub next_step: String,
    pub blockers: Vec<String>,
    pub branch: Option<String>,
    pub captured_at: i64,
    /// When it was last written or switched to.
    pub chosen_at: i64,
    pub is_stale: bool,
    pub paths: Vec<String>,
    /// The ways in which the note may no longer hold, with code in backticks. Only the current task has any.
    pub warnings: Vec<String>,
    /// The user told redaction to leave some of its text alone.
    pub keeps_private_text: bool,
}

/// The current one comes first. `seen` is its files as they are.
pub fn open_tasks(input: &HandoffInput, seen: &[SeenFile]) -> Vec<OpenTask> {
    let task = |(position, NoteWithId { id, note }): (usize, &NoteWithId)| OpenTask {
        id: (*id).into(),
        title: note.title().into(),
        objective: note.fields.objective.clone(),
        next_step: note.fields.next_step.clone(),
        blockers: items(&note.fields.blockers).map(String::from).collect(),
        branch: note.branch.clone(),
        captured_at: note.capture.at,
        chosen_at: note.chosen_at,
        is_stale: input.is_stale(note),
        paths: note.capture.files.iter().map(|file| file.path.clone()).collect(),
        warnings: if position == 0 { Changes { input, note, seen }.warnings() } else { Vec::new() },
        keeps_private_text: !note.kept.is_empty(),
    };
    Notebook::open(input).notes.iter().filter(|entry| entry.note.is_open()).enumerate().map(task).collect()
}
