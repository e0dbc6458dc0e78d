//! Claude Code. What is sent at start was recorded; what attaches later follows its documentation.

use bloodstream_report::Basis;
use foldhash::HashSet;

use super::Agent;
use crate::base::parse::data::{Extra, Node, Syntax};
use crate::base::parse::encoding::Encoding;
use crate::base::parse::frontmatter::Laxity;
use crate::base::parse::glob::Glob;
use crate::base::parse::{Document, Span, text};
use crate::base::path::{ScanPath, has_drive};
use crate::model::{SettingMistake, Settings};
use crate::predict::Loading;
use crate::predict::{
    Catalog, EntryRules, Fault, Found, Hit, Importing, Item, LoadDecision, LoadState, MANUAL_ONLY,
    ON_THE_WAY_TO_THE_WORK, OnMissing, OnTooLong, PERSONAL, Simulation,
};
use crate::snapshot::FileOffset;
use crate::snapshot::{FileId, Snapshot};
use crate::spec::Base::{AllParents, Home, Nested, Repository};
use crate::spec::StartingFolder;
use crate::spec::{
    Activation, AgentSpec, Dialect, ImportSyntax, Kind, Location, Scoping, at_words, common_flaw, patterns,
    without_punctuation,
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
    loading: Some(Loading { instructions, catalog }),
    ..Agent::new(&SPEC)
};

const MEMORY: Location = Location::file(AllParents, "CLAUDE.md").importing(&IMPORTS);
const RULES: Location = Location::rules(AllParents, ".claude/rules").own().importing(&IMPORTS).scoped(&PATHS);
const SETTINGS: &str = ".claude/settings.json";
const LOCAL_SETTINGS: &str = ".claude/settings.local.json";
const LARGEST_FILE: usize = 4 << 20;

static MCP: Dialect = Dialect {
    needs_type: true,
    types: &["stdio", "http", "streamable-http", "sse", "ws"],
    variable: Some(("${", "}")),
    ..Dialect::COMMON
};

static PERSONAL_MCP: Dialect =
    Dialect { projects_key: Some("projects"), ..Dialect::in_settings("mcpServers") };

/// From its issue tracker. Whether it still rejects a byte order mark is not known.
const REJECTED_JSON: &[Extra] = &[Extra::Comment, Extra::TrailingComma, Extra::UnusualSpace];

