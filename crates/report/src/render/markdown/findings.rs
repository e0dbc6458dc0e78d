//! Findings, as lists: their sentences are too long for a table's cells.

use super::syntax::{Document, code, prose};
use crate::Report;
use crate::render::overview::{Problem, Triage};
use crate::render::wording;
use crate::words::{capitalised, count};

pub fn section(doc: &mut Document, report: &Report, triage: &Triage) {
    for (title, findings) in [("Problems", &triage.problems), ("What could not be checked", &triage.gaps)] {
        if !findings.is_empty() {
            doc.heading(2, title);
            doc.list(findings.iter().map(item));
        }
    }
    if !triage.hints.is_empty() {
        doc.heading(2, "Hints");
        let summary =
            format!("{}: worth a look, but not known to be wrong", count(triage.hints.len(), "hint"));
        doc.folded(&summary, |doc| doc.list(triage.hints.iter().map(item)));
    }
    if !report.silenced.is_empty() {
        doc.heading(2, "Silenced findings");
        let summary =
            format!("{} hidden by the configuration or a comment", count(report.silenced.len(), "finding"));
        doc.folded(&summary, |doc| doc.list(Problem::group(&report.silenced).iter().map(item)));
    }
}

pub fn item(problem: &Problem) -> String {
    entry(problem, &format!("{} {}", prose(problem.message()), prose(problem.remedy())))
}

#[cfg(feature = "cli")]
pub fn item_without_remedy(problem: &Problem) -> String {
    entry(problem, &prose(problem.message()))
}

fn entry(problem: &Problem, text: &str) -> String {
    let place = match problem.path() {
        Some(path) => format!(" in {}", code(&wording::location(path, problem.line()))),
        None => String::new(),
    };
    let mut item = format!(
        "**{}**{place} ({}{})<br>{text}",
        capitalised(wording::level(problem.worst())),
        prose(&problem.worst().code),
        if problem.is_fixable() { ", fix available" } else { "" },
    );
    if !problem.places().is_empty() {
        item += &format!("<br>{}:", problem.places_label());
    }
    for finding in problem.places() {
        item += &format!("\n  - {}", code(&wording::finding_location(finding).unwrap_or_else(|| ".".into())));
        if problem.cause().is_some() {
            item += &format!(": {}", prose(&finding.message));
        }
    }
    item
}
