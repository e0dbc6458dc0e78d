//! Gemini CLI. What is sent at start was recorded; what attaches later follows its documentation.

use bloodstream_report::{Basis, Mode};
use foldhash::HashSet;

use super::Agent;
use crate::base::limits;
use crate::base::parse::data::{Extra, Node};
use crate::base::parse::encoding::Encoding;
use crate::base::parse::frontmatter::Laxity;
use crate::base::parse::{Document, Span, markdown, text};
use crate::base::path::{ScanPath, is_plain_name};
use crate::model::{ConfiguredLocation, ConfiguredTarget, SettingMistake, Settings, settings_of};
use crate::predict::{
    Catalog, EntryRules, Found, ImportBoundary, ImportRules, LoadState, Loading, ON_THE_WAY_TO_THE_WORK,
    OnMissing, PERSONAL, Simulation, SkillLayout, rejection,
};
use crate::snapshot::{Bound, FileOffset, Snapshot};
use crate::spec::Base::{Home, Nested, Repository};
use crate::spec::{AgentSpec, Dialect, ImportSyntax, Kind, Location, StartingFolder, at_words};

static SPEC: AgentSpec = AgentSpec {
    id: "gemini",
    name: "Gemini CLI",
    basis: Basis::Observed,
    version: "0.72.0",
    source: "its first request to a mock server; the docs and source in google-gemini/gemini-cli",
    extensions: &["google.gemini-cli-vscode-ide-companion"],
    locations: &[
        CONTEXT.at(Repository, "GEMINI.md").main().mistaken_for(&[
            ".gemini/GEMINI.md",
            ".github/GEMINI.md",
            "GEMINI.local.md",
        ]),
        Location::skills(Nested, ".agents/skills"),
        Location::skills(Nested, ".gemini/skills").own(),
        SUBAGENT_FILES,
        COMMANDS,
        Location::mcp(Nested, SETTINGS, &MCP)
            .own()
            .rejecting(REJECTED_JSON)
            .mistaken_for(&[".gemini/mcp.json"]),
        CONTEXT.at(Home, ".gemini/GEMINI.md").own(),
        Location::skills(Home, ".agents/skills"),
        Location::skills(Home, ".gemini/skills").own(),
        SUBAGENT_FILES.personal(),
        COMMANDS.personal(),
        Location::mcp(Home, SETTINGS, &MCP).own().rejecting(REJECTED_JSON),
    ],
    starts_in: Some(StartingFolder::Any),
    chat_extensions: Some(&["google.gemini-cli-vscode-ide-companion", "google.geminicodeassist"]),
    project_variables: &["$GEMINI_PROJECT_DIR", "${GEMINI_PROJECT_DIR}"],
    ..AgentSpec::DEFAULT
};

pub static AGENT: Agent = Agent {
    configured_locations: Some(configured_locations),
    validate_settings: Some(validate_settings),
    loading: Some(Loading { instructions, catalog }),
    ..Agent::new(&SPEC)
};

static CONTEXT: Location = Location::file(Repository, "").importing(&IMPORTS);
const SUBAGENT_FILES: Location = Location::subagents(Nested, ".gemini/agents").own().depth(0);
const COMMANDS: Location = Location::folder(Nested, ".gemini/commands", Kind::Prompt, &[".toml"]).own();
const SETTINGS: &str = ".gemini/settings.json";
const DEFAULT_NAME: &str = "GEMINI.md";
const FILE_NAMES: &str = "context.fileName";

static MCP: Dialect = Dialect { variable: Some(("${", "}")), ..Dialect::in_settings("mcpServers") };

/// It strips comments, and hands the rest to `JSON.parse`.
const REJECTED_JSON: &[Extra] = &[Extra::ByteOrderMark, Extra::TrailingComma, Extra::UnusualSpace];

static IMPORTS: ImportSyntax = ImportSyntax {
    owner: || &SPEC,
    find: imports,
    most_hops: 5,
    repeats: true,
    inserts_errors: true,
    needs_approval_outside_start: false,
    resends_own_files: false,
};

/// The whole word up to whitespace, anywhere but between backticks. It does not parse Markdown.
fn imports(document: &Document) -> Vec<Span> {
    let source = &document.text;
    let code = between_backticks(source);
    let is_import = |word: &Span| {
        let begins_well = source[word.clone()]
            .starts_with(|first: char| first.is_ascii_alphabetic() || "./".contains(first));
        begins_well && word.len() <= 1_024 && !markdown::covers(&code, word.start)
    };
    at_words(source, 0..source.len(), text::is_space).filter(is_import).collect()
}

fn between_backticks(source: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut searched = 0;
    // Once a run is known to have no partner, no run at least as long is searched for.
    let mut shortest_unclosed = usize::MAX;
    while let Some(len) = source[searched..].find('`') {
        let start = searched + len;
        searched = source.len() - source[start..].trim_start_matches('`').len();
        let ticks = &source[start..searched];
        if ticks.len() < shortest_unclosed {
            match source[searched..].find(ticks) {
                Some(len) => searched += len + ticks.len(),
                None => shortest_unclosed = ticks.len(),
            }
        }
        spans.push(start..searched);
    }
    spans
}

