//! Findings, as lists: their sentences are too long for a table's cells.

use super::syntax::{MarkdownWriter, code, prose};
use crate::Report;
use crate::render::problem::Problem;
use crate::render::triage::Triage;
use crate::render::wording;
use crate::words::{capitalised, count};

pub fn section(doc: &mut MarkdownWriter, report: &Report, triage: &Triage) {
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
    item_saying(problem, &format!("{} {}", prose(problem.message()), prose(problem.remedy())))
}

#[cfg(feature = "cli")]
pub fn item_without_remedy(problem: &Problem) -> String {
    item_saying(problem, &prose(problem.message()))
}

fn item_saying(problem: &Problem, text: &str) -> String {
    let place = match problem.path() {
        Some(path) => format!(" in {}", code(&wording::location(path, problem.line()))),
        None => String::new(),
    };
    let level = capitalised(wording::level(problem.worst()));
    let check = prose(&problem.worst().code);
    let fix = if problem.is_fixable() { ", fix available" } else { "" };
    let mut item = format!("**{level}**{place} ({check}{fix})<br>{text}");
    if !problem.places().is_empty() {
        item += &format!("<br>{}:", problem.places_label());
    }
    for finding in problem.places() {
        let location = wording::finding_location(finding).unwrap_or_else(|| ".".into());
        item += &format!("\n  - {}", code(&location));
        if problem.cause().is_some() {
            item += &format!(": {}", prose(&finding.message));
        }
    }
    item
}
