//! Cursor. Its user and team rules live in settings, not in files.

use bloodstream_report::Basis;

use super::Agent;
use crate::base::parse::frontmatter::Laxity;
use crate::base::parse::glob::Glob;
use crate::predict::{Catalog, Clash, EntryRules, LoadState, Loading, MANUAL_ONLY, Simulation, SkillLayout};
use crate::spec::Base::{Home, Nested, Root};
use crate::spec::DistinctiveName::{Ending, Whole};
use crate::spec::{
    Activation, AgentSpec, Dialect, Kind, Location, Scoping, StartingFolder, common_flaw, patterns,
};

static SPEC: AgentSpec = AgentSpec {
    id: "cursor",
    name: "Cursor",
    basis: Basis::Documented,
    version: "docs of 2026",
    source: "cursor.com/docs (rules, skills, mcp)",
    editors: &["cursor"],
    locations: &[
        RULES.mistaken_for(&[".cursor/*.mdc", ".cursor/rule/*.mdc", ".cursorrules/*.mdc"]),
        Location::file(Root, ".cursorrules").own().mistaken_for(&[".cursorrules.md", ".cursorrules.txt"]),
        Location::file(Nested, "AGENTS.md"),
        Location::file(Root, "CLAUDE.md"),
        Location::skills(Root, ".agents/skills"),
        Location::skills(Nested, ".cursor/skills").own(),
        Location::skills(Root, ".claude/skills"),
        Location::skills(Root, ".codex/skills"),
        Location::subagents(Root, ".cursor/agents").own(),
        Location::prompts(Root, ".cursor/commands").own(),
        Location::mcp(Root, ".cursor/mcp.json", &MCP).own(),
        Location::skills(Home, ".agents/skills"),
        Location::skills(Home, ".cursor/skills").own(),
        Location::skills(Home, ".claude/skills"),
        Location::skills(Home, ".codex/skills"),
        Location::mcp(Home, ".cursor/mcp.json", &MCP).own(),
    ],
    starts_in: Some(StartingFolder::Workspace),
    distinctive_names: &[Ending(".mdc", Kind::Instructions), Whole("BUGBOT.md", Kind::Instructions)],
    plugin_manifests: &[".cursor-plugin"],
    // What Cursor does with a dead link of this kind is not documented.
    link_schemes: &["mdc:"],
    ..AgentSpec::DEFAULT
};

pub static AGENT: Agent = Agent { loading: Some(Loading { instructions, catalog }), ..Agent::new(&SPEC) };

const RULES: Location =
    Location::folder(Root, ".cursor/rules", Kind::Instructions, &[".mdc"]).own().scoped(&GLOBS);

static MCP: Dialect = Dialect { variable: Some(("${env:", "}")), ..Dialect::COMMON };

/// The frontmatter is not real YAML: `globs: *.ts` is normal.
static GLOBS: Scoping = Scoping {
    key: "globs",
    takes_list: false,
    // Second-hand: its users report that quotes become part of the pattern.
    keeps_quotes: true,
    needs_file_patterns: false,
    mode: None,
    forgives: Laxity::Anything,
    read: |document| {
        let frontmatter = document.frontmatter();
        let patterns = patterns(frontmatter, "globs");
        if frontmatter.is_true("alwaysApply") {
            Activation::Always("`alwaysApply` is true")
        } else if !patterns.is_empty() {
            Activation::Patterns(patterns)
        } else if frontmatter.text("description").is_some_and(|text| !text.trim().is_empty()) {
            Activation::OnRequest
        } else {
            Activation::Manual(
                "it is not `alwaysApply` and has no `globs` or `description`, so it must be mentioned by hand",
            )
        }
    },
    compile: Glob::new,
    flaw: common_flaw,
};

fn instructions(simulation: &Simulation) {
    simulation.send_rules(&simulation.start, &RULES, LoadState::SENT);
    for name in ["AGENTS.md", "CLAUDE.md", ".cursorrules"] {
        if let Some(hit) = simulation.find(&simulation.start, name).hit() {
            simulation.send_once(&hit, LoadState::SENT, "always sent");
        }
    }
    simulation.attach_nested("AGENTS.md");
}

/// Cursor documents where it looks, not what it rejects.
const SKILLS: EntryRules = EntryRules {
    layout: SkillLayout { depth: usize::MAX, inside_skills: true, at_top: true, ..SkillLayout::FLAT },
    forgives: Laxity::Anything,
    hidden_by: &[MANUAL_ONLY, "paths", "globs"],
    clash: Clash::AllStay,
    ..EntryRules::SKILL
};

fn catalog(simulation: &Simulation) {
    Catalog::new(simulation).project(std::slice::from_ref(&simulation.start), &SKILLS).personal(&SKILLS);
    simulation.offer_all_to_user(Kind::Prompt);
}
