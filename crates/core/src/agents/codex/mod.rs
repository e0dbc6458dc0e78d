//! Codex: one file for each folder from the repository's root down, within one shared budget.

mod budget;

use bloodstream_report::Basis;

use self::budget::{DEFAULT_BUDGET, SharedBudget};
use super::Agent;
use crate::base::limits;
use crate::base::parse::data::Node;
use crate::base::parse::frontmatter::Laxity;
use crate::base::path::{ScanPath, is_plain_name};
use crate::model::{ConfiguredLocation, ConfiguredTarget, SettingMistake, Settings, settings_of};
use crate::predict::{
    Catalog, Clash, EntryRules, Fault, Found, Hit, LoadState, Loading, OnMissing, PERSONAL, SettingsFile,
    Simulation, SkillLayout,
};
use crate::snapshot::Snapshot;
use crate::spec::Base::{Home, Repository};
use crate::spec::{AgentSpec, Dialect, Kind, Location, StartingFolder};

static SPEC: AgentSpec = AgentSpec {
    id: "codex",
    name: "Codex",
    basis: Basis::Observed,
    version: "0.177.3",
    source: "its first request to a mock server; developers.openai.com/codex",
    extensions: &["openai.chatgpt"],
    locations: &[
        PROJECT_DOC.main().mistaken_for(&[
            ".codex/AGENTS.md",
            ".agents/AGENTS.md",
            ".github/AGENTS.md",
            "AGENT.md",
        ]),
        Location::file(Repository, OVERRIDE).main().mistaken_for(&["AGENTS.local.md"]),
        Location::skills(Repository, ".agents/skills").own().mistaken_for(&[".agents/skill", ".agents"]),
        Location::skills(Repository, ".codex/skills").own(),
        SUBAGENT_FILES,
        Location::mcp(Repository, CONFIG, &MCP).own().mistaken_for(&[".codex/mcp.json"]),
        Location::file(Home, ".codex/AGENTS.md").own(),
        Location::file(Home, ".codex/AGENTS.override.md").own(),
        Location::skills(Home, ".agents/skills").own(),
        Location::skills(Home, ".codex/skills").own(),
        SUBAGENT_FILES.personal(),
        Location::prompts(Home, ".codex/prompts").own(),
        Location::mcp(Home, CONFIG, &MCP).own(),
    ],
    starts_in: Some(StartingFolder::Any),
    plugin_manifests: &[".codex-plugin"],
    sends_imports_as_text: true,
    ..AgentSpec::DEFAULT
};

pub static AGENT: Agent = Agent {
    configured_locations: Some(configured_locations),
    validate_settings: Some(validate_settings),
    loading: Some(Loading { instructions, catalog }),
    ..Agent::new(&SPEC)
};

static PROJECT_DOC: Location = Location::file(Repository, "AGENTS.md");
static FALLBACK_DOC: Location = Location::file(Repository, "");
const SUBAGENT_FILES: Location = Location::folder(Repository, ".codex/agents", Kind::Agent, &[".toml"]).own();
const OVERRIDE: &str = "AGENTS.override.md";
const CONFIG: &str = ".codex/config.toml";
const FALLBACK_NAMES: &str = "project_doc_fallback_filenames";

static MCP: Dialect = Dialect::in_settings("mcp_servers");

/// Codex reads its configuration into typed fields, so a value of another type is an error.
fn validate_settings(_: &Snapshot, settings: &Settings) -> Vec<SettingMistake> {
    let mut mistakes = Vec::new();
    let mut require = |key: &'static str, is_valid: fn(&Node) -> bool, message, remedy| {
        if let Some(member) = settings.root.member(key)
            && !is_valid(&member.node)
        {
            mistakes.push(SettingMistake {
                subject: key,
                ..SettingMistake::new(member.key_span.start, message, remedy)
            });
        }
    };
    require(
        "project_doc_max_bytes",
        |node| node.whole_number().is_some(),
        "Codex does not accept this value of `project_doc_max_bytes`, because it is not a whole number.",
        "Write the number of bytes in digits and without quotes, such as 65536.",
    );
    require(
        FALLBACK_NAMES,
        |node| node.is_list() && node.items().iter().all(|item| item.text().is_some()),
        "Codex does not accept this value of `project_doc_fallback_filenames`, because it is not a list of names.",
        "Write it as a list, such as `[\"CLAUDE.md\"]`.",
    );
    mistakes
}

