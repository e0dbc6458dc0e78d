//! A scan in a few lines: what is wrong, what it costs, and the verdict last, where the eye lands.

use super::TerminalOptions;
use super::screen::{ACCENT, BAD, BOLD, CAUTION, DIM, GOOD, PLAIN, Screen, severity_style};
use crate::render::BaselinedReport;
use crate::render::overview::{Lineup, Problem, Triage, unloaded, unpredicted};
use crate::render::wording;
use crate::words::{count, number};
use crate::{Gap, Report, Severity};

const HINTS_SHOWN: usize = 3;
const PLACES_SHOWN: usize = 5;
const BAR_WIDTH: u64 = 12;

pub fn report(baselined: BaselinedReport, options: TerminalOptions) -> String {
    let report = baselined.report;
    let triage = Triage::new(baselined.findings());
    let mut screen = Screen::new(options);
    for problem in triage.problems.iter().chain(&triage.gaps) {
        in_full(&mut screen, problem, options);
        screen.gap();
    }
    if !triage.hints.is_empty() {
        screen.line(0, &[(BOLD, "Hints"), (DIM, " (worth a look, but not known to be wrong)")]);
        screen.some(2, &triage.hints, HINTS_SHOWN, |screen, each| hint(screen, each, options));
        screen.gap();
    }
    left_out(&mut screen, report);
    costs(&mut screen, report);
    found(&mut screen, report, options);
    verdict(&mut screen, baselined);
    screen.finish()
}

/// The last lines alone, to go beside output that is meant for a machine.
pub fn summary(baselined: BaselinedReport) -> String {
    let mut screen = Screen::new(TerminalOptions::default());
    left_out(&mut screen, baselined.report);
    verdict(&mut screen, baselined);
    screen.finish()
}

fn in_full(screen: &mut Screen, problem: &Problem, options: TerminalOptions) {
    let worst = problem.worst();
    let style = if worst.gap == Some(Gap::Limit) { BAD } else { severity_style(worst.severity) };
    heading(screen, 0, &[(style, wording::level(worst)), (PLAIN, "  ")], problem);
    screen.line(2, &[(PLAIN, problem.message())]);
    screen.line(2, &[(DIM, problem.remedy())]);
    places(screen, 2, problem, options);
}

fn hint(screen: &mut Screen, hint: &Problem, options: TerminalOptions) {
    let remedy = if options.all { format!(" {}", hint.remedy()) } else { String::new() };
    heading(screen, 2, &[], hint);
    screen.line(4, &[(PLAIN, hint.message()), (DIM, &remedy)]);
    places(screen, 4, hint, options);
}

fn heading(screen: &mut Screen, indent: usize, label: &[(anstyle::Style, &str)], problem: &Problem) {
    let place = match problem.path() {
        Some(path) => wording::location(path, problem.line()) + "  ",
        None if problem.places().is_empty() => String::new(),
        None => count(problem.places().len(), "place") + "  ",
    };
    let code = format!("[{}{}]", problem.worst().code, if problem.is_fixable() { ", fixable" } else { "" });
    screen.hanging(indent, indent + 2, &[label, &[(ACCENT, &place), (DIM, &code)]].concat());
}

fn places(screen: &mut Screen, indent: usize, problem: &Problem, options: TerminalOptions) {
    if problem.cause().is_some() {
        screen.line(indent, &[(PLAIN, &problem.places_label()), (PLAIN, ":")]);
    }
    screen.some(indent + 2, problem.places(), PLACES_SHOWN, |screen, finding| {
        let place = wording::finding_location(finding).unwrap_or_else(|| ".".into());
        screen.line(indent + 2, &[(ACCENT, &place)]);
        if options.all && problem.cause().is_some() {
            screen.line(indent + 4, &[(DIM, &finding.message)]);
        }
    });
}

