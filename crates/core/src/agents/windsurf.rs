//! Windsurf, since renamed Devin Desktop. Its `.devin` folders and its skills are known second-hand.

use bloodstream_report::{Basis, words};

use super::Agent;
use crate::base::parse::frontmatter::Laxity;
use crate::base::parse::glob::Glob;
use crate::base::path::ScanPath;
use crate::predict::{Fault, Hit, Item, LoadDecision, LoadState, Loading, PERSONAL, Simulation};
use crate::spec::Base::{Home, Nested, Repository, Root};
use crate::spec::{
    Activation, AgentSpec, Dialect, Kind, Location, ModeKey, Scoping, StartingFolder, common_flaw, patterns,
};

static SPEC: AgentSpec = AgentSpec {
    id: "windsurf",
    name: "Windsurf",
    basis: Basis::Documented,
    version: "docs of October 2026",
    source: "docs.windsurf.com (memories and rules)",
    editors: &["windsurf", "devin"],
    locations: &[
        DEVIN_RULES,
        RULES,
        Location::file(Root, ".windsurfrules").own().mistaken_for(&[".windsurfrules.md"]),
        Location::file(Nested, "AGENTS.md"),
        Location::skills(Root, ".devin/skills").own(),
        Location::skills(Root, ".windsurf/skills").own(),
        Location::subagents(Root, ".devin/agents").own(),
        Location::prompts(Root, ".windsurf/workflows").own(),
        Location::mcp(Root, ".devin/mcp_config.json", &Dialect::COMMON).own(),
        Location::mcp(Root, ".devin/mcp_config.local.json", &Dialect::COMMON).own(),
        Location::file(Home, GLOBAL_RULES).own(),
        Location::file(Home, ".config/devin/AGENTS.md").own(),
        Location::skills(Home, ".codeium/windsurf/skills").own(),
        Location::skills(Home, ".config/devin/skills").own(),
        Location::subagents(Home, ".config/devin/agents").own(),
        Location::mcp(Home, ".codeium/windsurf/mcp_config.json", &Dialect::COMMON).own(),
        Location::mcp(Home, ".config/devin/mcp_config.json", &Dialect::COMMON).own(),
    ],
    starts_in: Some(StartingFolder::Workspace),
    ..AgentSpec::DEFAULT
};

pub static AGENT: Agent = Agent {
    loading: Some(Loading { instructions, catalog: |simulation| simulation.offer_all_to_user(Kind::Prompt) }),
    ..Agent::new(&SPEC)
};

const RULES: Location = Location::rules(Repository, ".windsurf/rules").own().scoped(&TRIGGER);
const DEVIN_RULES: Location = RULES.at(Root, ".devin/rules");
const LONGEST_RULE: usize = 12_000;
const LONGEST_GLOBAL_RULES: usize = 6_000;
const GLOBAL_RULES: &str = ".codeium/windsurf/memories/global_rules.md";

static TRIGGER: Scoping = Scoping {
    key: "globs",
    takes_list: false,
    // Second-hand: its users report that quotes become part of the pattern.
    keeps_quotes: true,
    needs_file_patterns: false,
    mode: Some(ModeKey {
        key: "trigger",
        remedy: "Set `trigger` to `always_on`, `glob`, `model_decision` or `manual`.",
    }),
    forgives: Laxity::Anything,
    read: |document| {
        let frontmatter = document.frontmatter();
        let patterns = patterns(frontmatter, "globs");
        match frontmatter.text("trigger") {
            Some("always_on") => Activation::Always("its `trigger` is `always_on`"),
            Some("glob") if patterns.is_empty() => {
                Activation::Misread { why: "`trigger` is `glob`, but there are no `globs`", is_sent: false }
            }
            Some("glob") => Activation::Patterns(patterns),
            Some("model_decision") => Activation::OnRequest,
            Some("manual") => Activation::Manual("its `trigger` is `manual`"),
            _ => Activation::Unknown("what happens without a known `trigger` is not documented"),
        }
    },
    // Anchoring is not documented, and `*.js` stands beside `src/**/*.ts` in the examples.
    compile: |pattern| {
        if pattern.contains('/') { Glob::new(pattern) } else { Glob::new(&format!("**/{pattern}")) }
    },
    flaw: common_flaw,
};

fn instructions(simulation: &Simulation) {
    if let Some(hit) = simulation.find_personal(GLOBAL_RULES).hit() {
        add_within(simulation, &hit, hit.whole(LoadState::SENT, PERSONAL), LONGEST_GLOBAL_RULES);
    }
    let has_devin_rules = send_rules(simulation, &simulation.start, &DEVIN_RULES, LoadState::SENT);
    if !has_devin_rules {
        for folder in simulation.repository() {
            send_rules(simulation, folder, &RULES, LoadState::SENT);
        }
    }
    if let Some(hit) =
        simulation.find(&simulation.start, ".windsurfrules").hit().filter(|hit| !simulation.has_sent(hit.id))
    {
        add_within(simulation, &hit, hit.whole(LoadState::SENT, "always sent"), LONGEST_RULE);
    }
    if let Some(hit) = simulation.find(&simulation.start, "AGENTS.md").hit() {
        simulation.send_once(&hit, LoadState::SENT, "always sent");
    }
    for folder in &simulation.below {
        send_rules(simulation, folder, &RULES, LoadState::Attached);
    }
    simulation.attach_nested("AGENTS.md");
}

/// Whether there were any.
fn send_rules(simulation: &Simulation, folder: &ScanPath, location: &Location, always: LoadState) -> bool {
    let items = simulation.items(folder, location);
    for Item { hit, .. } in items.iter().filter(|item| !simulation.has_sent(item.hit.id)) {
        add_within(simulation, hit, simulation.rule(hit, folder, &TRIGGER, always), LONGEST_RULE);
    }
    !items.is_empty()
}

/// Older pages say that the excess is cut; what happens now is not documented.
fn add_within(simulation: &Simulation, hit: &Hit, decision: LoadDecision, limit: usize) {
    simulation.add(decision);
    if let Some((offset, _)) = hit.document.body().char_indices().nth(limit) {
        let length = words::number(hit.document.body().chars().count());
        let reason = format!("it has {length} characters, over the limit of {}", words::number(limit));
        let place = hit.id.at(hit.document.frontmatter().body_start + offset);
        simulation.add(hit.decision(LoadState::Unknown, reason).by(place).fault(Fault::TooLarge));
    }
}