fn configured_locations(snapshot: &Snapshot) -> Vec<ConfiguredLocation> {
    let mut locations = Vec::new();
    for settings in settings_of(snapshot, &SPEC) {
        let Some(names) = settings.root.get(FALLBACK_NAMES) else { continue };
        for (name, offset) in names.texts() {
            let target = ConfiguredTarget::name(name);
            locations.push(settings.configured_location(
                snapshot,
                FALLBACK_NAMES,
                offset,
                &FALLBACK_DOC,
                target,
            ));
        }
    }
    locations
}

fn instructions(simulation: &Simulation) {
    let personal = [".codex/AGENTS.override.md", ".codex/AGENTS.md"];
    let mut personal = personal.into_iter().filter_map(|name| simulation.find_personal(name).hit());
    if let Some(hit) = personal.find(|hit| !hit.document.is_blank()) {
        simulation.add(hit.whole(LoadState::SENT, PERSONAL));
    }

    let layers = settings_layers(simulation);
    let names = file_names(&layers);
    let mut budget = shared_budget(&layers);
    for folder in simulation.repository() {
        if let Some(hit) = choose(simulation, folder, &names) {
            simulation.add(budget.send(simulation, hit, simulation.place_of(folder)));
        }
    }
}

/// From the weakest to the strongest.
fn settings_layers<'a>(simulation: &Simulation<'a>) -> Vec<SettingsFile<'a>> {
    let mut layers = Vec::from_iter(simulation.settings(simulation.find_personal(CONFIG)));
    for folder in simulation.repository() {
        layers.extend(simulation.settings(simulation.find(folder, CONFIG)));
    }
    layers
}

/// A setting's value, with the strongest file that has it.
fn setting<'a>(layers: &[SettingsFile<'a>], key: &str) -> Option<(SettingsFile<'a>, &'a Node)> {
    layers.iter().rev().find_map(|&settings| Some((settings, settings.root.get(key)?)))
}

fn file_names<'a>(layers: &[SettingsFile<'a>]) -> Vec<&'a str> {
    let mut names = vec![OVERRIDE, "AGENTS.md"];
    if let Some((_, fallbacks)) = setting(layers, FALLBACK_NAMES) {
        let plain = fallbacks.texts().map(|(name, _)| name).filter(|name| is_plain_name(name));
        names.extend(plain.take(limits::SETTING_ENTRIES));
    }
    names
}

fn shared_budget<'a>(layers: &[SettingsFile]) -> SharedBudget<'a> {
    if let Some((settings, value)) = setting(layers, "project_doc_max_bytes")
        && let Some(bytes) = value.whole_number()
    {
        SharedBudget::new(bytes, Some(settings.place_of(value)))
    } else {
        SharedBudget::new(DEFAULT_BUDGET, None)
    }
}

/// The first name that exists wins, even when its file is empty.
fn choose<'a>(simulation: &Simulation<'a>, folder: &ScanPath, names: &[&str]) -> Option<Hit<'a>> {
    let mut existing = names.iter().map(|name| simulation.find(folder, name)).filter(Found::may_exist);
    let chosen = existing.next()?.hit()?;
    for loser in existing.filter_map(Found::hit) {
        if loser.id == chosen.id || loser.document.is_blank() {
            continue;
        }
        let name = chosen.name.name();
        let ignored = if chosen.document.is_blank() {
            loser.ignored(format!("the empty `{name}` takes its place")).fault(Fault::SwitchedOff)
        } else {
            loser.ignored(format!("`{name}` takes its place"))
        };
        simulation.add(ignored.by(chosen.id.at(0)));
    }
    Some(chosen)
}

const SKILLS: EntryRules = EntryRules {
    layout: SkillLayout {
        depth: 6,
        inside_skills: true,
        dot_folders: false,
        at_top: true,
        linked_files: false,
    },
    forgives: Laxity::Unquoted,
    longest_name: 64,
    rejects_bom: true,
    decodes: None,
    sends_description: false,
    clash: Clash::AllStay,
    ..EntryRules::SKILL
};

const SUBAGENTS: EntryRules = EntryRules { no_name: OnMissing::Drops, decodes: None, ..EntryRules::SUBAGENT };

fn catalog(simulation: &Simulation) {
    Catalog::new(simulation).project(simulation.repository(), &SKILLS).personal(&SKILLS);
    Catalog::new(simulation).project(simulation.repository(), &SUBAGENTS).personal(&SUBAGENTS);
    simulation.offer_all_to_user(Kind::Prompt);
}
