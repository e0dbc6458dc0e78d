//! The report's list of sources: their measures, their origins and who uses each.

use bloodstream_report::{McpFile, McpServer, McpTotals, Mode, Source, Status, Use};

use crate::base::parse::text::Measures;
use crate::base::parse::{Document, line_hashes};
use crate::base::{limits, parallel};
use crate::checks::Context;
use crate::model::mcp;
use crate::snapshot::{File, FileId, IN_PLUGIN, Origin, Snapshot, Via};
use crate::spec::{Base, Kind, Misplacement, Scope};

pub struct MeasuredSource {
    pub id: FileId,
    kind: Kind,
    /// Both are None for a file that is not text, or whose size is private.
    measures: Option<Measures>,
    tokens: Option<u32>,
}

/// The sources in the report's order.
pub fn measure(snapshot: &Snapshot) -> Vec<MeasuredSource> {
    let mut sources: Vec<(FileId, Kind)> =
        snapshot.ids().filter_map(|id| Some((id, snapshot[id].kind?))).collect();
    sources.sort_by_key(|&(id, _)| {
        let file = &snapshot[id];
        (file.scope, snapshot.layout.folder_index(&file.path), &file.path)
    });
    parallel::map(sources, |(id, kind)| {
        let document = measurable(&snapshot[id])
            .filter(|it| it.misencoded.is_none() && snapshot.is_reported(&snapshot[id]));
        MeasuredSource {
            id,
            kind,
            measures: document.map(|document| Measures::of(&document.text)),
            tokens: document.map(Document::tokens),
        }
    })
}

fn measurable(file: &File) -> Option<&Document> {
    if file.is_private_state() { None } else { file.document.as_deref() }
}

pub fn list(context: &Context, measured: Vec<MeasuredSource>) -> (Vec<Source>, McpTotals) {
    let snapshot = context.snapshot;
    let mut totals = McpTotals::default();
    let mut sources = Vec::with_capacity(measured.len());
    for MeasuredSource { id, kind, measures, tokens } in measured {
        let file = &snapshot[id];
        let awaits_install = awaits_install(context, id);
        let status = if awaits_install { Status::Inactive } else { file.status() };
        let mut reasons =
            file.origins.iter().filter(|origin| origin.status() == status).filter_map(why_not_active);
        let mut origins: Vec<String> =
            file.origins.iter().filter_map(|origin| describe(snapshot, file, origin)).collect();
        origins.sort();
        origins.dedup();
        let uses = if status == Status::Inactive { Vec::new() } else { uses(context, id) };
        sources.push(Source {
            path: snapshot.show(&file.path),
            kind: published_kind(kind),
            scope: published_scope(file.scope),
            status,
            status_reason: if awaits_install { Some(IN_PLUGIN.into()) } else { reasons.next() },
            bytes: measurable(file).map(|document| document.bytes as u64),
            lines: measures.map(|it| it.lines),
            words: measures.map(|it| it.words),
            code_points: measures.map(|it| it.code_points),
            rough_tokens: measures.map(Measures::rough_tokens),
            tokens,
            origins,
            uses,
            line_hashes: String::new(),
            names: snapshot.sources_named_by(id).map(|other| snapshot.show(&snapshot[other].path)).collect(),
            mcp: (kind == Kind::Mcp).then(|| servers(snapshot, id, &mut totals)),
        });
    }
    (sources, totals)
}

/// `ids` are those of `sources`. Only the workspace's guidance gets hashes.
pub fn add_line_hashes(snapshot: &Snapshot, ids: &[FileId], sources: &mut [Source]) {
    let hashes = parallel::map(ids.iter().zip(&*sources).collect(), |(&id, source): (&FileId, &Source)| {
        let file = &snapshot[id];
        let is_prose = file.scope == Scope::Workspace && !file.holds_settings() && file.is_markdown();
        file.document
            .as_deref()
            .filter(|_| is_prose && !source.uses.is_empty() && snapshot.is_reported(file))
            .map(line_hashes::for_a_report)
    });
    for (source, hashes) in sources.iter_mut().zip(hashes) {
        source.line_hashes = hashes.unwrap_or_default();
    }
}

/// It is part of a plugin that the workspace publishes, and that no agent has switched on here.
fn awaits_install(context: &Context, id: FileId) -> bool {
    let file = &context.snapshot[id];
    file.scope == Scope::Workspace
        && file.is_only_in_plugins()
        && !context.predictions.agents.iter().any(|agent| agent.modes.contains_key(&id))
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
    if let Some(reason) = origin.inactive_reason {
        return Some(reason.into());
    }
    let Via::NearMiss { mistake, .. } = &origin.via else { return None };
    let reason = match mistake {
        Misplacement::Case => "its name has the wrong letter case",
        Misplacement::Suffix => "its name has the wrong ending",
        Misplacement::LooseSkill => "it is not a `SKILL.md` in a folder of its own",
        Misplacement::Place => "it is not where agents look for it",
        Misplacement::NotAFolder => "a folder is expected here",
    };
    Some(reason.into())
}

fn describe(snapshot: &Snapshot, file: &File, origin: &Origin) -> Option<String> {
    let way = match &origin.via {
        Via::Location { setting: Some(what), location, .. } if location.is_indirect() => what.to_string(),
        Via::Location { location, .. } if location.base == Base::Managed => "a managed folder".into(),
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
    Some(if origin.name == file.path || snapshot.tree.is_miscased(&origin.name) {
        way
    } else {
        format!("{way}, through the link `{}`", snapshot.show(&origin.name))
    })
}

fn uses(context: &Context, id: FileId) -> Vec<Use> {
    let file = &context.snapshot[id];
    let mut uses = Vec::new();
    for &agent in &context.snapshot.registry.agents {
        let predicted =
            context.predictions.of_agent(agent).and_then(|predictions| predictions.modes.get(&id));
        let mode = match predicted {
            Some(&mode) => mode,
            None if file.readers().any(|reader| reader.agent == agent) => Mode::Found,
            None => continue,
        };
        uses.push(Use { agent: agent.id.into(), mode });
    }
    uses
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
    let Some(declared) = config.servers else { return McpFile { format, servers: None } };
    totals.parsed_files += 1;
    let room = limits::MCP_SERVERS - totals.servers as usize;
    if declared.len() > room {
        totals.uncounted_files += 1;
        // An empty list would say that the file declares none.
        if room == 0 {
            return McpFile { format, servers: None };
        }
    }
    let named = declared.into_iter().take(room);
    let servers: Vec<_> =
        named.map(|server| McpServer { line: snapshot.line(id, server.offset), name: server.key }).collect();
    totals.servers += servers.len() as u32;
    McpFile { format, servers: Some(servers) }
}
