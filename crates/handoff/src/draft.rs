//! The handoff draft: Markdown to paste into the next chat.
//!
//! With neither a note nor a scan, the user has not asked Bloodstream to look at any name. The draft then
//! holds only counts.

use bloodstream_report::render::escape::visible;
use bloodstream_report::render::markdown::syntax::{MarkdownWriter, code};
use bloodstream_report::render::wording::lower_bound;
use bloodstream_report::words::count;

use super::changes::{Changes, FileChange};
use super::digest::{AgentDigest, StartDigest};
use super::fields::{NoteFields, items};
use super::input::{GitFacts, HandoffInput, SeenFile};
use super::notebook::Notebook;
use super::phrases::{errors_and_warnings, path_and_line, path_list, short_hash};
use super::time::{DAY, ago};

const COMMITS_SHOWN: usize = 10;
const UNCOMMITTED_SHOWN: usize = 10;
const FINISHED_TASKS_SHOWN: usize = 5;
const FINISHED_WITHIN: i64 = 7 * DAY;
const NOTHING_NOTED: &str = "Nothing noted.";

shell_types! {
    pub struct AgentChoice {
        pub id: String,
        pub name: String,
        pub description: String,
    }
}

/// What an agent loads when it starts in the command's workspace folder.
struct AgentStart<'a> {
    agent: &'a AgentDigest,
    start: &'a StartDigest,
}

/// The agents that the next chat may be with: those in use here or, failing that, all.
/// The one that the user chose last time comes first.
pub fn agent_choices(input: &HandoffInput) -> Vec<AgentChoice> {
    let mut offered = agent_starts(input);
    if offered.iter().any(|offer| offer.agent.in_use()) {
        offered.retain(|offer| offer.agent.in_use());
    }
    offered.sort_by_key(|offer| Some(&offer.agent.id) != input.last_agent.as_ref());
    offered.iter().map(agent_choice).collect()
}

fn agent_choice(AgentStart { agent, start }: &AgentStart) -> AgentChoice {
    AgentChoice {
        id: agent.id.clone(),
        name: agent.name.clone(),
        description: format!("loads {} tokens by itself", lower_bound(start.tokens, start.certain)),
    }
}

/// `seen` is the current note's files as they are, and `agent` an id from [`agent_choices`].
pub fn draft(input: &HandoffInput, seen: &[SeenFile], agent: Option<&str>) -> String {
    let notebook = Notebook::open(input);
    let changes = notebook.current().map(|note| Changes { input, note, seen });
    let changes = changes.as_ref();
    let blank = NoteFields::default();
    let fields = changes.map_or(&blank, |changes| &changes.note.fields);
    let may_name = changes.is_some() || input.scan.is_some();

    let mut page = MarkdownWriter::default();
    if fields.name.is_empty() {
        page.heading(1, "Handoff");
    } else {
        page.heading(1, &format!("Handoff: {}", visible(&fields.name)));
    }
    page.paragraph(
        "This continues a task from an earlier chat. Check it against the code before you rely on it.",
    );
    let mut section = |title, lines: Vec<String>, when_empty: &str| {
        page.heading(2, title);
        if lines.is_empty() { page.paragraph(when_empty) } else { page.list(lines) }
    };
    section("Objective", one_line(&fields.objective), "_(Fill in: what should be true when this is done?)_");
    section("What works", line_per_item(&fields.done, ""), NOTHING_NOTED);
    section("What changed", what_changed(input, changes, may_name), NOTHING_NOTED);
    section("Blockers and risks", risks(fields, changes), NOTHING_NOTED);
    section("Next step", one_line(&fields.next_step), "_(Fill in: what should happen first?)_");
    if !fields.notes.is_empty() {
        section("Notes", one_line(&fields.notes), "");
    }
    section("Context to ignore", context_to_ignore(input, &notebook, agent, may_name), NOTHING_NOTED);
    section("Session facts", session_facts(input, changes, may_name), "");

    let text = input.redactor(&notebook.kept()).redact(&page.finish());
    if input.scan.is_some() { with_own_size(&text) } else { text }
}

fn agent_starts(input: &HandoffInput) -> Vec<AgentStart<'_>> {
    let Some(scan) = &input.scan else { return Vec::new() };
    // The workspace's folders may have changed since the scan.
    let scanned_folder = scan.folders.get(input.folder_index);
    if !scanned_folder.is_some_and(|name| name.starts_with(&input.folder_name)) {
        return Vec::new();
    }
    let mut starts = Vec::new();
    for agent in &scan.agents {
        if let Some(start) = agent.starts.get(input.folder_index) {
            starts.push(AgentStart { agent, start });
        }
    }
    starts
}

/// The user's own words stay as typed: a model reads them, and escapes would only be in its way.
fn one_line(field: &str) -> Vec<String> {
    if field.is_empty() { Vec::new() } else { vec![visible(field).into_owned()] }
}

