//! Gemini CLI. What is sent at start was recorded; what attaches later follows its documentation.

use foldhash::HashSet;

use super::Base::{Home, Nested, Repository};
use super::*;
use crate::limits;
use crate::mcp::Dialect;
use crate::parse::data::{Extra, Node};
use crate::parse::encoding::Encoding;
use crate::parse::frontmatter::Laxity;
use crate::parse::{Document, Span, markdown, text};
use crate::path::Path;
use crate::predict::*;
use crate::report::{Kind, Mode};

pub static AGENT: Agent = Agent {
    id: "gemini",
    name: "Gemini CLI",
    basis: Basis::Observed,
    version: "0.72.0",
    source: "its first request to a mock server; the docs and source in google-gemini/gemini-cli",
    extensions: &["google.gemini-cli-vscode-ide-companion"],
    locations: &[
        CONTEXT.at(Repository, "GEMINI.md").own().mistaken_for(&[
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
    wishes: Some(wishes),
    validate_settings: Some(validate_settings),
    loading: Some(Loading { starts_anywhere: true, instructions, catalog }),
    ..Agent::INVENTORY
};

static CONTEXT: Location = Location::file(Repository, "").importing(&IMPORTS);
const SUBAGENT_FILES: Location = Location::subagents(Nested, ".gemini/agents").own().depth(0);
const COMMANDS: Location = Location::folder(Nested, ".gemini/commands", Kind::Prompt, &[".toml"]).own();
const SETTINGS: &str = ".gemini/settings.json";
const FILE_NAMES: &str = "context.fileName";

static MCP: Dialect = Dialect { variable: Some(("${", "}")), ..Dialect::in_settings("mcpServers") };

/// It strips comments, and hands the rest to `JSON.parse`.
const REJECTED_JSON: &[Extra] = &[Extra::ByteOrderMark, Extra::TrailingComma, Extra::UnusualSpace];

static IMPORTS: ImportSyntax =
    ImportSyntax { id: "gemini", find: imports, most_hops: 5, repeats: true, inserts_errors: true };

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
    let (mut spans, mut searched, mut unclosed) = (Vec::new(), 0, usize::MAX);
    while let Some(start) = source[searched..].find('`').map(|len| searched + len) {
        searched = source.len() - source[start..].trim_start_matches('`').len();
        let ticks = &source[start..searched];
        match Some(ticks)
            .filter(|ticks| ticks.len() < unclosed)
            .and_then(|ticks| source[searched..].find(ticks))
        {
            Some(len) => searched += len + ticks.len(),
            None => unclosed = unclosed.min(ticks.len()),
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

fn wishes(snapshot: &Snapshot) -> Vec<Wish> {
    let mut wishes = Vec::new();
    for settings in settings_of(snapshot, &AGENT) {
        for (name, offset) in configured_names(settings.root)
            .into_iter()
            .flat_map(Node::texts)
            .filter(|(name, _)| *name != "GEMINI.md")
        {
            let mut wish =
                |wanted| wishes.push(settings.wish(snapshot, FILE_NAMES, offset, &CONTEXT, wanted));
            wish(Wanted::name(name));
            if settings.is_users(snapshot) && is_plain_name(name) {
                let home = settings.reader.anchor;
                wish(Wanted::Path { anchor: home.clone(), path: home.join(".gemini").join(name) });
            }
        }
    }
    wishes
}

fn instructions(session: &Session) {
    // Project settings count only in the starting folder itself.
    let layers = [session.find(&session.start, SETTINGS), session.find_personal(SETTINGS)]
        .map(|found| session.settings(found));
    let configured = layers.into_iter().flatten().find_map(|(id, root)| Some((id, configured_names(root)?)));
    let mut names: Vec<(&str, Option<Place>)> = vec![("GEMINI.md", None)];
    for (id, node) in configured.into_iter() {
        let added = node
            .texts()
            .filter(|(name, _)| is_plain_name(name) && *name != "GEMINI.md")
            .take(limits::SETTING_ENTRIES);
        names.extend(added.map(|(name, offset)| (name, Some((id, offset)))));
    }
    let has_personal_folder = session.home().is_some_and(|home| {
        !session.snapshot.resolve(&home.join(".gemini"), &crate::snapshot::Bound::Anywhere).is_missing()
    });

    let mut loaded = HashSet::default();
    let mut load = |found: Found, fate, reason, by: Option<Place>, within: &Path| {
        let Some(hit) = found.hit().filter(|hit| loaded.insert(hit.id)) else { return };
        session.add(hit.whole(fate, reason).by(by));
        session.doubt_if_huge(&hit);
        let within = Some((within, "an import may not leave the project, or the personal folder"));
        let rules =
            Importing { syntax: &IMPORTS, fate, within, send: &|hit, fate, reason| hit.whole(fate, reason) };
        session.expand_imports(&hit, &rules, &mut HashSet::default());
    };
    if let Some(home) = session.home().filter(|_| has_personal_folder) {
        for &(name, by) in names.iter().skip(1).chain(&names[..1]) {
            load(
                session.find_personal(&format!(".gemini/{name}")),
                Fate::SENT,
                PERSONAL,
                by,
                &home.join(".gemini"),
            );
        }
    }
    names.sort_unstable();
    let at_start = session.repository().iter().map(|folder| (folder, Fate::SENT, session.place_of(folder)));
    for (folder, fate, reason) in
        at_start.chain(session.below.iter().map(|folder| (folder, Fate::Attached, ON_THE_WAY_TO_THE_WORK)))
    {
        for &(name, by) in &names {
            load(session.find(folder, name), fate, reason, by, &session.repository()[0]);
        }
    }
}

const SKILLS: Reading = Reading {
    layout: SkillLayout { dot_folders: false, at_top: true, ..SkillLayout::FLAT },
    forgives: Laxity::Anything,
    no_name: Lack::Drops,
    empty_description: Lack::Improvises,
    decodes: Some(Encoding::Utf16),
    ..Reading::SKILL
};

const SUBAGENTS: Reading = Reading { forgives: Laxity::Strict, no_name: Lack::Drops, ..Reading::SUBAGENT };

fn catalog(session: &Session) {
    let start = std::slice::from_ref(&session.start);
    Catalog::new(session).project(start, &SKILLS).personal(&SKILLS);
    Catalog::new(session).personal(&SUBAGENTS);
    for item in session.items(&session.start, &SUBAGENT_FILES) {
        let unasked = || {
            item.hit.outcome(
                Fate::Later(Mode::Manual),
                "a project's subagent is not offered until it is accepted",
            )
        };
        session.add(rejection(&item, &SUBAGENTS).unwrap_or_else(unasked));
    }
    session.offer_all_to_user(Kind::Prompt);
}
