//! The `agents` and `install-adapter` commands.

use bloodstream_graph::agents::MenuOption;
use bloodstream_graph::record::AgentChoice;
use bloodstream_live::acp::{self, Allowances, adapter};
use bloodstream_report::render::escape::visible;

use super::review::ask;
use crate::console::{self, Result};

pub fn list(only: Option<String>, allowances: Allowances) -> Result {
    let only = only.map(|id| AgentChoice { id, model: None, effort: None });
    for agent in acp::survey(only.as_ref(), allowances)? {
        console::print(&format!("{} ({})\n  {}\n", agent.id, agent.name, visible(&agent.status)))?;
        for (heading, menu) in [("Models", agent.models), ("Efforts", agent.efforts)] {
            let values: Vec<String> = menu.into_iter().map(|MenuOption { value, .. }| value).collect();
            if !values.is_empty() {
                console::print(&format!("  {heading}: {}\n", visible(&values.join(", "))))?;
            }
        }
    }
    Ok(())
}

pub fn install_adapter(agent: &str, is_reviewed: bool) -> Result {
    let installation = adapter::pinned(agent).ok_or_else(|| format!("`{agent}` needs no adapter"))?;
    if !is_reviewed {
        ask(&installation.review()?)?;
    }
    installation.install()?;
    console::note("The adapter is installed.");
    Ok(())
}
