//! Cline, which also reads Cursor's and Windsurf's rule files.

use super::Base::{Home, Root};
use super::*;
use crate::mcp::Dialect;
use crate::parse::frontmatter::Laxity;
use crate::parse::glob::Glob;
use crate::predict::*;
use crate::report::Kind;

pub static AGENT: Agent = Agent {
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
    loading: Some(Loading { starts_anywhere: false, instructions, catalog }),
    ..Agent::INVENTORY
};

const RULES: Location = Location {
    except: &["workflows", "hooks", "skills"],
    ..Location::folder(Root, ".clinerules", Kind::Instructions, &[".md", ".txt"]).own().scoped(&PATHS)
};

static PATHS: Scoping = Scoping {
    key: "paths",
    takes_list: true,
    forgives: Laxity::Strict,
    read: |document| match document.frontmatter().field("paths") {
        None => Reach::Always("a rule without `paths`"),
        Some(_) if !document.frontmatter().is_read_by(Laxity::Strict) => {
            Reach::Always("its frontmatter is not valid YAML, so `paths` is lost")
        }
        Some(field) if !field.node.is_list() => {
            Reach::Misread { why: "`paths` is not a list", is_sent: true }
        }
        Some(field) if field.node.items().is_empty() => Reach::Never("its `paths` list is empty"),
        Some(field) => Reach::Patterns(field.node.texts().map(|(pattern, _)| pattern.into()).collect()),
    },
    compile: |pattern| Glob::new(pattern.trim_start_matches("./")),
    flaw: common_flaw,
};

/// In the order of its locations.
fn instructions(session: &Session) {
    for location in AGENT.locations.iter().filter(|location| location.kind() == Some(Kind::Instructions)) {
        if location.awaits_consent(session.snapshot) {
            continue;
        }
        let (found, reason) = match (location.shape, location.base) {
            (Shape::File, Home) => (session.find_personal(location.path), PERSONAL),
            (Shape::File, _) => (session.find(&session.start, location.path), "always sent"),
            _ => {
                session.send_rules(&session.start, location, Fate::SENT);
                continue;
            }
        };
        if let Some(hit) = found.hit() {
            session.send_once(&hit, Fate::SENT, reason);
        }
    }
}

/// What it rejects beyond a missing description is not documented.
const SKILLS: Reading = Reading { forgives: Laxity::Anything, clash: Clash::AnyWins, ..Reading::SKILL };

fn catalog(session: &Session) {
    Catalog::new(session).project(std::slice::from_ref(&session.start), &SKILLS).personal(&SKILLS);
    session.offer_all_to_user(Kind::Prompt);
}
