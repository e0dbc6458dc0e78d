//! Starts each step when the schedule allows, and records what becomes of it.

use std::cell::{Cell, Ref, RefCell};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::time::{Duration, Instant};

use bloodstream_graph::graph::{Graph, Step, StepKind};
use bloodstream_graph::record::{Event, Record, State, StepRun};
use bloodstream_graph::schedule::{Move, Schedule};
use bloodstream_graph::variables::Values;
use bloodstream_report::words::{capitalised, quote};
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::sync::watch;
use tokio::time::MissedTickBehavior;

use super::approvals::Approvals;
use super::lease::Lease;
use super::log::Log;
use super::read_only::Watch;
use super::records::Journal;
use super::{Control, Controls, Options, Prepared, Refusal, Watcher, command_step, prompt_step, worktrees};
use crate::Project;
use crate::acp::Agent;
use crate::process::{Supervisor, interrupted};

const TICK: Duration = Duration::from_millis(150);

/// What the steps of a run share. The fields are dropped in this order, so the lease outlives every process.
pub struct Run<'a> {
    pub project: Project,
    pub options: Options,
    pub values: Values,
    pub agent: Option<Agent>,
    pub shell: Option<PathBuf>,
    pub approvals: Approvals<'a>,
    pub saved_by_the_user: RefCell<HashSet<PathBuf>>,
    pub has_new_plan: Cell<bool>,
    watcher: &'a dyn Watcher,
    record: RefCell<Record>,
    reused: RefCell<BTreeMap<String, StepRun>>,
    schedule: RefCell<Schedule>,
    journal: Journal,
    has_journal_failed: Cell<bool>,
    stop: watch::Sender<bool>,
    /// Keeps two steps from making the same worktree, and Git from tripping over its own locks.
    making_a_worktree: tokio::sync::Mutex<()>,
    pub supervisor: Supervisor,
    lease: RefCell<Option<Lease>>,
}

pub async fn run(
    prepared: Prepared,
    watcher: &dyn Watcher,
    mut controls: Controls<Control>,
) -> Result<(Record, Option<String>), Refusal> {
    let Prepared { project, options, mut record, reused, values, agent, shell } = prepared;
    let mut interrupted = pin!(interrupted());
    let schedule = Schedule::new(&record, &reused);
    let lease = match schedule.needs_lease().then(|| Lease::take(&project, &record.file)).transpose() {
        Err(Refusal::Busy(holder)) if options.waits => {
            watcher.note(&format!("{}. Steps that write there wait for it.", capitalised(&holder)));
            None
        }
        other => other?,
    };
    let run = Run {
        supervisor: Supervisor::new()?,
        journal: Journal::begin(&project, &mut record)?,
        project,
        options,
        values,
        agent,
        shell,
        approvals: Approvals::new(watcher),
        saved_by_the_user: RefCell::default(),
        has_new_plan: Cell::new(false),
        watcher,
        record: RefCell::new(record),
        reused: RefCell::new(reused),
        schedule: RefCell::new(schedule),
        has_journal_failed: Cell::new(false),
        stop: watch::Sender::new(false),
        making_a_worktree: tokio::sync::Mutex::new(()),
        lease: RefCell::new(lease),
    };

    let mut ticks = tokio::time::interval(TICK);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut running = FuturesUnordered::new();
    loop {
        while let Some((step, result)) = run.next_to_start() {
            running.push(run.carry_out(step, result));
        }
        if running.is_empty() && (run.is_stopped() || run.schedule.borrow().is_over()) {
            break;
        }
        tokio::select! {
            Some(()) = running.next() => {}
            Some(control) = controls.recv() => run.obey(control),
            () = &mut interrupted, if !run.is_stopped() => run.obey(Control::Stop),
            _ = ticks.tick() => run.tick(),
        }
    }
    drop(running);

    let Run { project, record, journal, supervisor, lease, .. } = run;
    drop(supervisor);
    drop(lease);
    let mut record = record.into_inner();
    record.stop_unfinished_steps();
    record.ended_at = Some(crate::now());
    let problem = journal.end(&project, &record).err();
    Ok((record, problem))
}