/// It discards a whole settings file that is not standard JSON.
fn accepted_settings<'a>(simulation: &Simulation<'a>, found: Found<'a>) -> Option<(FileId, &'a Node)> {
    let (id, root) = simulation.settings(found)?;
    let data = simulation.snapshot[id].document.as_deref()?.data(Syntax::Json).as_ref().ok()?;
    if data.has_any(REJECTED_JSON) { None } else { Some((id, root)) }
}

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
    let in_run = |run: &Span| {
        let end = run.end;
        at_words(source, run.clone(), text::is_space).filter_map(move |mut word| {
            while source[word.clone()].ends_with('\\')
                && source[word.end..end].starts_with(' ')
                && word.len() < 1_024
            {
                word.end =
                    source[word.end + 1..end].find(text::is_space).map_or(end, |len| word.end + 1 + len);
            }
            word.end = source[word.clone()].find('#').map_or(word.end, |len| word.start + len);
            without_punctuation(source, word)
        })
    };
    document.markdown().runs_with_at.iter().flat_map(in_run).collect()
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
        match patterns(frontmatter, "paths") {
            none if none.is_empty() => Activation::Always("a rule without `paths`"),
            _ if !frontmatter.is_read_by(PATHS.forgives) => {
                Activation::Always("its frontmatter is not valid YAML, so `paths` is lost")
            }
            all if all.iter().all(|pattern| pattern == "**") => {
                Activation::Always("its `paths` cover everything")
            }
            patterns => Activation::Patterns(patterns),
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

struct Memory<'s, 'a> {
    simulation: &'s Simulation<'a>,
    excludes: Vec<(Glob, FileOffset)>,
    seen: HashSet<FileId>,
    /// The nearest CLAUDE.md with any text: it switches every AGENTS.md off.
    claude_md: Option<Hit<'a>>,
    may_have_claude_md: bool,
    /// From the personal setting `instructionFiles`, which overrides that rule.
    reads_agents_md: Option<(bool, FileOffset)>,
}

fn instructions(simulation: &Simulation) {
    let mut memory = Memory::new(simulation);
    memory.load(simulation.find_personal(".claude/CLAUDE.md"), LoadState::SENT, PERSONAL, None);
    memory.load_rules(&simulation.start, &RULES.personal(), LoadState::SENT);
    simulation.walk.iter().for_each(|folder| memory.look_for_claude_md(folder));
    for folder in &simulation.walk {
        memory.load_folder(folder, LoadState::SENT, simulation.place_of(folder));
    }
    for folder in &simulation.below {
        memory.look_for_claude_md(folder);
        memory.load_folder(folder, LoadState::Attached, ON_THE_WAY_TO_THE_WORK);
    }
    memory.note_hidden_agents_md();
}

const CLAUDE_NAMES: [&str; 3] = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const AGENTS_NAMES: [&str; 2] = ["AGENTS.md", ".claude/AGENTS.md"];

fn send(hit: &Hit, state: LoadState, reason: &'static str) -> LoadDecision {
    if hit.document.bytes > LARGEST_FILE {
        return hit.ignored("it is larger than 4 MiB").fault(Fault::TooLarge);
    }
    match hit.document.stripped_tokens() {
        0 => hit.ignored("it is empty once frontmatter and comments are removed"),
        tokens => hit.decision(state, reason).costing(tokens),
    }
}

impl<'s, 'a> Memory<'s, 'a> {
    fn new(simulation: &'s Simulation<'a>) -> Self {
        // Project settings count only in the starting folder itself.
        let personal = accepted_settings(simulation, simulation.find_personal(SETTINGS));
        let project = [SETTINGS, LOCAL_SETTINGS]
            .map(|name| accepted_settings(simulation, simulation.find(&simulation.start, name)));
        let excludes = personal.iter().chain(project.iter().flatten()).flat_map(|&(id, root)| {
            let patterns = root.get("claudeMdExcludes").into_iter().flat_map(Node::texts);
            patterns.filter_map(move |(pattern, offset)| {
                Some((simulation.compile(pattern, Glob::new)?, id.at(offset)))
            })
        });
        let reads_agents_md = personal.and_then(|(id, root)| {
            let mode = root.get("instructionFiles")?;
            let reads = [("claude-md-and-agents-md", true), ("claude-md", false)]
                .into_iter()
                .find(|it| mode.text() == Some(it.0))?;
            Some((reads.1, id.at(mode.span.start)))
        });
        let excludes = excludes.take(1_000).collect();
        Self {
            simulation,
            excludes,
            seen: HashSet::default(),
            claude_md: None,
            may_have_claude_md: false,
            reads_agents_md,
        }
    }

    fn excluded_by(&self, hit: &Hit) -> Option<FileOffset> {
        self.excludes
            .iter()
            .find(|(glob, _)| self.simulation.matches(glob, hit.name.absolute()))
            .map(|&(_, place)| place)
    }

    fn look_for_claude_md(&mut self, folder: &ScanPath) {
        let is_personal = |name: &str| Some(folder) == self.simulation.home() && name.starts_with(".claude");
        for name in CLAUDE_NAMES.into_iter().rev().filter(|name| !is_personal(name)) {
            match self.simulation.find(folder, name) {
                Found::Yes(hit)
                    if self.excluded_by(&hit).is_none()
                        && send(&hit, LoadState::SENT, "").state.is_loaded() =>
                {
                    self.claude_md = Some(hit);
                }
                Found::Maybe => self.may_have_claude_md = true,
                _ => {}
            }
        }
    }

    fn load_folder(&mut self, folder: &ScanPath, state: LoadState, reason: &'static str) {
        let (simulation, [main, hidden, local]) = (self.simulation, CLAUDE_NAMES);
        let within = Some(&simulation.start);
        self.load(simulation.find(folder, main), state, reason, within);
        self.load(simulation.find(folder, hidden), state, reason, within);
        self.load_rules(folder, &RULES, state);
        self.load(simulation.find(folder, local), state, reason, within);
        if self
            .reads_agents_md
            .map_or(self.claude_md.is_none() && !self.may_have_claude_md, |(reads, _)| reads)
        {
            let reason = if self.claude_md.is_none() && state.is_loaded() {
                "read because there is no CLAUDE.md"
            } else {
                reason
            };
            AGENTS_NAMES
                .iter()
                .for_each(|name| self.load(simulation.find(folder, name), state, reason, within));
        }
    }

    fn load(&mut self, found: Found, state: LoadState, reason: &'static str, within: Option<&ScanPath>) {
        if let Some(hit) = found.hit().filter(|hit| self.is_new(hit)) {
            let decision = send(&hit, state, reason);
            let is_read = decision.state != LoadState::Ignored;
            self.simulation.add(decision);
            if is_read {
                self.expand(&hit, state, within);
            }
        }
    }

    fn is_new(&mut self, hit: &Hit) -> bool {
        let excluded_by = self.excluded_by(hit);
        if excluded_by.is_some() {
            self.simulation.add(hit.ignored("`claudeMdExcludes` matches it").by(excluded_by));
        }
        excluded_by.is_none() && self.seen.insert(hit.id)
    }

    fn expand(&mut self, hit: &Hit, state: LoadState, within: Option<&ScanPath>) {
        let within = within.map(|folder| {
            (folder, "an import from outside the starting folder is followed only after approval")
        });
        self.simulation.expand_imports(
            hit,
            &Importing { syntax: &IMPORTS, state, within, send: &send },
            &mut self.seen,
        );
    }

    fn load_rules(&mut self, folder: &ScanPath, location: &Location, always: LoadState) {
        let simulation = self.simulation;
        let within = (location.base != Home).then_some(&simulation.start);
        for Item { hit, .. } in simulation.items(folder, location) {
            if hit.is_linked()
                && !self.seen.contains(&hit.id)
                && within.is_some_and(|start| !hit.path.is_in(start))
            {
                simulation.add(
                    hit.ignored("a linked rule is read only if its target is inside the starting folder"),
                );
            } else if self.is_new(&hit) {
                let scoped = simulation.rule(&hit, folder, &PATHS, always);
                let sent = send(&hit, scoped.state, "");
                simulation.add(if sent.state == LoadState::Ignored {
                    sent
                } else {
                    LoadDecision { tokens: sent.tokens, ..scoped }
                });
                // Even a rule that is held back has its imports sent at start.
                self.expand(&hit, always, within);
            }
        }
    }

    fn note_hidden_agents_md(&self) {
        let simulation = self.simulation;
        let names = simulation
            .walk
            .iter()
            .chain(&simulation.below)
            .flat_map(|folder| AGENTS_NAMES.map(|name| (folder, name)));
        for hit in names.filter_map(|(folder, name)| simulation.find(folder, name).hit()) {
            if self.seen.contains(&hit.id) || hit.document.is_blank() || self.excluded_by(&hit).is_some() {
                continue;
            }
            simulation.add(match (self.reads_agents_md, &self.claude_md) {
                (Some((_, place)), _) => hit.ignored("`instructionFiles` leaves AGENTS.md out").by(place),
                (None, Some(claude_md)) => hit
                    .ignored(format!(
                        "`{}` switches every AGENTS.md off",
                        simulation.snapshot.show(&claude_md.name)
                    ))
                    .by(claude_md.id.at(0))
                    .fault(Fault::SwitchedOff),
                (None, None) => {
                    hit.decision(LoadState::Unknown, "it is read only if no CLAUDE.md has any text")
                }
            });
        }
    }
}

const SKILLS: EntryRules = EntryRules {
    forgives: Laxity::Unquoted,
    no_frontmatter: OnMissing::Improvises,
    no_description: OnMissing::Improvises,
    empty_description: OnMissing::Improvises,
    longest_description: Some((1_536, OnTooLong::Cuts)),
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

fn catalog(simulation: &Simulation) {
    let folders = simulation.repository_or_all();
    // 56 of 120 descriptions of 400 characters were sent.
    let skills =
        Catalog::new(simulation).with_budget(23_000, false).personal(&SKILLS).project(folders, &SKILLS);
    skills.personal(&COMMANDS).project(folders, &COMMANDS);
    Catalog::new(simulation).project(folders, &SUBAGENTS).personal(&SUBAGENTS);
}
