//! Gemini CLI.

mod bill;
mod context;
mod extensions;
mod setup;

use bloodstream_report::{Basis, Mode};

pub use self::bill::count_marks;
use super::Agent;
use crate::base::parse::data::Extra;
use crate::base::parse::encoding::Encoding;
use crate::base::parse::frontmatter::Laxity;
use crate::base::parse::{Document, Span, markdown, text};
use crate::model::plugins::Plugin;
use crate::model::{SettingMistake, Settings, tool_lists};
use crate::predict::{
    Catalog, EntryRules, LoadState, Loading, OnMissing, Simulation, SkillLayout, rejection,
};
use crate::snapshot::Snapshot;
use crate::spec::Base::{Home, Managed, Nested, Repository};
use crate::spec::{
    AgentSpec, Dialect, ImportSyntax, Kind, Location, Move, ServerSpelling, SettingsLayer, StartingFolder,
    VariableForm, at_words, plugin as parts,
};

static SPEC: AgentSpec = AgentSpec {
    id: "gemini",
    name: "Gemini CLI",
    basis: Basis::Observed,
    version: "0.72.0",
    date: "2026-12-29",
    is_widespread: true,
    source: "its requests to a stand-in model; the docs and source in google-gemini/gemini-cli",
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
            .with_hooks()
            .rejecting(REJECTED_JSON)
            .mistaken_for(&[".gemini/mcp.json"]),
        CONTEXT.at(Home, ".gemini/GEMINI.md").own(),
        Location::skills(Home, ".agents/skills"),
        Location::skills(Home, ".gemini/skills").own(),
        SUBAGENT_FILES.personal(),
        COMMANDS.personal(),
        Location::mcp(Home, SETTINGS, &MCP).own().with_hooks().rejecting(REJECTED_JSON),
        Location::settings(Home, extensions::SWITCHES),
        Location::settings(Home, context::PROJECTS),
        Location::mcp(Managed, "system-defaults.json", &MCP),
        Location::mcp(Managed, "settings.json", &MCP),
    ],
    // Antigravity has a folder in `~/.gemini` too.
    personal_folders: &[SETTINGS, ".gemini/GEMINI.md"],
    moves: &[Move::folder("GEMINI_CLI_HOME", "")],
    managed_folders: &[
        "/etc/gemini-cli",
        "/Library/Application Support/GeminiCli",
        "C:/ProgramData/gemini-cli",
    ],
    settings_layers: &[
        SettingsLayer::Managed("system-defaults.json"),
        SettingsLayer::Personal(SETTINGS),
        SettingsLayer::Start(SETTINGS),
        SettingsLayer::Managed("settings.json"),
    ],
    starts_in: Some(StartingFolder::Any),
    names_setting: Some((SETTINGS, context::FILE_NAMES)),
    chat_extensions: Some(&["google.gemini-cli-vscode-ide-companion", "google.geminicodeassist"]),
    tools: setup::TOOLS,
    hooks: Some(&setup::HOOKS),
    schema: Some(&setup::SCHEMA),
    plugins: Some(&extensions::FORMAT),
    unread_files: setup::UNREAD_FILES,
    ..AgentSpec::DEFAULT
};

pub static AGENT: Agent = Agent {
    configured_locations: Some(|snapshot| {
        let mut locations = context::configured_locations(snapshot);
        locations.extend(extensions::locations(snapshot));
        locations
    }),
    validate_settings: Some(validate_settings),
    validate_permissions: Some(|snapshot, settings| {
        tool_lists::mistakes(snapshot, settings, &["tools.allowed", "tools.core", "tools.exclude"])
    }),
    loading: Some(Loading::new(context::load, catalog).with_bill(bill::bill).with_plugins(of_extensions)),
    ..Agent::new(&SPEC)
};

static CONTEXT: Location = Location::file(Repository, "").importing(&IMPORTS);
const SUBAGENT_FILES: Location = Location::subagents(Nested, ".gemini/agents").own().depth(0);
const COMMANDS: Location = Location::folder(Nested, ".gemini/commands", Kind::Prompt, &[".toml"]).own();
const SETTINGS: &str = ".gemini/settings.json";

static MCP: Dialect = Dialect {
    spelling: Some(ServerSpelling { url_key: "httpUrl", ..ServerSpelling::UNTYPED }),
    variable: Some(("${", "}")),
    plain_text: &[VariableForm::Labelled, VariableForm::WithoutDollar, VariableForm::WorkspaceFolder],
    mistaken_keys: &[("environment", "env")],
    ..Dialect::in_settings("mcpServers")
};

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
pub fn imports(document: &Document) -> Vec<Span> {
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

const SKILLS: EntryRules = EntryRules {
    layout: SkillLayout { dot_folders: false, at_top: true, ..SkillLayout::FLAT },
    forgives: Laxity::Anything,
    no_name: OnMissing::Drops,
    empty_description: OnMissing::Improvises,
    decodes: Some(Encoding::Utf16),
    ..EntryRules::SKILL
};

const SUBAGENTS: EntryRules = EntryRules {
    forgives: Laxity::Strict,
    no_name: OnMissing::Drops,
    format_fault: setup::subagent_fault,
    ..EntryRules::SUBAGENT
};

fn catalog(simulation: &Simulation) {
    let start = std::slice::from_ref(&simulation.start);
    let extensions = extensions::enabled(simulation);
    Catalog::new(simulation)
        .without("skills.disabled", simulation.layers().texts(&["skills", "disabled"]))
        .project(start, &SKILLS)
        .personal(&SKILLS)
        .plugins(&extensions, &parts::SKILLS, &SKILLS, false)
        .finish();
    Catalog::new(simulation)
        .personal(&SUBAGENTS)
        .plugins(&extensions, &parts::SUBAGENTS, &SUBAGENTS, false)
        .finish();
    for item in simulation.items(&simulation.start, &SUBAGENT_FILES) {
        let reason = "a project's subagent is not offered until it is accepted";
        let unaccepted = item.hit.decision(LoadState::Later(Mode::Manual), reason);
        simulation.add(rejection(&item, &SUBAGENTS).unwrap_or(unaccepted));
    }
    for location in [COMMANDS, COMMANDS.personal()] {
        simulation.offer_sound_to_user(&simulation.items(&simulation.start, &location), setup::command_fault);
    }
}

fn of_extensions(simulation: &Simulation, extensions: &[Plugin]) {
    Catalog::new(simulation).plugins(extensions, &parts::SKILLS, &SKILLS, false).finish();
    Catalog::new(simulation).plugins(extensions, &parts::SUBAGENTS, &SUBAGENTS, false).finish();
    for extension in extensions {
        simulation.offer_sound_to_user(
            &simulation.plugin_items(extension, &extensions::COMMANDS),
            setup::command_fault,
        );
    }
    context::load_extensions(simulation, extensions);
}
