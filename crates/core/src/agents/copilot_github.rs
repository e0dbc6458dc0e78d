//! Copilot's cloud agent on github.com. Code review reads the same, less the agent files.

use bloodstream_report::{Basis, Mode, words};

use super::Agent;
use crate::base::parse::frontmatter::Laxity;
use crate::base::parse::glob::Glob;
use crate::predict::{EntryRules, Fault, Hit, LoadDecision, LoadState, Loading, Simulation, rejection};
use crate::spec::Base::{Nested, Root};
use crate::spec::{Activation, AgentSpec, Kind, Location, Scoping, StartingFolder, common_flaw, patterns};

static SPEC: AgentSpec = AgentSpec {
    id: "copilot-github",
    name: "Copilot on github.com",
    basis: Basis::Documented,
    version: "docs of late 2026",
    source: "docs.github.com/copilot (custom instructions support, custom agents configuration)",
    locations: &[
        Location::file(Root, ".github/copilot-instructions.md").own(),
        Location::file(Nested, "AGENTS.md"),
        Location::file(Root, "CLAUDE.md"),
        Location::file(Root, "GEMINI.md"),
        INSTRUCTIONS,
        CUSTOM_AGENTS,
    ],
    starts_in: Some(StartingFolder::Workspace),
    ..AgentSpec::DEFAULT
};

pub static AGENT: Agent = Agent { loading: Some(Loading { instructions, catalog }), ..Agent::new(&SPEC) };

const INSTRUCTIONS: Location =
    Location::folder(Root, ".github/instructions", Kind::Instructions, &[".instructions.md"])
        .own()
        .scoped(&APPLY_TO);
const CUSTOM_AGENTS: Location = Location::subagents(Root, ".github/agents").own();
const LONGEST_PROMPT: usize = 30_000;

/// Unlike in VS Code, patterns are anchored: `*.py` covers one folder.
static APPLY_TO: Scoping = Scoping {
    key: "applyTo",
    takes_list: false,
    keeps_quotes: false,
    needs_file_patterns: true,
    mode: None,
    forgives: Laxity::Anything,
    read: |document| {
        let frontmatter = document.frontmatter();
        let excludes = |name| {
            frontmatter
                .field("excludeAgent")
                .is_some_and(|it| it.node.texts().any(|(agent, _)| agent == name))
        };
        let patterns = patterns(frontmatter, "applyTo");
        if excludes("cloud-agent") || excludes("coding-agent") {
            Activation::Never("`excludeAgent` leaves the cloud agent out")
        } else if patterns.is_empty() {
            Activation::Unknown("what happens without `applyTo` is not documented")
        } else if patterns.iter().any(|pattern| pattern == "**" || pattern == "**/*") {
            Activation::Always("its scope covers everything")
        } else {
            Activation::Patterns(patterns)
        }
    },
    compile: Glob::new,
    flaw: common_flaw,
};

fn instructions(simulation: &Simulation) {
    for name in [".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md"] {
        if let Some(hit) = simulation.find(&simulation.start, name).hit() {
            simulation.send_once(&hit, LoadState::SENT, "always sent");
        }
    }
    simulation.send_rules(&simulation.start, &INSTRUCTIONS, LoadState::SENT);
    simulation.attach_nested("AGENTS.md");
}

const SUBAGENTS: EntryRules = EntryRules { forgives: Laxity::Anything, ..EntryRules::SUBAGENT };

fn catalog(simulation: &Simulation) {
    for item in simulation.items(&simulation.start, &CUSTOM_AGENTS) {
        simulation.add(rejection(&item, &SUBAGENTS).unwrap_or_else(|| offer_custom_agent(&item.hit)));
    }
}

fn offer_custom_agent(hit: &Hit) -> LoadDecision {
    let length = hit.document.body().chars().count();
    if length <= LONGEST_PROMPT {
        return hit.decision(LoadState::Later(Mode::Manual), "sent when the user picks it");
    }
    let reason = format!(
        "its prompt has {} characters, over the limit of {}",
        words::number(length),
        words::number(LONGEST_PROMPT)
    );
    hit.decision(LoadState::Unknown, reason).fault(Fault::TooLarge)
}
