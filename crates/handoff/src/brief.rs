//! The resume brief: what you were doing, and what has changed since.

use bloodstream_report::render::markdown::syntax::{Document, code, prose};

use super::changes::{Changes, FileChange, position, short_hash};
use super::input::{HandoffInput, SeenFile};
use super::note::{WorkingFile, items};
use super::notebook::Notebook;
use super::time::ago;

/// Markdown for the editor's preview; absent without an open task. `seen` is the note's files as they are.
pub fn brief(input: &HandoffInput, seen: &[SeenFile]) -> Option<String> {
    let book = Notebook::open(input);
    let note = book.current()?;
    let (fields, changes) = (&note.fields, Changes { input, note, seen });
    let mut page = Document::default();

    page.heading(1, &prose(note.title()));
    let branch = note.branch.as_ref().map_or(String::new(), |branch| format!(" on {}", code(branch)));
    page.paragraph(&format!("Captured {}{branch}.", ago(note.capture.at, input.now)));
    let warnings = changes.warnings();
    if !warnings.is_empty() {
        page.paragraph(&format!("> **⚠ Check before you go on**\n>\n> - {}", warnings.join("\n> - ")));
    }

    page.heading(2, "Next step");
    page.paragraph(&if fields.next_step.is_empty() {
        "None noted.".into()
    } else {
        prose(&fields.next_step)
    });
    if items(&fields.blockers).next().is_some() {
        page.heading(2, "Open blockers");
        page.list(items(&fields.blockers).map(prose));
    }

    let doing = [
        ("Objective", &fields.objective),
        ("Done so far", &fields.done),
        ("Assumptions", &fields.assumptions),
        ("Notes", &fields.notes),
    ];
    let doing = doing.into_iter().filter(|(_, text)| !text.is_empty());
    let mut doing: Vec<_> = doing.map(|(label, text)| format!("**{label}:** {}", prose(text))).collect();
    if !note.capture.files.is_empty() {
        let files = note.capture.files.iter().map(|file| format!("\n  - {}", working_file(&changes, file)));
        doing.push(format!("**Open files:**{}", files.collect::<String>()));
    }
    if !doing.is_empty() {
        page.heading(2, "What you were doing");
        page.list(doing);
    }

    page.heading(2, "What has changed since");
    let facts = [
        ("Branch", Some(changes.branch())),
        ("Commit", changes.commit().map(|commit| commit + &commit_list(&changes))),
        ("The note's files", changes.working_set()),
        ("Problems", Some(changes.problems())),
        ("Files that agents load", changes.context()),
    ];
    page.list(facts.into_iter().filter_map(|(label, fact)| Some(format!("**{label}:** {}", fact?))));
    Some(page.finish())
}

fn working_file(changes: &Changes, file: &WorkingFile) -> String {
    position(file)
        + match changes.of_file(file) {
            FileChange::Same => "",
            FileChange::Changed => " (changed)",
            FileChange::Unsaved => " (unsaved edits)",
            FileChange::Gone => " (gone)",
            FileChange::NotCompared => " (not compared)",
        }
}

fn commit_list(changes: &Changes) -> String {
    let commits = changes.new_commits().unwrap_or_default().iter();
    let line =
        |hash, subject| format!("\n  - {} {}", short_hash(hash), prose(&changes.input.redact(subject)));
    commits.map(|commit| line(&commit.hash, commit.subject())).collect()
}
