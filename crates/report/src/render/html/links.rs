//! The pages' command links. A link to a file holds a row number, which the shell looks up in [`rows`].

use maud::{Markup, html};

use super::parts;
use crate::render::overview::groups;
use crate::render::wording;
use crate::{Explanation, Prediction, Report, Spot};

pub const SCAN: &str = "command:bloodstream.scan";
pub const CANCEL: &str = "command:bloodstream.cancelScan";
pub const CHOOSE_SOURCE: &str = "command:bloodstream.openSource";
pub const EXPORT: &str = "command:bloodstream.exportMarkdown";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Row<'a> {
    path: &'a str,
    line: Option<u32>,
}

impl<'a> From<&'a Spot> for Row<'a> {
    fn from(spot: &'a Spot) -> Self {
        Self { path: &spot.path, line: spot.line }
    }
}

/// Every place that the view may link to, by row number.
pub fn rows(report: &Report) -> Vec<Spot> {
    Links::for_report(0, report).spots()
}

/// The same for an explanation's page.
pub fn explanation_rows(explanation: &Explanation) -> Vec<Spot> {
    Links::for_explanation(0, explanation).spots()
}

fn add_deciding_lines<'a>(rows: &mut Vec<Row<'a>>, start: &'a Prediction) {
    for entry in groups(start).iter().flat_map(|group| group.entries) {
        if entry.cut_line.is_some() {
            rows.push(Row { path: &entry.path, line: entry.cut_line });
        }
        rows.extend(entry.decided_by.as_ref().map(Row::from));
    }
}

pub struct Links<'a> {
    result: u32,
    /// Sorted, and each once.
    rows: Vec<Row<'a>>,
}

impl<'a> Links<'a> {
    pub fn for_report(result: u32, report: &'a Report) -> Self {
        let mut rows = Vec::new();
        for finding in report.findings.iter().chain(&report.silenced) {
            rows.extend(finding.path.as_deref().map(|path| Row { path, line: finding.line }));
            rows.extend(finding.cause.as_ref().map(|cause| Row { path: &cause.path, line: cause.line }));
        }
        for source in &report.sources {
            rows.push(Row { path: &source.path, line: None });
            let servers = source.mcp.iter().flat_map(|file| file.servers.iter().flatten());
            rows.extend(servers.map(|server| Row { path: &source.path, line: Some(server.line) }));
        }
        for start in report.agents.iter().flat_map(|agent| &agent.starts) {
            add_deciding_lines(&mut rows, start);
        }
        rows.extend(report.repetition.groups.iter().flat_map(|group| &group.locations).map(Row::from));
        Self::new(result, rows)
    }

    pub fn for_explanation(result: u32, explanation: &'a Explanation) -> Self {
        let mut rows = Vec::new();
        for agent in explanation.agents.values() {
            add_deciding_lines(&mut rows, &agent.prediction);
            for group in groups(&agent.prediction) {
                rows.extend(group.entries.iter().map(|entry| Row { path: &entry.path, line: None }));
            }
        }
        Self::new(result, rows)
    }

    fn new(result: u32, mut rows: Vec<Row<'a>>) -> Self {
        rows.sort_unstable();
        rows.dedup();
        Self { result, rows }
    }

    fn spots(&self) -> Vec<Spot> {
        self.rows.iter().map(|row| Spot { path: row.path.into(), line: row.line }).collect()
    }

    pub fn place(&self, path: &str, line: Option<u32>) -> Markup {
        self.labelled(path, line, parts::path(&wording::location(path, line)))
    }

    pub fn spot(&self, spot: &Spot) -> Markup {
        self.place(&spot.path, spot.line)
    }

    /// A place that has no row, such as a file that was never seen, is plain text.
    pub fn labelled(&self, path: &str, line: Option<u32>, label: Markup) -> Markup {
        html! {
            @match self.rows.binary_search(&Row { path, line }) {
                Ok(row) => a.place href={ "command:bloodstream.reveal?%5B" (self.result) "%2C" (row) "%5D" } { (label) },
                Err(_) => span.place { (label) },
            }
        }
    }
}
