//! Reads the JSON of an earlier scan. These types name only the fields they need and take words as
//! strings, so a file from another release opens as long as its `schemaVersion` is the same.

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use crate::{CheckDoc, Finding, Report, RootCause, SCHEMA_VERSION, Severity, published as report};

/// The fingerprint of the finding which says that a report's list of findings is cut short.
pub const TOO_MANY_FINDINGS: &str = "4fe6e1f0dbec5d19";

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredScan {
    /// Once the scan is read, the omitted findings follow the others here.
    #[serde(deserialize_with = "findings")]
    pub findings: Vec<Finding>,
    #[serde(default, deserialize_with = "findings")]
    omitted_findings: Vec<Finding>,
    #[serde(skip)]
    cut: Option<Cut>,
    pub complete: Option<bool>,
    #[serde(default)]
    pub tool_version: String,
    #[serde(default)]
    pub agents: Vec<Agent>,
    #[serde(default)]
    pub folder_costs: Vec<FolderCost>,
    #[serde(default)]
    pub coverage: Coverage,
}

/// Release 0.1.0 kept nothing of the findings beyond its limit, apart from their number.
struct Cut {
    last_kept: Finding,
    left_out: usize,
}

#[derive(Deserialize)]
struct StoredFinding {
    fingerprint: String,
    #[serde(default)]
    code: String,
    #[serde(default)]
    severity: String,
    path: Option<String>,
    line: Option<u32>,
    message: Option<String>,
    #[serde(default)]
    remedy: String,
    #[serde(default)]
    agents: Vec<String>,
    amount: Option<u32>,
    cause: Option<RootCause>,
}

fn findings<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Finding>, D::Error> {
    Ok(Vec::<StoredFinding>::deserialize(deserializer)?.into_iter().map(Finding::from).collect())
}

impl From<StoredFinding> for Finding {
    fn from(stored: StoredFinding) -> Self {
        let severity = match stored.severity.as_str() {
            "info" => Severity::Info,
            "warning" => Severity::Warning,
            _ => Severity::Error,
        };
        Self {
            code: stored.code,
            severity,
            path: stored.path,
            line: stored.line,
            message: stored.message.unwrap_or_default(),
            remedy: stored.remedy,
            agents: stored.agents,
            gap: None,
            fixable: false,
            fingerprint: stored.fingerprint,
            amount: stored.amount,
            cause: stored.cause,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Agent {
    pub id: String,
    pub name: String,
    pub starts: Vec<Start>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Start {
    pub tokens: u32,
    pub loaded: Vec<SentFile>,
    pub listed: Vec<SentFile>,
    pub unknown: Vec<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SentFile {
    pub path: String,
    pub tokens: Option<u32>,
    pub truncated: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FolderCost {
    pub folder: String,
    pub agents: Vec<AgentCost>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct AgentCost {
    pub agent: String,
    pub tokens: u32,
    pub certain: bool,
    pub over_budget: bool,
    pub added: Vec<SentFile>,
    pub dropped: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Coverage {
    pub beyond_workspace: bool,
}

impl StoredScan {
    /// As much of a fresh scan as is compared with a baseline.
    pub fn of(report: &Report, omitted: &[Finding]) -> Self {
        let total = |cost: &report::AgentCost| AgentCost {
            agent: cost.agent.clone(),
            tokens: cost.tokens,
            over_budget: cost.over_budget,
            ..AgentCost::default()
        };
        let folder_costs = report.folder_costs.iter().map(|each| FolderCost {
            folder: each.folder.clone(),
            agents: each.agents.iter().map(total).collect(),
        });
        Self {
            findings: [&report.findings, omitted].concat(),
            folder_costs: folder_costs.collect(),
            ..Self::default()
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Versioned {
            schema_version: u64,
        }
        // serde's own message may quote the file, which could be any file.
        let not_a_scan = |error: serde_json::Error| {
            let fault =
                if error.is_data() { "its JSON has an unexpected shape" } else { "it is not valid JSON" };
            format!(
                "{fault} at line {}; expected the output of `bloodstream scan --format json`",
                error.line()
            )
        };
        let version = serde_json::from_str::<Versioned>(text).map_err(not_a_scan)?.schema_version;
        if version != u64::from(SCHEMA_VERSION) {
            return Err(format!(
                "its schemaVersion is {version} and this release reads {SCHEMA_VERSION}; scan again with this release"
            ));
        }
        let mut scan: Self = serde_json::from_str(text).map_err(not_a_scan)?;
        if scan.omitted_findings.is_empty() {
            scan.cut = Cut::of(&scan.findings);
        }
        scan.findings.append(&mut scan.omitted_findings);
        Ok(scan)
    }

    /// An omitted finding is stored without a message, so it gets the summary of its check.
    pub fn describe_omitted_findings(&mut self, checks: &[CheckDoc]) {
        for finding in self.findings.iter_mut().filter(|finding| finding.message.is_empty()) {
            if let Some(check) = checks.iter().find(|check| check.code == finding.code) {
                finding.message = check.summary.into();
            }
        }
    }

    /// How many findings the scan had that its file does not name.
    pub fn left_out_count(&self) -> usize {
        self.cut.as_ref().map_or(0, |cut| cut.left_out)
    }

    /// Whether the finding would have come after the place where this scan's list breaks off.
    pub fn may_have_left_out(&self, finding: &Finding) -> bool {
        let Some(Cut { last_kept, .. }) = &self.cut else { return false };
        (finding.severity, &finding.path) >= (last_kept.severity, &last_kept.path)
    }

    /// Each starting folder, with what the agent costs there.
    pub fn costs_of<'a>(&'a self, agent: &'a str) -> impl Iterator<Item = (&'a str, &'a AgentCost)> {
        self.folder_costs.iter().filter_map(move |each| {
            let cost = each.agents.iter().find(|cost| cost.agent == agent)?;
            Some((each.folder.as_str(), cost))
        })
    }
}

impl Cut {
    fn of(findings: &[Finding]) -> Option<Self> {
        let notice = findings.iter().find(|finding| finding.fingerprint == TOO_MANY_FINDINGS)?;
        let last_kept = findings.iter().rfind(|finding| finding.fingerprint != TOO_MANY_FINDINGS)?.clone();
        // The total is the first number in the notice: "there are 1,010 findings".
        let total: usize = notice.message.split(' ').find_map(|word| word.replace(',', "").parse().ok())?;
        Some(Self { last_kept, left_out: total.saturating_sub(findings.len() - 1) })
    }
}

/// The folder, then each above it, ending with `.`.
pub fn upwards(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |folder| folder.rsplit_once('/').map(|(parent, _)| parent))
        .chain(["."])
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO_ALIKE: &str = r#"{ "schemaVersion": 1, "fromLaterRelease": [1], "findings": [
        { "fingerprint": "a", "line": 5, "severity": "notice", "gap": { "new": true } }, { "fingerprint": "a", "line": 9 }
    ] }"#;

    #[test]
    fn opens_a_scan_with_fields_and_words_that_it_does_not_know() {
        assert_eq!(StoredScan::parse(TWO_ALIKE).unwrap().findings.len(), 2);
    }
}
