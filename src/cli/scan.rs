//! The `scan` command: the report in one of its formats, and whether its findings fail the run.

use std::path::Path;
use std::process::ExitCode;

use bloodstream_core::check_docs;
use bloodstream_disk::revision;
use bloodstream_report::compare::{self, StoredScan, new_findings};
use bloodstream_report::render::markdown::Origin;
use bloodstream_report::render::{BaselinedReport, github, json, markdown, sarif, terminal};
use bloodstream_report::words::count;
use bloodstream_report::{Change, Finding, Narrowing, Report};

use super::arguments::{ScanArguments, ScanFormat};
use super::{FINDINGS, Result, base, console, json_output, stored_scan};
use crate::workspace::{ScanScope, Workspace};

pub fn run(arguments: &ScanArguments) -> Result<ExitCode> {
    let workspace = Workspace::open(&arguments.dir)?;
    let only = arguments.only.iter().map(|file| workspace.spellings(file)).collect::<Result<Vec<_>>>()?;
    let narrowing = Narrowing { paths: only.concat(), agent: arguments.agent.clone() };
    let leaves_machine = matches!(arguments.format, ScanFormat::Sarif | ScanFormat::Github);
    let compares = arguments.baseline.is_some() || arguments.base.is_some();
    let scope = ScanScope {
        workspace_only: arguments.workspace_only || leaves_machine || arguments.base.is_some(),
        skips_git_ignored: arguments.skip_git_ignored,
        hashes_lines: matches!(arguments.format, ScanFormat::Json) || compares,
        focus: Vec::new(),
        // Text may have moved to any file, so a comparison needs them all.
        only: if compares { Vec::new() } else { narrowing.paths.clone() },
    };
    let earlier = match (&arguments.baseline, &arguments.base) {
        (Some(file), _) => Some(read_baseline(file)?),
        (_, Some(revision)) => Some(base::scan(&workspace, revision, scope.clone())?),
        _ => None,
    };
    let analysis = workspace.analyse(scope);
    let (whole, all_omitted) = (analysis.report(), analysis.omitted_findings());
    let narrowed = (!narrowing.keeps_everything()).then(|| narrowing.apply(whole, all_omitted));
    let report = narrowed.as_ref().unwrap_or(whole);
    let omitted: Vec<Finding> = all_omitted.iter().filter(|it| narrowing.keeps(it)).cloned().collect();

    let since = earlier.map(|earlier| {
        let later = StoredScan::of(&Report { sources: whole.sources.clone(), ..report.clone() }, &omitted);
        let limit = arguments.max_growth.or(analysis.max_growth());
        (new_findings(&earlier, &later), compare::change(&earlier, &later, limit))
    });
    let (new, change) = since.as_ref().map(|(new, change)| (&new[..], change)).unzip();
    let baselined = BaselinedReport { report, new, change };
    print_report(baselined, arguments, &workspace)?;

    let mut counted = baselined.findings();
    // With a baseline, the omitted findings that are new are already among these.
    if baselined.new.is_none() {
        counted.extend(&omitted);
    }
    let fails = counted.iter().any(|finding| arguments.fail_on.includes(finding.severity))
        || change.is_some_and(Change::is_over_limit);
    Ok(if fails { ExitCode::from(FINDINGS) } else { ExitCode::SUCCESS })
}

fn print_report(baselined: BaselinedReport, arguments: &ScanArguments, workspace: &Workspace) -> Result {
    match arguments.format {
        ScanFormat::Text => {
            console::print_styled(&terminal::report(baselined, console::terminal_options(arguments.all)))
        }
        ScanFormat::Json => json_output::print(baselined),
        ScanFormat::Findings => console::print(&json::findings(baselined)),
        ScanFormat::Brief => print_markdown(markdown::brief, baselined, workspace),
        ScanFormat::Markdown => print_markdown(markdown::baselined, baselined, workspace),
        ScanFormat::Sarif => {
            console::print(&sarif::log(baselined, &check_docs(), &workspace.path_in_checkout()))
        }
        ScanFormat::Github => {
            console::print(&github::annotations(baselined, &workspace.path_in_checkout()))?;
            console::print_to_stderr(&terminal::summary(baselined));
            Ok(())
        }
    }
}

fn print_markdown(
    render: fn(BaselinedReport, Origin) -> String,
    baselined: BaselinedReport,
    workspace: &Workspace,
) -> Result {
    let commit = revision::head(&workspace.root);
    let address = commit.as_deref().and_then(|commit| workspace.address_on_github(commit));
    console::print(&render(
        baselined,
        Origin { stamp: None, commit: commit.as_deref(), address: address.as_deref() },
    ))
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
