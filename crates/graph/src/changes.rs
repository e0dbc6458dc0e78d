//! The differences between two versions of a graph, step by step.

use crate::graph::{Graph, Step, StepKind};

/// Stands in a change for the title, the goal and the instructions. No step can have it as its id.
pub const GOAL: &str = "(goal)";

shared! {
    pub struct Change {
        pub id: String,
        pub kind: ChangeKind,
        /// In plain text. Empty where there is no such step.
        pub before: String,
        pub after: String,
    }

    #[derive(Copy)]
    pub enum ChangeKind { Added, Changed, Removed }
}

pub fn between(before: &Graph, after: &Graph) -> Vec<Change> {
    let removed = before.steps.iter().filter(|step| after.step(&step.id).is_none());
    let ids = after.steps.iter().chain(removed).map(|step| step.id.as_str());
    [GOAL].into_iter().chain(ids).filter_map(|id| of(id, before, after)).collect()
}

pub fn of(id: &str, before: &Graph, after: &Graph) -> Option<Change> {
    let [before, after] = [before, after].map(|graph| match graph.step(id) {
        Some(step) => in_words(step),
        None if id == GOAL => {
            format!("{}\n\n{}\n\n{}", graph.title, graph.goal, graph.instructions).trim_end().into()
        }
        None => String::new(),
    });
    let kind = match (before.is_empty(), after.is_empty()) {
        _ if before == after => return None,
        (true, _) if id != GOAL => ChangeKind::Added,
        (_, true) if id != GOAL => ChangeKind::Removed,
        _ => ChangeKind::Changed,
    };
    Some(Change { id: id.into(), kind, before, after })
}

/// What a step is and where it works, as in `read-only prompt in the workspace small, after plan`.
pub fn nature(step: &Step) -> String {
    let access = if step.read_only { "read-only " } else { "" };
    let mut text = format!("{access}{}", if step.kind == StepKind::Sh { "command" } else { "prompt" });
    text.extend(step.workspace.as_ref().map(|name| format!(" in the workspace {name}")));
    text.extend(step.ticket.as_ref().map(|name| format!(" for the ticket {name}")));
    if !step.needs.is_empty() {
        text +=
            &format!(", after {}", bloodstream_report::words::list(&step.needs.iter().collect::<Vec<_>>()));
    }
    text
}

fn in_words(step: &Step) -> String {
    let head = format!("{} ({})", step.name(), nature(step));
    let parts = [head.as_str(), &step.description, &step.body];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

impl Step {
    /// Its id and its title.
    pub fn name(&self) -> String {
        if self.title.is_empty() { self.id.clone() } else { format!("{}: {}", self.id, self.title) }
    }
}
