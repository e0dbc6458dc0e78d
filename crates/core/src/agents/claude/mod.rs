//! Claude Code. What is sent at start was recorded; what attaches later follows its documentation.

mod memory;

use bloodstream_report::Basis;

use super::Agent;
use crate::base::parse::data::{Extra, Node};
use crate::base::parse::encoding::Encoding;
use crate::base::parse::frontmatter::Laxity;
use crate::base::parse::glob::Glob;
use crate::base::parse::{Document, Span, text};
use crate::base::path::has_drive;
use crate::model::{SettingMistake, Settings};
use crate::predict::{
    Catalog, CatalogBudget, DescriptionLimit, EntryRules, Loading, MANUAL_ONLY, OnMissing, Simulation,
};
use crate::snapshot::Snapshot;
use crate::spec::Base::{AllParents, Home, Nested, Repository};
use crate::spec::{
    Activation, AgentSpec, Dialect, ImportSyntax, Kind, Location, Scoping, StartingFolder, at_words,
    common_flaw, patterns, without_punctuation,
};

static SPEC: AgentSpec = AgentSpec {
    id: "claude",
    name: "Claude Code",
    basis: Basis::Observed,
    version: "2.1.358",
    source: "its first request to a mock server; code.claude.com/docs (memory, skills, sub-agents, mcp)",
    extensions: &["anthropic.claude-code"],
    locations: &[
        MEMORY.main().mistaken_for(&[".github/CLAUDE.md"]),
        MEMORY.at(AllParents, ".claude/CLAUDE.md").own(),
        MEMORY.at(AllParents, "CLAUDE.local.md").main().mistaken_for(&[".claude/CLAUDE.local.md"]),
        MEMORY.at(AllParents, "AGENTS.md"),
        MEMORY.at(AllParents, ".claude/AGENTS.md").own(),
        RULES,
        Location::skills(Repository, ".claude/skills")
            .own()
            .mistaken_for(&[".claude/skill", ".claude/Skills"]),
        Location::prompts(Repository, ".claude/commands").own(),
        Location::subagents(Repository, ".claude/agents").own(),
        Location::mcp(Repository, ".mcp.json", &MCP)
            .rejecting(REJECTED_JSON)
            .mistaken_for(&[".claude/mcp.json", ".claude/.mcp.json"]),
        Location::settings(Nested, SETTINGS).own().rejecting(REJECTED_JSON),
        Location::settings(Nested, LOCAL_SETTINGS).own().rejecting(REJECTED_JSON),
        MEMORY.at(Home, ".claude/CLAUDE.md").own(),
        RULES.personal(),
        Location::skills(Home, ".claude/skills").own(),
        Location::prompts(Home, ".claude/commands").own(),
        Location::subagents(Home, ".claude/agents").own(),
        Location::mcp(Home, ".claude.json", &PERSONAL_MCP).own(),
        Location::settings(Home, SETTINGS).own().rejecting(REJECTED_JSON),
    ],
    starts_in: Some(StartingFolder::Any),
    project_variables: &["$CLAUDE_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}"],
    plugin_manifests: &[".claude-plugin"],
    ..AgentSpec::DEFAULT
};

pub static AGENT: Agent = Agent {
    validate_settings: Some(validate_settings),
    loading: Some(Loading { instructions: memory::instructions, catalog }),
    ..Agent::new(&SPEC)
};

const MEMORY: Location = Location::file(AllParents, "CLAUDE.md").importing(&IMPORTS);
const RULES: Location = Location::rules(AllParents, ".claude/rules").own().importing(&IMPORTS).scoped(&PATHS);
const SETTINGS: &str = ".claude/settings.json";
const LOCAL_SETTINGS: &str = ".claude/settings.local.json";

static MCP: Dialect = Dialect {
    needs_type: true,
    types: &["stdio", "http", "streamable-http", "sse", "ws"],
    variable: Some(("${", "}")),
    ..Dialect::COMMON
};

static PERSONAL_MCP: Dialect =
    Dialect { projects_key: Some("projects"), ..Dialect::in_settings("mcpServers") };

/// Observed for its settings and for `.mcp.json`. It accepts a byte order mark in both.
const REJECTED_JSON: &[Extra] = &[Extra::Comment, Extra::TrailingComma, Extra::UnusualSpace];

