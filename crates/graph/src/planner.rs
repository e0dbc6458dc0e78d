//! What the planner is told, and what its reply means. It has no tool that writes, so it replies with the whole file.

use bloodstream_report::words::{list, quote};

use crate::changes::{Change, ChangeKind, GOAL};
use crate::file::fenced;

const BRIEF: &str = include_str!("planner.md");
const RUN_REQUEST: &str = "[ask to run]";
const MOST_BYTES_OF_HISTORY: usize = 40_000;

shared! {
    /// One message of a chat with the planner.
    pub struct Entry {
        pub speaker: Speaker,
        pub text: String,
        /// The planner was stopped before it had finished.
        pub unfinished: bool,
    }

    #[derive(Copy)]
    pub enum Speaker { User, Planner, Live }

    pub enum Wish {
        Say(String),
        Refine(String),
        Split(String),
        Continue,
    }
}

impl Entry {
    pub fn new(speaker: Speaker, text: impl Into<String>) -> Self {
        Self { speaker, text: text.into(), unfinished: false }
    }
}

impl Wish {
    pub fn in_words(&self) -> String {
        match self {
            Self::Say(text) => text.trim().into(),
            Self::Refine(id) => format!(
                "Refine the step {}: turn its words into an exact prompt or command for this repository.",
                quote(id)
            ),
            Self::Split(id) => {
                format!("Split the step {} into smaller steps that together do the same.", quote(id))
            }
            Self::Continue => "Go on from where you were stopped.".into(),
        }
    }
}

/// Each turn has a fresh agent, so the chat is told again. That lets it outlive a reload, and a change of agent.
pub fn prompt(history: &[Entry], file: &str, message: &str) -> String {
    let mut room = MOST_BYTES_OF_HISTORY;
    let fits = |entry: &&Entry| room.checked_sub(entry.text.len()).inspect(|rest| room = *rest).is_some();
    let recent: Vec<&Entry> = history.iter().rev().take_while(fits).collect();
    let said = recent.iter().rev().map(|entry| format!("{:?}: {}\n\n", entry.speaker, entry.text));
    format!(
        "{BRIEF}\n# The chat so far\n\n{}# The file as it is now\n\n{}\n# The user's new message\n\n{message}",
        said.collect::<String>(),
        fenced("markdown", file.trim_end())
    )
}

pub struct Reply {
    /// Without the file.
    pub words: String,
    /// The new text of the file, as far as it has come.
    pub file: Option<String>,
    pub is_file_whole: bool,
    pub asks_to_run: bool,
}

impl Reply {
    pub fn read(text: &str) -> Self {
        let mut lines: Vec<&str> = text.lines().collect();
        let is_fence = |line: &str| line.len() >= 3 && line.chars().all(|it| it == '`');
        let start = lines.iter().position(|line| line.trim().strip_suffix("graph").is_some_and(is_fence));
        let (mut file, mut is_file_whole) = (None, false);
        if let Some(start) = start {
            // The last fence counts, since a model may use one that is no longer than those inside.
            let fence = lines[start].trim().trim_end_matches("graph");
            let end = lines.iter().rposition(|line| line.trim() == fence).filter(|end| *end > start);
            file = Some(lines[start + 1..end.unwrap_or(lines.len())].join("\n"));
            is_file_whole = end.is_some();
            lines.drain(start..end.map_or(lines.len(), |end| end + 1));
        }
        let asks_to_run = lines.extract_if(.., |line| line.trim() == RUN_REQUEST).count() > 0;
        let words = lines.join("\n").replace("\n\n\n", "\n\n").trim().into();
        Self { words, file, is_file_whole, asks_to_run }
    }
}

/// What Live says in the chat once a proposal is in the file.
pub fn outcome(changes: &[Change], left_out: &[String]) -> String {
    let name = |id: &str| if id == GOAL { "the goal".into() } else { quote(id) };
    let mut sentences = Vec::new();
    for kind in [ChangeKind::Added, ChangeKind::Changed, ChangeKind::Removed] {
        let names: Vec<String> = changes.iter().filter(|it| it.kind == kind).map(|it| name(&it.id)).collect();
        sentences.extend((!names.is_empty()).then(|| format!("{kind:?} {}.", list(&names))));
    }
    if !left_out.is_empty() {
        let names: Vec<String> = left_out.iter().map(|id| name(id)).collect();
        sentences.push(format!("You changed {} meanwhile, so your version was kept.", list(&names)));
    }
    if sentences.is_empty() { "The graph is unchanged.".into() } else { sentences.join(" ") }
}

#[cfg(test)]
mod tests {
    use super::{BRIEF, Reply};
    use crate::file::Document;

    #[test]
    fn the_example_that_the_planner_is_shown_is_a_sound_graph() {
        assert_eq!(Document::read(&Reply::read(BRIEF).file.unwrap()).ok().unwrap().graph.steps.len(), 3);
    }

    #[test]
    fn a_reply_is_taken_apart_whatever_its_fence() {
        for fence in ["```", "````"] {
            let reply = Reply::read(&format!(
                "Here.\r\n\r\n{fence}graph\n## a\n```sh\nls\n```\n{fence}\n\nSo.\n[ask to run]"
            ));
            assert_eq!((reply.words.as_str(), reply.asks_to_run), ("Here.\n\nSo.", true));
            assert_eq!(reply.file.unwrap(), "## a\n```sh\nls\n```");
        }
        let cut_off = Reply::read("Here.\n````graph\n## a\n```sh\n[ask to run]\n```");
        assert!(cut_off.words == "Here." && !cut_off.is_file_whole && !cut_off.asks_to_run);
    }
}
