//! Copilot CLI, which is also VS Code's opt-in Copilot harness. It reads several vendors' files.

use bloodstream_report::Basis;
use foldhash::{HashMap, HashSet};

use super::{Agent, claude};
use crate::base::parse::data::Extra;
use crate::base::parse::frontmatter::Laxity;
use crate::base::parse::glob::Glob;
use crate::base::parse::{Document, Span};
use crate::base::path::ScanPath;
use crate::predict::{
    Catalog, CatalogBudget, DescriptionLimit, EntryRules, Hit, ImportBoundary, ImportRules, LoadState,
    Loading, MANUAL_ONLY, ON_THE_WAY_TO_THE_WORK, OnMissing, PERSONAL, Simulation, SkillLayout,
};
use crate::snapshot::{FileId, Import};
use crate::spec::Base::{Home, Repository};
use crate::spec::DistinctiveName::{Ending, Whole};
use crate::spec::{
    Activation, AgentSpec, Dialect, ImportSyntax, Kind, Location, Scoping, StartingFolder, at_words,
    common_flaw, is_everything, patterns, without_punctuation,
};

static SPEC: AgentSpec = AgentSpec {
    id: "copilot-cli",
    name: "Copilot CLI",
    basis: Basis::Observed,
    version: "1.0.102",
    source: "its first request to a mock server; docs.github.com/copilot",
    locations: &[
        MAIN.at(Repository, REPOSITORY_WIDE).main().mistaken_for(&[
            "copilot-instructions.md",
            ".vscode/copilot-instructions.md",
            ".github/instructions/copilot-instructions.md",
            ".github/copilot_instructions.md",
            ".github/copilot-instruction.md",
            ".github/copilot.instructions.md",
        ]),
        MAIN,
        MAIN.at(Repository, "CLAUDE.md"),
        MAIN.at(Repository, ".claude/CLAUDE.md"),
        Location::file(Repository, "GEMINI.md"),
        INSTRUCTIONS.mistaken_for(&[
            ".github/*.instructions.md",
            ".github/instruction/*.instructions.md",
            ".vscode/*.instructions.md",
        ]),
        CLAUDE_RULES,
        Location::skills(Repository, ".github/skills").own(),
        Location::skills(Repository, ".agents/skills"),
        Location::skills(Repository, ".claude/skills"),
        Location::prompts(Repository, ".claude/commands"),
        Location::subagents(Repository, ".github/agents").own().mistaken_for(&[".github/*.agent.md"]),
        Location::subagents(Repository, ".claude/agents"),
        Location::mcp(Repository, ".mcp.json", &PROJECT_MCP).rejecting(Extra::ALL),
        Location::mcp(Repository, ".github/mcp.json", &PROJECT_MCP).rejecting(Extra::ALL).own(),
        MAIN.at(Home, ".copilot/copilot-instructions.md").own(),
        PERSONAL_INSTRUCTIONS,
        Location::skills(Home, ".copilot/skills").own(),
        Location::skills(Home, ".agents/skills"),
        Location::subagents(Home, ".copilot/agents").own(),
        Location::mcp(Home, ".copilot/mcp-config.json", &PERSONAL_MCP).own(),
    ],
    starts_in: Some(StartingFolder::Any),
    distinctive_names: &[
        Whole("copilot-instructions.md", Kind::Instructions),
        Ending(".instructions.md", Kind::Instructions),
        Ending(".agent.md", Kind::Agent),
    ],
    plugin_manifests: &["plugin.json"],
    ..AgentSpec::DEFAULT
};

pub static AGENT: Agent = Agent { loading: Some(Loading { instructions, catalog }), ..Agent::new(&SPEC) };

const REPOSITORY_WIDE: &str = ".github/copilot-instructions.md";
const MAIN: Location = Location::file(Repository, "AGENTS.md").importing(&IMPORTS);
const INSTRUCTIONS: Location =
    Location::folder(Repository, ".github/instructions", Kind::Instructions, &[".instructions.md"])
        .own()
        .scoped(&APPLY_TO);
