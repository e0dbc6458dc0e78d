//! The `measure` command.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use bloodstream_core::Question;
use bloodstream_disk::places::path_of;
use bloodstream_live::{Measured, Options, Places, Plan, Review};
use bloodstream_report::render::{json, terminal};

use super::arguments::{Format, MeasureArguments, Subject};
use super::review::ask;
use crate::console::{self, Result, cause};
use crate::workspace::{ScanScope, Workspace};

pub fn run(arguments: &MeasureArguments) -> Result {
    if let Some(file) = arguments.save_case.as_ref().filter(|file| file.exists()) {
        return Err(format!("`{}` already exists, and a case never replaces a file", file.display()));
    }
    let approve = |review: &Review| if arguments.yes { Ok(()) } else { ask(review) };
    let show_progress = |step: &str| {
        if io::stderr().is_terminal() {
            console::print_to_stderr(&format!("{step}…\n"));
        }
    };
    let Measured { measurement, case, .. } = measure(&arguments.subject, approve, show_progress)?;
    match arguments.output.format {
        Format::Text => console::print_styled(&terminal::measurement(
            &measurement,
            console::terminal_options(arguments.output.all),
        ))?,
        Format::Json => console::print(&json::measurement(&measurement))?,
    }
    match (&arguments.save_case, case) {
        (Some(file), Some(case)) => save_case(file, &format!("{case:#}\n"))?,
        (Some(_), None) => console::note("No case was saved, because there is no difference."),
        (None, _) => {}
    }
    let has_figures =
        measurement.agents.values().any(|agent| agent.total.is_some()) || !measurement.servers.is_empty();
    if has_figures { Ok(()) } else { Err("no agent could be measured".into()) }
}

/// Nothing is started unless `approve` succeeds.
pub fn measure(
    subject: &Subject,
    approve: impl FnOnce(&Review) -> Result,
    on_progress: impl FnMut(&str),
) -> Result<Measured> {
    let workspace = Workspace::open(&subject.dir)?;
    let from = subject.from.as_deref().map(|folder| workspace.starting_folder(folder)).transpose()?;
    let file = subject.file.as_deref().map(|file| workspace.explained_file(file)).transpose()?;
    let (start_path, file_path) = (from.as_ref().and_then(path_of), file.as_ref().and_then(path_of));
    let places = Places::new(&workspace.root, start_path.as_deref(), file_path.as_deref())?;
    let analysis = workspace
        .analyse(ScanScope { focus: from.iter().chain(&file).cloned().collect(), ..ScanScope::default() });
    let question = Question { from, file, agent: subject.agent.clone(), tool_call: None };
    let explanation = analysis.explain(&question).map_err(|error| error.to_string())?;
    let options = Options {
        agent: subject.agent.clone(),
        with_mcp: subject.with_mcp,
        with_hooks: subject.with_hooks,
        patience: subject.timeout.map(Duration::from_secs),
    };
    let plan = Plan::new(analysis, &explanation, &places, &options)?;
    if let Some(review) = plan.review() {
        approve(&review)?;
    }
    plan.run(on_progress)
}

fn save_case(file: &Path, json: &str) -> Result {
    let written = File::create_new(file).and_then(|mut file| file.write_all(json.as_bytes()));
    written.map_err(|error| format!("cannot write `{}`: {}", file.display(), cause(&error)))?;
    console::note(&format!(
        "The case is in `{}`. It has the names of your files, so read it before you share it.",
        file.display()
    ));
    Ok(())
}
