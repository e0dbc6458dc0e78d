//! Codex: one file for each folder from the repository's root down, within one shared budget.

use bloodstream_report::{Basis, words};

use super::Agent;
use crate::base::limits;
use crate::base::parse::data::Node;
use crate::base::parse::frontmatter::Laxity;
use crate::base::path::ScanPath;
use crate::base::path::is_plain_name;
use crate::model::{ConfiguredLocation, ConfiguredTarget, SettingMistake, Settings, settings_of};
use crate::predict::Loading;
use crate::predict::{
    Catalog, Clash, Detail, EntryRules, Fault, Found, Hit, LoadDecision, LoadState, OnMissing, PERSONAL,
    Simulation, SkillLayout,
};
use crate::snapshot::FileOffset;
use crate::snapshot::{FileId, Snapshot};
use crate::spec::Base::{Home, Repository};
use crate::spec::StartingFolder;
use crate::spec::{AgentSpec, Dialect, Kind, Location};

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
const DEFAULT_BUDGET: usize = 32_768;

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
    let named = settings_of(snapshot, &SPEC).flat_map(|settings| {
        let names = settings.root.get(FALLBACK_NAMES).into_iter().flat_map(Node::texts);
        names.map(move |(name, offset)| {
            settings.configured_location(
                snapshot,
                FALLBACK_NAMES,
                offset,
                &FALLBACK_DOC,
                ConfiguredTarget::name(name),
            )
        })
    });
    named.collect()
}

fn instructions(simulation: &Simulation) {
    let personal = [".codex/AGENTS.override.md", ".codex/AGENTS.md"]
        .into_iter()
        .filter_map(|name| simulation.find_personal(name).hit());
    if let Some(hit) = personal.into_iter().find(|hit| !hit.document.is_blank()) {
        simulation.add(hit.whole(LoadState::SENT, PERSONAL));
    }

    let project = simulation.repository().iter().map(|folder| simulation.find(folder, CONFIG));
    let layers: Vec<_> = [simulation.find_personal(CONFIG)]
        .into_iter()
        .chain(project)
        .filter_map(|it| simulation.settings(it))
        .collect();
    let setting = |key| layers.iter().rev().find_map(|&(id, root)| Some((id, root.get(key)?)));
    let configured = setting("project_doc_max_bytes")
        .and_then(|(id, node)| Some((node.whole_number()?, id.at(node.span.start))));
    let (budget, set_at) =
        (configured.map_or(DEFAULT_BUDGET, |(bytes, _)| bytes), configured.map(|(_, place)| place));
    let fallbacks =
        setting(FALLBACK_NAMES).into_iter().flat_map(|(_, node)| node.texts()).map(|(name, _)| name);
    let names: Vec<&str> = [OVERRIDE, "AGENTS.md"]
        .into_iter()
        .chain(fallbacks.filter(|name| is_plain_name(name)).take(limits::SETTING_ENTRIES))
        .collect();

    let mut budget = SharedBudget { bytes: budget, set_at, left: budget, sharers: Vec::new() };
    for folder in simulation.repository() {
        if let Some(hit) = choose(simulation, folder, &names) {
            simulation.add(budget.send(simulation, hit, simulation.place_of(folder)));
        }
    }
}

/// The bytes that the files from the repository's root down to the start have between them.
struct SharedBudget<'a> {
    bytes: usize,
    set_at: Option<FileOffset>,
    left: usize,
    /// The files so far that got any of it, each with how much.
    sharers: Vec<(Hit<'a>, usize)>,
}

impl<'a> SharedBudget<'a> {
    fn send(&mut self, simulation: &Simulation, hit: Hit<'a>, reason: &'static str) -> LoadDecision {
        if hit.document.is_blank() {
            return hit.whole(LoadState::SENT, reason);
        }
        let taken = hit.document.bytes.min(self.left);
        let decision = if taken == hit.document.bytes {
            hit.whole(LoadState::SENT, reason)
        } else {
            self.cut(simulation, &hit)
        };
        self.left -= taken;
        if taken > 0 {
            self.sharers.push((hit, taken));
        }
        decision
    }

    fn cut(&self, simulation: &Simulation, hit: &Hit) -> LoadDecision {
        let document = hit.document;
        let (limit, size) = (words::number(self.bytes), words::number(document.bytes));
        let names: Vec<_> =
            self.sharers.iter().map(|(it, _)| words::quote(&simulation.snapshot.show(&it.name))).collect();
        let reason = if names.is_empty() {
            format!("it has {size} bytes, and the limit is {limit}")
        } else if self.left == 0 {
            format!(
                "it shares a limit of {limit} bytes with {}, and none are left for it",
                words::list(&names)
            )
        } else {
            let (others, left) = (words::list(&names), words::number(self.left));
            format!(
                "it shares a limit of {limit} bytes with {others}, so only {left} of its {size} bytes fit"
            )
        };
        let decision = if self.left == 0 {
            hit.ignored(reason)
        } else {
            let cut = document.text.floor_char_boundary(self.left);
            simulation.spend(cut.saturating_sub(DEFAULT_BUDGET) / 8);
            hit.decision(LoadState::Loaded { cut: Some(cut), again: false }, reason)
                .costing(document.tokens_before(cut))
        };
        let setting = "`project_doc_max_bytes` in `.codex/config.toml`";
        let detail = Detail::SharedBudget { bytes: self.bytes, largest: self.to_blame(hit), setting };
        decision.by(self.set_at).fault(Fault::OverSharedBudget).with_detail(detail)
    }

    /// The file that takes the most, unless the one that is cut would not fit even alone.
    fn to_blame(&self, cut: &Hit) -> FileId {
        match self.sharers.iter().max_by_key(|(_, taken)| taken) {
            Some((largest, taken)) if *taken > self.left && cut.document.bytes <= self.bytes => largest.id,
            _ => cut.id,
        }
    }
}

/// The first name that exists wins, even when its file is empty.
fn choose<'a>(simulation: &Simulation<'a>, folder: &ScanPath, names: &[&str]) -> Option<Hit<'a>> {
    let mut existing =
        names.iter().map(|name| simulation.find(folder, name)).filter(|found| !matches!(found, Found::No));
    let chosen = existing.next()?.hit()?;
    for loser in existing.filter_map(Found::hit).filter(|hit| hit.id != chosen.id && !hit.document.is_blank())
    {
        let is_empty = chosen.document.is_blank();
        let reason =
            format!("{}`{}` takes its place", if is_empty { "the empty " } else { "" }, chosen.name.name());
        simulation
            .add(loser.ignored(reason).by(chosen.id.at(0)).fault(is_empty.then_some(Fault::SwitchedOff)));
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