const PERSONAL_INSTRUCTIONS: Location = INSTRUCTIONS.at(Home, ".copilot/instructions");
const CLAUDE_RULES: Location =
    Location::folder(Repository, ".claude/rules", Kind::Instructions, &[".md", ".MD"]).scoped(&PATHS);

static PERSONAL_MCP: Dialect = Dialect { variable: Some(("${", "}")), ..Dialect::COMMON };
static PROJECT_MCP: Dialect = Dialect { may_be_flat: true, ..PERSONAL_MCP };

static IMPORTS: ImportSyntax = ImportSyntax {
    owner: || &SPEC,
    find: imports,
    most_hops: 8,
    repeats: false,
    inserts_errors: false,
    needs_approval_outside_start: false,
    resends_own_files: true,
};

/// Anywhere but in fences and inline code, also after a bracket or quote. Only relative paths.
fn imports(document: &Document) -> Vec<Span> {
    let source = &document.text;
    let words = at_words(source, 0..source.len(), |before| !before.is_alphanumeric());
    let in_prose = words.filter(|word| !document.markdown().is_fenced_or_inline_code(word.start));
    in_prose
        .filter_map(|word| without_punctuation(source, word))
        .filter(|word| !source[word.clone()].starts_with(['/', '~']))
        .collect()
}

static APPLY_TO: Scoping = Scoping {
    key: "applyTo",
    takes_list: false,
    keeps_quotes: false,
    needs_file_patterns: true,
    mode: None,
    forgives: Laxity::Unquoted,
    read: |document| match document.frontmatter().field("excludeAgent") {
        Some(field) if field.node.texts().any(|(agent, _)| agent == "coding-agent") => {
            Activation::Never("`excludeAgent` leaves this agent out")
        }
        _ => activation(document, "applyTo"),
    },
    compile: Glob::new,
    flaw: common_flaw,
};

static PATHS: Scoping = Scoping {
    key: "paths",
    takes_list: true,
    needs_file_patterns: false,
    read: |document| activation(document, "paths"),
    ..APPLY_TO
};

fn activation(document: &Document, key: &str) -> Activation {
    let frontmatter = document.frontmatter();
    let patterns = patterns(frontmatter, key);
    if patterns.is_empty() {
        Activation::Always("it has no scope")
    } else if !frontmatter.is_read_by(Laxity::Unquoted) {
        Activation::Always("its frontmatter is not valid YAML, so its scope is lost")
    } else if patterns.len() == 1 && is_everything(&patterns[0]) {
        Activation::Always("its scope covers everything")
    } else {
        Activation::Patterns(patterns)
    }
}

struct Loader<'s, 'a> {
    simulation: &'s Simulation<'a>,
    seen: HashSet<FileId>,
    first_with: HashMap<Content<'a>, FileId>,
}

/// Identical files are sent once, unless their imports lead to different places.
#[derive(PartialEq, Eq, Hash)]
struct Content<'a> {
    first_copy: FileId,
    imports: Vec<Option<&'a ScanPath>>,
}

fn instructions(simulation: &Simulation) {
    let mut loader = Loader { simulation, seen: HashSet::default(), first_with: HashMap::default() };
    // The repository's root and the starting folder come first, then the folders between them.
    let (ends, between) = match simulation.repository() {
        [root, between @ .., start] => (vec![root, start], between),
        start => (start.iter().collect(), &[][..]),
    };
    if let Some(hit) = simulation.find_personal(".copilot/copilot-instructions.md").hit() {
        loader.load(&hit, LoadState::SENT, PERSONAL, &hit.name.folder());
    }
    for folder in &ends {
        loader.load_names(folder, &[REPOSITORY_WIDE], LoadState::SENT);
    }
    for folder in &ends {
        loader.load_names(folder, &["AGENTS.md", "CLAUDE.md", "GEMINI.md"], LoadState::SENT);
    }
    let all_names = [REPOSITORY_WIDE, "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md"];
    for folder in between.iter().rev() {
        loader.load_names(folder, &all_names, LoadState::SENT);
    }
    for location in [&INSTRUCTIONS, &CLAUDE_RULES] {
        for folder in &ends {
            loader.load_rules(folder, location);
        }
    }
    loader.load_rules(&simulation.repository()[0], &PERSONAL_INSTRUCTIONS);
    for folder in &simulation.below {
        loader.load_names(folder, &all_names, LoadState::Attached);
    }
}

