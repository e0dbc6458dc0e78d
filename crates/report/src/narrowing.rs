//! Narrows a report to some files, or to one agent.

use crate::{Finding, OmittedFinding, Report};

#[derive(Default)]
pub struct Narrowing {
    /// Files and folders, as the report spells them. With none, all are kept.
    pub paths: Vec<String>,
    pub agent: Option<String>,
}

impl Narrowing {
    pub fn keeps_everything(&self) -> bool {
        self.paths.is_empty() && self.agent.is_none()
    }

    /// A finding about the scan as a whole, or about no agent in particular, is kept.
    pub fn keeps(&self, finding: &Finding) -> bool {
        let mut places = finding.path.iter().chain(finding.cause.as_ref().map(|cause| &cause.path));
        let is_there = finding.path.is_none() || places.any(|path| self.keeps_path(path));
        is_there && (finding.agents.is_empty() || finding.agents.iter().any(|agent| self.keeps_agent(agent)))
    }

    /// `omitted` are the findings that the report only names.
    pub fn apply(&self, report: &Report, omitted: &[Finding]) -> Report {
        let mut report = report.clone();
        report.findings.retain(|finding| self.keeps(finding));
        report.silenced.retain(|finding| self.keeps(finding));
        report.omitted_findings =
            omitted.iter().filter(|it| self.keeps(it)).map(OmittedFinding::from).collect();
        report.agents.retain(|agent| self.keeps_agent(&agent.id));
        for folder in &mut report.folder_costs {
            folder.agents.retain(|cost| self.keeps_agent(&cost.agent));
        }
        for source in &mut report.sources {
            source.uses.retain(|it| self.keeps_agent(&it.agent));
        }
        let has_its_finding = |path: &String| report.findings.iter().any(|it| it.path.as_ref() == Some(path));
        report.sources.retain(|source| {
            self.keeps_path(&source.path)
                && (self.agent.is_none() || !source.uses.is_empty() || has_its_finding(&source.path))
        });
        report.edges.retain(|edge| self.keeps_path(&edge.from) || self.keeps_path(&edge.to));
        report.publishing.plugins.retain(|plugin| self.keeps_agent(&plugin.agent));
        report
    }

    fn keeps_agent(&self, id: &str) -> bool {
        self.agent.as_ref().is_none_or(|agent| agent == id)
    }

    pub fn keeps_path(&self, path: &str) -> bool {
        let holds = |wanted: &String| {
            wanted.is_empty()
                || path.strip_prefix(wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        self.paths.is_empty() || self.paths.iter().any(holds)
    }
}
