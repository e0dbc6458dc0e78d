//! What every format puts first: which findings are problems, and which agents matter here.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::wording::{decider, shared_folder};
use crate::words::{count, list};
use crate::{
    Agent, AgentExplanation, Entry, Explanation, Finding, Gap, Prediction, Report, Severity, Source, Status,
};

pub use super::problem::Problem;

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

    /// `2 errors, 1 warning`; empty without problems.
    pub fn tally(&self) -> String {
        let at = |level| self.problems.iter().filter(move |problem| problem.worst().severity == level);
        let unread_files = at(Severity::Info).map(|problem| problem.findings.len()).sum();
        nonzero([
            (at(Severity::Error).count(), "error"),
            (at(Severity::Warning).count(), "warning"),
            (unread_files, "unread file"),
        ])
        .join(", ")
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

    /// A sentence that counts all that the verdict leaves out, after a space; empty if there is nothing.
    pub fn besides(&self, report: &Report) -> String {
        let unchecked = self.gaps.iter().map(|gap| gap.findings.len()).sum();
        let mut counts = nonzero([(self.hints.len(), "hint"), (unchecked, "unchecked place")]);
        counts.extend(hidden(report));
        if counts.is_empty() { String::new() } else { format!(" Also {}.", list(&counts)) }
    }
}

/// Each count that is not zero, with its noun.
pub fn nonzero<'a>(counts: impl IntoIterator<Item = (usize, &'a str)>) -> Vec<String> {
    counts.into_iter().filter(|&(n, _)| n > 0).map(|(n, noun)| count(n, noun)).collect()
}

/// What the user chose not to see. It is always counted.
pub fn hidden(report: &Report) -> Vec<String> {
    nonzero([
        (report.silenced.len(), "silenced finding"),
        (report.coverage.skipped_paths.len(), "skipped path"),
    ])
}

/// The agents that have a prediction.
pub struct Lineup<'a> {
    /// Those in use or, when none is, those that would load something.
    pub featured: Vec<&'a Agent>,
    pub others: Vec<&'a Agent>,
}

impl<'a> Lineup<'a> {
    pub fn new(report: &'a Report) -> Self {
        let predicted = || report.agents.iter().filter(|agent| !agent.starts.is_empty());
        let any_in_use = predicted().any(Agent::in_use);
        let (featured, others) = predicted().partition(|agent| match any_in_use {
            true => agent.in_use(),
            false => agent.costliest.is_some() || agent.starts.iter().any(|start| start.tokens > 0),
        });
        Self { featured, others }
    }
}

/// Names the agents that are in use here but have an inventory only.
pub fn unpredicted(report: &Report) -> Option<String> {
    let agents = report.agents.iter().filter(|agent| agent.in_use() && agent.starts.is_empty());
    let names: Vec<_> = agents.map(|agent| agent.name.as_str()).collect();
    // Without a folder, no agent has a prediction.
    if names.is_empty() || report.folders.is_empty() {
        return None;
    }
    Some(format!("For {}, Bloodstream finds the files but cannot predict which are loaded.", list(&names)))
}

/// Files that were found, and that no agent loads here for one and the same reason.
pub struct Unloaded<'a> {
    pub reason: &'a str,
    pub sources: Vec<&'a Source>,
}

impl Unloaded<'_> {
    /// The folder that holds them all, unless that is the workspace folder.
    pub fn folder(&self) -> Option<&str> {
        let paths: Vec<&str> = self.sources.iter().map(|source| source.path.as_str()).collect();
        shared_folder(&paths)
    }
}

/// The most common reason comes first.
pub fn unloaded(report: &Report) -> Vec<Unloaded<'_>> {
    let mut by_reason: BTreeMap<&str, Vec<&Source>> = BTreeMap::new();
    for source in report.sources.iter().filter(|source| source.status == Status::Inactive) {
        let reason = source.status_reason.as_deref().unwrap_or("not where an agent looks");
        by_reason.entry(reason).or_default().push(source);
    }
    let mut groups: Vec<_> =
        by_reason.into_iter().map(|(reason, sources)| Unloaded { reason, sources }).collect();
    groups.sort_by_key(|group| Reverse(group.sources.len()));
    groups
}

/// The agents to explain in full, then those that get one line. Chosen like a [`Lineup`].
pub fn explained(explanation: &Explanation) -> (Vec<&AgentExplanation>, Vec<&AgentExplanation>) {
    let any_in_use = explanation.agents.values().any(|agent| agent.in_use);
    explanation.agents.values().partition(|agent| match any_in_use {
        true => agent.in_use,
        false => !groups(&agent.prediction).is_empty(),
    })
}

/// The entries of a prediction that share a fate.
pub struct Group<'a> {
    pub title: &'static str,
    pub entries: &'a [Entry],
    /// Whether the entries' tokens are spent without anyone asking.
    pub sent: bool,
    /// Whether there tend to be many, each of little interest.
    pub routine: bool,
}

impl<'a> Group<'a> {
    /// Files that are sent stand alone, in order. Many others with one reason stand together, after
    /// the rare reasons, which are the ones worth reading.
    pub fn clusters(&self) -> Vec<Vec<&'a Entry>> {
        let alone = |entry| vec![entry];
        if self.sent {
            return self.entries.iter().map(alone).collect();
        }
        let mut by_reason: BTreeMap<_, Vec<&Entry>> = BTreeMap::new();
        for entry in self.entries {
            by_reason.entry((&entry.reason, decider(entry))).or_default().push(entry);
        }
        let (mut common, rare): (Vec<_>, Vec<_>) = by_reason.into_values().partition(|alike| alike.len() > 2);
        common.sort_by_key(Vec::len);
        rare.into_iter().flatten().map(alone).chain(common).collect()
    }
}

/// What becomes of the explained file itself, when it is one of the agent's own sources.
pub fn fate<'a>(start: &'a Prediction, file: &str) -> Option<(&'static str, &'a Entry)> {
    let mut groups = groups(start).into_iter();
    groups.find_map(|group| Some((group.title, group.entries.iter().find(|entry| entry.path == file)?)))
}

/// The groups that have entries: what is sent, what goes wrong, then the routine.
pub fn groups(start: &Prediction) -> Vec<Group<'_>> {
    let (ignored, for_others) =
        start.ignored.split_at(start.ignored.partition_point(|it| !it.for_other_agents));
    [
        ("Sent at start", &start.loaded[..], true, false),
        ("Attached for this file", &start.attached, true, false),
        ("Ignored", ignored, false, false),
        ("Unknown", &start.unknown, false, false),
        ("Listed by name", &start.listed, true, true),
        ("Held back until needed", &start.later, false, true),
        ("Only for other agents", for_others, false, true),
    ]
    .into_iter()
    .filter(|(_, entries, ..)| !entries.is_empty())
    .map(|(title, entries, sent, routine)| Group { title, entries, sent, routine })
    .collect()
}
