//! Roo Code. What it loads depends on the mode it is in, so it gets an inventory.

use super::Base::{Home, Root};
use super::*;
use crate::mcp::Dialect;
use crate::parse::data::Extra;
use crate::report::Kind;

pub static AGENT: Agent = Agent {
    id: "roo",
    name: "Roo Code",
    basis: Basis::Documented,
    version: "source of April 2026",
    source: "the source in RooCodeInc/Roo-Code",
    extensions: &["rooveterinaryinc.roo-cline"],
    locations: &[
        Location::folder(Root, ".roo/rules", Kind::Instructions, &[".md", ".txt"]).own(),
        Location::folder(Root, ".roo/rules-*", Kind::Instructions, &[".md", ".txt"]).own(),
        Location::file(Root, ".roorules").own(),
        Location::file(Root, ".clinerules"),
        Location::file(Root, "AGENTS.md"),
        Location::file(Root, "AGENT.md"),
        Location::file(Root, "AGENTS.local.md"),
        Location { role: Role::Source(Kind::Agent), ..Location::file(Root, ".roomodes").own() },
        Location::skills(Root, ".roo/skills").own(),
        Location::skills(Root, ".roo/skills-*").own(),
        Location::skills(Root, ".agents/skills"),
        Location::mcp(Root, ".roo/mcp.json", &MCP).own().rejecting(Extra::ALL),
        Location::folder(Home, ".roo/rules", Kind::Instructions, &[".md", ".txt"]).own(),
        Location::skills(Home, ".roo/skills").own(),
        Location::skills(Home, ".agents/skills"),
    ],
    ..Agent::INVENTORY
};

static MCP: Dialect = Dialect { variable: Some(("${env:", "}")), ..Dialect::COMMON };
