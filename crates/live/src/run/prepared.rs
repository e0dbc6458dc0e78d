//! A run that is ready to start, and its review. Preparing one starts no agent and no step.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bloodstream_graph::file::Document;
use bloodstream_graph::graph::{Problem, StepKind};
use bloodstream_graph::record::{AgentChoice, Record, StepRun};
use bloodstream_graph::review::{self, block};
use bloodstream_graph::schedule::{Schedule, reusable};
use bloodstream_graph::variables::Values;
use bloodstream_report::words::{count, quote, suggestion};

use super::lease::Lease;
use super::{Control, Controls, Options, Watcher, command_step, engine, records};
use crate::acp::{Agent, Allowances, adapter};
use crate::git::git;
use crate::{Project, Review, files, values};

/// Why a run cannot start.
pub enum Refusal {
    /// In its file.
    Mistakes(Vec<Problem>),
    /// Another run holds the lease. The clause says which.
    Busy(String),
    /// None was chosen.
    NeedsAgent,
    NeedsAdapter {
        agent: String,
        problem: String,
    },
    Other(String),
}

impl From<String> for Refusal {
    fn from(clause: String) -> Self {
        Self::Other(clause)
    }
}

pub struct Prepared {
    pub(crate) project: Project,
    pub(crate) options: Options,
    pub(crate) record: Record,
    pub(crate) reused: BTreeMap<String, StepRun>,
    pub(super) values: Values,
    pub(super) agent: Option<Agent>,
    pub(super) shell: Option<PathBuf>,
}

impl Prepared {
    /// With `from`, the results of the graph's latest run are kept as far as they can be.
    pub fn graph(
        project: Project,
        file: &Path,
        from: Option<&str>,
        options: Options,
    ) -> Result<Self, Refusal> {
        let document = Document::read(&files::read_text(file)?).map_err(Refusal::Mistakes)?;
        if document.graph.steps.is_empty() {
            let message =
                "This graph has no step. A step is a section that begins as in `## build: Build it`.";
            return Err(Refusal::Mistakes(vec![Problem::new(1, message)]));
        }
        let mut values = values::load(&project.folder)?;
        values.extend(options.values.clone());
        let plan = values::templates().fill(&document, &values).map_err(Refusal::Mistakes)?;
        let record = Record {
            file: project.show(&files::resolved(&project.folder.join(file))),
            plan,
            ..Record::default()
        };

        let mut reused = BTreeMap::new();
        if let Some(from) = from {
            if record.plan.step(from).is_none() {
                let advice = suggestion(from, record.plan.steps.iter().map(|step| step.id.as_str()));
                return Err(format!("the graph has no step {}. {}", quote(from), advice.unwrap_or_default())
                    .trim()
                    .to_string()
                    .into());
            }
            let earlier = records::latest_of(&project, &record.file)
                .ok_or("this graph has no earlier run to go on from".to_string())?;
            reused = reusable(&record.plan, &earlier, from);
        }
        Ok(Self { values, ..Self::new(project, record, reused, options)? })
    }

    pub(crate) fn new(
        project: Project,
        mut record: Record,
        reused: BTreeMap<String, StepRun>,
        options: Options,
    ) -> Result<Self, Refusal> {
        let steps = || record.plan.steps.iter().filter(|step| !reused.contains_key(&step.id));
        if steps().any(|step| step.workspace.is_some()) {
            project.commit_for("a workspace")?;
        }
        let shell = steps().any(|step| step.kind == StepKind::Sh).then(command_step::shell).transpose()?;
        let has_prompts = steps().any(|step| step.kind == StepKind::Prompt);
        let agent = has_prompts
            .then(|| usable_agent(&project, options.agent.clone(), options.allowances))
            .transpose()?;
        if !options.waits && Schedule::new(&record, &reused).needs_lease() {
            Lease::take(&project, &record.file)?;
        }
        record.agent = agent.as_ref().map(|agent| agent.choice.clone());
        (record.branch, record.commit) = (project.branch.clone(), project.commit.clone());
        Ok(Self { project, options, record, reused, values: Values::new(), agent, shell })
    }

    /// The user's own settings that let the agent act unasked.
    pub fn own_rules(&self) -> &[String] {
        self.agent.as_ref().map_or(&[], |agent| &agent.own_rules)
    }

    pub fn review(&self) -> Review {
        let Self { project, record, reused, .. } = self;
        let branch =
            project.branch.as_ref().map(|name| format!(", on the branch {name}")).unwrap_or_default();
        let mut blocks =
            vec![block("The run starts in this folder:", &format!("{}{branch}", project.folder.display()))];
        blocks.extend(self.agent.iter().flat_map(Agent::described));
        blocks.extend(self.shell.iter().map(|shell| {
            block(
                "Each command runs without asking again, with your environment, in this shell:",
                &shell.display().to_string(),
            )
        }));
        if record.plan.steps.iter().any(|step| step.workspace.is_some()) {
            let changes = git(&project.top, &["status", "--porcelain", "-z", "--no-renames"])
                .entries()
                .unwrap_or_default();
            blocks.push(format!(
                "Each workspace is a new worktree of the commit {:.12}. Uncommitted changes are not in it, and you have {}.",
                record.commit.as_deref().unwrap_or_default(),
                if changes.is_empty() { "none".into() } else { format!("them in {}", count(changes.len(), "place")) }
            ));
        }
        let question = match &record.trial {
            Some(design) => {
                let runs =
                    design.attempts.iter().filter(|attempt| !reused.contains_key(&attempt.work())).count();
                blocks.extend(crate::trial::described(design, &self.options.ahead));
                format!("Start {}?", count(runs, "agent run"))
            }
            None => {
                blocks.extend(review::steps(&record.plan, reused));
                format!("Run {}?", count(record.plan.steps.len() - reused.len(), "step"))
            }
        };
        Review { question, details: blocks.join("\n\n") }
    }

    /// Gives the record, and why it could not be stored if it could not.
    pub fn run(
        self,
        watcher: &dyn Watcher,
        controls: Controls<Control>,
    ) -> Result<(Record, Option<String>), Refusal> {
        crate::block_on(engine::run(self, watcher, controls))?
    }
}

pub fn usable_agent(
    project: &Project,
    choice: Option<AgentChoice>,
    allowances: Allowances,
) -> Result<Agent, Refusal> {
    let choice = choice.ok_or(Refusal::NeedsAgent)?;
    let agent =
        Agent::find(choice.clone(), allowances).map_err(|problem| match adapter::missing(&choice.id) {
            Some(_) => Refusal::NeedsAdapter { agent: choice.id, problem },
            None => Refusal::Other(problem),
        })?;
    agent.check(&project.folder)?;
    Ok(agent)
}