fn validate_settings(_: &Snapshot, settings: &Settings) -> Vec<SettingMistake> {
    let is_relative = |pattern: &str| {
        !pattern.starts_with(['/', '~', '{']) && !pattern.starts_with("**") && !has_drive(pattern)
    };
    let mut patterns = settings.root.get("claudeMdExcludes").into_iter().flat_map(Node::texts);
    let Some((_, offset)) = patterns.find(|(pattern, _)| is_relative(pattern)) else { return Vec::new() };
    vec![SettingMistake::new(
        offset,
        "Claude Code compares `claudeMdExcludes` with absolute paths, so this relative pattern excludes nothing.",
        "Begin the pattern with `**/`.",
    )]
}

static IMPORTS: ImportSyntax = ImportSyntax {
    owner: || &SPEC,
    find: imports,
    most_hops: 4,
    repeats: false,
    inserts_errors: false,
    needs_approval_outside_start: true,
    resends_own_files: false,
};

/// Only in running text. `\ ` is a space, and a fragment or closing punctuation is no part of the path.
fn imports(document: &Document) -> Vec<Span> {
    let source = &document.text;
    let mut imports = Vec::new();
    for run in &document.markdown().runs_with_at {
        for word in at_words(source, run.clone(), text::is_space) {
            let mut path = with_escaped_spaces(source, word, run.end);
            if let Some(fragment) = source[path.clone()].find('#') {
                path.end = path.start + fragment;
            }
            imports.extend(without_punctuation(source, path));
        }
    }
    imports
}

fn with_escaped_spaces(source: &str, mut word: Span, run_end: usize) -> Span {
    while source[word.clone()].ends_with('\\')
        && source[word.end..run_end].starts_with(' ')
        && word.len() < 1_024
    {
        let next_word = word.end + 1;
        word.end = source[next_word..run_end].find(text::is_space).map_or(run_end, |len| next_word + len);
    }
    word
}

static PATHS: Scoping = Scoping {
    key: "paths",
    takes_list: true,
    keeps_quotes: false,
    needs_file_patterns: false,
    mode: None,
    forgives: Laxity::Unquoted,
    read: |document| {
        let frontmatter = document.frontmatter();
        let patterns = patterns(frontmatter, "paths");
        if patterns.is_empty() {
            Activation::Always("a rule without `paths`")
        } else if !frontmatter.is_read_by(PATHS.forgives) {
            Activation::Always("its frontmatter is not valid YAML, so `paths` is lost")
        } else if patterns.iter().all(|pattern| pattern == "**") {
            Activation::Always("its `paths` cover everything")
        } else {
            Activation::Patterns(patterns)
        }
    },
    // As in `.gitignore`: a bare name matches at any depth, and a folder matches what it holds.
    compile: |pattern| {
        let pattern = pattern.trim_end_matches("/**").trim_end_matches('/');
        let anywhere = if pattern.contains('/') { "" } else { "**/" };
        Glob::new(&format!("{anywhere}{}{{,/**}}", pattern.trim_start_matches('/')))
    },
    flaw: common_flaw,
};

const SKILLS: EntryRules = EntryRules {
    forgives: Laxity::Unquoted,
    no_frontmatter: OnMissing::Improvises,
    no_description: OnMissing::Improvises,
    empty_description: OnMissing::Improvises,
    longest_description: Some(DescriptionLimit::CutsAt(1_536)),
    decodes: Some(Encoding::Utf16),
    named_by_place: true,
    hidden_by: &[MANUAL_ONLY, "paths"],
    ..EntryRules::SKILL
};

pub const COMMANDS: EntryRules = EntryRules {
    kind: Kind::Prompt,
    no_frontmatter: OnMissing::Tolerates,
    no_description: OnMissing::Tolerates,
    empty_description: OnMissing::Tolerates,
    ..SKILLS
};

const SUBAGENTS: EntryRules = EntryRules {
    forgives: Laxity::Unquoted,
    no_name: OnMissing::Drops,
    name_fault: |name| {
        if name.contains(':') || name.starts_with('-') {
            Some("its `name` holds a `:` or starts with a `-`")
        } else {
            None
        }
    },
    ..EntryRules::SUBAGENT
};

/// 56 of 120 descriptions of 400 characters were sent.
const SKILL_BUDGET: CatalogBudget = CatalogBudget { characters: 23_000, is_documented: false };

fn catalog(simulation: &Simulation) {
    let folders = simulation.repository_or_all();
    let skills =
        Catalog::new(simulation).with_budget(SKILL_BUDGET).personal(&SKILLS).project(folders, &SKILLS);
    skills.personal(&COMMANDS).project(folders, &COMMANDS);
    Catalog::new(simulation).project(folders, &SUBAGENTS).personal(&SUBAGENTS);
}
