use bloodstream_report::Severity;
use bloodstream_report::words::quote;

use super::Check;
use super::support::{Affected, Context, Draft, McpSource, quoted};
use crate::base::parse::data::Node;
use crate::fix::Fix;
use crate::model::mcp::{self, Server, URL_KEYS};

pub static CHECK: Check = Check {
    code: "mcp-incomplete-server",
    severity: Severity::Error,
    summary: "An MCP server lacks its type, command or URL.",
    explanation: "A server needs a command or a URL, depending on its `type`. Claude Code skips a server that has \
        a `url` and no `type`, or a `type` that it does not know.",
    yields_to: &[],
    bad: &[(
        ".mcp.json",
        "{\n  \"mcpServers\": {\n    \"docs\": {\n      \"url\": \"https://example.com/mcp\"\n    }\n  }\n}\n",
    )],
    good: &[(
        ".mcp.json",
        "{\n  \"mcpServers\": {\n    \"docs\": {\n      \"type\": \"http\",\n      \"url\": \"https://example.com/mcp\"\n    }\n  }\n}\n",
    )],
    run,
};

/// Why agents skip a server.
struct Defect {
    why: &'static str,
    remedy: &'static str,
    affected: Affected,
}

fn run(context: &Context) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for source in context.mcp_sources() {
        // An agent with only an inventory may know kinds of server that we do not.
        if source.file.readers().any(|reader| reader.agent.predicts()) {
            drafts.extend(source.servers().filter_map(|server| draft(context, &source, server)));
        }
    }
    drafts
}

fn draft(context: &Context, source: &McpSource, server: &Server) -> Option<Draft> {
    // An entry that only switches a server on or off completes one in another file.
    let is_only_a_switch = has(server, "enabled") && server.node.members().len() == 1;
    if !mcp::is_enabled(server.node) || is_only_a_switch {
        return None;
    }
    let Defect { why, remedy, affected } = defect(context, source, server)?;
    if affected.is_empty() {
        return None;
    }
    let message = format!(
        "{} the server {}, because {why}.",
        affected.subject_with_verb("skips", "skip"),
        quote(&server.key)
    );
    let fix = match type_of(server) {
        Some(kind) => correct_type(source, server, kind),
        None => add_type(source, server),
    };
    let draft = Draft::new(source.id.at(server.offset), message, remedy);
    Some(draft.about(&server.key).affecting(affected).fixed_by(fix))
}

fn has(server: &Server, key: &str) -> bool {
    server.node.get(key).is_some_and(|node| node.text() != Some(""))
}

fn type_of<'a>(server: &Server<'a>) -> Option<&'a str> {
    server.node.get("type")?.text()
}

/// What may be wrong with the server. It affects no agent if all of them accept the server as it is.
fn defect(context: &Context, source: &McpSource, server: &Server) -> Option<Defect> {
    let has_command = has(server, "command");
    let has_url = URL_KEYS.iter().any(|key| has(server, key));
    if !has_command && !has_url {
        return Some(Defect {
            why: "it has neither a `command` nor a `url`",
            remedy: "Add a `command` for a local server, or a `url` for a remote one.",
            affected: context.readers(source.id),
        });
    }
    match type_of(server) {
        Some("stdio" | "local") if !has_command => Some(Defect {
            why: "its `type` needs a `command`, and it has none",
            remedy: "Add a `command`, or correct the `type`.",
            affected: context.readers(source.id),
        }),
        Some("http" | "sse" | "remote" | "streamable-http") if !has_url => Some(Defect {
            why: "its `type` needs a `url`, and it has none",
            remedy: "Add a `url`, or correct the `type`.",
            affected: context.readers(source.id),
        }),
        Some(kind) => Some(Defect {
            why: "its `type` has an unknown value",
            remedy: "Set `type` to `stdio`, `http` or `sse`.",
            affected: context
                .mcp_readers(source, |dialect| !dialect.types.is_empty() && !dialect.types.contains(&kind)),
        }),
        None if !has_command => Some(Defect {
            why: "it has a `url` but no `type`",
            remedy: "Add `\"type\": \"http\"`.",
            affected: context.mcp_readers(source, |dialect| dialect.needs_type),
        }),
        None => None,
    }
}

/// Replaces the name that another agent has for the same kind of server.
fn correct_type(source: &McpSource, server: &Server, kind: &str) -> Option<Fix> {
    let right = match kind {
        "streamableHttp" | "streamable_http" | "remote" if server.node.get("url").is_some() => "http",
        "local" if server.node.get("command").and_then(Node::text).is_some() => "stdio",
        _ => return None,
    };
    let span = server.node.get("type")?.span.clone();
    Some(Fix::replace(source.id, format!("Set the type to {right}"), span, quoted(right)))
}

fn add_type(source: &McpSource, server: &Server) -> Option<Fix> {
    let document = source.document;
    let kind = likely_type(server)?;
    let first_key = server.node.members().first()?.key_span.start;
    let line_start = document.line_span(document.line_at(first_key)).start;
    let indent = &document.text[line_start..first_key];
    // A line of its own keeps the server's other settings, which may be secret, out of the patch.
    let (at, text) = if indent.trim().is_empty() {
        (line_start, format!("{indent}\"type\": \"{kind}\",{}", document.newline()))
    } else {
        (first_key, format!("\"type\": \"{kind}\", "))
    };
    Some(Fix::replace(source.id, "Add the server's type", at..at, text))
}

fn likely_type<'a>(server: &Server<'a>) -> Option<&'a str> {
    let url = server.node.get("url")?.text()?;
    if !url.starts_with("http") {
        return None;
    }
    // Other clients call it `transport`.
    if let Some(transport) = server.node.get("transport") {
        let kind = transport.get("type").unwrap_or(transport).text();
        return kind.filter(|kind| matches!(*kind, "sse" | "http"));
    }
    let without_query = url.split('?').next()?;
    Some(if without_query.trim_end_matches('/').ends_with("/sse") { "sse" } else { "http" })
}
