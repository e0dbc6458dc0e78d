//! Codex: one file for each folder from the repository's root down, within one shared budget.

use super::Base::{Home, Repository};
use super::*;
use crate::mcp::Dialect;
use crate::parse::data::Node;
use crate::parse::frontmatter::Laxity;
use crate::path::Path;
use crate::predict::*;
use crate::report::Kind;
use crate::snapshot::FileId;
use crate::{limits, words};

pub static AGENT: Agent = Agent {
    id: "codex",
    name: "Codex",
    basis: Basis::Observed,
    version: "0.177.3",
    source: "its first request to a mock server; developers.openai.com/codex",
    extensions: &["openai.chatgpt"],
    locations: &[
        PROJECT_DOC.own().mistaken_for(&[
            ".codex/AGENTS.md",
            ".agents/AGENTS.md",
            ".github/AGENTS.md",
            "AGENT.md",
        ]),
        Location::file(Repository, OVERRIDE).own().mistaken_for(&["AGENTS.local.md"]),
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
    wishes: Some(wishes),
    validate_settings: Some(validate_settings),
    loading: Some(Loading { starts_anywhere: true, instructions, catalog }),
    ..Agent::INVENTORY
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

fn wishes(snapshot: &Snapshot) -> Vec<Wish> {
    let named = settings_of(snapshot, &AGENT).flat_map(|settings| {
        let names = settings.root.get(FALLBACK_NAMES).into_iter().flat_map(Node::texts);
        names.map(move |(name, offset)| {
            settings.wish(snapshot, FALLBACK_NAMES, offset, &FALLBACK_DOC, Wanted::name(name))
        })
    });
    named.collect()
}

fn instructions(session: &Session) {
    let personal = [".codex/AGENTS.override.md", ".codex/AGENTS.md"]
        .into_iter()
        .filter_map(|name| session.find_personal(name).hit());
    if let Some(hit) = personal.into_iter().find(|hit| !hit.document.is_blank()) {
        session.add(hit.whole(Fate::SENT, PERSONAL));
    }

    let project = session.repository().iter().map(|folder| session.find(folder, CONFIG));
    let layers: Vec<_> = [session.find_personal(CONFIG)]
        .into_iter()
        .chain(project)
        .filter_map(|it| session.settings(it))
        .collect();
    let setting = |key| layers.iter().rev().find_map(|&(id, root)| Some((id, root.get(key)?)));
    let configured = setting("project_doc_max_bytes")
        .and_then(|(id, node)| Some((node.whole_number()?, (id, node.span.start))));
    let (budget, set_at) =
        (configured.map_or(DEFAULT_BUDGET, |(bytes, _)| bytes), configured.map(|(_, place)| place));
    let fallbacks =
        setting(FALLBACK_NAMES).into_iter().flat_map(|(_, node)| node.texts()).map(|(name, _)| name);
    let names: Vec<&str> = [OVERRIDE, "AGENTS.md"]
        .into_iter()
        .chain(fallbacks.filter(|name| is_plain_name(name)).take(limits::SETTING_ENTRIES))
        .collect();

    let mut budget = SharedBudget { bytes: budget, set_at, left: budget, sharers: Vec::new() };
    for folder in session.repository() {
        if let Some(hit) = choose(session, folder, &names) {
            session.add(budget.send(session, hit, session.place_of(folder)));
        }
    }
}

/// The bytes that the files from the repository's root down to the start have between them.
struct SharedBudget<'a> {
    bytes: usize,
    set_at: Option<Place>,
    left: usize,
    /// The files so far that got any of it, each with how much.
    sharers: Vec<(Hit<'a>, usize)>,
}

impl<'a> SharedBudget<'a> {
    fn send(&mut self, session: &Session, hit: Hit<'a>, reason: &'static str) -> Outcome {
        if hit.document.is_blank() {
            return hit.whole(Fate::SENT, reason);
        }
        let taken = hit.document.bytes.min(self.left);
        let outcome =
            if taken == hit.document.bytes { hit.whole(Fate::SENT, reason) } else { self.cut(session, &hit) };
        self.left -= taken;
        if taken > 0 {
            self.sharers.push((hit, taken));
        }
        outcome
    }

    fn cut(&self, session: &Session, hit: &Hit) -> Outcome {
        let document = hit.document;
        let (limit, size) = (words::number(self.bytes), words::number(document.bytes));
        let names: Vec<_> =
            self.sharers.iter().map(|(it, _)| words::quote(&session.snapshot.show(&it.name))).collect();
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
        let outcome = if self.left == 0 {
            hit.ignored(reason)
        } else {
            let cut = document.text.floor_char_boundary(self.left);
            session.affords(cut.saturating_sub(DEFAULT_BUDGET) / 8);
            hit.outcome(Fate::Loaded { cut: Some(cut), again: false }, reason)
                .costing(document.tokens_before(cut))
        };
        let setting = "`project_doc_max_bytes` in `.codex/config.toml`";
        let detail = Detail::SharedBudget { bytes: self.bytes, largest: self.to_blame(hit), setting };
        outcome.by(self.set_at).fault(Fault::OverSharedBudget).with_detail(detail)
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
fn choose<'a>(session: &Session<'a>, folder: &Path, names: &[&str]) -> Option<Hit<'a>> {
    let mut existing =
        names.iter().map(|name| session.find(folder, name)).filter(|found| !matches!(found, Found::No));
    let chosen = existing.next()?.hit()?;
    for loser in existing.filter_map(Found::hit).filter(|hit| hit.id != chosen.id && !hit.document.is_blank())
    {
        let is_empty = chosen.document.is_blank();
        let reason =
            format!("{}`{}` takes its place", if is_empty { "the empty " } else { "" }, chosen.name.name());
        session.add(loser.ignored(reason).by((chosen.id, 0)).fault(is_empty.then_some(Fault::SwitchedOff)));
    }
    Some(chosen)
}

const SKILLS: Reading = Reading {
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
    ..Reading::SKILL
};

const SUBAGENTS: Reading = Reading { no_name: Lack::Drops, decodes: None, ..Reading::SUBAGENT };

fn catalog(session: &Session) {
    Catalog::new(session).project(session.repository(), &SKILLS).personal(&SKILLS);
    Catalog::new(session).project(session.repository(), &SUBAGENTS).personal(&SUBAGENTS);
    session.offer_all_to_user(Kind::Prompt);
}
