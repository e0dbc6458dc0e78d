//! Where each agent looks, as Markdown, made from the agents' own files.

use bloodstream_report::Basis;

use super::registry;
use crate::spec::{AgentSpec, Base, Kind, Location, Role, Shape};

pub fn reference() -> String {
    let row = |agent: &&AgentSpec| {
        let basis = match agent.basis {
            Basis::Observed => "recorded",
            Basis::Documented => "documented",
            Basis::SecondHand => "second-hand",
        };
        let gets = if agent.predicts() { "prediction" } else { "inventory" };
        format!(
            "| {} | `{}` | {gets} | {basis} | {} | {} |\n",
            agent.name, agent.id, agent.version, agent.source
        )
    };
    let table: String = registry().agents.iter().map(row).collect();
    let sections: String = registry().agents.iter().map(|agent| section(agent)).collect();
    format!(
        "## Bases and versions\n\n| Agent | Id | Gets | Basis | Version | Source |\n| --- | --- | --- | --- | --- | --- |\n{table}\n\
         ## Locations\n\nA file in a **bold** location shows that the workspace is set up for that agent.\n{sections}"
    )
}

fn section(agent: &AgentSpec) -> String {
    let labels = ["Instructions", "Skills", "Subagents", "Prompts", "MCP", "Settings"];
    let line = |label: &&str| {
        let paths: Vec<String> =
            agent.locations.iter().filter(|location| label_of(location) == *label).map(spell).collect();
        (!paths.is_empty()).then(|| format!("- {label}: {}\n", paths.join(", ")))
    };
    format!("\n### {}\n\n{}", agent.name, labels.iter().filter_map(line).collect::<String>())
}

fn label_of(location: &Location) -> &'static str {
    match location.role {
        Role::Source(Kind::Instructions) => "Instructions",
        Role::Source(Kind::Skill) => "Skills",
        Role::Source(Kind::Agent) => "Subagents",
        Role::Source(Kind::Prompt) => "Prompts",
        Role::Source(Kind::Mcp) | Role::Mcp(_) => "MCP",
        Role::Settings => "Settings",
    }
}

fn spell(location: &Location) -> String {
    let home = if location.base == Base::Home { "~/" } else { "" };
    let slash = if matches!(location.shape, Shape::File) { "" } else { "/" };
    let bold = if location.is_own && location.base != Base::Home { "**" } else { "" };
    format!("{bold}`{home}{}{slash}`{bold}", location.path)
}
