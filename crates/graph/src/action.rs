//! What an agent does with a tool, and what was decided about it.

shared! {
    /// One use of a tool, as the user is shown it.
    pub struct Action {
        pub kind: ActionKind,
        /// One line.
        pub title: String,
        /// The command, the diff or the tool's input. Empty if the agent did not tell.
        pub detail: String,
    }

    #[derive(Copy)]
    pub enum ActionKind {
        Read,
        Edit,
        Command,
        /// Looks something up on the network.
        Fetch,
        /// Changes nothing by itself, such as loading a skill or starting a subagent.
        Think,
        /// Would let the agent do more than one thing unasked.
        Grant,
        /// Changes the graph that is running.
        Plan,
        Other,
    }

    pub struct Decision {
        pub approved: bool,
        pub by: Decider,
        /// The user's note for the agent, or the reason for Live's own decision.
        pub note: String,
    }

    #[derive(Copy)]
    pub enum Decider {
        User,
        /// The user, before a trial began.
        Ahead,
        Live,
    }

    pub struct Call {
        pub id: String,
        pub action: Action,
        /// Null where the agent did not ask.
        pub decision: Option<Decision>,
        /// Null until it ends.
        pub succeeded: Option<bool>,
    }

    /// An action that waits for the user.
    pub struct Approval {
        /// Counts from 1 in each run.
        pub number: u32,
        pub step: String,
        pub action: Action,
    }
}

impl Decision {
    pub fn allowed(by: Decider, note: &str) -> Self {
        Self { approved: true, by, note: note.into() }
    }

    pub fn denied(reason: impl Into<String>) -> Self {
        Self { approved: false, by: Decider::Live, note: reason.into() }
    }

    pub fn in_words(&self) -> String {
        let what = match (self.approved, self.by) {
            (true, Decider::User) => "Approved by the user",
            (true, Decider::Ahead) => "Approved by the user before the trial",
            (true, Decider::Live) => "Allowed by Live",
            (false, Decider::Live) => "Denied by Live",
            (false, _) => "Denied by the user",
        };
        if self.note.is_empty() { what.into() } else { format!("{what}: {}", self.note) }
    }
}
