//! Turns a report into something to read. Renderers see only the report, and in every format
//! whatever came from the scanned tree stays text.

pub(crate) mod escape;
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
pub(crate) mod words;

use serde::Deserialize;

use crate::report::{Finding, Report};

/// When a scan ran. The host supplies it, since the core has no clock.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Stamp {
    /// As the user should read it.
    pub time: String,
    pub elapsed_ms: u32,
}

/// A report as one run of the command line judges it.
#[derive(Clone, Copy)]
pub struct Judged<'a> {
    pub report: &'a Report,
    /// With a baseline: the ascending indexes of the findings that it lacks.
    pub new: Option<&'a [usize]>,
}

impl<'a> Judged<'a> {
    /// The findings that count: all of them or, with a baseline, the new ones.
    pub fn findings(self) -> impl Iterator<Item = &'a Finding> {
        let all = self.report.findings.iter().enumerate();
        all.filter(move |&(index, _)| self.counts(index)).map(|(_, finding)| finding)
    }

    fn counts(self, index: usize) -> bool {
        self.new.is_none_or(|new| new.binary_search(&index).is_ok())
    }

    /// With a baseline: what is new, and how much was known.
    fn news(self) -> Option<String> {
        let known = self.report.findings.len() - self.new?.len();
        let tally = overview::Triage::new(self.findings()).tally();
        let news = if tally.is_empty() { "No new problems".into() } else { format!("New: {tally}") };
        Some(format!("{news} ({} already in the baseline)", words::count(known, "finding")))
    }
}
