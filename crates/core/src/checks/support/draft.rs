//! A finding as a check writes it.

use bloodstream_report::{Gap, RootCause, Severity};
use foldhash::HashMap;

use super::{Affected, SeverityOrder};
use crate::base::path::ScanPath;
use crate::fix::Fix;
use crate::snapshot::FileOffset;
use crate::spec::AgentSpec;

pub struct Draft {
    pub at: At,
    pub message: String,
    pub remedy: String,
    pub agents: Vec<&'static AgentSpec>,
    /// The check's own severity is lowered to this.
    pub max_severity: Severity,
    pub gap: Option<Gap>,
    /// Several fixes are alternatives, between which only the user can choose.
    pub fixes: Vec<Fix>,
    pub amount: Option<u32>,
    pub cause: Option<RootCause>,
    /// Tells it from the file's other findings of this code, wherever its line has moved.
    pub subject: String,
}

/// Where a finding points.
#[derive(Clone)]
pub enum At {
    /// The scan as a whole.
    Scan,
    Path {
        path: ScanPath,
        line: Option<u32>,
    },
    /// An offset in a file.
    Text(FileOffset),
}

impl At {
    pub fn first_line_of(path: &ScanPath) -> Self {
        Self::Path { path: path.clone(), line: Some(1) }
    }
}

impl From<FileOffset> for At {
    fn from(place: FileOffset) -> Self {
        Self::Text(place)
    }
}

impl From<Option<&ScanPath>> for At {
    fn from(path: Option<&ScanPath>) -> Self {
        path.map_or(Self::Scan, |path| Self::Path { path: path.clone(), line: None })
    }
}

impl Draft {
    pub fn new(at: impl Into<At>, message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self {
            at: at.into(),
            message: message.into(),
            remedy: remedy.into(),
            agents: Vec::new(),
            max_severity: Severity::Error,
            gap: None,
            fixes: Vec::new(),
            amount: None,
            cause: None,
            subject: String::new(),
        }
    }

    pub fn affecting(self, affected: Affected) -> Self {
        self.naming(affected.agents).at_most(affected.max_severity.unwrap_or(Severity::Warning))
    }

    /// Names the agents without letting them lower the severity.
    pub fn naming(self, agents: Vec<&'static AgentSpec>) -> Self {
        Self { agents, ..self }
    }

    pub fn at_most(self, severity: Severity) -> Self {
        Self { max_severity: self.max_severity.capped_at(severity), ..self }
    }

    /// A fault that is likely but not certain is only a hint.
    pub fn hint_if(self, is_doubtful: bool) -> Self {
        if is_doubtful { self.at_most(Severity::Info) } else { self }
    }

    pub fn gap(self, gap: impl Into<Option<Gap>>) -> Self {
        Self { gap: gap.into(), ..self }
    }

    pub fn fixed_by(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.fixes.extend(fix.into());
        self
    }

    /// For a fault that can grow, so that a baseline does not excuse the growth.
    pub fn amounting_to(self, amount: impl TryInto<u32>) -> Self {
        Self { amount: Some(amount.try_into().unwrap_or(u32::MAX)), ..self }
    }

    pub fn caused_by(self, cause: RootCause) -> Self {
        Self { cause: Some(cause), ..self }
    }

    /// Drops each root cause that only one draft has, because that finding reads better alone.
    pub fn keep_shared_causes(drafts: &mut [Self]) {
        let mut effects: HashMap<RootCause, usize> = HashMap::default();
        for cause in drafts.iter().filter_map(|draft| draft.cause.clone()) {
            *effects.entry(cause).or_default() += 1;
        }
        for draft in drafts {
            if draft.cause.as_ref().is_some_and(|cause| effects[cause] == 1) {
                draft.cause = None;
            }
        }
    }

    pub fn about(self, subject: impl Into<String>) -> Self {
        Self { subject: subject.into(), ..self }
    }
}
