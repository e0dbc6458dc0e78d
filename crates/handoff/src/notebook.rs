//! The notes of one workspace folder: which is current, and which have expired.

use bloodstream_report::words::count;

use super::fingerprint::fingerprint;
use super::input::{HandoffInput, StoredNote};
use super::note::{Note, NoteFields, Unreadable};
use super::time::ago;

exchanged! {
    pub struct TaskList {
        /// Open tasks, the current one first, then resolved ones.
        pub tasks: Vec<Task>,
        /// Ids of the notes to remove from storage.
        pub expired: Vec<String>,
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
        /// Says so, when its branch is not the one that is checked out.
        pub branch_warning: Option<String>,
        pub fields: NoteFields,
        pub paths: Vec<String>,
    }

    #[derive(Copy)]
    pub enum Mark { Current, Resolved }
}

pub(super) struct Notebook<'a> {
    /// This folder's notes with their ids, in the order of [`TaskList::tasks`].
    pub notes: Vec<(&'a str, Note)>,
    pub expired: Vec<&'a str>,
    pub unreadable: Vec<Unreadable>,
}

impl<'a> Notebook<'a> {
    pub fn open(input: &'a HandoffInput) -> Self {
        let (folder, branch) = (fingerprint(&input.folder), input.branch());
        let mut book = Self { notes: Vec::new(), expired: Vec::new(), unreadable: Vec::new() };
        for StoredNote { id, text } in &input.stored {
            match Note::parse(text) {
                Err(reason) => book.unreadable.push(reason),
                Ok(note) if note.has_expired(input.now, input.expire_after_days) => book.expired.push(id),
                Ok(note) if note.folder == folder => book.notes.push((id, note)),
                Ok(_) => {}
            }
        }
        book.notes.sort_by_key(|(id, note)| {
            let here = note.may_be_on(branch.as_deref()) || note.chosen_on == branch;
            (note.resolved_at.is_some(), !here, std::cmp::Reverse(note.chosen_at), *id)
        });
        book
    }

    /// The open task last chosen on this branch or, failing that, on any.
    pub fn current(&self) -> Option<&Note> {
        self.notes.first().map(|(_, note)| note).filter(|note| note.resolved_at.is_none())
    }

    pub fn resolved_since(&self, time: i64) -> impl Iterator<Item = &Note> {
        self.notes.iter().map(|(_, note)| note).filter(move |note| note.resolved_at >= Some(time))
    }

    /// The texts that the user has told redaction to leave alone.
    pub fn kept(&self) -> Vec<String> {
        self.notes.iter().flat_map(|(_, note)| note.kept.clone()).collect()
    }

    /// Whether a later note, started from this one, has taken its place.
    pub fn is_superseded(&self, id: &str, note: &Note) -> bool {
        let mut others = self.notes.iter().map(|(_, other)| other);
        others.any(|other| other.continues.as_deref() == Some(id) && other.written_at > note.written_at)
    }

    pub fn find(&self, id: &str) -> Option<&Note> {
        self.notes.iter().find(|(known, _)| *known == id).map(|(_, note)| note)
    }
}

pub fn tasks(input: &HandoffInput) -> TaskList {
    let book = Notebook::open(input);
    let branch = input.branch();
    let task = |(position, (id, note)): (usize, &(&str, Note))| Task {
        id: (*id).into(),
        title: note.title().into(),
        description: describe(note, input),
        current: position == 0 && note.resolved_at.is_none(),
        resolved: note.resolved_at.is_some(),
        elsewhere: !note.may_be_on(branch.as_deref()),
        branch_warning: branch_warning(note, input),
        fields: note.fields.clone(),
        paths: note.capture.files.iter().map(|file| file.path.clone()).collect(),
    };
    TaskList {
        tasks: book.notes.iter().enumerate().map(task).collect(),
        expired: book.expired.iter().map(|&id| id.into()).collect(),
        unreadable: unreadable_message(&book.unreadable),
    }
}

/// Making a resolved task current reopens it. Nothing is stored for a note that is gone or unreadable.
pub fn mark(input: &HandoffInput, id: &str, mark: Mark) -> Option<StoredNote> {
    let mut note = Notebook::open(input).find(id)?.clone();
    match mark {
        Mark::Current => {
            (note.chosen_at, note.chosen_on, note.resolved_at) = (input.now, input.branch(), None)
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
    note.branch.as_ref().map_or(age.clone(), |branch| format!("{branch} · {age}"))
}

fn unreadable_message(reasons: &[Unreadable]) -> Option<String> {
    let newer = reasons.iter().filter(|&&reason| reason == Unreadable::Newer).count();
    let cause = match (newer, reasons.len() - newer) {
        (0, 0) => return None,
        (_, 0) => "written by a newer Bloodstream".into(),
        (0, _) => "damaged".into(),
        (newer, damaged) => format!("{newer} written by a newer Bloodstream, {damaged} damaged"),
    };
    let notes = count(reasons.len(), "task note");
    Some(format!(
        "{notes} could not be read ({cause}). Such notes are kept until you run Forget This Workspace."
    ))
}
