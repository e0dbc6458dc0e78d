//! What to store when the user writes a note, and what redaction would change in it.

use bloodstream_report::secrets::REDACTED;
use bloodstream_report::words::count;

use super::fingerprint::fingerprint;
use super::input::{HandoffInput, SeenFile, StoredNote};
use super::inspect::can_be_stored;
use super::note::{Capture, Note, NoteFields, WorkingFile};
use super::notebook::Notebook;
use super::redact::Redactor;

exchanged! {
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

    pub struct Saved {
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

pub fn save(input: &HandoffInput, request: &SaveRequest) -> Saved {
    let book = Notebook::open(input);
    let existing = request.id.as_ref().and_then(|id| Some((id.clone(), book.find(id)?.clone())));
    let (id, mut note) = existing.unwrap_or_else(|| (unused_id(input), new_note(input, &book, request)));

    let typed = on_one_line(&request.fields);
    let may_stay = [book.kept(), request.kept.clone()].concat();
    let found = find_replacements(input.redactor(&[]), &typed).into_iter().map(|found| found.text);
    let (kept, replaced): (Vec<_>, Vec<_>) = found.partition(|text| may_stay.contains(text));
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
    note.fields.name = unused_name(&book, &id, &note);
    Saved { note: StoredNote { id, text: note.to_json() }, message }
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

fn new_note(input: &HandoffInput, book: &Notebook, request: &SaveRequest) -> Note {
    let earlier = request.continues.as_ref().and_then(|id| book.find(id));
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
    let files = open_files.iter().filter(|file| can_be_stored(input, &file.path)).map(|file| WorkingFile {
        path: file.path.clone(),
        fingerprint: file.fingerprint.clone(),
        cursor: file.cursor.or_else(|| before.iter().find(|known| known.path == file.path)?.cursor),
        problems: file.problems,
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