impl Run<'_> {
    pub fn record(&self) -> Ref<'_, Record> {
        self.record.borrow()
    }

    pub fn records_folder(&self) -> &Path {
        &self.journal.folder
    }

    pub fn graph_file(&self) -> PathBuf {
        self.project.folder.join(&self.record().file)
    }

    pub fn has_lease(&self) -> bool {
        self.lease.borrow().is_some()
    }

    pub fn is_stopped(&self) -> bool {
        *self.stop.borrow()
    }

    pub async fn stopped(&self) {
        let _ = self.stop.subscribe().wait_for(|is_stopped| *is_stopped).await;
    }

    /// The top of the step's workspace first. In a trial, nothing else: the checkout has another context.
    pub fn open_folders(&self, step: &Step) -> Vec<PathBuf> {
        let mut folders: Vec<PathBuf> = self.top_of(step).into_iter().collect();
        if self.record().trial.is_none() {
            folders.push(self.project.top.clone());
            folders.extend(self.record().worktrees.iter().map(|worktree| worktree.path.clone().into()));
        }
        folders
    }

    fn top_of(&self, step: &Step) -> Option<PathBuf> {
        let Some(workspace) = &step.workspace else { return Some(self.project.top.clone()) };
        self.record().worktrees.iter().find(|it| it.workspace == *workspace).map(|it| it.path.clone().into())
    }

    /// A run goes on without its journal, and tries again to store its record at the end.
    pub fn note(&self, event: Event) {
        if let Err(problem) = self.journal.append(&event)
            && !self.has_journal_failed.replace(true)
        {
            self.warn(&problem);
        }
        self.record.borrow_mut().apply(event.clone());
        self.watcher.happened(&event, &self.record());
    }

    pub fn warn(&self, problem: &str) {
        self.watcher.note(&format!("The run goes on, but Live {problem}."));
    }

    pub fn adopt(&self, plan: Graph) {
        let is_unchanged = |id: &String| plan.step(id) == self.record().plan.step(id);
        self.reused.borrow_mut().retain(|id, _| is_unchanged(id));
        self.has_new_plan.set(true);
        self.note(Event::Plan(plan));
        self.schedule.replace(Schedule::new(&self.record(), &self.reused.borrow()));
    }

    fn obey(&self, control: Control) {
        match control {
            Control::Stop => self.stop.send_modify(|is_stopped| *is_stopped = true),
            Control::Decide(number, decision) => self.approvals.decide(number, &decision),
            Control::ApproveAll(shown) => self.approvals.approve_all(&shown),
            Control::Saved(path) => {
                self.saved_by_the_user.borrow_mut().insert(crate::files::resolved(&path));
            }
        }
    }

    fn tick(&self) {
        if !self.has_lease() && self.schedule.borrow().needs_lease() {
            self.lease.replace(Lease::take(&self.project, &self.record().file).ok());
        }
        self.approvals.deny_if_nobody_can_answer();
        self.watcher.tick(&self.record());
    }

    fn set(&self, id: &str, result: StepRun) {
        // An approved change of the plan can move a step.
        let position = self.record().plan.steps.iter().position(|step| step.id == id);
        position.into_iter().for_each(|position| self.schedule.borrow_mut().set(position, result.state));
        self.note(Event::Step(id.into(), Box::new(result)));
    }

    /// Settles the steps that need no work on the way.
    fn next_to_start(&self) -> Option<(Step, StepRun)> {
        let step_at = |position: usize| self.record().plan.steps[position].clone();
        loop {
            let next = self.schedule.borrow().next(self.options.at_once, self.has_lease());
            match next.filter(|_| !self.is_stopped())? {
                Move::Reuse(position) => {
                    let id = step_at(position).id;
                    let result = self.reused.borrow()[&id].clone();
                    self.set(&id, result);
                }
                Move::Skip { step, because_of } => {
                    let problem =
                        Some(format!("It needs {}, which did not succeed.", quote(&step_at(because_of).id)));
                    self.set(
                        &step_at(step).id,
                        StepRun { state: State::Skipped, problem, ..StepRun::default() },
                    );
                }
                Move::Start(position) => {
                    let step = step_at(position);
                    // The number keeps apart ids that differ only in case, and those that Windows reserves.
                    let log = self.records_folder().join(format!(
                        "{}-{}.log",
                        self.record().steps.len() + 1,
                        step.id
                    ));
                    let result = StepRun {
                        state: State::Running,
                        started_at: Some(crate::now()),
                        log: Some(self.project.show(&log)),
                        ..StepRun::default()
                    };
                    self.set(&step.id, result.clone());
                    return Some((step, result));
                }
            }
        }
    }

    async fn carry_out(&self, step: Step, mut result: StepRun) {
        let start = Instant::now();
        let outcome = self.work_on(&step, &mut result).await;
        result.milliseconds = Some(start.elapsed().as_millis() as u64);
        (result.state, result.problem) = match outcome {
            Ok(()) => (State::Succeeded, None),
            Err(_) if self.is_stopped() => (State::Stopped, None),
            Err(clause) => (State::Failed, Some(format!("{}.", capitalised(&clause)))),
        };
        self.set(&step.id, result);
    }

    async fn work_on(&self, step: &Step, result: &mut StepRun) -> crate::Result<()> {
        let log = Log::new(
            self.project.folder.join(result.log.as_deref().unwrap_or_default()),
            self.options.most_log_bytes,
        );
        let top = self.workspace_of(step).await.inspect_err(|_| result.log = None)?;
        let folder = crate::places::normalised(&top.join(self.project.prefix()));
        // A worktree lacks a folder that was never committed.
        std::fs::create_dir_all(&folder).map_err(|error| crate::files::cannot("write", &folder, &error))?;
        let watch = step.read_only.then(|| Watch::begin(self, step, &top));
        let outcome = match step.kind {
            StepKind::Sh => command_step::run(self, &step.body, &folder, log, result).await,
            StepKind::Prompt => Box::pin(prompt_step::run(self, step, &folder, log, result)).await,
        };
        watch.map_or(Ok(()), |watch| watch.end(result)).and(outcome)
    }

    async fn workspace_of(&self, step: &Step) -> crate::Result<PathBuf> {
        let Some(workspace) = step.workspace.clone() else { return Ok(self.project.top.clone()) };
        let _turn = self.making_a_worktree.lock().await;
        if let Some(top) = self.top_of(step) {
            return Ok(top);
        }
        let (project, id) = (self.project.clone(), self.record().id.clone());
        let of_trial =
            self.record().trial.as_ref().and_then(|design| design.commit_for(&workspace).map(String::from));
        let commit = of_trial.map_or_else(|| project.commit_for("a workspace").map(String::from), Ok)?;
        let made =
            tokio::task::spawn_blocking(move || worktrees::create(&project, &id, &workspace, &commit)).await;
        let worktree = made.map_err(|error| error.to_string())??;
        let top = worktree.path.clone().into();
        self.note(Event::Worktree(worktree));
        Ok(top)
    }
}