fn configured_names(root: &Node) -> Option<&Node> {
    root.get("context")?.get("fileName")
}

fn validate_settings(_: &Snapshot, settings: &Settings) -> Vec<SettingMistake> {
    match settings.root.member("contextFileName") {
        Some(old_key) if settings.root.get("context").is_none() => vec![SettingMistake::new(
            old_key.key_span.start,
            "Gemini CLI no longer reads `contextFileName`, so it does not load the files named here.",
            "Move the value to `fileName` inside a `context` object.",
        )],
        _ => Vec::new(),
    }
}

fn configured_locations(snapshot: &Snapshot) -> Vec<ConfiguredLocation> {
    let mut locations = Vec::new();
    for settings in settings_of(snapshot, &SPEC) {
        let Some(names) = configured_names(settings.root) else { continue };
        for (name, offset) in names.texts().filter(|(name, _)| *name != DEFAULT_NAME) {
            let mut add = |target| {
                locations.push(settings.configured_location(snapshot, FILE_NAMES, offset, &CONTEXT, target))
            };
            add(ConfiguredTarget::name(name));
            if settings.is_users(snapshot) && is_plain_name(name) {
                let home = settings.reader.anchor;
                add(ConfiguredTarget::Path { anchor: home.clone(), path: home.join(".gemini").join(name) });
            }
        }
    }
    locations
}

/// A name under which it looks for instructions.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ContextName<'a> {
    name: &'a str,
    set_at: Option<FileOffset>,
}

/// The configured names, and then the default.
fn context_names<'a>(simulation: &Simulation<'a>) -> Vec<ContextName<'a>> {
    // Project settings count only in the starting folder itself.
    let layers = [simulation.find(&simulation.start, SETTINGS), simulation.find_personal(SETTINGS)];
    let layers = layers.map(|found| simulation.settings(found));
    let mut names = Vec::new();
    for settings in layers.into_iter().flatten() {
        let Some(configured) = configured_names(settings.root) else { continue };
        let added = configured.texts().filter(|(name, _)| is_plain_name(name) && *name != DEFAULT_NAME);
        for (name, offset) in added.take(limits::SETTING_ENTRIES) {
            names.push(ContextName { name, set_at: Some(settings.id.at(offset)) });
        }
        break;
    }
    names.push(ContextName { name: DEFAULT_NAME, set_at: None });
    names
}

fn instructions(simulation: &Simulation) {
    let mut names = context_names(simulation);
    let mut loaded = HashSet::default();
    let mut load =
        |found: Found, name: &ContextName, state: LoadState, reason: &'static str, within: &ScanPath| {
            let Some(hit) = found.hit() else { return };
            if !loaded.insert(hit.id) {
                return;
            }
            simulation.add(hit.whole(state, reason).by(name.set_at));
            simulation.doubt_if_huge(&hit);
            let reason = "an import may not leave the project, or the personal folder";
            let rules =
                ImportRules::sending_whole(&IMPORTS, state, ImportBoundary { folder: within, reason });
            simulation.expand_imports(&hit, &rules, &mut HashSet::default());
        };

    if let Some(personal_folder) = simulation.home().map(|home| home.join(".gemini"))
        && !simulation.snapshot.resolve(&personal_folder, &Bound::Anywhere).is_missing()
    {
        for name in &names {
            let found = simulation.find_personal(&format!(".gemini/{}", name.name));
            load(found, name, LoadState::SENT, PERSONAL, &personal_folder);
        }
    }
    names.sort_unstable();
    let root = &simulation.repository()[0];
    for folder in simulation.repository() {
        for name in &names {
            load(
                simulation.find(folder, name.name),
                name,
                LoadState::SENT,
                simulation.place_of(folder),
                root,
            );
        }
    }
    for folder in &simulation.below {
        for name in &names {
            load(simulation.find(folder, name.name), name, LoadState::Attached, ON_THE_WAY_TO_THE_WORK, root);
        }
    }
}

const SKILLS: EntryRules = EntryRules {
    layout: SkillLayout { dot_folders: false, at_top: true, ..SkillLayout::FLAT },
    forgives: Laxity::Anything,
    no_name: OnMissing::Drops,
    empty_description: OnMissing::Improvises,
    decodes: Some(Encoding::Utf16),
    ..EntryRules::SKILL
};

const SUBAGENTS: EntryRules =
    EntryRules { forgives: Laxity::Strict, no_name: OnMissing::Drops, ..EntryRules::SUBAGENT };

fn catalog(simulation: &Simulation) {
    let start = std::slice::from_ref(&simulation.start);
    Catalog::new(simulation).project(start, &SKILLS).personal(&SKILLS);
    Catalog::new(simulation).personal(&SUBAGENTS);
    for item in simulation.items(&simulation.start, &SUBAGENT_FILES) {
        let reason = "a project's subagent is not offered until it is accepted";
        let unaccepted = item.hit.decision(LoadState::Later(Mode::Manual), reason);
        simulation.add(rejection(&item, &SUBAGENTS).unwrap_or(unaccepted));
    }
    simulation.offer_all_to_user(Kind::Prompt);
}
