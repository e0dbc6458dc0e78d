//! The totals that are kept from one scan to the next, so that the view can show what changed.

use serde::{Deserialize, Serialize};

use super::parts::MAX_FOLDERS;
use crate::{Agent, Report};

/// What the next scan needs to show the change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AgentTotal {
    pub agent: String,
    /// The workspace folder's name.
    pub folder: String,
    pub tokens: u32,
}

pub fn totals(report: &Report) -> Vec<AgentTotal> {
    let mut totals = Vec::new();
    for agent in &report.agents {
        for (start, folder) in agent.starts.iter().zip(&report.folders).take(MAX_FOLDERS) {
            totals.push(AgentTotal { agent: agent.id.clone(), folder: folder.clone(), tokens: start.tokens });
        }
    }
    totals
}

pub fn tokens_in(totals: &[AgentTotal], agent: &Agent, folder: &str) -> Option<u32> {
    let total = totals.iter().find(|total| total.agent == agent.id && total.folder == folder)?;
    Some(total.tokens)
}
