//! Decides which agents a reader meets first.

use super::entry_groups::entry_groups;
use crate::words::list;
use crate::{Agent, AgentExplanation, Explanation, Report};

/// The agents that have a prediction.
pub struct Lineup<'a, A> {
    /// Those in use or, when none is, those that would load something.
    pub featured: Vec<&'a A>,
    pub others: Vec<&'a A>,
}

impl<'a> Lineup<'a, Agent> {
    pub fn of_report(report: &'a Report) -> Self {
        let predicted = report.agents.iter().filter(|agent| !agent.starts.is_empty());
        let any_in_use = predicted.clone().any(Agent::in_use);
        let is_featured = if any_in_use { Agent::in_use } else { loads_something };
        let (featured, others) = predicted.partition(|agent| is_featured(agent));
        Self { featured, others }
    }
}

impl<'a> Lineup<'a, AgentExplanation> {
    pub fn of_explanation(explanation: &'a Explanation) -> Self {
        let any_in_use = explanation.agents.values().any(|agent| agent.in_use);
        let is_featured = |agent: &&AgentExplanation| {
            if any_in_use { agent.in_use } else { !entry_groups(&agent.prediction).is_empty() }
        };
        let (featured, others) = explanation.agents.values().partition(is_featured);
        Self { featured, others }
    }
}

fn loads_something(agent: &Agent) -> bool {
    agent.costliest.is_some() || agent.starts.iter().any(|start| start.tokens > 0)
}

/// Names the agents that are in use here but have an inventory only.
pub fn unpredicted_note(report: &Report) -> Option<String> {
    let agents = report.agents.iter().filter(|agent| agent.in_use() && agent.starts.is_empty());
    let names: Vec<_> = agents.map(|agent| agent.name.as_str()).collect();
    // Without a folder, no agent has a prediction.
    if names.is_empty() || report.folders.is_empty() {
        return None;
    }
    Some(format!("For {}, Bloodstream finds the files but cannot predict which are loaded.", list(&names)))
}
