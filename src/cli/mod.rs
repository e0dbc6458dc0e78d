//! The command line: a host for the core over `std::fs`, and the choice of a renderer.

mod arguments;
mod baseline;
mod compare;
mod console;
mod disk;
mod fix;
mod places;
mod stored;
mod workspace;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use self::arguments::{Arguments, Command, ExplainArguments, ExplainFormat, ScanArguments, ScanFormat};
use self::stored::StoredScan;
use self::workspace::{Reach, Workspace};
use crate::analysis::Question;
use crate::render::{Judged, github, json, markdown, sarif, terminal};
use crate::words::{self, count};

/// Why a command could not run: a clause that names the argument or file at fault.
type Outcome<T = ()> = Result<T, String>;

const FINDINGS: u8 = 1;
const COULD_NOT_RUN: u8 = 2;

pub fn main() -> ExitCode {
    let succeeded = |()| ExitCode::SUCCESS;
    let outcome = match Arguments::parse().command {
        Command::Scan(arguments) => scan(&arguments),
        Command::Explain(arguments) => explain(arguments).map(succeeded),
        Command::Fix(arguments) => fix::run(&arguments).map(succeeded),
        Command::Compare { old, new } => compare(&old, &new).map(succeeded),
        Command::Checks { code } => checks(code.as_deref()).map(succeeded),
    };
    outcome.unwrap_or_else(|problem| {
        console::error(&problem);
        ExitCode::from(COULD_NOT_RUN)
    })
}

fn scan(arguments: &ScanArguments) -> Outcome<ExitCode> {
    let workspace = Workspace::open(&arguments.dir)?;
    let baseline = arguments.baseline.as_deref().map(read_baseline).transpose()?;
    let leaves_machine = matches!(arguments.format, ScanFormat::Sarif | ScanFormat::Github);
    let analysis = workspace.analyse(Reach {
        workspace_only: arguments.workspace_only || leaves_machine,
        skips_git_ignored: arguments.skip_git_ignored,
        focus: Vec::new(),
    });
    let report = analysis.report();
    let new = baseline
        .map(|old| baseline::new_findings(&old, &StoredScan::of(report, analysis.omitted_findings())));
    let judged = Judged { report, new: new.as_deref() };
    match arguments.format {
        ScanFormat::Text => console::print_styled(&terminal::report(judged, console::layout(arguments.all)))?,
        ScanFormat::Json => console::print(&json::scan(judged))?,
        ScanFormat::Markdown => console::print(&markdown::judged(judged, None))?,
        ScanFormat::Sarif => console::print(&sarif::log(judged, &workspace.path_in_checkout()))?,
        ScanFormat::Github => {
            console::print(&github::annotations(judged, &workspace.path_in_checkout()))?;
            console::tell_styled(&terminal::summary(judged));
        }
    }
    let mut counted = judged.findings();
    if judged.new.is_none() {
        counted.extend(analysis.omitted_findings());
    }
    let fails = counted.iter().any(|finding| arguments.fail_on.includes(finding.severity));
    Ok(if fails { ExitCode::from(FINDINGS) } else { ExitCode::SUCCESS })
}

fn read_baseline(path: &Path) -> Outcome<StoredScan> {
    let baseline = StoredScan::read(path)?;
    if baseline.left_out_count() > 0 {
        console::note(&format!(
            "The baseline `{}` leaves out {} and gives only their number. Up to that many findings at the end of \
             the list are excused, so a new one could pass. Write the baseline again with this release.",
            path.display(),
            count(baseline.left_out_count(), "finding")
        ));
    }
    Ok(baseline)
}

fn explain(arguments: ExplainArguments) -> Outcome {
    if arguments.dir.is_file() {
        return Err(format!(
            "`{}` is a file, not a workspace folder; to ask about a file, put it after --file",
            arguments.dir.display()
        ));
    }
    let workspace = Workspace::open(&arguments.dir)?;
    let from = arguments.from.as_deref().map(|folder| workspace.starting_folder(folder)).transpose()?;
    let file = arguments.file.as_deref().map(|file| workspace.worked_file(file)).transpose()?;
    let focus = from.iter().chain(&file).cloned().collect();
    let explanation = workspace
        .analyse(Reach { workspace_only: arguments.workspace_only, focus, ..Reach::default() })
        .explain(&Question { from, file, agent: arguments.agent })
        .map_err(|error| error.to_string())?;
    match arguments.format {
        ExplainFormat::Text => {
            console::print_styled(&terminal::explanation(&explanation, console::layout(arguments.all)))
        }
        ExplainFormat::Json => console::print(&json::explanation(&explanation)),
        ExplainFormat::Markdown => console::print(&markdown::explanation(&explanation)),
    }
}

fn compare(old: &Path, new: &Path) -> Outcome {
    let comparison = compare::between(&StoredScan::read(old)?, &StoredScan::read(new)?);
    console::print(&markdown::comparison::comparison(&comparison))
}

fn checks(code: Option<&str>) -> Outcome {
    let Some(code) = code else { return console::print_styled(&terminal::checks(console::layout(true))) };
    let page = crate::checks::explain(code).ok_or_else(|| {
        let hint = words::suggestion(code, crate::checks::codes());
        format!(
            "there is no check called `{code}`. {}",
            hint.as_deref().unwrap_or("Run `bloodstream checks` to list them.")
        )
    })?;
    console::print(&format!("{}\n", page.trim_end()))
}
