//! The `run` and `trial` commands.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use bloodstream_core::host::Input;
use bloodstream_graph::record::AgentChoice;
use bloodstream_graph::report::{self, Summary};
use bloodstream_live::acp::adapter;
use bloodstream_live::run::{ApprovedAhead, Options, Prepared, Refusal, controls, records};
use bloodstream_live::{Project, files};
use bloodstream_report::render::escape::visible;
use bloodstream_report::render::json;

use super::arguments::{Format, RunArguments, Running, TrialArguments};
use super::progress::Terminal;
use super::review::ask;
use crate::console::{self, Result};
use crate::workspace::{ScanScope, Workspace};

const A_STEP_FAILED: u8 = 1;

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

pub fn scan_input(folder: &Path) -> Result<Input> {
    Ok(Workspace::open(folder)?.input(ScanScope::default()))
}

fn options(running: &Running) -> Options {
    let Running { agent, model, effort, .. } = running;
    Options {
        agent: agent.clone().map(|id| AgentChoice { id, model: model.clone(), effort: effort.clone() }),
        allowances: running.billing.allowances(),
        values: Default::default(),
        at_once: running.at_once.into(),
        waits: false,
        most_log_bytes: running.max_log << 20,
        ahead: ApprovedAhead::default(),
        scan_input,
    }
}

fn carry_out(
    file: &Path,
    running: &Running,
    prepare: impl Fn(Project, Options) -> std::result::Result<Prepared, Refusal>,
) -> Result<ExitCode> {
    if running.report.as_ref().is_some_and(|report| files::resolved(report) == files::resolved(file)) {
        return Err(format!("the report would replace `{}`. Give it another name", file.display()));
    }
    let project = Project::open(Path::new("."))?;
    let mut prepared = prepare(project.clone(), options(running));
    if let Err(Refusal::NeedsAdapter { agent, .. }) = &prepared
        && let Some(installation) = adapter::missing(agent).filter(|_| io::stdin().is_terminal())
    {
        ask(&installation.review()?)?;
        installation.install()?;
        prepared = prepare(project.clone(), options(running));
    }
    let prepared = prepared.map_err(|refusal| explain(refusal, file))?;
    if !running.yes {
        ask(&prepared.review())?;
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
            let lacks_values = problems.iter().any(|problem| problem.message.ends_with("has no value."));
            format!(
                "nothing was started{}",
                if lacks_values { ". To give a value, add --set NAME=VALUE" } else { "" }
            )
        }
        Refusal::Busy(holder) => format!("{holder}. To wait for it, add --wait"),
        Refusal::NeedsAdapter { problem, .. } | Refusal::Other(problem) => problem,
    }
}
