//! The notes of one workspace folder: which is current, and which have expired.

use std::cmp::Reverse;

use super::fingerprint::fingerprint;
use super::input::{HandoffInput, StoredNote};
use super::note::{Note, Unreadable};

pub struct Notebook<'a> {
    /// This folder's open notes, the current one first, and then its resolved ones.
    pub notes: Vec<NoteWithId<'a>>,
    /// The ids of the expired notes, whichever folder they are for.
    pub expired: Vec<&'a str>,
    pub unreadable: Vec<Unreadable>,
}

pub struct NoteWithId<'a> {
    pub id: &'a str,
    pub note: Note,
}

impl<'a> Notebook<'a> {
    pub fn open(input: &'a HandoffInput) -> Self {
        let folder = fingerprint(&input.folder);
        let mut notebook = Self { notes: Vec::new(), expired: Vec::new(), unreadable: Vec::new() };
        for StoredNote { id, text } in &input.stored {
            match Note::parse(text) {
                Err(reason) => notebook.unreadable.push(reason),
                Ok(note) if note.has_expired(input.now, input.expire_after_days) => notebook.expired.push(id),
                Ok(note) if note.folder == folder => notebook.notes.push(NoteWithId { id, note }),
                Ok(_) => {}
            }
        }
        let branch = input.branch();
        notebook.notes.sort_by_key(|NoteWithId { id, note }| {
            let on_this_branch = note.may_be_on(branch.as_deref()) || note.chosen_on == branch;
            // Open notes come first, then this branch's, then those that were chosen last.
            (Reverse(note.is_open()), Reverse(on_this_branch), Reverse(note.chosen_at), *id)
        });
        notebook
    }

    /// The open task last chosen on this branch or, failing that, on any.
    pub fn current(&self) -> Option<&Note> {
        self.all().next().filter(|note| note.is_open())
    }

    pub fn resolved_since(&self, time: i64) -> impl Iterator<Item = &Note> {
        self.all().filter(move |note| note.resolved_at.is_some_and(|at| at >= time))
    }

    /// The texts that the user has told redaction to leave alone.
    pub fn kept(&self) -> Vec<String> {
        self.all().flat_map(|note| note.kept.clone()).collect()
    }

    /// Whether a later note, started from this one, has taken its place.
    pub fn is_superseded(&self, id: &str, note: &Note) -> bool {
        self.all().any(|other| other.continues.as_deref() == Some(id) && other.written_at > note.written_at)
    }

    pub fn find(&self, id: &str) -> Option<&Note> {
        self.notes.iter().find(|entry| entry.id == id).map(|entry| &entry.note)
    }

    fn all(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().map(|entry| &entry.note)
    }
}
