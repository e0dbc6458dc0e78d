//! The report's list of sources: measures, origins, who uses each, and how they are joined.

use bloodstream_report::{Edge, EdgeKind, McpFile, McpServer, McpTotals, Mode, Source, Status, Use};

use crate::base::parse::text::Measures;
use crate::base::{limits, parallel};
use crate::checks::Context;
use crate::model::mcp;
use crate::snapshot::{File, FileId, Lookup, Origin, Snapshot, Via};
use crate::spec::Scope;
use crate::spec::{Base, Kind, Misplacement};

/// The sources in the report's order, each with its measures and tokens if it is text.
pub type Measured = Vec<(FileId, Option<(Measures, u32)>)>;

pub fn measure(snapshot: &Snapshot) -> Measured {
    let mut ids: Vec<FileId> = snapshot.ids().filter(|&id| snapshot[id].kind.is_some()).collect();
    ids.sort_by_key(|&id| {
        (snapshot[id].scope, snapshot.layout.folder_index(&snapshot[id].path), &snapshot[id].path)
    });
    parallel::map(ids, |id| {
        let document = snapshot[id]
            .document
            .as_deref()
            .filter(|it| it.misencoded.is_none() && !snapshot[id].is_private_state());
        (id, document.map(|document| (Measures::of(&document.text), document.tokens())))
    })
}

pub fn list(context: &Context, measured: Measured) -> (Vec<Source>, McpTotals) {
    let snapshot = context.snapshot;
    let mut totals = McpTotals::default();
    let sources = measured.into_iter().filter_map(|(id, measured)| {
        let (file, measures) = (&snapshot[id], measured.map(|(measures, _)| measures));
        let (kind, status) = (file.kind?, file.status());
        let mut origins: Vec<String> =
            file.origins.iter().filter_map(|origin| describe(snapshot, file, origin)).collect();
        origins.sort();
        origins.dedup();
        Some(Source {
            path: snapshot.show(&file.path),
            kind: published_kind(kind),
            scope: published_scope(file.scope),
            status,
            status_reason: file
                .origins
                .iter()
                .filter(|origin| origin.status() == status)
                .find_map(why_not_active),
            bytes: file
                .document
                .as_deref()
                .filter(|_| !file.is_private_state())
                .map(|document| document.bytes as u64),
            lines: measures.map(|it| it.lines),
            words: measures.map(|it| it.words),
            code_points: measures.map(|it| it.code_points),
            rough_tokens: measures.map(Measures::rough_tokens),
            tokens: measured.map(|(_, tokens)| tokens),
            origins,
            uses: uses(context, id),
            mcp: (kind == Kind::Mcp).then(|| servers(snapshot, id, &mut totals)),
        })
    });
    (sources.collect(), totals)
}

fn published_kind(kind: Kind) -> bloodstream_report::Kind {
    match kind {
        Kind::Instructions => bloodstream_report::Kind::Instructions,
        Kind::Agent => bloodstream_report::Kind::Agent,
        Kind::Skill => bloodstream_report::Kind::Skill,
        Kind::Prompt => bloodstream_report::Kind::Prompt,
        Kind::Mcp => bloodstream_report::Kind::Mcp,
    }
}

fn published_scope(scope: Scope) -> bloodstream_report::Scope {
    match scope {
        Scope::Workspace => bloodstream_report::Scope::Workspace,
        Scope::Parent => bloodstream_report::Scope::Parent,
        Scope::Personal => bloodstream_report::Scope::Personal,
    }
}

fn why_not_active(origin: &Origin) -> Option<String> {
    let reason = origin.inactive_reason.or(match origin.via {
        Via::NearMiss { mistake: Misplacement::Case, .. } => Some("its name has the wrong letter case"),
        Via::NearMiss { mistake: Misplacement::Suffix, .. } => Some("its name has the wrong ending"),
        Via::NearMiss { mistake: Misplacement::LooseSkill, .. } => {
            Some("it is not a `SKILL.md` in a folder of its own")
        }
        Via::NearMiss { mistake: Misplacement::Place, .. } => Some("it is not where agents look for it"),
        Via::NearMiss { mistake: Misplacement::NotAFolder, .. } => Some("a folder is expected here"),
        _ => None,
    });
    reason.map(String::from)
}