impl<'a> Loader<'_, 'a> {
    fn load_names(&mut self, folder: &ScanPath, names: &[&str], state: LoadState) {
        let simulation = self.simulation;
        let reason =
            if state == LoadState::Attached { ON_THE_WAY_TO_THE_WORK } else { simulation.place_of(folder) };
        for name in names {
            if let Some(hit) = simulation.find_in_any_case(folder, name).hit() {
                self.load(&hit, state, reason, &simulation.repository()[0]);
            }
        }
    }

    /// The file's imports must stay in the folder `within`.
    fn load(&mut self, hit: &Hit<'a>, state: LoadState, reason: &'static str, within: &ScanPath) {
        let simulation = self.simulation;
        let expands_imports = !hit.name.name().eq_ignore_ascii_case("GEMINI.md");
        let imports = if expands_imports { simulation.snapshot.imports(hit.id, &IMPORTS) } else { &[] };
        if !self.admit(hit, imports) {
            return;
        }
        simulation.add(hit.whole(state, reason));
        simulation.doubt_if_huge(hit);
        if expands_imports {
            let boundary =
                ImportBoundary { folder: within, reason: "an import may not leave the repository" };
            let rules = ImportRules::sending_whole(&IMPORTS, state, boundary);
            simulation.expand_imports(hit, &rules, &mut HashSet::from_iter([hit.id]));
        }
    }

    /// Whether neither the file nor a copy of it came before. A copy is recorded.
    fn admit(&mut self, hit: &Hit<'a>, imports: &'a [Import]) -> bool {
        if !self.seen.insert(hit.id) {
            return false;
        }
        let present = imports.iter().filter(|import| import.lookup.is_present());
        let content = Content {
            first_copy: self.simulation.snapshot.first_copy(hit.id),
            imports: present.map(|import| import.target.as_ref()).collect(),
        };
        let first = *self.first_with.entry(content).or_insert(hit.id);
        if first != hit.id && !hit.document.is_blank() {
            self.simulation.add(hit.ignored("an identical file is already sent").by(first.at(0)));
        }
        first == hit.id
    }

    fn load_rules(&mut self, folder: &ScanPath, location: &Location) {
        let Some(scoping) = location.scoping else { return };
        for item in self.simulation.items(folder, location) {
            if item.relative.split('/').any(|name| name.starts_with('.')) {
                self.simulation.add(item.hit.ignored("its name starts with a dot"));
            } else if self.admit(&item.hit, &[]) {
                self.simulation.add(self.simulation.rule(&item.hit, folder, scoping, LoadState::SENT));
            }
        }
    }
}

const SKILLS: EntryRules = EntryRules {
    layout: SkillLayout { depth: usize::MAX, dot_folders: false, at_top: true, ..SkillLayout::FLAT },
    forgives: Laxity::Strict,
    no_description: OnMissing::Improvises,
    empty_description: OnMissing::Improvises,
    longest_name: 64,
    longest_description: Some(DescriptionLimit::DropsOver(1_024)),
    hidden_by: &[MANUAL_ONLY],
    ..EntryRules::SKILL
};

const SUBAGENTS: EntryRules = EntryRules { forgives: Laxity::Strict, decodes: None, ..EntryRules::SUBAGENT };

/// 30 of 120 descriptions of 400 characters were sent.
const SKILL_BUDGET: CatalogBudget = CatalogBudget { characters: 12_500, is_documented: false };

fn catalog(simulation: &Simulation) {
    let folders = simulation.repository();
    let skills =
        Catalog::new(simulation).with_budget(SKILL_BUDGET).project(folders, &SKILLS).personal(&SKILLS);
    skills.project(folders, &claude::COMMANDS);
    Catalog::new(simulation).project(folders, &SUBAGENTS).personal(&SUBAGENTS);
}
