//! Cline, which also reads Cursor's and Windsurf's rule files.

use bloodstream_report::Basis;

use super::Agent;
use crate::base::parse::frontmatter::Laxity;
use crate::base::parse::glob::Glob;
use crate::predict::{Catalog, Clash, EntryRules, LoadState, Loading, PERSONAL, Simulation};
use crate::spec::Base::{Home, Root};
use crate::spec::{
    Activation, AgentSpec, Dialect, Kind, Location, Scoping, Shape, StartingFolder, common_flaw,
};

static SPEC: AgentSpec = AgentSpec {
    id: "cline",
    name: "Cline",
    basis: Basis::Documented,
    version: "source of August 2026",
    source: "the docs and source in cline/cline",
    extensions: &["saoudrizwan.claude-dev"],
    locations: &[
        // macOS shows a dialog when a program first looks into `~/Documents`.
        Location { needs_consent: true, ..RULES.at(Home, "Documents/Cline/Rules") },
        RULES.at(Home, ".cline/rules"),
        Location::file(Home, ".agents/AGENTS.md"),
        RULES,
        Location::file(Root, ".clinerules").own().mistaken_for(&[".clinerules.md"]),
        RULES.at(Root, ".cline/rules"),
        Location::file(Root, ".cursorrules"),
        Location::folder(Root, ".cursor/rules", Kind::Instructions, &[".mdc"]),
        Location::file(Root, ".windsurfrules"),
        Location::file(Root, "AGENTS.md"),
        Location::skills(Root, ".cline/skills").own(),
        Location::skills(Root, ".clinerules/skills").own(),
        Location::skills(Root, ".claude/skills"),
        Location::skills(Root, ".agents/skills"),
        Location::subagents(Root, ".cline/agents").own(),
        Location::prompts(Root, ".clinerules/workflows").own(),
        Location::skills(Home, ".cline/skills").own(),
        Location::skills(Home, ".agents/skills"),
        Location::mcp(Home, ".cline/data/settings/cline_mcp_settings.json", &Dialect::COMMON).own(),
        Location::mcp(Home, ".cline/mcp.json", &Dialect::COMMON).own(),
    ],
    starts_in: Some(StartingFolder::Workspace),
    ..AgentSpec::DEFAULT
};

pub static AGENT: Agent = Agent { loading: Some(Loading { instructions, catalog }), ..Agent::new(&SPEC) };

const RULES: Location = Location {
    except: &["workflows", "hooks", "skills"],
    ..Location::folder(Root, ".clinerules", Kind::Instructions, &[".md", ".txt"]).own().scoped(&PATHS)
};

static PATHS: Scoping = Scoping {
    key: "paths",
    takes_list: true,
    keeps_quotes: false,
    needs_file_patterns: false,
    mode: None,
    forgives: Laxity::Strict,
    read: |document| match document.frontmatter().field("paths") {
        None => Activation::Always("a rule without `paths`"),
        Some(_) if !document.frontmatter().is_read_by(Laxity::Strict) => {
            Activation::Always("its frontmatter is not valid YAML, so `paths` is lost")
        }
        Some(field) if !field.node.is_list() => {
            Activation::Misread { why: "`paths` is not a list", is_sent: true }
        }
        Some(field) if field.node.items().is_empty() => Activation::Never("its `paths` list is empty"),
        Some(field) => Activation::Patterns(field.node.texts().map(|(pattern, _)| pattern.into()).collect()),
    },
    compile: |pattern| Glob::new(pattern.trim_start_matches("./")),
    flaw: common_flaw,
};

/// In the order of its locations.
fn instructions(simulation: &Simulation) {
    for location in SPEC.locations.iter().filter(|location| location.kind() == Some(Kind::Instructions)) {
        if simulation.snapshot.awaits_consent(location) {
            continue;
        }
        let (found, reason) = match (location.shape, location.base) {
            (Shape::File, Home) => (simulation.find_personal(location.path), PERSONAL),
            (Shape::File, _) => (simulation.find(&simulation.start, location.path), "always sent"),
            _ => {
                simulation.send_rules(&simulation.start, location, LoadState::SENT);
                continue;
            }
        };
        if let Some(hit) = found.hit() {
            simulation.send_once(&hit, LoadState::SENT, reason);
        }
    }
}

/// What it rejects beyond a missing description is not documented.
const SKILLS: EntryRules =
    EntryRules { forgives: Laxity::Anything, clash: Clash::AnyWins, ..EntryRules::SKILL };

fn catalog(simulation: &Simulation) {
    Catalog::new(simulation).project(std::slice::from_ref(&simulation.start), &SKILLS).personal(&SKILLS);
    simulation.offer_all_to_user(Kind::Prompt);
}
