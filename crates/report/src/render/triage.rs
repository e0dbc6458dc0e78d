//! Sorts findings into problems, hints and coverage gaps, and sums them up.

use super::problem::Problem;
use crate::words::{count, list};
use crate::{Finding, Gap, Report, Severity};

/// Findings, grouped into problems and sorted by what they ask of the reader.
#[derive(Default)]
pub struct Triage<'a> {
    /// Errors, warnings, and files that could not be read.
    pub problems: Vec<Problem<'a>>,
    pub hints: Vec<Problem<'a>>,
    /// What the scan could not see, through no fault of the files.
    pub gaps: Vec<Problem<'a>>,
}

impl<'a> Triage<'a> {
    pub fn new(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let mut triage = Self::default();
        for problem in Problem::group(findings) {
            let group = match (problem.worst().gap, problem.worst().severity) {
                (Some(Gap::Visibility | Gap::Format | Gap::Limit), _) => &mut triage.gaps,
                (None, Severity::Info) => &mut triage.hints,
                _ => &mut triage.problems,
            };
            group.push(problem);
        }
        triage
    }

    /// The problems by level, as in `2 errors, 1 warning`. It is empty when there are none.
    pub fn tally(&self) -> String {
        let errors = self.problems_at(Severity::Error).count();
        let warnings = self.problems_at(Severity::Warning).count();
        let unread_files = self.problems_at(Severity::Info).map(|problem| problem.findings.len()).sum();
        nonzero_counts([(errors, "error"), (warnings, "warning"), (unread_files, "unread file")]).join(", ")
    }

    fn problems_at(&self, severity: Severity) -> impl Iterator<Item = &Problem<'a>> {
        self.problems.iter().filter(move |problem| problem.worst().severity == severity)
    }

    /// The tally, or what having no problems means for this scan.
    pub fn verdict(&self, report: &Report) -> String {
        if !self.problems.is_empty() {
            self.tally()
        } else if report.sources.is_empty() && !report.complete {
            "No files for agents were found, but the scan is incomplete".into()
        } else {
            "No problems found in the places scanned".into()
        }
    }

    /// A sentence to follow the verdict, counting what that leaves out. It is empty or begins with a space.
    pub fn other_counts(&self, report: &Report) -> String {
        let unchecked = self.gaps.iter().map(|gap| gap.findings.len()).sum();
        let mut counts = nonzero_counts([(self.hints.len(), "hint"), (unchecked, "unchecked place")]);
        counts.extend(hidden_counts(report));
        if counts.is_empty() { String::new() } else { format!(" Also {}.", list(&counts)) }
    }
}

/// Each count that is not zero, with its noun.
pub fn nonzero_counts<'a>(counts: impl IntoIterator<Item = (usize, &'a str)>) -> Vec<String> {
    counts.into_iter().filter(|&(total, _)| total > 0).map(|(total, noun)| count(total, noun)).collect()
}

/// Counts what the user chose not to see, so that nothing is hidden without a trace.
pub fn hidden_counts(report: &Report) -> Vec<String> {
    nonzero_counts([
        (report.silenced.len(), "silenced finding"),
        (report.coverage.skipped_paths.len(), "skipped path"),
    ])
}
