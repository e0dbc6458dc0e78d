//! "Check these": the worst problems, then what the scan could not see.

use maud::{Markup, html};

use super::links::Links;
use super::parts::{Icon, MAX_ROWS, disclosure, list, sentence, text};
use crate::render::overview::{Problem, Triage, hidden, nonzero};
use crate::render::words::{self, capitalised, count};
use crate::report::{Finding, Gap, Report, Severity};

/// How many problems the first screen has room for.
pub const LEADING: usize = 3;

pub fn check_these(report: &Report, triage: &Triage, links: &Links) -> Markup {
    let leading = &triage.problems[..triage.problems.len().min(LEADING)];
    let mut elsewhere =
        nonzero([(triage.problems.len() - leading.len(), "more problem"), (triage.hints.len(), "hint")]);
    elsewhere.extend(hidden(report));
    html! {
        section #check {
            div.line { h2 { "Check these" } " " span.aside { (triage.tally()) } }
            @if leading.is_empty() {
                p.with-icon {
                    (if report.complete { Icon::Pass } else { Icon::Info })
                    span { (triage.verdict(report)) }
                }
            }
            (findings(leading, links))
            @if !elsewhere.is_empty() {
                p.muted { (elsewhere.join(", ")) " in " a href="#details" { "All scan details" } }
            }
            @if !report.complete { (gaps(triage, links)) }
        }
    }
}

fn gaps(triage: &Triage, links: &Links) -> Markup {
    let (limits, unseen): (Vec<&Finding>, Vec<_>) =
        triage.gaps.iter().map(Problem::worst).partition(|f| f.gap == Some(Gap::Limit));
    html! {
        div.gaps {
            @if triage.gaps.is_empty() {
                p.with-icon { (Icon::Unseen) span { "Partial scan: not everything could be read." } }
            }
            @if !limits.is_empty() {
                div.limit {
                    (disclosure("Partial scan", &format!("{} reached", count(limits.len(), "limit")), limits.len() <= LEADING,
                        list(&limits, MAX_ROWS, |f| finding(f, links))))
                }
            }
            @if !unseen.is_empty() {
                (disclosure("Partial scan", &count(unseen.len(), "coverage gap"), false,
                    list(&unseen, MAX_ROWS, |f| finding(f, links))))
            }
        }
    }
}

pub fn findings(problems: &[Problem], links: &Links) -> Markup {
    let findings: Vec<_> = problems.iter().flat_map(|problem| &problem.findings).collect();
    list(&findings, MAX_ROWS, |each| finding(each, links))
}

fn finding(finding: &Finding, links: &Links) -> Markup {
    let level = words::level(finding);
    let icon = match (finding.gap, finding.severity) {
        (Some(Gap::Visibility | Gap::Format), _) => Icon::Unseen,
        (Some(Gap::Limit), _) | (_, Severity::Error) => Icon::Error,
        (_, Severity::Warning) => Icon::Warning,
        (_, Severity::Info) => Icon::Info,
    };
    html! {
        div.finding.with-icon {
            (icon)
            div {
                span.spoken { (capitalised(level)) ": " }
                @if let Some(path) = &finding.path { div { (links.place(path, finding.line)) } }
                div.message { (sentence(&finding.message)) }
                details.remedy {
                    summary { "What to do" @if finding.fixable { " " span.tag { "Fix available" } } }
                    div.inside {
                        p { (sentence(&finding.remedy)) }
                        @if finding.fixable { p { "Run “Bloodstream: Preview Fix” to see the edit." } }
                        p.muted { (capitalised(level)) " · " (text(&finding.code)) }
                    }
                }
            }
        }
    }
}
