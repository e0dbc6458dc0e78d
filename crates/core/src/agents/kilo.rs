//! Kilo Code, in its older (`.kilocode`) and newer (`.kilo`) layouts.

use super::Agent;
use crate::spec::Base::{Home, Root};
use crate::spec::{AgentSpec, Dialect, Location};

static SPEC: AgentSpec = AgentSpec {
    id: "kilo",
    name: "Kilo Code",
    version: "accounts of August 2026",
    source: "the docs in Kilo-Org/kilocode; the converters in dyoshikawa/rulesync",
    extensions: &["kilocode.kilo-code"],
    locations: &[
        Location::rules(Root, ".kilocode/rules").own(),
        Location::rules(Root, ".kilocode/rules-*").own(),
        Location::file(Root, ".kilocoderules").own(),
        Location::rules(Root, ".kilo/rules").own(),
        Location::file(Root, "AGENTS.md"),
        Location::subagents(Root, ".kilo/agents").own(),
        Location::skills(Root, ".kilo/skills").own(),
        Location::prompts(Root, ".kilo/commands").own(),
        Location::mcp(Root, "kilo.json", &MCP).own(),
        Location::mcp(Root, "kilo.jsonc", &MCP).own(),
        Location::rules(Home, ".kilocode/rules").own(),
        Location::rules(Home, ".kilo/rules").own(),
        Location::file(Home, ".config/kilo/AGENTS.md").own(),
    ],
    ..AgentSpec::DEFAULT
};

pub static AGENT: Agent = Agent::new(&SPEC);

static MCP: Dialect = Dialect::in_settings("mcp");
