//! Antigravity, known here only by the folders that repositories keep for it.

use super::Agent;
use crate::spec::Base::Root;
use crate::spec::{AgentSpec, Location};

static SPEC: AgentSpec = AgentSpec {
    id: "antigravity",
    name: "Antigravity",
    version: "repositories of 2026",
    source: "public repositories that use it",
    editors: &["antigravity"],
    locations: &[
        Location::rules(Root, ".agent/rules").own(),
        Location::skills(Root, ".agent/skills").own(),
        Location::prompts(Root, ".agent/workflows").own(),
    ],
    ..AgentSpec::DEFAULT
};

pub static AGENT: Agent = Agent::new(&SPEC);
