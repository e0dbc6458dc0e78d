//! The standup: done, next and blocked, as plain text that survives any chat program.

use super::input::HandoffInput;
use super::note::{Note, items};
use super::notebook::Notebook;
use super::time::previous_working_day;
use crate::render::escape::visible;

const COMMITS_SHOWN: usize = 10;

/// Covers the current task and all work since the previous working day began. Absent when there is none.
pub fn standup(input: &HandoffInput) -> Option<String> {
    let book = Notebook::open(input);
    let start = previous_working_day(input.now, input.utc_offset_minutes);
    let open = book.notes.iter().map(|(_, note)| note).filter(|note| note.resolved_at.is_none());
    let open: Vec<&Note> =
        open.enumerate().filter(|(at, note)| *at == 0 || note.written_at >= start).map(|(_, n)| n).collect();
    let line = |note: &Note, text: &str| {
        let stale = if input.is_stale(note) { " (from a stale note)" } else { "" };
        if open.len() > 1 { format!("{}: {text}{stale}", note.title()) } else { format!("{text}{stale}") }
    };

    let mut done: Vec<_> =
        book.resolved_since(start).map(|note| format!("Finished: {}", note.title())).collect();
    let (mut next, mut blocked) = (Vec::new(), Vec::new());
    for note in &open {
        if note.written_at >= start {
            done.extend(items(&note.fields.done).map(|item| line(note, item)));
        }
        next.push(match note.fields.next_step.as_str() {
            "" => format!("Continue: {}", note.title()),
            step => line(note, step),
        });
        blocked.extend(items(&note.fields.blockers).map(|item| line(note, item)));
    }
    let commits =
        input.git.iter().flat_map(|git| &git.log).filter(|commit| commit.mine && commit.at >= start);
    let mut commits = commits.map(|commit| commit.subject().to_owned());
    done.extend(commits.by_ref().take(COMMITS_SHOWN));
    done.extend(commits.next().map(|_| "Further commits".into()));
    if done.is_empty() && next.is_empty() {
        return None;
    }

    let sections = [("Done", done), ("Next", next), ("Blocked", blocked)].map(|(heading, mut lines)| {
        if lines.is_empty() {
            lines.push("Nothing noted".into());
        }
        let lines = lines.iter().map(|line| format!("- {}\n", visible(&input.redact(line))));
        format!("{heading}\n{}", lines.collect::<String>())
    });
    Some(sections.join("\n"))
}
