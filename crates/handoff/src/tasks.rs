//! A folder's tasks as the user sees them, and switching between them.

use bloodstream_report::words::count;

use super::fields::NoteFields;
use super::input::{HandoffInput, StoredNote};
use super::note::{Note, Unreadable};
use super::notebook::{NoteWithId, Notebook};
use super::time::ago;

shell_types! {
    pub struct TaskList {
        /// Open tasks, the current one first, then resolved ones.
        pub tasks: Vec<Task>,
        /// Ids of the notes to remove from storage.
        pub expired: Vec<String>,
        /// A message for the user, if some notes could not be read.
        pub unreadable: Option<String>,
    }

    pub struct Task {
        pub id: String,
        pub title: String,
        /// Its branch, age and state.
        pub description: String,
        pub current: bool,
        pub resolved: bool,
        /// It belongs to another branch, so a capture starts a note of its own.
        pub elsewhere: bool,
        /// A message for the user, if the task's branch is not checked out.
        pub branch_warning: Option<String>,
        pub fields: NoteFields,
        pub paths: Vec<String>,
    }

    #[derive(Copy)]
    pub enum Mark { Current, Resolved }
}

pub fn tasks(input: &HandoffInput) -> TaskList {
    let notebook = Notebook::open(input);
    let mut tasks: Vec<_> = notebook.notes.iter().map(|entry| task(entry, input)).collect();
    if let Some(first) = tasks.first_mut() {
        first.current = !first.resolved;
    }
    TaskList {
        tasks,
        expired: notebook.expired.iter().map(|&id| id.into()).collect(),
        unreadable: unreadable_message(&notebook.unreadable),
    }
}

fn task(NoteWithId { id, note }: &NoteWithId, input: &HandoffInput) -> Task {
    Task {
        id: (*id).into(),
        title: note.title().into(),
        description: describe(note, input),
        current: false,
        resolved: !note.is_open(),
        elsewhere: !note.may_be_on(input.branch().as_deref()),
        branch_warning: branch_warning(note, input),
        fields: note.fields.clone(),
        paths: note.capture.files.iter().map(|file| file.path.clone()).collect(),
    }
}

/// Making a resolved task current reopens it. Nothing is stored for a note that is gone or unreadable.
pub fn mark(input: &HandoffInput, id: &str, mark: Mark) -> Option<StoredNote> {
    let mut note = Notebook::open(input).find(id)?.clone();
    match mark {
        Mark::Current => {
            note.chosen_at = input.now;
            note.chosen_on = input.branch();
            note.resolved_at = None;
        }
        Mark::Resolved => note.resolved_at = Some(input.now),
    }
    Some(StoredNote { id: id.into(), text: note.to_json() })
}

fn branch_warning(note: &Note, input: &HandoffInput) -> Option<String> {
    let own = note.branch.as_ref()?;
    let here = match input.branch() {
        Some(branch) if branch == *own => return None,
        Some(branch) => format!("you are on {branch}"),
        None if input.git.is_some() => "no branch is checked out".into(),
        None => return None,
    };
    Some(format!("The task \"{}\" belongs to the branch {own}, and {here}.", note.title()))
}

fn describe(note: &Note, input: &HandoffInput) -> String {
    let age = match note.resolved_at {
        Some(at) => format!("resolved {}", ago(at, input.now)),
        None if input.is_stale(note) => format!("{} · may be out of date", ago(note.written_at, input.now)),
        None => ago(note.written_at, input.now),
    };
    match &note.branch {
        Some(branch) => format!("{branch} · {age}"),
        None => age,
    }
}

fn unreadable_message(reasons: &[Unreadable]) -> Option<String> {
    let newer = reasons.iter().filter(|&&reason| reason == Unreadable::Newer).count();
    let damaged = reasons.len() - newer;
    let cause = match (newer, damaged) {
        (0, 0) => return None,
        (_, 0) => "written by a newer Bloodstream".into(),
        (0, _) => "damaged".into(),
        _ => format!("{newer} written by a newer Bloodstream, {damaged} damaged"),
    };
    let notes = count(reasons.len(), "task note");
    Some(format!(
        "{notes} could not be read ({cause}). Such notes are kept until you run Forget This Workspace."
    ))
}
