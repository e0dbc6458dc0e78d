//! A graph: a goal, and steps that wait for one another.

use std::collections::{BTreeSet, HashMap, VecDeque};

pub const NAME_RULE: &str = "Use up to 64 letters, digits and underscores, with single hyphens between them.";

shared! {
    #[derive(Default)]
    pub struct Graph {
        pub title: String,
        pub goal: String,
        /// What every agent is told, whatever its step.
        pub instructions: String,
        pub steps: Vec<Step>,
    }

    #[derive(Default)]
    pub struct Step {
        pub id: String,
        pub title: String,
        pub kind: StepKind,
        pub read_only: bool,
        /// The name of a worktree. Without one, the step works in the checkout.
        pub workspace: Option<String>,
        /// Writers for different tickets may not share a workspace.
        pub ticket: Option<String>,
        pub description: String,
        /// The prompt or the command.
        pub body: String,
        /// The steps that must succeed first.
        pub needs: BTreeSet<String>,
    }

    #[derive(Copy, Default)]
    pub enum StepKind {
        #[default]
        Prompt,
        Sh,
    }

    /// A mistake in a file.
    #[derive(Eq, PartialOrd, Ord)]
    pub struct Problem {
        /// Counted from 1.
        pub line: usize,
        /// One or more full sentences.
        pub message: String,
    }
}

impl Step {
    /// A command cannot be kept from writing, so it always counts.
    pub fn is_writer(&self) -> bool {
        self.kind == StepKind::Sh || !self.read_only
    }
}

impl Problem {
    pub fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }
}

impl Graph {
    pub fn step(&self, id: &str) -> Option<&Step> {
        self.steps.iter().find(|step| step.id == id)
    }

    pub fn has_prompts(&self) -> bool {
        self.steps.iter().any(|step| step.kind == StepKind::Prompt)
    }

    /// For each step, the positions of those that it needs. Unknown ids are left out.
    pub fn needs_by_position(&self) -> Vec<Vec<usize>> {
        let positions: HashMap<&str, usize> =
            self.steps.iter().enumerate().map(|(position, step)| (step.id.as_str(), position)).collect();
        let needs =
            |step: &Step| step.needs.iter().filter_map(|id| positions.get(id.as_str()).copied()).collect();
        self.steps.iter().map(needs).collect()
    }

    /// The steps that this one needs, directly or not, the nearest first.
    pub fn ancestors(&self, position: usize) -> Vec<&Step> {
        let needs = self.needs_by_position();
        let mut is_seen = vec![false; self.steps.len()];
        let mut queue = VecDeque::from([position]);
        let mut ancestors = Vec::new();
        while let Some(next) = queue.pop_front() {
            for &need in &needs[next] {
                if !std::mem::replace(&mut is_seen[need], true) {
                    ancestors.push(&self.steps[need]);
                    queue.push_back(need);
                }
            }
        }
        ancestors
    }

    /// Positions in an order in which each step follows those that it needs. Steps in or behind a cycle are missing.
    pub fn in_order(&self) -> Vec<usize> {
        let needs = self.needs_by_position();
        let mut followers = vec![Vec::new(); needs.len()];
        for (position, needed) in needs.iter().enumerate() {
            needed.iter().for_each(|&need| followers[need].push(position));
        }
        let mut unmet: Vec<usize> = needs.iter().map(Vec::len).collect();
        let mut ready: BTreeSet<usize> = (0..needs.len()).filter(|&position| unmet[position] == 0).collect();
        let mut order = Vec::new();
        while let Some(position) = ready.pop_first() {
            order.push(position);
            for &follower in &followers[position] {
                unmet[follower] -= 1;
                ready.extend((unmet[follower] == 0).then_some(follower));
            }
        }
        order
    }

    /// The ids along one cycle, in the direction of its arrows, with the first repeated at the end.
    pub fn cycle(&self) -> Option<Vec<&str>> {
        let ordered: BTreeSet<usize> = self.in_order().into_iter().collect();
        let needs = self.needs_by_position();
        let mut path = vec![(0..needs.len()).find(|position| !ordered.contains(position))?];
        loop {
            let next = *needs[*path.last()?].iter().find(|need| !ordered.contains(need))?;
            let start = path.iter().position(|&position| position == next);
            path.push(next);
            if let Some(start) = start {
                return Some(path[start..].iter().rev().map(|&at| self.steps[at].id.as_str()).collect());
            }
        }
    }
}

/// Whether the text can be the id of a step, or the name of a workspace or a ticket.
pub fn is_name(text: &str) -> bool {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || it == '_');
    text.len() <= 64 && text.split('-').all(is_word)
}

/// A name made of a title's words, which `is_taken` does not object to.
pub fn name_for(title: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let lower_case = title.to_lowercase();
    let words = lower_case.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.take(4).collect::<Vec<_>>().join("-");
    let stem = if stem.len() <= 56 && is_name(&stem) { stem } else { "step".into() };
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    [stem.clone()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}
