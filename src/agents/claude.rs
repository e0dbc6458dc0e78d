//! Claude Code. What is sent at start was recorded; what attaches later follows its documentation.

use foldhash::HashSet;

use super::Base::{AllParents, Home, Nested, Repository};
use super::*;
use crate::mcp::Dialect;
use crate::parse::data::{Extra, Node, Syntax};
use crate::parse::encoding::Encoding;
use crate::parse::frontmatter::Laxity;
use crate::parse::glob::Glob;
use crate::parse::{Document, Span, text};
use crate::path::Path;
use crate::predict::*;
use crate::report::Kind;
use crate::snapshot::{FileId, has_drive};

pub static AGENT: Agent = Agent {
    id: "claude",
    name: "Claude Code",
    basis: Basis::Observed,
    version: "2.1.358",
    source: "its first request to a mock server; code.claude.com/docs (memory, skills, sub-agents, mcp)",
    extensions: &["anthropic.claude-code"],
    locations: &[
        MEMORY.own().mistaken_for(&[".github/CLAUDE.md"]),
        MEMORY.at(AllParents, ".claude/CLAUDE.md").own(),
        MEMORY.at(AllParents, "CLAUDE.local.md").own().mistaken_for(&[".claude/CLAUDE.local.md"]),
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
    validate_settings: Some(validate_settings),
    loading: Some(Loading { starts_anywhere: true, instructions, catalog }),
    ..Agent::INVENTORY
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
fn accepted_settings<'a>(session: &Session<'a>, found: Found<'a>) -> Option<(FileId, &'a Node)> {
    let (id, root) = session.settings(found)?;
    let data = session.snapshot[id].document.as_deref()?.data(Syntax::Json).as_ref().ok()?;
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

static IMPORTS: ImportSyntax =
    ImportSyntax { id: "claude", find: imports, most_hops: 4, repeats: false, inserts_errors: false };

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
    forgives: Laxity::Unquoted,
    read: |document| {
        let frontmatter = document.frontmatter();
        match patterns(frontmatter, "paths") {
            none if none.is_empty() => Reach::Always("a rule without `paths`"),
            _ if !frontmatter.is_read_by(PATHS.forgives) => {
                Reach::Always("its frontmatter is not valid YAML, so `paths` is lost")
            }
            all if all.iter().all(|pattern| pattern == "**") => Reach::Always("its `paths` cover everything"),
            patterns => Reach::Patterns(patterns),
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
    session: &'s Session<'a>,
    excludes: Vec<(Glob, Place)>,
    seen: HashSet<FileId>,
    /// The nearest CLAUDE.md with any text: it switches every AGENTS.md off.
    claude_md: Option<Hit<'a>>,
    may_have_claude_md: bool,
    /// From the personal setting `instructionFiles`, which overrides that rule.
    reads_agents_md: Option<(bool, Place)>,
}

fn instructions(session: &Session) {
    let mut memory = Memory::new(session);
    memory.load(session.find_personal(".claude/CLAUDE.md"), Fate::SENT, PERSONAL, None);
    memory.load_rules(&session.start, &RULES.personal(), Fate::SENT);
    session.walk.iter().for_each(|folder| memory.look_for_claude_md(folder));
    for folder in &session.walk {
        memory.load_folder(folder, Fate::SENT, session.place_of(folder));
    }
    for folder in &session.below {
        memory.look_for_claude_md(folder);
        memory.load_folder(folder, Fate::Attached, ON_THE_WAY_TO_THE_WORK);
    }
    memory.note_hidden_agents_md();
}

const CLAUDE_NAMES: [&str; 3] = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const AGENTS_NAMES: [&str; 2] = ["AGENTS.md", ".claude/AGENTS.md"];

fn send(hit: &Hit, fate: Fate, reason: &'static str) -> Outcome {
    if hit.document.bytes > LARGEST_FILE {
        return hit.ignored("it is larger than 4 MiB").fault(Fault::TooLarge);
    }
    match hit.document.stripped_tokens() {
        0 => hit.ignored("it is empty once frontmatter and comments are removed"),
        tokens => hit.outcome(fate, reason).costing(tokens),
    }
}

impl<'s, 'a> Memory<'s, 'a> {
    fn new(session: &'s Session<'a>) -> Self {
        // Project settings count only in the starting folder itself.
        let personal = accepted_settings(session, session.find_personal(SETTINGS));
        let project = [SETTINGS, LOCAL_SETTINGS]
            .map(|name| accepted_settings(session, session.find(&session.start, name)));
        let excludes = personal.iter().chain(project.iter().flatten()).flat_map(|&(id, root)| {
            let patterns = root.get("claudeMdExcludes").into_iter().flat_map(Node::texts);
            patterns.filter_map(move |(pattern, offset)| {
                Some((session.compile(pattern, Glob::new)?, (id, offset)))
            })
        });
        let reads_agents_md = personal.and_then(|(id, root)| {
            let mode = root.get("instructionFiles")?;
            let reads = [("claude-md-and-agents-md", true), ("claude-md", false)]
                .into_iter()
                .find(|it| mode.text() == Some(it.0))?;
            Some((reads.1, (id, mode.span.start)))
        });
        let excludes = excludes.take(1_000).collect();
        Self {
            session,
            excludes,
            seen: HashSet::default(),
            claude_md: None,
            may_have_claude_md: false,
            reads_agents_md,
        }
    }

    fn excluded_by(&self, hit: &Hit) -> Option<Place> {
        self.excludes
            .iter()
            .find(|(glob, _)| self.session.matches(glob, hit.name.absolute()))
            .map(|&(_, place)| place)
    }

    fn look_for_claude_md(&mut self, folder: &Path) {
        let is_personal = |name: &str| Some(folder) == self.session.home() && name.starts_with(".claude");
        for name in CLAUDE_NAMES.into_iter().rev().filter(|name| !is_personal(name)) {
            match self.session.find(folder, name) {
                Found::Yes(hit)
                    if self.excluded_by(&hit).is_none() && send(&hit, Fate::SENT, "").fate.is_loaded() =>
                {
                    self.claude_md = Some(hit);
                }
                Found::Maybe => self.may_have_claude_md = true,
                _ => {}
            }
        }
    }

    fn load_folder(&mut self, folder: &Path, fate: Fate, reason: &'static str) {
        let (session, [main, hidden, local]) = (self.session, CLAUDE_NAMES);
        let within = Some(&session.start);
        self.load(session.find(folder, main), fate, reason, within);
        self.load(session.find(folder, hidden), fate, reason, within);
        self.load_rules(folder, &RULES, fate);
        self.load(session.find(folder, local), fate, reason, within);
        if self
            .reads_agents_md
            .map_or(self.claude_md.is_none() && !self.may_have_claude_md, |(reads, _)| reads)
        {
            let reason = if self.claude_md.is_none() && fate.is_loaded() {
                "read because there is no CLAUDE.md"
            } else {
                reason
            };
            AGENTS_NAMES.iter().for_each(|name| self.load(session.find(folder, name), fate, reason, within));
        }
    }

    fn load(&mut self, found: Found, fate: Fate, reason: &'static str, within: Option<&Path>) {
        if let Some(hit) = found.hit().filter(|hit| self.is_new(hit)) {
            let outcome = send(&hit, fate, reason);
            let is_read = outcome.fate != Fate::Ignored;
            self.session.add(outcome);
            if is_read {
                self.expand(&hit, fate, within);
            }
        }
    }

    fn is_new(&mut self, hit: &Hit) -> bool {
        let excluded_by = self.excluded_by(hit);
        if excluded_by.is_some() {
            self.session.add(hit.ignored("`claudeMdExcludes` matches it").by(excluded_by));
        }
        excluded_by.is_none() && self.seen.insert(hit.id)
    }

    fn expand(&mut self, hit: &Hit, fate: Fate, within: Option<&Path>) {
        let within = within.map(|folder| {
            (folder, "an import from outside the starting folder is followed only after approval")
        });
        self.session.expand_imports(
            hit,
            &Importing { syntax: &IMPORTS, fate, within, send: &send },
            &mut self.seen,
        );
    }

    fn load_rules(&mut self, folder: &Path, location: &Location, always: Fate) {
        let session = self.session;
        let within = (location.base != Home).then_some(&session.start);
        for Item { hit, .. } in session.items(folder, location) {
            if hit.is_linked()
                && !self.seen.contains(&hit.id)
                && within.is_some_and(|start| !hit.path.is_in(start))
            {
                session.add(
                    hit.ignored("a linked rule is read only if its target is inside the starting folder"),
                );
            } else if self.is_new(&hit) {
                let scoped = session.rule(&hit, folder, &PATHS, always);
                let sent = send(&hit, scoped.fate, "");
                session.add(if sent.fate == Fate::Ignored {
                    sent
                } else {
                    Outcome { tokens: sent.tokens, ..scoped }
                });
                // Even a rule that is held back has its imports sent at start.
                self.expand(&hit, always, within);
            }
        }
    }

    fn note_hidden_agents_md(&self) {
        let session = self.session;
        let names = session
            .walk
            .iter()
            .chain(&session.below)
            .flat_map(|folder| AGENTS_NAMES.map(|name| (folder, name)));
        for hit in names.filter_map(|(folder, name)| session.find(folder, name).hit()) {
            if self.seen.contains(&hit.id) || hit.document.is_blank() || self.excluded_by(&hit).is_some() {
                continue;
            }
            session.add(match (self.reads_agents_md, &self.claude_md) {
                (Some((_, place)), _) => hit.ignored("`instructionFiles` leaves AGENTS.md out").by(place),
                (None, Some(claude_md)) => hit
                    .ignored(format!(
                        "`{}` switches every AGENTS.md off",
                        session.snapshot.show(&claude_md.name)
                    ))
                    .by((claude_md.id, 0))
                    .fault(Fault::SwitchedOff),
                (None, None) => hit.outcome(Fate::Unknown, "it is read only if no CLAUDE.md has any text"),
            });
        }
    }
}

const SKILLS: Reading = Reading {
    forgives: Laxity::Unquoted,
    no_frontmatter: Lack::Improvises,
    no_description: Lack::Improvises,
    empty_description: Lack::Improvises,
    longest_description: Some((1_536, Excess::Cuts)),
    decodes: Some(Encoding::Utf16),
    named_by_place: true,
    hidden_by: &[MANUAL_ONLY, "paths"],
    ..Reading::SKILL
};

pub const COMMANDS: Reading = Reading {
    kind: Kind::Prompt,
    no_frontmatter: Lack::Tolerates,
    no_description: Lack::Tolerates,
    empty_description: Lack::Tolerates,
    ..SKILLS
};

const SUBAGENTS: Reading = Reading {
    forgives: Laxity::Unquoted,
    no_name: Lack::Drops,
    name_fault: |name| {
        if name.contains(':') || name.starts_with('-') {
            Some("its `name` holds a `:` or starts with a `-`")
        } else {
            None
        }
    },
    ..Reading::SUBAGENT
};

fn catalog(session: &Session) {
    let folders = session.repository_or_all();
    // 56 of 120 descriptions of 400 characters were sent.
    let skills = Catalog::new(session).with_budget(23_000, false).personal(&SKILLS).project(folders, &SKILLS);
    skills.personal(&COMMANDS).project(folders, &COMMANDS);
    Catalog::new(session).project(folders, &SUBAGENTS).personal(&SUBAGENTS);
}
