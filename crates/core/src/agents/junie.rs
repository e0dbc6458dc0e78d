//! JetBrains Junie.

use super::Agent;
use crate::spec::Base::{Home, Root};
use crate::spec::{AgentSpec, Dialect, Location};

static SPEC: AgentSpec = AgentSpec {
    id: "junie",
    name: "Junie",
    version: "accounts of August 2026",
    source: "the converters in dyoshikawa/rulesync",
    locations: &[
        Location::file(Root, ".junie/AGENTS.md").own(),
        Location::file(Root, "AGENTS.md"),
        Location::file(Root, ".junie/guidelines.md").own(),
        Location::rules(Root, ".junie/guidelines").own(),
        Location::skills(Root, ".junie/skills").own(),
        Location::subagents(Root, ".junie/agents").own(),
        Location::prompts(Root, ".junie/commands").own(),
        Location::mcp(Root, ".junie/mcp/mcp.json", &Dialect::COMMON).own(),
        Location::file(Home, ".junie/AGENTS.md").own(),
        Location::mcp(Home, ".junie/mcp/mcp.json", &Dialect::COMMON).own(),
    ],
    ..AgentSpec::DEFAULT
};

pub static AGENT: Agent = Agent::new(&SPEC);
