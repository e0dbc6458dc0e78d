//! The handoff draft: Markdown to paste into the next chat.
//!
//! With neither a note nor a scan the user has shown us no name, so the draft holds only counts.

use bloodstream_report::render::escape::visible;
use bloodstream_report::render::markdown::syntax::{Document, code};
use bloodstream_report::render::wording::lower_bound;
use bloodstream_report::words::count;

use super::changes::{Changes, FileChange, names, position, problems, short_hash};
use super::digest::{AgentDigest, StartDigest};
use super::input::{HandoffInput, SeenFile};
use super::note::{NoteFields, items};
use super::notebook::Notebook;
use super::time::{DAY, ago};

const COMMITS_SHOWN: usize = 10;
const UNCOMMITTED_SHOWN: usize = 10;
const FINISHED_TASKS_SHOWN: usize = 5;

exchanged! {
    pub struct AgentChoice {
        pub id: String,
        pub name: String,
        pub description: String,
    }
}

/// The agents that the next chat may be with: those in use here or, failing that, all.
pub fn agent_choices(input: &HandoffInput) -> Vec<AgentChoice> {
    let any_in_use = starts(input).any(|(agent, _)| agent.in_use());
    let offered = starts(input).filter(|(agent, _)| agent.in_use() || !any_in_use);
    let choice = |(agent, start): (&AgentDigest, &StartDigest)| AgentChoice {
        id: agent.id.clone(),
        name: agent.name.clone(),
        description: format!("loads {} tokens by itself", lower_bound(start.tokens, start.certain)),
    };
    offered.map(choice).collect()
}

/// `seen` is the current note's files as they are, and `agent` an id from [`agent_choices`].
pub fn draft(input: &HandoffInput, seen: &[SeenFile], agent: Option<&str>) -> String {
    let book = Notebook::open(input);
    let changes = book.current().map(|note| Changes { input, note, seen });
    let changes = changes.as_ref();
    let blank = NoteFields::default();
    let fields = changes.map_or(&blank, |changes| &changes.note.fields);
    let start = starts(input).find(|(known, _)| Some(known.id.as_str()) == agent);
    let may_name = changes.is_some() || input.scan.is_some();

    let mut page = Document::default();
    page.heading(
        1,
        &format!("Handoff{}{}", if fields.name.is_empty() { "" } else { ": " }, visible(&fields.name)),
    );
    page.paragraph(
        "This continues a task from an earlier chat. Check it against the code before you rely on it.",
    );
    let mut section = |title, lines: Vec<String>, when_empty: &str| {
        page.heading(2, title);
        if lines.is_empty() { page.paragraph(when_empty) } else { page.list(lines) }
    };
    section("Objective", whole(&fields.objective, ""), "_(Fill in: what should be true when this is done?)_");
    section("What works", listed(&fields.done, ""), "Nothing noted.");
    section("What changed", what_changed(input, changes, may_name), "Nothing noted.");
    let mut risks =
        [listed(&fields.blockers, "Blocked: "), listed(&fields.assumptions, "Assumed: ")].concat();
    risks.extend(changes.iter().flat_map(|changes| changes.warnings()));
    section("Blockers and risks", risks, "Nothing noted.");
    section("Next step", whole(&fields.next_step, ""), "_(Fill in: what should happen first?)_");
    if !fields.notes.is_empty() {
        section("Notes", whole(&fields.notes, ""), "");
    }
    let finished = book.resolved_since(input.now - 7 * DAY).filter(|_| may_name).take(FINISHED_TASKS_SHOWN);
    let mut ignore: Vec<_> =
        finished.map(|note| format!("Already finished: {}", visible(note.title()))).collect();
    ignore.extend(start.into_iter().flat_map(|(agent, start)| loaded_by_itself(agent, start)));
    section("Context to ignore", ignore, "Nothing noted.");
    section("Session facts", session_facts(input, changes, may_name), "");

    let text = input.redactor(&book.kept()).redact(&page.finish());
    if input.scan.is_some() { with_own_size(&text) } else { text }
}

fn starts(input: &HandoffInput) -> impl Iterator<Item = (&AgentDigest, &StartDigest)> {
    // A result outlives a change of the workspace's folders.
    let is_same = |name: &String| name.starts_with(&input.folder_name);
    let scan =
        input.scan.iter().filter(move |scan| scan.folders.get(input.folder_index).is_some_and(is_same));
    let agents = scan.flat_map(|scan| &scan.agents);
    agents.filter_map(|agent| Some((agent, agent.starts.get(input.folder_index)?)))
}

/// The user's own words stay as typed: a model reads them, and escapes would only be in its way.
fn whole(field: &str, label: &str) -> Vec<String> {
    if field.is_empty() { Vec::new() } else { vec![format!("{label}{}", visible(field))] }
}

fn listed(field: &str, label: &str) -> Vec<String> {
    items(field).flat_map(|item| whole(item, label)).collect()
}

fn what_changed(input: &HandoffInput, changes: Option<&Changes>, may_name: bool) -> Vec<String> {
    let mut lines = Vec::new();
    match input.git.as_ref().map(|git| git.uncommitted.as_slice()) {
        None => {}
        Some([]) => lines.push("Nothing is uncommitted.".into()),
        Some(paths) if may_name => lines.push(uncommitted(paths)),
        Some(paths) => lines.push(format!("Uncommitted: {}", count(paths.len(), "file"))),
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
        lines.push(format!("Edited since the note: {}", names(&edited)));
    }
    lines
}

fn uncommitted(paths: &[String]) -> String {
    if paths.len() <= UNCOMMITTED_SHOWN {
        return format!("Uncommitted: {}", names(paths));
    }
    let others = count(paths.len() - UNCOMMITTED_SHOWN, "other file");
    format!("Uncommitted: {}. `git status` shows {others}.", names(&paths[..UNCOMMITTED_SHOWN]))
}

fn loaded_by_itself(agent: &AgentDigest, start: &StartDigest) -> Vec<String> {
    let name = &agent.name;
    let mut lines = Vec::new();
    if !start.whole.is_empty() {
        lines.push(format!("{name} loads these by itself, so do not paste them: {}", names(&start.whole)));
    }
    if !start.cut.is_empty() {
        lines.push(format!("{name} loads only the first part of: {}", names(&start.cut)));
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
    if let Some(git) = input.git.as_ref().filter(|_| may_name) {
        let branch = input.branch().map_or("Detached HEAD".into(), |name| format!("Branch {}", code(&name)));
        lines
            .push(git.commit.as_ref().map_or(branch.clone(), |at| format!("{branch} at {}", short_hash(at))));
    }
    if let Some(changes) = changes {
        let capture = &changes.note.capture;
        let files = capture.files.iter().filter(|file| changes.of_file(file) != FileChange::Gone);
        let files: Vec<_> = files.map(position).collect();
        if !files.is_empty() {
            lines.push(format!("Working on: {}", files.join(", ")));
        }
        lines.push(format!("Note captured {}", ago(capture.at, input.now)));
    }
    lines.push(format!("The editor shows {}", problems(input.problems)));
    lines
}

/// The line that gives the size counts itself. More digits never take fewer tokens, so this settles.
fn with_own_size(text: &str) -> String {
    let mut size = 0;
    loop {
        let sized = format!("{text}- This draft is {size} tokens (o200k_base)\n");
        match bloodstream_tokens::count(&sized) {
            counted if counted <= size => return sized,
            counted => size = counted,
        }
    }
}