fn describe(snapshot: &Snapshot, file: &File, origin: &Origin) -> Option<String> {
    let way = match &origin.via {
        Via::Location { setting: Some(key), .. } => format!("the setting `{key}`"),
        Via::Location { location, .. } => {
            format!("`{}{}`", if location.base == Base::Home { "~/" } else { "" }, location.path)
        }
        Via::Import { by, offset, .. } => {
            format!("imported by `{}:{}`", snapshot.show(&snapshot[*by].path), snapshot.line(*by, *offset))
        }
        Via::NearMiss { .. } | Via::Name => "its name".into(),
        Via::Evidence => return None,
    };
    Some(if origin.name == file.path {
        way
    } else {
        format!("{way}, through the link `{}`", snapshot.show(&origin.name))
    })
}

fn uses(context: &Context, id: FileId) -> Vec<Use> {
    let file = &context.snapshot[id];
    let agents = context.snapshot.registry.agents.iter().filter(|_| file.status() != Status::Inactive);
    let used = agents.filter_map(|&agent| {
        let predicted =
            context.predictions.of_agent(agent).and_then(|predictions| predictions.modes.get(&id)).copied();
        let mode = predicted
            .or_else(|| file.readers().any(|reader| reader.agent == agent).then_some(Mode::Found))?;
        Some(Use { agent: agent.id.into(), mode })
    });
    used.collect()
}

fn servers(snapshot: &Snapshot, id: FileId, totals: &mut McpTotals) -> McpFile {
    totals.files += 1;
    let Some(config) = mcp::read(snapshot, id) else {
        return McpFile { format: "unknown".into(), servers: None };
    };
    let format = match (config.table, &config.servers) {
        (Some(table), _) => format!("{}, {}", config.syntax.name(), table.key),
        (None, Some(_)) => format!("{}, names at the top level", config.syntax.name()),
        (None, None) => config.syntax.name().into(),
    };
    let room = limits::MCP_SERVERS - totals.servers as usize;
    totals.parsed_files += u32::from(config.servers.is_some());
    totals.uncounted_files += u32::from(config.servers.as_ref().is_some_and(|servers| servers.len() > room));
    let servers = config.servers.filter(|servers| servers.is_empty() || room > 0).map(|servers| {
        let named = servers
            .into_iter()
            .take(room)
            .map(|server| McpServer { line: snapshot.line(id, server.offset), name: server.key });
        named.collect::<Vec<_>>()
    });
    totals.servers += servers.as_ref().map_or(0, Vec::len) as u32;
    McpFile { format, servers }
}

pub fn edges(snapshot: &Snapshot) -> Vec<Edge> {
    let is_shown = |id: FileId| snapshot[id].kind.is_some() && snapshot[id].status() != Status::Inactive;
    let imports =
        snapshot.imports.iter().filter(|((by, _), _)| is_shown(*by)).flat_map(|((by, _), imports)| {
            imports.iter().filter_map(|import| match &import.lookup {
                Lookup::File(real) if snapshot.by_path.contains_key(real) => {
                    Some((&snapshot[*by].path, real, EdgeKind::Import))
                }
                _ => None,
            })
        });
    let links = snapshot.ids().filter(|&id| is_shown(id)).flat_map(|id| {
        let file = &snapshot[id];
        file.origins
            .iter()
            .filter(|origin| origin.name != file.path)
            .map(|origin| (&origin.name, &file.path, EdgeKind::Link))
    });
    let all: std::collections::BTreeSet<_> = imports.chain(links).collect();
    all.into_iter()
        .map(|(from, to, kind)| Edge { from: snapshot.show(from), to: snapshot.show(to), kind })
        .collect()
}
