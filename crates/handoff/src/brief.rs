//! The resume brief: what you were doing, and what has changed since.

use bloodstream_report::render::markdown::syntax::{MarkdownWriter, code, prose};

use super::changes::{Changes, FileChange};
use super::fields::items;
use super::input::{HandoffInput, SeenFile};
use super::note::WorkingFile;
use super::notebook::Notebook;
use super::phrases::{path_and_line, short_hash};
use super::time::ago;

/// Markdown for the editor's preview; absent without an open task. `seen` is the note's files as they are.
pub fn brief(input: &HandoffInput, seen: &[SeenFile]) -> Option<String> {
    let notebook = Notebook::open(input);
    let note = notebook.current()?;
    let fields = &note.fields;
    let changes = Changes { input, note, seen };
    let mut page = MarkdownWriter::default();

    page.heading(1, &prose(note.title()));
    let branch = note.branch.as_ref().map_or(String::new(), |branch| format!(" on {}", code(branch)));
    page.paragraph(&format!("Captured {}{branch}.", ago(note.capture.at, input.now)));
    let warnings = changes.warnings();
    if !warnings.is_empty() {
        page.paragraph(&format!("> **⚠ Check before you go on**\n>\n> - {}", warnings.join("\n> - ")));
    }

    page.heading(2, "Next step");
    if fields.next_step.is_empty() {
        page.paragraph("None noted.");
    } else {
        page.paragraph(&prose(&fields.next_step));
    }
    if items(&fields.blockers).next().is_some() {
        page.heading(2, "Open blockers");
        page.list(items(&fields.blockers).map(prose));
    }

    let doing = what_you_were_doing(&changes);
    if !doing.is_empty() {
        page.heading(2, "What you were doing");
        page.list(doing);
    }

    page.heading(2, "What has changed since");
    page.list(what_has_changed(&changes));
    Some(page.finish())
}

fn what_you_were_doing(changes: &Changes) -> Vec<String> {
    let fields = &changes.note.fields;
    let mut lines = Vec::new();
    for (label, text) in [
        ("Objective", &fields.objective),
        ("Done so far", &fields.done),
        ("Assumptions", &fields.assumptions),
        ("Notes", &fields.notes),
    ] {
        if !text.is_empty() {
            lines.push(format!("**{label}:** {}", prose(text)));
        }
    }
    let files = &changes.note.capture.files;
    if !files.is_empty() {
        let list: String = files.iter().map(|file| file_item(changes, file)).collect();
        lines.push(format!("**Open files:**{list}"));
    }
    lines
}

fn what_has_changed(changes: &Changes) -> Vec<String> {
    let mut lines = vec![format!("**Branch:** {}", changes.branch())];
    if let Some(commit) = changes.commit() {
        lines.push(format!("**Commit:** {commit}{}", commit_list(changes)));
    }
    if let Some(files) = changes.working_set() {
        lines.push(format!("**The note's files:** {files}"));
    }
    lines.push(format!("**Problems:** {}", changes.problems()));
    if let Some(context) = changes.context() {
        lines.push(format!("**Files that agents load:** {context}"));
    }
    lines
}

fn file_item(changes: &Changes, file: &WorkingFile) -> String {
    let remark = match changes.of_file(file) {
        FileChange::Same => "",
        FileChange::Changed => " (changed)",
        FileChange::Unsaved => " (unsaved edits)",
        FileChange::Gone => " (gone)",
        FileChange::NotCompared => " (not compared)",
    };
    format!("\n  - {}{remark}", path_and_line(file))
}

fn commit_list(changes: &Changes) -> String {
    let mut list = String::new();
    for commit in changes.new_commits().unwrap_or_default() {
        let subject = changes.input.redact(commit.subject());
        list += &format!("\n  - {} {}", short_hash(&commit.hash), prose(&subject));
    }
    list
}
