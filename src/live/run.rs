//! The `run` and `trial` commands.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use bloodstream_core::host::Input;
use bloodstream_graph::record::AgentChoice;
use bloodstream_graph::report::{self, Summary};
use bloodstream_graph::schedule::STEPS_AT_ONCE;
use bloodstream_graph::variables;
use bloodstream_live::acp::{Agent, Allowances, adapter};
use bloodstream_live::run::{ApprovedAhead, DEFAULT_LOG_MIB, Options, Prepared, Refusal, controls, records};
use bloodstream_live::{Project, Review, files};
use bloodstream_report::render::escape::visible;
use bloodstream_report::render::json;

use super::arguments::{Format, RunArguments, Running, TrialArguments};
use super::progress::Terminal;
use super::review::ask;
use crate::console::{self, Result};
use crate::workspace::{ScanScope, Workspace};

const A_STEP_FAILED: u8 = 1;

pub type Outcome<T> = std::result::Result<T, Refusal>;

pub fn graph(arguments: &RunArguments) -> Result<ExitCode> {
    let RunArguments { graph, set, from, wait, running } = arguments;
    carry_out(graph, running, |project, options| {
        let options = Options { values: set.iter().cloned().collect(), waits: *wait, ..options };
        Prepared::graph(project, graph, from.as_deref(), options)
    })
}

pub fn trial(arguments: &TrialArguments) -> Result<ExitCode> {
    carry_out(&arguments.file, &arguments.running, |project, options| {
        let ahead =
            ApprovedAhead { edits: arguments.approve_edits, commands: arguments.approve_command.clone() };
        let prepare = if arguments.resume { Prepared::resumed_trial } else { Prepared::trial };
        prepare(project, &arguments.file, Options { ahead, ..options })
    })
}

fn scan_input(folder: &Path) -> Result<Input> {
    Ok(Workspace::open(folder)?.input(ScanScope::default()))
}

pub fn default_options(allowances: Allowances) -> Options {
    Options {
        agent: None,
        allowances,
        values: Default::default(),
        at_once: STEPS_AT_ONCE,
        waits: false,
        most_log_bytes: DEFAULT_LOG_MIB << 20,
        ahead: ApprovedAhead::default(),
        scan_input,
    }
}

fn options(running: &Running) -> Options {
    let Running { agent, model, effort, .. } = running;
    let agent = agent.clone().or_else(|| Agent::sole_id().ok().map(Into::into));
    Options {
        agent: agent.map(|id| AgentChoice { id, model: model.clone(), effort: effort.clone() }),
        at_once: running.at_once.into(),
        most_log_bytes: running.max_log << 20,
        ..default_options(running.billing.allowances())
    }
}

/// The review is shown again if anything in it changed while the user read it.
pub fn reviewed(
    mut prepared: Prepared,
    prepare: impl Fn() -> Outcome<Prepared>,
    approve: impl Fn(&Review) -> Result,
) -> Outcome<Prepared> {
    loop {
        let shown = prepared.review();
        approve(&shown)?;
        prepared = prepare()?;
        if prepared.review() == shown {
            return Ok(prepared);
        }
    }
}

fn carry_out(
    file: &Path,
    running: &Running,
    prepare: impl Fn(Project, Options) -> Outcome<Prepared>,
) -> Result<ExitCode> {
    if running.report.as_ref().is_some_and(|report| files::resolved(report) == files::resolved(file)) {
        return Err(format!("the report would replace `{}`. Give it another name", file.display()));
    }
    let project = Project::open(Path::new("."))?;
    let prepare = || prepare(Project::open(&project.folder)?, options(running));
    let mut prepared = prepare();
    if let Err(Refusal::NeedsAdapter { agent, .. }) = &prepared
        && let Some(installation) = adapter::missing(agent).filter(|_| io::stdin().is_terminal())
    {
        ask(&installation.review()?)?;
        installation.install()?;
        prepared = prepare();
    }
    let mut prepared = prepared.map_err(|refusal| explain(refusal, file))?;
    if !running.yes {
        prepared = reviewed(prepared, prepare, ask).map_err(|refusal| explain(refusal, file))?;
    } else if let Some(rule) = prepared.own_rules().first().filter(|_| !running.accept_own_rules) {
        return Err(format!(
            "{rule}. To see all such settings of your own, leave out --yes. To accept them, add --accept-own-rules"
        ));
    }

    let (sender, receiver) = controls();
    let terminal = Terminal::new(&project, sender);
    let (record, unsaved) = prepared.run(&terminal, receiver).map_err(|refusal| explain(refusal, file))?;
    console::print(&match running.format {
        Format::Text => format!("\n{}", report::text(&record)),
        Format::Json => json::document(&Summary::of(&record)),
    })?;
    if let Some(path) = &running.report {
        files::replace(path, &report::markdown(&record))?;
    }
    if let Some(problem) = unsaved {
        return Err(problem);
    }
    console::note(&format!("The report is {}", project.show(&records::report_path(&project, &record))));
    if record.trial.is_some() {
        console::note(&format!(
            "To remove the worktrees, run: bloodstream-live remove-worktrees {}",
            record.id
        ));
    }
    Ok(if record.has_succeeded() { ExitCode::SUCCESS } else { ExitCode::from(A_STEP_FAILED) })
}

fn explain(refusal: Refusal, file: &Path) -> String {
    match refusal {
        Refusal::Mistakes(problems) => {
            for problem in &problems {
                let line = format!("{}:{}: {}", file.display(), problem.line, problem.message);
                console::print_to_stderr(&format!("{}\n", visible(&line)));
            }
            let lacks_values = problems.iter().any(|problem| variables::unset(problem).is_some());
            format!(
                "nothing was started{}",
                if lacks_values { ". To give a value, add --set NAME=VALUE" } else { "" }
            )
        }
        Refusal::NeedsAgent => Agent::sole_id().err().unwrap_or_default(),
        Refusal::Busy(holder) => format!("{holder}. To wait for it, add --wait"),
        Refusal::NeedsAdapter { problem, .. } | Refusal::Other(problem) => problem,
    }
}
