//! opencode: one name for the whole walk, the nearest folder first, and no imports.

use bloodstream_report::Basis;

use super::Agent;
use crate::base::limits;
use crate::base::parse::data::Node;
use crate::base::parse::glob;
use crate::base::path::ScanPath;
use crate::model::{ConfiguredLocation, ConfiguredTarget, SettingMistake, Settings, settings_of};
use crate::predict::{
    Catalog, Clash, EntryRules, Fault, Found, Hit, LoadDecision, LoadState, Loading, ON_THE_WAY_TO_THE_WORK,
    OnMissing, PERSONAL, SettingsFile, Simulation, SkillLayout,
};
use crate::snapshot::{Bound, Lookup, Refusal, Snapshot};
use crate::spec::Base::{Home, Repository};
use crate::spec::{AgentSpec, Dialect, Kind, Location, Scope, StartingFolder};

static SPEC: AgentSpec = AgentSpec {
    id: "opencode",
    name: "opencode",
    basis: Basis::Observed,
    version: "1.19.5",
    source: "its first request to a mock server; session/instruction.ts in anomalyco/opencode",
    extensions: &["sst-dev.opencode"],
    locations: &[
        Location::file(Repository, "AGENTS.md"),
        Location::file(Repository, "CLAUDE.md"),
        Location { is_common_name: true, ..Location::file(Repository, "CONTEXT.md") },
        Location::skills(Repository, ".opencode/skills").own(),
        Location::skills(Repository, ".agents/skills"),
        Location::skills(Repository, ".claude/skills"),
        Location::subagents(Repository, ".opencode/agents").own(),
        Location::prompts(Repository, ".opencode/commands").own(),
        Location::mcp(Repository, "opencode.json", &MCP).own(),
        Location::mcp(Repository, "opencode.jsonc", &MCP).own(),
        Location::file(Home, ".config/opencode/AGENTS.md").own(),
        Location::file(Home, ".claude/CLAUDE.md"),
        Location::skills(Home, ".config/opencode/skills").own(),
        Location::skills(Home, ".agents/skills"),
        Location::skills(Home, ".claude/skills"),
        Location::subagents(Home, ".config/opencode/agents").own(),
        Location::prompts(Home, ".config/opencode/commands").own(),
        Location::mcp(Home, ".config/opencode/opencode.json", &MCP).own(),
        Location::mcp(Home, ".config/opencode/opencode.jsonc", &MCP).own(),
    ],
    starts_in: Some(StartingFolder::Any),
    sends_imports_as_text: true,
    ..AgentSpec::DEFAULT
};

pub static AGENT: Agent = Agent {
    configured_locations: Some(configured_locations),
    validate_settings: Some(validate_settings),
    loading: Some(Loading { instructions, catalog }),
    ..Agent::new(&SPEC)
};

static MCP: Dialect = Dialect { variable: Some(("{env:", "}")), ..Dialect::in_settings("mcp") };
static EXTRA: Location = Location::file(Repository, "");
const NAMES: [&str; 3] = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"];
const CONFIGS: [&str; 2] = ["opencode.json", "opencode.jsonc"];

fn extra_instructions(root: &Node) -> impl Iterator<Item = (&str, usize)> {
    root.get("instructions").into_iter().flat_map(Node::texts)
}

fn validate_settings(snapshot: &Snapshot, settings: &Settings) -> Vec<SettingMistake> {
    if snapshot[settings.id].scope != Scope::Workspace {
        return Vec::new();
    }
    let is_plain_path =
        |entry: &str| !glob::has_wildcard(entry) && !entry.contains(':') && entry.contains('/');
    let is_absent = |entry: &str| {
        let path = snapshot.layout.locate(settings.reader.anchor, entry);
        path.is_some_and(|path| snapshot.resolve(&path, &Bound::Workspace) == Lookup::Absent)
    };
    let missing =
        extra_instructions(settings.root).find(|(entry, _)| is_plain_path(entry) && is_absent(entry));
    let Some((_, offset)) = missing else { return Vec::new() };
    let message = "opencode loads nothing for this entry of `instructions`, because the file does not exist.";
    let remedy = "Correct the path, unless the file is generated.";
    vec![SettingMistake { is_doubtful: true, ..SettingMistake::new(offset, message, remedy) }]
}

fn configured_locations(snapshot: &Snapshot) -> Vec<ConfiguredLocation> {
    let mut locations = Vec::new();
    for settings in settings_of(snapshot, &SPEC) {
        // A relative entry in the personal file means the project too.
        let own = std::slice::from_ref(settings.reader.anchor);
        let anchors = if settings.reader.location.base == Home { &snapshot.layout.folders[..] } else { own };
        let entries = extra_instructions(settings.root).filter(|(entry, _)| !is_url(entry));
        // One more than the scan takes, so that it names the limit.
        for (entry, offset) in entries.take(limits::SETTING_ENTRIES + 1) {
            for anchor in anchors {
                let target = target_of(snapshot, anchor.clone(), entry);
                locations.push(settings.configured_location(
                    snapshot,
                    "instructions",
                    offset,
                    &EXTRA,
                    target,
                ));
            }
        }
    }
    locations
}

fn is_url(entry: &str) -> bool {
    entry.contains("://")
}

