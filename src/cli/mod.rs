//! The command line: a host for the core over `std::fs`, and the choice of a renderer.

mod arguments;
mod console;
mod fix;
mod stored_scan;
mod workspace;

use std::path::Path;
use std::process::ExitCode;

use bloodstream_core::Question;
use bloodstream_report::compare;
use bloodstream_report::compare::StoredScan;
use bloodstream_report::render::{BaselinedReport, github, json, markdown, sarif, terminal};
use bloodstream_report::words::{self, count};
use clap::Parser;

use self::arguments::{Arguments, Command, ExplainArguments, ExplainFormat, ScanArguments, ScanFormat};
use self::workspace::{ScanScope, Workspace};

/// Why a command could not run: a clause that names the argument or file at fault.
type Result<T = ()> = std::result::Result<T, String>;

const FINDINGS: u8 = 1;
const COULD_NOT_RUN: u8 = 2;

pub fn main() -> ExitCode {
    let succeeded = |()| ExitCode::SUCCESS;
    let result = match Arguments::parse().command {
        Command::Scan(arguments) => scan(&arguments),
        Command::Explain(arguments) => explain(arguments).map(succeeded),
        Command::Fix(arguments) => fix::run(&arguments).map(succeeded),
        Command::Compare { old, new } => compare(&old, &new).map(succeeded),
        Command::Checks { code } => checks(code.as_deref()).map(succeeded),
    };
    result.unwrap_or_else(|problem| {
        console::error(&problem);
        ExitCode::from(COULD_NOT_RUN)
    })
}

fn scan(arguments: &ScanArguments) -> Result<ExitCode> {
    let workspace = Workspace::open(&arguments.dir)?;
    let baseline = arguments.baseline.as_deref().map(read_baseline).transpose()?;
    let leaves_machine = matches!(arguments.format, ScanFormat::Sarif | ScanFormat::Github);
    let analysis = workspace.analyse(ScanScope {
        workspace_only: arguments.workspace_only || leaves_machine,
        skips_git_ignored: arguments.skip_git_ignored,
        focus: Vec::new(),
    });
    let report = analysis.report();
    let new =
        baseline.map(|old| compare::new_findings(&old, &StoredScan::of(report, analysis.omitted_findings())));
    let baselined = BaselinedReport { report, new: new.as_deref() };
    match arguments.format {
        ScanFormat::Text => {
            console::print_styled(&terminal::report(baselined, console::terminal_options(arguments.all)))?
        }
        ScanFormat::Json => console::print(&json::scan(baselined))?,
        ScanFormat::Markdown => console::print(&markdown::baselined(baselined, None))?,
        ScanFormat::Sarif => console::print(&sarif::log(
            baselined,
            &bloodstream_core::check_docs(),
            &workspace.path_in_checkout(),
        ))?,
        ScanFormat::Github => {
            console::print(&github::annotations(baselined, &workspace.path_in_checkout()))?;
            console::tell_styled(&terminal::summary(baselined));
        }
    }
    let mut counted = baselined.findings();
    if baselined.new.is_none() {
        counted.extend(analysis.omitted_findings());
    }
    let fails = counted.iter().any(|finding| arguments.fail_on.includes(finding.severity));
    Ok(if fails { ExitCode::from(FINDINGS) } else { ExitCode::SUCCESS })
}

fn read_baseline(path: &Path) -> Result<StoredScan> {
    let baseline = stored_scan::read(path)?;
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

fn explain(arguments: ExplainArguments) -> Result {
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
        .analyse(ScanScope { workspace_only: arguments.workspace_only, focus, ..ScanScope::default() })
        .explain(&Question { from, file, agent: arguments.agent })
        .map_err(|error| error.to_string())?;
    match arguments.format {
        ExplainFormat::Text => console::print_styled(&terminal::explanation(
            &explanation,
            console::terminal_options(arguments.all),
        )),
        ExplainFormat::Json => console::print(&json::explanation(&explanation)),
        ExplainFormat::Markdown => console::print(&markdown::explanation(&explanation)),
    }
}

fn compare(old: &Path, new: &Path) -> Result {
    let comparison = compare::between(&stored_scan::read(old)?, &stored_scan::read(new)?);
    console::print(&markdown::comparison(&comparison))
}

fn checks(code: Option<&str>) -> Result {
    let Some(code) = code else {
        return console::print_styled(&terminal::checks(
            &bloodstream_core::check_docs(),
            console::terminal_options(true),
        ));
    };
    let page = bloodstream_core::explain_check(code).ok_or_else(|| {
        let hint = words::suggestion(code, bloodstream_core::check_codes());
        format!(
            "there is no check called `{code}`. {}",
            hint.as_deref().unwrap_or("Run `bloodstream checks` to list them.")
        )
    })?;
    console::print(&format!("{}\n", page.trim_end()))
}
