//! Windsurf, since renamed Devin Desktop, with its agent Devin Local. The older agent, Cascade, lives on only in
//! the plugin for JetBrains editors, and is not predicted.

use bloodstream_report::words;

use super::{Agent, cursor};
use crate::base::parse::glob::Glob;
use crate::base::path::ScanPath;
use crate::predict::{
    EntryRules, Fault, Hit, LoadState, Loading, ON_THE_WAY_TO_THE_WORK, PERSONAL, Simulation,
};
use crate::spec::Base::{Home, Repository, Root};
use crate::spec::{
    Activation, AgentSpec, Dialect, Kind, Location, ModeKey, Move, Scoping, StartingFolder, patterns,
};

static SPEC: AgentSpec = AgentSpec {
    id: "windsurf",
    name: "Windsurf",
    version: "Devin Desktop 3.9",
    date: "2026-12-26",
    source: "docs.devin.ai/cli/extensibility/rules, as other projects quote it",
    editors: &["windsurf", "devin"],
    locations: &[
        Location::file(Home, ".config/devin/AGENTS.md").own(),
        Location::file(Home, ".codeium/windsurf/memories/global_rules.md").own(),
        Location::file(Home, ".claude/CLAUDE.md"),
        RULES.at(Home, ".devin/rules"),
        Location::file(Repository, "AGENTS.md"),
        Location::file(Repository, "AGENTS.local.md"),
        Location::file(Repository, "AGENT.md"),
        Location::file(Repository, "CLAUDE.md"),
        Location::file(Repository, ".devin/global_rules.md").own(),
        Location::file(Repository, ".windsurfrules").own().mistaken_for(&[".windsurfrules.md"]),
        RULES.at(Repository, ".devin/rules"),
        RULES,
        Location::folder(Repository, ".cursor/rules", Kind::Instructions, &[".mdc"]).scoped(&cursor::GLOBS),
        Location::skills(Root, ".devin/skills").own(),
        Location::skills(Root, ".windsurf/skills").own(),
        Location::subagents(Root, ".devin/agents").own(),
        WORKFLOWS,
        Location::mcp(Root, ".devin/mcp_config.json", &Dialect::COMMON).own(),
        Location::mcp(Root, ".devin/mcp_config.local.json", &Dialect::COMMON).own(),
        Location::skills(Home, ".codeium/windsurf/skills").own(),
        Location::skills(Home, ".config/devin/skills").own(),
        Location::subagents(Home, ".config/devin/agents").own(),
        Location::mcp(Home, ".codeium/windsurf/mcp_config.json", &Dialect::COMMON).own(),
        Location::mcp(Home, ".config/devin/mcp_config.json", &Dialect::COMMON).own(),
    ],
    personal_folders: &[".config/devin", ".codeium/windsurf"],
    // Only Windows sets it.
    moves: &[Move::folder("APPDATA", ".config")],
    starts_in: Some(StartingFolder::Workspace),
    ..AgentSpec::DEFAULT
};

pub static AGENT: Agent = Agent { loading: Some(Loading::new(instructions, catalog)), ..Agent::new(&SPEC) };

const RULES: Location = Location::rules(Repository, ".windsurf/rules").own().scoped(&TRIGGER);
const WORKFLOWS: Location = Location::prompts(Root, ".windsurf/workflows").own();
const LARGEST_FILE: usize = 32 << 10;

pub static TRIGGER: Scoping = Scoping {
    key: "globs",
    // Its users report that quotes become part of the pattern.
    keeps_quotes: true,
    mode: Some(ModeKey {
        key: "trigger",
        for_patterns: "glob",
        remedy: "Set `trigger` to `always_on`, `glob`, `model_decision` or `manual`.",
    }),
    read: |document| {
        let frontmatter = document.frontmatter();
        let patterns = patterns(frontmatter, "globs");
        match frontmatter.text("trigger") {
            Some("always_on") => Activation::Always("its `trigger` is `always_on`"),
            Some("glob") if patterns.is_empty() => {
                Activation::Misread { why: "`trigger` is `glob`, but there are no `globs`", is_sent: false }
            }
            Some("glob") => Activation::Patterns(patterns),
            Some("model_decision" | "agent") => Activation::OnRequest,
            Some("manual") => Activation::Manual("its `trigger` is `manual`"),
            _ => Activation::Unknown("what happens without a known `trigger` is not documented"),
        }
    },
    // Anchoring is not documented, and `*.js` stands beside `src/**/*.ts` in the examples.
    compile: Glob::by_name_or_path,
    ..Scoping::PLAIN
};

fn instructions(simulation: &Simulation) {
    send(simulation, &simulation.start, Location::is_personal, LoadState::SENT, PERSONAL);
    let is_in_project = |location: &Location| !location.is_personal();
    for folder in simulation.repository() {
        send(simulation, folder, is_in_project, LoadState::SENT, simulation.place_of(folder));
    }
    for folder in &simulation.below {
        send(simulation, folder, is_in_project, LoadState::Attached, ON_THE_WAY_TO_THE_WORK);
    }
}

fn send(
    simulation: &Simulation,
    folder: &ScanPath,
    is_wanted: fn(&Location) -> bool,
    state: LoadState,
    why: &'static str,
) {
    for location in SPEC.locations.iter().filter(|it| it.kind() == Some(Kind::Instructions) && is_wanted(it))
    {
        for hit in simulation.hits(folder, location).iter().filter(|hit| !simulation.has_sent(hit.id)) {
            simulation.add(
                location
                    .scoping
                    .map_or_else(|| hit.whole(state, why), |it| simulation.rule(hit, folder, it, state)),
            );
            doubt_if_too_large(simulation, hit);
        }
    }
}

fn doubt_if_too_large(simulation: &Simulation, hit: &Hit) {
    if hit.document.bytes > LARGEST_FILE {
        let (size, limit) = (words::number(hit.document.bytes), words::number(LARGEST_FILE));
        let reason = format!("it has {size} bytes, over the reported limit of {limit}");
        let place = hit.id.at(hit.document.text.floor_char_boundary(LARGEST_FILE));
        simulation.add(hit.decision(LoadState::Unknown, reason).by(place).fault(Fault::TooLarge));
    }
}

fn catalog(simulation: &Simulation) {
    simulation.list_all(&EntryRules::ANY_SKILL);
    simulation.list_all(&EntryRules::ANY_SUBAGENT);
    for item in simulation.items(&simulation.start, &WORKFLOWS) {
        simulation.add(item.hit.ignored("workflows were Cascade's, and Devin Local has none"));
    }
}
