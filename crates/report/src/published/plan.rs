//! The results of `slim` and `parity`: changes that were tried in memory, and what they would do.
//! Unlike a report, these hold the headings of sections. They hold no other text of a file.

use super::Mode;

published! {
    /// Steps in order. Each was tried on the workspace as the earlier ones leave it.
    #[derive(Default)]
    pub struct Plan {
        pub schema_version: u32,
        /// The agents in use that have a prediction.
        pub agents: Vec<PlannedCost>,
        pub steps: Vec<PlanStep>,
        /// A sentence for each change that was considered and is left to the user.
        pub left: Vec<String>,
    }

    /// The tokens that an agent is sent at start in the workspace folder.
    pub struct PlannedCost {
        pub id: String,
        pub name: String,
        pub before: u32,
        pub after: u32,
    }

    pub struct PlanStep {
        /// What `--only` takes.
        pub id: String,
        /// In the imperative, without a full stop.
        pub title: String,
        pub note: Option<String>,
        pub files: Vec<PlannedFile>,
        /// One for each agent that the step affects.
        pub effects: Vec<Effect>,
    }

    pub struct PlannedFile {
        pub path: String,
        pub action: FileAction,
    }

    #[derive(Copy, Eq)]
    pub enum FileAction { Create, Edit, Delete }

    pub struct Effect {
        pub agent: String,
        /// The change in tokens at start. A saving is negative.
        pub tokens: i32,
        /// Present where text now reaches the agent later than before.
        pub deferred: Option<Arrival>,
    }

    /// When text reaches an agent, from the earliest to the latest.
    #[derive(Copy, Eq, Hash, PartialOrd, Ord)]
    pub enum Arrival {
        Start,
        /// When it starts or works in the file's folder.
        Folder,
        /// When it works on a matching file.
        Glob,
        /// When it picks the file from a list of names and descriptions.
        Listed,
        /// When it opens the file, which another of its files names.
        Named,
        /// When the user asks for the file.
        Manual,
    }

    /// The result of `bloodstream slim`.
    pub struct Slimming {
        /// The workspace's files that agents in use are sent at start, the costliest first.
        pub files: Vec<SentFile>,
        #[serde(flatten)]
        pub plan: Plan,
    }

    pub struct SentFile {
        pub path: String,
        pub tokens: u32,
        pub agents: Vec<String>,
        pub sections: Vec<SectionCost>,
    }

    pub struct SectionCost {
        pub line: u32,
        /// How many headings it stands under.
        pub depth: u32,
        pub heading: String,
        /// With its subsections.
        pub tokens: u32,
    }

    /// The result of `bloodstream parity`.
    pub struct Parity {
        pub rows: Vec<ParityRow>,
        #[serde(flatten)]
        pub plan: Plan,
    }

    pub struct ParityRow {
        pub kind: RowKind,
        /// An instruction file's path, or the name of a skill or a server.
        pub name: String,
        /// One for each of `agents`, as things are.
        pub now: Vec<Share>,
        /// The same once the steps are applied.
        pub after: Vec<Share>,
    }

    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum RowKind { Instructions, Skill, Server }

    /// What one agent has of one row.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Share {
        /// It gets the row itself, or a copy that says all the same.
        Yes,
        /// One of its files names the row's file, for it to open.
        Named,
        /// It gets a copy that differs.
        Drifted,
        No,
        /// It has no place in a workspace for such a thing.
        Unsupported,
        Unknown,
    }
}

impl Slimming {
    /// The costly sections without subsections that no step moves, each with its last line unless it ends the file.
    pub fn staying(&self) -> Vec<(&SentFile, &SectionCost, Option<u32>)> {
        const FEWEST_TOKENS: u32 = 100;
        let mut staying = Vec::new();
        for file in &self.files {
            let steps =
                || self.plan.steps.iter().filter(|step| step.files.iter().any(|it| it.path == file.path));
            let mut moved_at_depth = None;
            for (position, section) in file.sections.iter().enumerate() {
                let is_named = steps().any(|step| step.title.contains(&format!("\"{}\"", section.heading)));
                moved_at_depth = moved_at_depth
                    .filter(|depth| *depth < section.depth)
                    .or(is_named.then_some(section.depth));
                let next = file.sections.get(position + 1);
                let is_innermost = next.is_none_or(|next| next.depth <= section.depth);
                if moved_at_depth.is_none() && is_innermost && section.tokens >= FEWEST_TOKENS {
                    staying.push((file, section, next.map(|next| next.line - 1)));
                }
            }
        }
        // A stable sort would add its code to the wasm once more.
        staying.sort_unstable_by_key(|(_, section, _)| (u32::MAX - section.tokens, section.line));
        staying
    }
}

impl Arrival {
    pub fn of(mode: Mode) -> Option<Self> {
        match mode {
            Mode::Start => Some(Self::Start),
            Mode::Folder => Some(Self::Folder),
            Mode::Glob => Some(Self::Glob),
            Mode::Listed => Some(Self::Listed),
            Mode::Manual => Some(Self::Manual),
            Mode::Found | Mode::Unknown | Mode::Ignored => None,
        }
    }
}

impl Share {
    pub fn is_a_gap(self) -> bool {
        matches!(self, Self::Drifted | Self::No)
    }
}
