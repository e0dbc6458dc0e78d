//! What a change did to each agent's context, for whoever reviews it.

use super::findings;
use super::syntax::{Document, code, prose};
use crate::compare::{Comparison, FileChange, FolderChange};
use crate::render::overview::Problem;
use crate::render::wording::{self, lower_bound};
use crate::words::{count, number};

const FILES_IN_CELL: usize = 10;

pub fn comparison(comparison: &Comparison) -> String {
    let (new, mended) =
        (Problem::group(&comparison.new_problems), Problem::group(&comparison.mended_problems));
    let mut doc = Document::default();
    doc.heading(2, "Agent context changes");
    doc.paragraph(&format!(
        "{} {}, {} fixed.",
        if comparison.folders.is_empty() {
            "What the agents load at start has not changed."
        } else {
            "What the agents load at start has changed."
        },
        count(new.len(), "new problem"),
        number(mended.len()),
    ));
    for caveat in &comparison.caveats {
        doc.paragraph(&format!("> {caveat}"));
    }
    problems(&mut doc, "New problems", new.iter().map(findings::item).collect());
    comparison.folders.iter().for_each(|change| folder(&mut doc, change));
    problems(&mut doc, "Fixed problems", mended.iter().map(findings::item_without_remedy).collect());
    if !comparison.folders.is_empty() {
        doc.paragraph(wording::TOKENIZER_NOTE);
    }
    doc.finish()
}

fn problems(doc: &mut Document, title: &str, items: Vec<String>) {
    if !items.is_empty() {
        doc.heading(3, title);
        doc.folded_if_long(items.len(), &count(items.len(), "problem"), |doc| doc.list(items));
    }
}

fn folder(doc: &mut Document, change: &FolderChange) {
    let place = if change.folder == "." { "the workspace folder".into() } else { code(&change.folder) };
    doc.heading(3, &format!("Started in {place}"));
    let rows = change.agents.iter().map(|agent| {
        let (before, after) = (agent.before, agent.after);
        vec![
            prose(&agent.names.join(", ")),
            lower_bound(before.tokens, before.certain),
            lower_bound(after.tokens, after.certain),
            format!("**{}**", wording::change(before.tokens, after.tokens)),
            files_cell(&agent.files),
        ]
    });
    doc.table(&["Agent", "Tokens before:", "After:", "Change:", "Files"], rows);
    if change.alike_below > 0 {
        doc.paragraph(&format!(
            "The same change applies in {} below this one.",
            count(change.alike_below, "starting folder")
        ));
    }
}

fn files_cell(files: &[FileChange]) -> String {
    let lines = |files: &[FileChange]| files.iter().map(file).collect::<Vec<_>>().join("<br>");
    let (first, rest) = files.split_at(files.len().min(FILES_IN_CELL));
    if rest.is_empty() {
        return lines(first);
    }
    let summary = count(rest.len(), "more file");
    format!("{}<details><summary>{summary}</summary>{}</details>", lines(first), lines(rest))
}

fn file(change: &FileChange) -> String {
    let (before, after) = (change.before.unwrap_or_default(), change.after.unwrap_or_default());
    let fate = match (change.before, change.after) {
        (None, _) => "added, ",
        (_, None) => "no longer sent, ",
        _ => "",
    };
    let cut = match (before.truncated, after.truncated) {
        (false, true) => ", **now cut short**",
        (true, true) => ", still cut short",
        (true, false) if change.after.is_some() => ", no longer cut",
        _ => "",
    };
    let repeats = match after.times {
        times if times == before.times => String::new(),
        1 if before.times > 1 => ", now sent only once".into(),
        0 | 1 => String::new(),
        times => format!(", **now sent {times} times**"),
    };
    format!("{} {fate}{}{repeats}{cut}", code(&change.path), wording::change(before.tokens, after.tokens))
}
