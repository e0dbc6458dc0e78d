//! Turns a report into something to read. Renderers see only the report, and in every format
//! whatever came from the scanned tree stays text.

pub mod escape;
#[cfg(feature = "cli")]
pub mod github;
pub mod html;
#[cfg(feature = "cli")]
pub mod json;
pub mod markdown;
mod overview;
mod problem;
#[cfg(feature = "cli")]
pub mod sarif;
#[cfg(feature = "cli")]
pub mod terminal;
pub mod words;

use serde::Deserialize;

use crate::{Finding, Report, Severity};

/// What a renderer may say about one check.
pub struct CheckDoc {
    pub code: &'static str,
    pub severity: Severity,
    pub summary: &'static str,
    pub explanation: &'static str,
    /// The check's whole section of the reference, as Markdown.
    pub page: String,
}

/// When a scan ran. The host supplies it, since the core has no clock.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Stamp {
    /// As the user should read it.
    pub time: String,
    pub elapsed_ms: u32,
}

/// A report and, where a baseline was given, what is new in it.
#[derive(Clone, Copy)]
pub struct BaselinedReport<'a> {
    pub report: &'a Report,
    /// With a baseline: the findings that it does not excuse, by ascending index.
    pub new: Option<&'a [NewFinding]>,
}

pub struct NewFinding {
    /// Counts through the report's `findings`, and on through its `omitted_findings`.
    pub index: usize,
    /// Where a known finding became worse, the message also says how.
    pub finding: Finding,
}

impl<'a> BaselinedReport<'a> {
    /// The findings to show: the report's or, with a baseline, the new ones.
    pub fn findings(self) -> Vec<&'a Finding> {
        match self.new {
            Some(new) => new.iter().map(|new| &new.finding).collect(),
            None => self.report.findings.iter().collect(),
        }
    }

    /// The new findings that are beyond the limit of the report's own list.
    #[cfg(feature = "cli")]
    fn new_omitted_findings(self) -> Vec<&'a Finding> {
        let omitted =
            self.new.unwrap_or_default().iter().filter(|new| new.index >= self.report.findings.len());
        omitted.map(|new| &new.finding).collect()
    }

    /// With a baseline: what is new, and how much was known.
    fn news(self) -> Option<String> {
        let Report { findings, omitted_findings, .. } = self.report;
        // Where findings are omitted, one of the others only says so.
        let all = findings.len() + omitted_findings.len().saturating_sub(1);
        let known = all.saturating_sub(self.new?.len());
        let tally = overview::Triage::new(self.findings()).tally();
        let news = if tally.is_empty() { "No new problems".into() } else { format!("New: {tally}") };
        Some(format!("{news} ({} already in the baseline)", words::count(known, "finding")))
    }
}
