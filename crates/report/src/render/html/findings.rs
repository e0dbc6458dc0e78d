//! "Check these": the worst problems, the other findings one click away, and why a scan is partial.

use maud::{Markup, html};

use super::links::Links;
use super::parts::{Icon, MAX_ROWS, disclosure, folded, list, path, sentence, text};
use crate::render::problem::Problem;
use crate::render::triage::{Triage, hidden_counts, nonzero_counts};
use crate::render::wording;
use crate::words::{capitalised, count};
use crate::{Finding, Gap, Report, Severity};

/// How many problems the first screen has room for.
const LEADING: usize = 3;

pub fn check_these(report: &Report, links: &Links) -> Markup {
    let triage = Triage::new(&report.findings);
    let (leading, remaining) = triage.problems.split_at(triage.problems.len().min(LEADING));
    html! {
        section #check {
            div.line { h2 { "Check these" } " " span.aside { (triage.tally()) } }
            @if leading.is_empty() { (verdict(report, &triage)) }
            (problems(leading, links))
            (other_findings(report, remaining, &triage.hints, links))
            (gaps(report, links))
        }
    }
}

fn verdict(report: &Report, triage: &Triage) -> Markup {
    html! {
        p.with-icon {
            @if report.folders.is_empty() {
                (Icon::Info) span { "There is no workspace to check." }
            } @else {
                (if report.complete { Icon::Pass } else { Icon::Info })
                span { (triage.verdict(report)) }
            }
        }
    }
}

/// The other findings open in place, because a link cannot open a closed section without a script.
fn other_findings(report: &Report, remaining: &[Problem], hints: &[Problem], links: &Links) -> Markup {
    let mut counts = nonzero_counts([(remaining.len(), "more problem"), (hints.len(), "hint")]);
    counts.extend(hidden_counts(report));
    if counts.is_empty() {
        return html! {};
    }
    let silenced = Problem::group(&report.silenced);
    let skipped = &report.coverage.skipped_paths;
    html! {
        details #others {
            summary { (counts.join(", ")) }
            (problems(remaining, links))
            @if !hints.is_empty() {
                h3 { "Hints: worth a look, but not known to be wrong" }
                (problems(hints, links))
            }
            @if !silenced.is_empty() {
                h3 { "Silenced by your configuration or by a comment" }
                (problems(&silenced, links))
            }
            @if !skipped.is_empty() {
                h3 { "Skipped by your configuration" }
                (list(skipped, MAX_ROWS, |skipped| path(skipped)))
            }
        }
    }
}

/// Everything that makes the scan partial. A file that could not be read is a problem too, so it is shown
/// both here and among the problems.
fn gaps(report: &Report, links: &Links) -> Markup {
    let gaps = Problem::group(report.findings.iter().filter(|finding| finding.gap.is_some()));
    let (limits, unseen): (Vec<_>, Vec<_>) =
        gaps.into_iter().partition(|gap| gap.worst().gap == Some(Gap::Limit));
    html! {
        div.gaps {
            @if !limits.is_empty() {
                @let reached = format!("{} reached", count(limits.len(), "limit"));
                @let open = limits.len() <= LEADING;
                div.limit { (disclosure("Partial scan", &reached, open, problems(&limits, links))) }
            }
            @if !unseen.is_empty() {
                (folded("Partial scan", &count(unseen.len(), "reason"), problems(&unseen, links)))
            }
        }
    }
}

fn problems(problems: &[Problem], links: &Links) -> Markup {
    list(problems, MAX_ROWS, |problem| problem_row(problem, links))
}

fn problem_row(problem: &Problem, links: &Links) -> Markup {
    let worst = problem.worst();
    let level = capitalised(wording::level(worst));
    html! {
        div.finding.with-icon {
            (icon(worst))
            div {
                span.spoken { (level) ": " }
                @if let Some(path) = problem.path() { div { (links.place(path, problem.line())) } }
                div.message { (sentence(problem.message())) }
                (places(problem, links))
                details.remedy {
                    summary {
                        "What to do"
                        @if problem.is_fixable() { " " span.tag { "Fix available" } }
                    }
                    div.inside {
                        p { (sentence(problem.remedy())) }
                        @if problem.is_fixable() { p { "Run “Bloodstream: Preview Fix” to see the fix." } }
                        p.muted { (level) " · " (text(&worst.code)) }
                    }
                }
            }
        }
    }
}

fn places(problem: &Problem, links: &Links) -> Markup {
    let places = problem.places();
    // With no one file to blame, the places are what tells the reader where to look.
    let open = problem.path().is_none() && places.len() <= LEADING;
    html! {
        @if !places.is_empty() {
            details.places open[open] {
                summary { (problem.places_label()) }
                div.inside {
                    (list(places, MAX_ROWS, |finding| html! {
                        @if let Some(path) = &finding.path { (links.place(path, finding.line)) }
                        @if problem.cause().is_some() { div.note.muted { (sentence(&finding.message)) } }
                    }))
                }
            }
        }
    }
}

fn icon(finding: &Finding) -> Icon {
    match (finding.gap, finding.severity) {
        (Some(Gap::Visibility | Gap::Format), _) => Icon::Unseen,
        (Some(Gap::Limit), _) | (_, Severity::Error) => Icon::Error,
        (_, Severity::Warning) => Icon::Warning,
        (_, Severity::Info) => Icon::Info,
    }
}