fn target_of(snapshot: &Snapshot, anchor: ScanPath, entry: &str) -> ConfiguredTarget {
    let Some(path) = snapshot.layout.locate(&anchor, entry) else {
        return ConfiguredTarget::Refused(Refusal::Outside);
    };
    if !glob::has_wildcard(entry) {
        return ConfiguredTarget::Path { anchor, path };
    }
    match path.below(&anchor) {
        Some(pattern) => ConfiguredTarget::Matching { anchor, pattern: pattern.into() },
        None => ConfiguredTarget::Refused(Refusal::GlobOrVariable),
    }
}

fn instructions(simulation: &Simulation) {
    let personal = [".config/opencode/AGENTS.md", ".claude/CLAUDE.md"];
    let first = personal.into_iter().map(|name| simulation.find_personal(name)).find(Found::may_exist);
    if let Some(Found::Yes(hit)) = first {
        simulation.send_once(&hit, LoadState::SENT, PERSONAL);
    }

    send_first_name(simulation);

    let personal = CONFIGS.map(|name| simulation.find_personal(&format!(".config/opencode/{name}")));
    let project = simulation
        .repository_or_all()
        .iter()
        .flat_map(|folder| CONFIGS.map(|name| simulation.find(folder, name)));
    for settings in personal.into_iter().chain(project).filter_map(|found| simulation.settings(found)) {
        send_extra(simulation, settings);
    }
    for folder in &simulation.below {
        if let Some(hit) = NAMES.iter().find_map(|name| simulation.find(folder, name).hit()) {
            simulation.send_once(&hit, LoadState::Attached, ON_THE_WAY_TO_THE_WORK);
        }
    }
}

/// A name that exists anywhere on the walk, even as an empty file, switches the later names off.
fn send_first_name(simulation: &Simulation) {
    let mut winner = Found::No;
    for name in NAMES {
        let nearest_first = simulation.repository_or_all().iter().rev();
        let searched: Vec<_> = nearest_first.map(|folder| (folder, simulation.find(folder, name))).collect();
        for (folder, found) in &searched {
            let Found::Yes(hit) = found else { continue };
            match &winner {
                Found::No => simulation.send_once(hit, LoadState::SENT, simulation.place_of(folder)),
                Found::Yes(winner) if !simulation.has_sent(hit.id) => {
                    simulation.add(switched_off(hit, winner))
                }
                Found::Yes(_) | Found::Maybe => {}
            }
        }
        if !winner.may_exist() {
            let highest = searched.into_iter().map(|(_, found)| found).rfind(Found::may_exist);
            winner = highest.unwrap_or(Found::No);
        }
    }
}

fn switched_off(loser: &Hit, winner: &Hit) -> LoadDecision {
    // CONTEXT.md is too common a name to have been meant for this agent.
    let is_a_loss =
        winner.document.is_blank() && !loser.document.is_blank() && loser.name.name() != "CONTEXT.md";
    let reason = format!("it is read only when there is no {}", winner.name.name());
    loser.ignored(reason).by(winner.id.at(0)).fault(is_a_loss.then_some(Fault::SwitchedOff))
}

/// The files that one configuration names under `instructions`.
fn send_extra(simulation: &Simulation, settings: SettingsFile) {
    let snapshot = simulation.snapshot;
    let place = settings.root.member("instructions").map(|member| settings.id.at(member.key_span.start));
    for &id in snapshot.named_by.get(&settings.id).into_iter().flatten() {
        let path = &snapshot[id].path;
        let is_in_another_project =
            snapshot.layout.folder_of(path).is_some_and(|folder| !simulation.start.is_in(folder));
        if is_in_another_project {
            continue;
        }
        if let Some(hit) = simulation.found_by(&Lookup::File(path.clone()), path.clone()).hit()
            && !simulation.has_sent(hit.id)
        {
            simulation.add(hit.whole(LoadState::SENT, "named under `instructions`").by(place));
        }
    }
    let path = &snapshot[settings.id].path;
    if snapshot.has_refused_setting(path) || extra_instructions(settings.root).any(|(entry, _)| is_url(entry))
    {
        let reason = "`instructions` names a URL or a place that a scan does not read";
        simulation.add(LoadDecision::of_name(path, LoadState::Unknown, reason).by(place));
    }
}

const SKILLS: EntryRules = EntryRules {
    layout: SkillLayout { depth: usize::MAX, inside_skills: true, at_top: true, ..SkillLayout::FLAT },
    no_name: OnMissing::Drops,
    empty_description: OnMissing::Improvises,
    clash: Clash::AnyWins,
    ..EntryRules::SKILL
};

const SUBAGENTS: EntryRules = EntryRules {
    no_frontmatter: OnMissing::Improvises,
    no_description: OnMissing::Improvises,
    empty_description: OnMissing::Improvises,
    ..EntryRules::SUBAGENT
};

fn catalog(simulation: &Simulation) {
    let folders = simulation.repository_or_all();
    Catalog::new(simulation).project(folders, &SKILLS).personal(&SKILLS);
    Catalog::new(simulation).project(folders, &SUBAGENTS).personal(&SUBAGENTS);
    simulation.offer_all_to_user(Kind::Prompt);
}
