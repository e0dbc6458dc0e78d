//! Zed, which reads only the first of these instruction files that exists.

use super::Agent;
use crate::spec::Base::{Home, Root};
use crate::spec::{AgentSpec, Dialect, Location};

static SPEC: AgentSpec = AgentSpec {
    id: "zed",
    name: "Zed",
    version: "docs of 2026",
    source: "docs/src/ai/instructions.md in zed-industries/zed",
    locations: &[
        Location::file(Root, ".rules").own(),
        Location::file(Root, ".cursorrules"),
        Location::file(Root, ".windsurfrules"),
        Location::file(Root, ".clinerules"),
        Location::file(Root, ".github/copilot-instructions.md"),
        Location::file(Root, "AGENT.md"),
        Location::file(Root, "AGENTS.md"),
        Location::file(Root, "CLAUDE.md"),
        Location::file(Root, "GEMINI.md"),
        Location::skills(Root, ".agents/skills"),
        Location::mcp(Root, ".zed/settings.json", &MCP),
        Location::file(Home, ".config/zed/AGENTS.md").own(),
        Location::mcp(Home, ".config/zed/settings.json", &MCP).own(),
    ],
    ..AgentSpec::DEFAULT
};

pub static AGENT: Agent = Agent::new(&SPEC);

static MCP: Dialect = Dialect::in_settings("context_servers");
