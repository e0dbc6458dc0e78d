//! What to store when the user writes a note, and what redaction would change in it.

use bloodstream_report::secrets::REDACTED;
use bloodstream_report::words::count;

use super::digest::ContextFiles;
use super::fields::NoteFields;
use super::fingerprint::fingerprint;
use super::input::{HandoffInput, SeenFile, StoredNote};
use super::inspect::can_be_stored;
use super::note::{Capture, Note, WorkingFile};
use super::notebook::{NoteWithId, Notebook};
use super::redact::Redactor;

shell_types! {
    #[derive(Default)]
    pub struct SaveRequest {
        /// Absent for a new note.
        pub id: Option<String>,
        pub fields: NoteFields,
        /// The texts from [`replacements`] that the user wants to keep.
        pub kept: Vec<String>,
        /// The id of another branch's note, if a new note was started from it.
        pub continues: Option<String>,
        /// Without these, only the note's text changes.
        pub open_files: Option<Vec<SeenFile>>,
    }

    pub struct SavedNote {
        pub note: StoredNote,
        pub message: String,
    }

    /// A piece of a note that redaction would replace.
    pub struct Replacement {
        pub text: String,
        /// What it becomes, and why.
        pub description: String,
        /// The words around it.
        pub context: String,
    }
}

/// What saving would replace, for the user to look at. Text that they have kept before is not listed.
pub fn replacements(input: &HandoffInput, fields: &NoteFields) -> Vec<Replacement> {
    let kept = Notebook::open(input).kept();
    find_replacements(input.redactor(&kept), &on_one_line(fields))
}

pub fn save(input: &HandoffInput, request: &SaveRequest) -> SavedNote {
    let notebook = Notebook::open(input);
    let existing = request.id.as_ref().and_then(|id| notebook.find(id));
    let id = match &request.id {
        Some(id) if existing.is_some() => id.clone(),
        _ => unused_id(input),
    };
    let mut note = existing.cloned().unwrap_or_else(|| new_note(input, &notebook, request));

    let typed = on_one_line(&request.fields);
    let may_stay = [notebook.kept(), request.kept.clone()].concat();
    let private_texts = find_replacements(input.redactor(&[]), &typed).into_iter().map(|found| found.text);
    let (kept, replaced): (Vec<_>, Vec<_>) = private_texts.partition(|text| may_stay.contains(text));
    note.fields = typed.map_pieces(|piece| input.redactor(&kept).redact(piece));
    note.kept = kept;
    note.written_at = input.now;
    note.chosen_at = input.now;
    note.chosen_on = input.branch();

    let mut message = "The task note was saved.".to_owned();
    if let Some(files) = &request.open_files {
        note.branch = note.branch.or_else(|| input.branch());
        if request.id.as_ref() == Some(&id) {
            note.start = Some(note.task_start());
        }
        note.capture = capture(input, files, &note.capture.files);
        message = format!("The task note was saved with {}.", count(note.capture.files.len(), "open file"));
        if files.iter().any(|file| file.cursor.is_none()) {
            message += " To record every cursor's position, capture again with a file in front.";
        }
    }
    if !replaced.is_empty() {
        message += &format!(" Bloodstream replaced {} of text.", count(replaced.len(), "piece"));
    }
    note.fields.name = unused_name(&notebook, &id, &note);
    SavedNote { note: StoredNote { id, text: note.to_json() }, message }
}

fn on_one_line(fields: &NoteFields) -> NoteFields {
    fields.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn find_replacements(redactor: Redactor, fields: &NoteFields) -> Vec<Replacement> {
    let mut replacements: Vec<Replacement> = Vec::new();
    for piece in fields.pieces() {
        for found in redactor.matches(piece) {
            let text = &piece[found.range];
            if replacements.iter().any(|known| known.text == text) {
                continue;
            }
            let kind = if found.replacement == REDACTED { "a password or token" } else { "a home folder" };
            let description = format!("looks like {kind}, and becomes {}", found.replacement);
            replacements.push(Replacement { text: text.into(), description, context: piece.trim().into() });
        }
    }
    replacements
}

fn new_note(input: &HandoffInput, notebook: &Notebook, request: &SaveRequest) -> Note {
    let earlier = request.continues.as_ref().and_then(|id| notebook.find(id));
    Note {
        folder: fingerprint(&input.folder),
        branch: input.branch(),
        capture: capture(input, &[], &[]),
        start: earlier.map(Note::task_start),
        continues: request.continues.clone(),
        ..Note::default()
    }
}

fn capture(input: &HandoffInput, open_files: &[SeenFile], before: &[WorkingFile]) -> Capture {
    let storable = open_files.iter().filter(|file| can_be_stored(input, &file.path));
    Capture {
        at: input.now,
        commit: input.git.as_ref().and_then(|git| git.commit.clone()),
        files: storable.map(|file| working_file(file, before)).collect(),
        problems: input.problems,
        context: redacted_context(input),
    }
}

/// Where the editor did not tell a file's cursor, the one from the capture before is kept.
fn working_file(file: &SeenFile, before: &[WorkingFile]) -> WorkingFile {
    let earlier = before.iter().find(|known| known.path == file.path);
    WorkingFile {
        path: file.path.clone(),
        fingerprint: file.fingerprint.clone(),
        cursor: file.cursor.or(earlier.and_then(|earlier| earlier.cursor)),
        problems: file.problems,
    }
}

fn redacted_context(input: &HandoffInput) -> Option<ContextFiles> {
    let mut context = input.scan.as_ref()?.context.clone();
    for file in &mut context.files {
        file.path = input.redact(&file.path);
    }
    Some(context)
}

/// The first number from the present time on that no stored entry, readable or not, has as its id.
fn unused_id(input: &HandoffInput) -> String {
    let mut number = input.now;
    while input.stored.iter().any(|stored| stored.id == number.to_string()) {
        number += 1;
    }
    number.to_string()
}

/// Two open tasks on one branch never share a name.
fn unused_name(notebook: &Notebook, id: &str, note: &Note) -> String {
    let wanted = &note.fields.name;
    if wanted.is_empty() {
        return String::new();
    }
    let is_rival =
        |other: &NoteWithId| other.id != id && other.note.branch == note.branch && other.note.is_open();
    let is_taken =
        |name: &str| notebook.notes.iter().any(|other| is_rival(other) && other.note.fields.name == name);
    let mut name = wanted.clone();
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{wanted} ({number})");
    }
    name
}
