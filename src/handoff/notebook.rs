//! The notes of one workspace folder: which is current, and what to store when one changes.

use super::fingerprint::fingerprint;
use super::input::{HandoffInput, SeenFile, StoredNote};
use super::note::{Capture, Note, NoteFields, Unreadable, WorkingFile, stays_inside};
use super::time::ago;
use crate::words::count;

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
        pub fields: NoteFields,
        pub paths: Vec<String>,
    }

    pub struct Saved {
        pub note: StoredNote,
        pub message: String,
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

    fn find(&self, id: &str) -> Option<&Note> {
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
        fields: note.fields.clone(),
        paths: note.capture.files.iter().map(|file| file.path.clone()).collect(),
    };
    TaskList {
        tasks: book.notes.iter().enumerate().map(task).collect(),
        expired: book.expired.iter().map(|&id| id.into()).collect(),
        unreadable: unreadable_message(&book.unreadable),
    }
}

/// Writes the note `id`, or a new one. Without `open_files` only its text changes.
pub fn save(
    input: &HandoffInput,
    id: Option<&str>,
    typed: &NoteFields,
    open_files: Option<&[SeenFile]>,
) -> Saved {
    let book = Notebook::open(input);
    let (id, mut note) = match id.and_then(|id| Some((id, book.find(id)?))) {
        Some((id, note)) => (id.to_owned(), note.clone()),
        None => {
            let capture = capture(input, &[], &[]);
            let folder = fingerprint(&input.folder);
            (unused_id(input), Note { folder, branch: input.branch(), capture, ..Note::default() })
        }
    };
    let typed = typed.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
    note.fields = typed.map(|text| input.redact(text));
    let redacted = note.fields != typed;
    (note.written_at, note.chosen_at, note.chosen_on) = (input.now, input.now, input.branch());
    let mut message = "Task note saved".to_owned();
    if let Some(files) = open_files {
        note.branch = note.branch.or_else(|| input.branch());
        note.capture = capture(input, files, &note.capture.files);
        message += &format!(" with {}", count(note.capture.files.len(), "open file"));
    }
    message += if redacted { ". A credential or home folder in it was redacted." } else { "." };
    note.fields.name = unused_name(&book, &id, &note);
    Saved { note: StoredNote { id, text: note.to_json() }, message }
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

fn capture(input: &HandoffInput, open_files: &[SeenFile], before: &[WorkingFile]) -> Capture {
    // A redacted path could not be reopened, so such a file is left out.
    let storable = |path: &str| stays_inside(path) && input.redact(path) == path;
    let files = open_files.iter().filter(|file| storable(&file.path)).map(|file| WorkingFile {
        path: file.path.clone(),
        fingerprint: file.fingerprint.clone(),
        cursor: file.cursor.or_else(|| before.iter().find(|known| known.path == file.path)?.cursor),
    });
    let mut context = input.scan.as_ref().map(|scan| scan.context.clone());
    for file in context.iter_mut().flat_map(|context| &mut context.files) {
        file.path = input.redact(&file.path);
    }
    let commit = input.git.as_ref().and_then(|git| git.commit.clone());
    Capture { at: input.now, commit, files: files.collect(), problems: input.problems, context }
}

/// No stored entry has it, readable or not.
fn unused_id(input: &HandoffInput) -> String {
    let mut ids = (input.now..).map(|number| number.to_string());
    ids.find(|id| input.stored.iter().all(|stored| stored.id != *id)).expect("numbers outlast notes")
}

/// Two open tasks on one branch never share a name.
fn unused_name(book: &Notebook, id: &str, note: &Note) -> String {
    let wanted = &note.fields.name;
    let rivals = || {
        book.notes.iter().filter(|(other_id, other)| {
            *other_id != id && other.branch == note.branch && other.resolved_at.is_none()
        })
    };
    std::iter::once(wanted.clone())
        .chain((2..).map(|number| format!("{wanted} ({number})")))
        .find(|name| name.is_empty() || rivals().all(|(_, other)| other.fields.name != *name))
        .expect("numbers outlast notes")
}

fn describe(note: &Note, input: &HandoffInput) -> String {
    let age = match note.resolved_at {
        Some(at) => format!("resolved {}", ago(at, input.now)),
        None if input.is_stale(note) => format!("{} · stale", ago(note.written_at, input.now)),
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
    Some(format!("{notes} could not be read ({cause}) and will be kept until you run Forget This Workspace."))
}
