//! The standup: done, next and blocked, as plain text that survives any chat program.

use bloodstream_report::render::escape::visible;
use bloodstream_report::words::count;

use super::fields::items;
use super::input::{GitCommit, HandoffInput};
use super::note::Note;
use super::notebook::{NoteWithId, Notebook};
use super::time::previous_working_day;

const COMMITS_SHOWN: usize = 10;

/// Covers the current task and all work since the previous working day began. Absent when there is none.
pub fn standup(input: &HandoffInput) -> Option<String> {
    let notebook = Notebook::open(input);
    let start = period_start(input);
    let kept = notebook.kept();
    let clean = |text: &str| visible(&input.redactor(&kept).redact(text)).into_owned();
    let open = open_tasks(&notebook, start);
    let has_several_tasks = open.iter().any(|note| note.title() != open[0].title());
    let line = |note: &Note, text: &str| {
        let task = if has_several_tasks { format!("{}: ", clean(note.title())) } else { String::new() };
        let age = if input.is_stale(note) { " (from an old note)" } else { "" };
        format!("{task}{}{age}", clean(text))
    };

    let mut done: Vec<_> =
        notebook.resolved_since(start).map(|note| format!("Finished: {}", clean(note.title()))).collect();
    let mut next = Vec::new();
    let mut blocked = Vec::new();
    for note in &open {
        if note.written_at >= start {
            done.extend(items(&note.fields.done).map(|item| line(note, item)));
        }
        if note.fields.next_step.is_empty() {
            next.push(format!("Continue: {}", clean(note.title())));
        } else {
            next.push(line(note, &note.fields.next_step));
        }
        blocked.extend(items(&note.fields.blockers).map(|item| line(note, item)));
    }
    let commits = own_commits(input, start);
    done.extend(commits.iter().take(COMMITS_SHOWN).map(|commit| clean(commit.subject())));
    if commits.len() > COMMITS_SHOWN {
        done.push(format!("{} in the Git log", count(commits.len() - COMMITS_SHOWN, "earlier commit")));
    }
    if done.is_empty() && next.is_empty() {
        return None;
    }
    Some([section("Done", &done), section("Next", &next), section("Blocked", &blocked)].join("\n"))
}

/// The addresses of the recent commits' authors, when Git's settings match no commit at all. One of them
/// may be the user, under a name and address from an included settings file.
pub fn possible_authors(input: &HandoffInput) -> Vec<String> {
    let Some(git) = &input.git else { return Vec::new() };
    if git.log.iter().any(|commit| git.is_by_user(commit)) {
        return Vec::new();
    }
    let recent = git.log.iter().filter(|commit| commit.at >= period_start(input));
    let mut authors: Vec<_> = recent.map(|commit| commit.author_email.clone()).collect();
    authors.sort();
    authors.dedup();
    authors
}

fn period_start(input: &HandoffInput) -> i64 {
    previous_working_day(input.now, input.utc_offset_minutes)
}

/// The current task, and the other open ones that were written since `start`.
fn open_tasks<'a>(notebook: &'a Notebook, start: i64) -> Vec<&'a Note> {
    let mut tasks: Vec<&Note> = notebook.current().into_iter().collect();
    for NoteWithId { id, note } in notebook.notes.iter().skip(1) {
        if note.is_open() && note.written_at >= start && !notebook.is_superseded(id, note) {
            tasks.push(note);
        }
    }
    tasks
}

fn own_commits(input: &HandoffInput, start: i64) -> Vec<&GitCommit> {
    let Some(git) = &input.git else { return Vec::new() };
    git.log.iter().filter(|commit| commit.at >= start && git.is_by_user(commit)).collect()
}

fn section(heading: &str, lines: &[String]) -> String {
    let mut text = format!("{heading}\n");
    for (index, line) in lines.iter().enumerate() {
        // A line can come twice, because one task can have a note on each of two branches.
        if !lines[..index].contains(line) {
            text += &format!("- {line}\n");
        }
    }
    if lines.is_empty() {
        text += "- Nothing noted\n";
    }
    text
}
