//! Kiro, whose rules are called steering files.

use super::Agent;
use crate::spec::Base::{Home, Nested, Root};
use crate::spec::{AgentSpec, Dialect, Kind, Location};

static SPEC: AgentSpec = AgentSpec {
    id: "kiro",
    name: "Kiro",
    version: "accounts of August 2026",
    source: "the converters in dyoshikawa/rulesync",
    editors: &["kiro"],
    locations: &[
        Location::rules(Root, ".kiro/steering").own(),
        Location::file(Nested, "AGENTS.md"),
        Location::skills(Root, ".kiro/skills").own(),
        Location::folder(Root, ".kiro/agents", Kind::Agent, &[".md", ".json"]).own(),
        Location::prompts(Root, ".kiro/prompts").own(),
        Location::mcp(Root, ".kiro/settings/mcp.json", &Dialect::COMMON).own(),
        Location::rules(Home, ".kiro/steering").own(),
        Location::mcp(Home, ".kiro/settings/mcp.json", &Dialect::COMMON).own(),
    ],
    ..AgentSpec::DEFAULT
};

pub static AGENT: Agent = Agent::new(&SPEC);