fn line_per_item(field: &str, label: &str) -> Vec<String> {
    items(field).map(|item| format!("{label}{}", visible(item))).collect()
}

fn risks(fields: &NoteFields, changes: Option<&Changes>) -> Vec<String> {
    let mut lines = line_per_item(&fields.blockers, "Blocked: ");
    lines.extend(line_per_item(&fields.assumptions, "Assumed: "));
    if let Some(changes) = changes {
        lines.extend(changes.warnings());
    }
    lines
}

fn context_to_ignore(
    input: &HandoffInput,
    notebook: &Notebook,
    agent: Option<&str>,
    may_name: bool,
) -> Vec<String> {
    let mut lines = Vec::new();
    if may_name {
        for note in notebook.resolved_since(input.now - FINISHED_WITHIN).take(FINISHED_TASKS_SHOWN) {
            lines.push(format!("Already finished: {}", visible(note.title())));
        }
    }
    if let Some(chosen) = agent_starts(input).iter().find(|known| Some(known.agent.id.as_str()) == agent) {
        lines.extend(loaded_by_itself(chosen));
    }
    lines
}

fn what_changed(input: &HandoffInput, changes: Option<&Changes>, may_name: bool) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(git) = &input.git {
        lines.push(uncommitted(&git.uncommitted, may_name));
    }
    let Some(changes) = changes else { return lines };
    let commits = changes.task_commits();
    for commit in commits.iter().take(COMMITS_SHOWN) {
        lines.push(format!("Commit {}: {}", short_hash(&commit.hash), code(commit.subject())));
    }
    if commits.len() > COMMITS_SHOWN {
        lines.push(format!("`git log` shows {}.", count(commits.len() - COMMITS_SHOWN, "earlier commit")));
    }
    let edited = changes.files(FileChange::Changed);
    if input.git.is_none() && !edited.is_empty() {
        lines.push(format!("Edited since the note: {}", path_list(&edited)));
    }
    lines
}

fn uncommitted(paths: &[String], may_name: bool) -> String {
    if paths.is_empty() {
        return "Nothing is uncommitted.".into();
    }
    if !may_name {
        return format!("Uncommitted: {}", count(paths.len(), "file"));
    }
    if paths.len() <= UNCOMMITTED_SHOWN {
        return format!("Uncommitted: {}", path_list(paths));
    }
    let others = count(paths.len() - UNCOMMITTED_SHOWN, "other file");
    format!("Uncommitted: {}. `git status` shows {others}.", path_list(&paths[..UNCOMMITTED_SHOWN]))
}

fn loaded_by_itself(AgentStart { agent, start }: &AgentStart) -> Vec<String> {
    let name = &agent.name;
    let mut lines = Vec::new();
    if !start.whole.is_empty() {
        lines
            .push(format!("{name} loads these by itself, so do not paste them: {}", path_list(&start.whole)));
    }
    if !start.cut.is_empty() {
        lines.push(format!("{name} loads only the first part of: {}", path_list(&start.cut)));
    }
    if !start.certain {
        lines.push(format!("{name} may load other files too, which the scan could not check."));
    } else if lines.is_empty() {
        lines.push(format!("{name} loads no instruction file by itself here."));
    }
    lines
}

fn session_facts(input: &HandoffInput, changes: Option<&Changes>, may_name: bool) -> Vec<String> {
    let mut lines = Vec::new();
    if may_name && let Some(git) = &input.git {
        lines.push(checked_out(input, git));
    }
    if let Some(changes) = changes {
        let capture = &changes.note.capture;
        let files = capture.files.iter().filter(|file| changes.of_file(file) != FileChange::Gone);
        let files: Vec<_> = files.map(path_and_line).collect();
        if !files.is_empty() {
            lines.push(format!("Working on: {}", files.join(", ")));
        }
        lines.push(format!("Note captured {}", ago(capture.at, input.now)));
    }
    lines.push(format!("The editor shows {}", errors_and_warnings(input.problems)));
    lines
}

fn checked_out(input: &HandoffInput, git: &GitFacts) -> String {
    let branch = match input.branch() {
        Some(name) => format!("Branch {}", code(&name)),
        None => "Detached HEAD".into(),
    };
    match &git.commit {
        Some(commit) => format!("{branch} at {}", short_hash(commit)),
        None => branch,
    }
}

/// Adds a line with the draft's size, which counts that line too. More digits never take fewer tokens, so
/// the loop ends.
fn with_own_size(text: &str) -> String {
    let mut size = 0;
    loop {
        let sized = format!("{text}- This draft is {size} tokens (o200k_base)\n");
        let counted = bloodstream_tokens::count(&sized);
        if counted <= size {
            return sized;
        }
        size = counted;
    }
}
