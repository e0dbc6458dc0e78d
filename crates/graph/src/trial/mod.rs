//! A trial: the same tasks, run many times under several versions of the context.

mod file;
mod results;
pub mod statistics;

use fastrand::Rng;

pub use self::file::{ContextSource, Task, TrialFile};
pub use self::results::{Comparison, Results, VersionResult};
use crate::graph::{Graph, Step, StepKind};
use crate::record::{Record, State};

shared! {
    pub struct Design {
        pub tasks: Vec<Task>,
        pub versions: Vec<Version>,
        pub repeats: usize,
        /// In the order in which they run.
        pub attempts: Vec<Attempt>,
    }

    pub struct Version {
        pub name: String,
        /// The code that is being worked on, with this version's context files.
        pub commit: String,
        /// Those in which it differs from the checked-out commit.
        pub changed_files: Vec<String>,
    }

    /// One task under one version, once. It has a worktree of its own.
    pub struct Attempt {
        /// Its workspace is named by this alone, since the agent sees the folder's name.
        pub number: usize,
        pub task: usize,
        pub version: usize,
    }
}

impl Design {
    /// Each task runs under every version before the next begins, so that a vendor's slow hour hits all alike.
    pub fn new(file: &TrialFile, versions: Vec<Version>, rng: &mut Rng) -> Self {
        let mut attempts = Vec::new();
        for _ in 0..file.repeats {
            for task in shuffled(file.tasks.len(), rng) {
                for version in shuffled(versions.len(), rng) {
                    attempts.push(Attempt { number: attempts.len() + 1, task, version });
                }
            }
        }
        Self { tasks: file.tasks.clone(), versions, repeats: file.repeats, attempts }
    }

    pub fn graph(&self, title: &str) -> Graph {
        let mut steps: Vec<Step> = Vec::new();
        for attempt in &self.attempts {
            let task = &self.tasks[attempt.task];
            let mut previous = None;
            let stages = [
                (attempt.setup(), StepKind::Sh, task.setup.as_ref()),
                (attempt.work(), StepKind::Prompt, Some(&task.prompt)),
                (attempt.check(), StepKind::Sh, Some(&task.check)),
            ];
            for (id, kind, body) in stages {
                let Some(body) = body else { continue };
                steps.push(Step {
                    title: format!("{}, with {}", task.name, self.versions[attempt.version].name),
                    kind,
                    workspace: Some(attempt.workspace()),
                    body: body.clone(),
                    needs: previous.replace(id.clone()).into_iter().collect(),
                    id,
                    ..Step::default()
                });
            }
        }
        Graph { title: title.into(), steps, ..Graph::default() }
    }

    pub fn commit_for(&self, workspace: &str) -> Option<&str> {
        let attempt = self.attempts.iter().find(|attempt| attempt.workspace() == workspace)?;
        Some(&self.versions[attempt.version].commit)
    }
}

fn shuffled(count: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    rng.shuffle(&mut order);
    order
}

impl Attempt {
    pub fn workspace(&self) -> String {
        format!("w{}", self.number)
    }

    pub fn setup(&self) -> String {
        format!("setup-{}", self.number)
    }

    pub fn work(&self) -> String {
        format!("work-{}", self.number)
    }

    pub fn check(&self) -> String {
        format!("check-{}", self.number)
    }

    /// None unless the check ran to its end. An agent that was signed out or died says nothing about the context.
    pub fn passed(&self, record: &Record) -> Option<bool> {
        let check = record.steps.get(&self.check())?;
        check
            .exit_code
            .filter(|_| matches!(check.state, State::Succeeded | State::Failed))
            .map(|code| code == 0)
    }
}