fn left_out(screen: &mut Screen, report: &Report) {
    if !report.silenced.is_empty() {
        screen.line(0, &[(BOLD, "Silenced by the configuration or a comment")]);
        for finding in &report.silenced {
            let place = wording::finding_location(finding).map(|place| place + "  ").unwrap_or_default();
            screen.hanging(2, 4, &[(ACCENT, &place), (DIM, &format!("[{}]", finding.code))]);
        }
        screen.gap();
    }
    if !report.coverage.skipped_paths.is_empty() {
        screen.line(0, &[(BOLD, "Skipped by the configuration")]);
        report.coverage.skipped_paths.iter().for_each(|path| screen.line(2, &[(PLAIN, path)]));
        screen.gap();
    }
}

fn costs(screen: &mut Screen, report: &Report) {
    let featured = Lineup::new(report).featured;
    let starts = || featured.iter().flat_map(|agent| agent.starts.iter().map(move |start| (agent, start)));
    let Some(longest) = starts().map(|(_, start)| start.tokens).max() else { return };
    let name_width = starts().map(|(agent, _)| agent.name.chars().count()).max().unwrap_or(0);
    let total_width = starts().map(|(_, start)| wording::total(start).len()).max().unwrap_or(0);
    screen.line(
        0,
        &[(BOLD, "Tokens loaded at start"), (DIM, " (o200k_base; `bloodstream explain` lists the files)")],
    );
    for (agent, start) in starts() {
        let filled = (u64::from(start.tokens) * BAR_WIDTH).div_ceil(u64::from(longest.max(1))) as usize;
        let mut notes = count(start.loaded.len(), "file");
        if !start.listed.is_empty() {
            notes += &format!(" sent, {} listed by name", number(start.listed.len()));
        }
        notes.extend(wording::mishap_counts(start).iter().map(|mishap| format!("; {mishap}")));
        if let Some(costliest) = wording::costliest(agent, start) {
            notes += &format!("; {} tokens when started in {}", number(costliest.tokens), costliest.folder);
        }
        let (name, total) =
            (format!("  {:name_width$}  ", agent.name), format!("{:>total_width$}  ", wording::total(start)));
        let bar = format!("{:1$}", "■".repeat(filled), BAR_WIDTH as usize);
        screen.commented(4, &[(PLAIN, &name), (BOLD, &total), (ACCENT, &bar)], &[(DIM, &notes)]);
    }
    if let Some(note) = unpredicted(report) {
        screen.line(2, &[(DIM, &note)]);
    }
    screen.gap();
}

fn found(screen: &mut Screen, report: &Report, options: TerminalOptions) {
    screen.line(0, &[(PLAIN, &format!("Found {}.", wording::counted_by_kind(&report.sources)))]);
    for group in unloaded(report) {
        let files = wording::counted_by_kind(group.sources.iter().copied());
        let place = group.folder().map(|folder| format!(" in {folder}")).unwrap_or_default();
        screen.hanging(2, 4, &[(DIM, &format!("Not loaded here: {files}{place} ({}).", group.reason))]);
        if options.all {
            group.sources.iter().for_each(|source| screen.line(4, &[(DIM, &source.path)]));
        }
    }
}

fn verdict(screen: &mut Screen, baselined: BaselinedReport) {
    let report = baselined.report;
    let triage = Triage::new(baselined.findings());
    let style = match triage.problems.first().map(|problem| problem.worst().severity) {
        Some(Severity::Error) => BAD,
        None if report.complete => GOOD,
        _ => CAUTION,
    };
    let verdict = baselined.news().unwrap_or_else(|| triage.verdict(report)) + ".";
    let partial = if report.complete { "" } else { " Partial scan: not everything could be checked." };
    screen.line(0, &[(style, &verdict), (CAUTION, partial), (PLAIN, &triage.besides(report))]);
    let fixable = baselined.findings().iter().filter(|finding| finding.fixable).count();
    if fixable > 0 {
        screen.line(
            0,
            &[(
                DIM,
                &format!(
                    "There is a fix for {}. Run `bloodstream fix` to see the patch.",
                    count(fixable, "finding")
                ),
            )],
        );
    }
}
