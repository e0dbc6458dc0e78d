//! Findings that a reader should meet as one entry.

use foldhash::HashMap;

use crate::words::count;
use crate::{Finding, Gap, RootCause, Severity};

/// One finding, one cause with all its effects, or the same finding in several places.
pub struct Problem<'a> {
    /// Never empty. The most severe comes first.
    pub findings: Vec<&'a Finding>,
}

/// What the findings of one problem have in common.
#[derive(PartialEq, Eq, Hash)]
enum GroupingKey<'a> {
    Cause { cause: &'a RootCause, gap: Option<Gap> },
    Wording { code: &'a str, severity: Severity, gap: Option<Gap>, message: &'a str, remedy: &'a str },
}

impl<'a> GroupingKey<'a> {
    fn of(finding: &'a Finding) -> Self {
        let Finding { code, severity, gap, message, remedy, .. } = finding;
        match &finding.cause {
            Some(cause) => Self::Cause { cause, gap: *gap },
            None => Self::Wording { code, severity: *severity, gap: *gap, message, remedy },
        }
    }
}

impl<'a> Problem<'a> {
    /// The most severe problems come first, and otherwise they keep the order of their findings.
    pub fn group(findings: impl IntoIterator<Item = &'a Finding>) -> Vec<Self> {
        let mut findings: Vec<&Finding> = findings.into_iter().collect();
        findings.sort_by_key(|finding| finding.severity);
        let mut problems: Vec<Self> = Vec::new();
        let mut positions = HashMap::default();
        for finding in findings {
            let position = *positions.entry(GroupingKey::of(finding)).or_insert(problems.len());
            match problems.get_mut(position) {
                Some(problem) => problem.findings.push(finding),
                None => problems.push(Self { findings: vec![finding] }),
            }
        }
        problems
    }

    /// The finding that gives the problem its level and its code.
    pub fn worst(&self) -> &'a Finding {
        self.findings[0]
    }

    pub fn cause(&self) -> Option<&'a RootCause> {
        self.worst().cause.as_ref()
    }

    /// The one file to change. The same finding in several places has none.
    pub fn path(&self) -> Option<&'a str> {
        match (self.cause(), &self.findings[..]) {
            (Some(cause), _) => Some(&cause.path),
            (None, [only]) => only.path.as_deref(),
            (None, _) => None,
        }
    }

    /// The line in [`Self::path`].
    pub fn line(&self) -> Option<u32> {
        match (self.cause(), &self.findings[..]) {
            (Some(cause), _) => cause.line,
            (None, [only]) => only.line,
            (None, _) => None,
        }
    }

    pub fn message(&self) -> &'a str {
        self.cause().map_or(&self.worst().message, |cause| &cause.message)
    }

    pub fn remedy(&self) -> &'a str {
        self.cause().map_or(&self.worst().remedy, |cause| &cause.remedy)
    }

    pub fn is_fixable(&self) -> bool {
        self.findings.iter().any(|finding| finding.fixable)
    }

    /// The findings whose places are listed below the message. A lone finding has none to list.
    pub fn places(&self) -> &[&'a Finding] {
        if self.cause().is_none() && self.findings.len() == 1 { &[] } else { &self.findings }
    }

    /// The words that lead into [`Self::places`].
    pub fn places_label(&self) -> String {
        let places = count(self.findings.len(), "place");
        if self.cause().is_some() { format!("This affects {places}") } else { format!("Found in {places}") }
    }
}
