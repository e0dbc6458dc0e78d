//! The record of one run. It is stored as lines of JSON: the record as it began, and then each event. So a run that is
//! killed at any moment leaves a record that opens.

use std::collections::BTreeMap;

use crate::action::Call;
use crate::graph::Graph;
use crate::trial::Design;

pub const FORMAT_VERSION: u32 = 1;

shared! {
    /// Times are milliseconds since 1970.
    #[derive(Default)]
    pub struct Record {
        pub version: u32,
        pub id: String,
        /// The graph's or the trial's file, relative to the folder of the run.
        pub file: String,
        pub branch: Option<String>,
        pub commit: Option<String>,
        pub agent: Option<AgentChoice>,
        pub started_at: i64,
        /// Null while it runs, and if Live was killed.
        pub ended_at: Option<i64>,
        /// With its values filled in.
        pub plan: Graph,
        /// By id. A step that has not started is missing.
        pub steps: BTreeMap<String, StepRun>,
        pub worktrees: Vec<Worktree>,
        pub trial: Option<Design>,
    }

    /// Without a model or an effort, the agent uses its default.
    pub struct AgentChoice {
        pub id: String,
        pub model: Option<String>,
        pub effort: Option<String>,
    }

    pub struct Worktree {
        pub workspace: String,
        pub path: String,
        pub commit: String,
    }

    #[derive(Copy, Default)]
    pub enum State {
        #[default]
        Waiting,
        Running,
        Succeeded,
        Failed,
        /// A step that it needs did not succeed.
        Skipped,
        /// The run was stopped before the step ended, or before it began.
        Stopped,
    }

    #[derive(Default)]
    pub struct StepRun {
        pub state: State,
        /// An agent's last message, or what a command printed. Of a long one, only the end.
        pub output: String,
        pub output_is_cut: bool,
        /// The file with all that happened, relative to the folder of the run.
        pub log: Option<String>,
        pub exit_code: Option<i32>,
        /// Why it did not succeed.
        pub problem: Option<String>,
        pub remark: Option<String>,
        pub started_at: Option<i64>,
        pub milliseconds: Option<u64>,
        /// Null where the agent does not report them.
        pub tokens: Option<Tokens>,
        pub agent: Option<AgentFacts>,
        /// What Bloodstream predicted that the agent would load.
        pub context: Option<Context>,
        pub calls: Vec<Call>,
        /// The run that this result was taken from.
        pub reused_from: Option<String>,
    }

    #[derive(Copy, Default)]
    pub struct Tokens {
        /// Cached ones included.
        pub input: u64,
        pub output: u64,
    }

    /// As the agent reports them.
    #[derive(Default)]
    pub struct AgentFacts {
        pub name: String,
        /// Null where it does not tell, as with the next two.
        pub sign_in: Option<String>,
        pub model: Option<String>,
        pub effort: Option<String>,
    }

    pub struct Context {
        /// Of the files and listings that the user wrote.
        pub tokens: u32,
        /// True where some could not be counted.
        pub at_least: bool,
        pub files: Vec<String>,
        /// How many skills, commands and subagents it is offered.
        pub listed: usize,
    }

    pub enum Event {
        /// Replaces all but the step's calls, unless it brings some.
        Step(String, Box<StepRun>),
        Call(String, Call),
        Worktree(Worktree),
        Plan(Graph),
    }
}

impl State {
    pub fn word(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Running => "running",
            Self::Succeeded => "succeeded",
            Self::Failed => "failed",
            Self::Skipped => "skipped",
            Self::Stopped => "stopped",
        }
    }

    pub fn is_over(self) -> bool {
        !matches!(self, Self::Waiting | Self::Running)
    }
}

impl Tokens {
    pub fn total(self) -> u64 {
        self.input + self.output
    }
}

impl Record {
    /// A line that was only partly written is passed over. The error is a clause.
    pub fn read(text: &str) -> Result<Self, String> {
        let mut lines = text.lines();
        let first: serde_json::Value =
            serde_json::from_str(lines.next().unwrap_or_default()).unwrap_or_default();
        if first["version"].as_u64().is_some_and(|version| version > FORMAT_VERSION.into()) {
            return Err("a newer release of Bloodstream Live wrote it".into());
        }
        let mut record: Self = serde_json::from_value(first).map_err(|_| "its first line is damaged")?;
        lines.filter_map(|line| serde_json::from_str(line).ok()).for_each(|event| record.apply(event));
        Ok(record)
    }

    pub fn apply(&mut self, event: Event) {
        match event {
            Event::Step(id, mut run) => {
                let known = self.steps.entry(id).or_default();
                if run.calls.is_empty() {
                    run.calls = std::mem::take(&mut known.calls);
                }
                *known = *run;
            }
            Event::Call(step, call) => {
                let calls = &mut self.steps.entry(step).or_default().calls;
                match calls.iter_mut().rfind(|known| known.id == call.id) {
                    Some(known) => *known = call,
                    None => calls.push(call),
                }
            }
            Event::Worktree(worktree) => self.worktrees.push(worktree),
            Event::Plan(plan) => self.plan = plan,
        }
    }

    pub fn state(&self, id: &str) -> State {
        self.steps.get(id).map_or(State::Waiting, |run| run.state)
    }

    /// For a run that no longer goes on.
    pub fn stop_unfinished_steps(&mut self) {
        for step in &self.plan.steps {
            let run = self.steps.entry(step.id.clone()).or_default();
            if run.state == State::Running {
                run.problem = Some("Live ended while this step ran.".into());
            }
            if !run.state.is_over() {
                run.state = State::Stopped;
            }
        }
    }

    /// In a trial, a check that fails is a result like any other.
    pub fn has_succeeded(&self) -> bool {
        match &self.trial {
            Some(design) => design.attempts.iter().all(|attempt| attempt.passed(self).is_some()),
            None => self.plan.steps.iter().all(|step| self.state(&step.id) == State::Succeeded),
        }
    }
}
