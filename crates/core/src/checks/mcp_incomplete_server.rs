use bloodstream_report::Severity;
use bloodstream_report::words::quote;

use super::Check;
use super::support::{Context, Draft, McpSource, quoted};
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

fn run(context: &Context) -> Vec<Draft> {
    // An agent with only an inventory may know kinds of server that we do not.
    let sources =
        context.mcp_sources().filter(|source| source.file.readers().any(|reader| reader.agent.predicts()));
    let drafts = sources.flat_map(|source| {
        source.servers().filter_map(|server| draft(context, &source, server)).collect::<Vec<_>>()
    });
    drafts.collect()
}

fn draft(context: &Context, source: &McpSource, server: &Server) -> Option<Draft> {
    let has = |key: &str| server.node.get(key).is_some_and(|node| node.text() != Some(""));
    let (kind, has_command, has_url) =
        (server.node.get("type").and_then(Node::text), has("command"), URL_KEYS.iter().any(|key| has(key)));
    let everyone = || context.readers(source.id);
    let (why, remedy, affected) = match kind {
        // An entry that only switches a server on or off completes one in another file.
        _ if !mcp::is_enabled(server.node) || (has("enabled") && server.node.members().len() == 1) => {
            return None;
        }
        _ if !has_command && !has_url => (
            "it has neither a `command` nor a `url`",
            "Add a `command` for a local server, or a `url` for a remote one.",
            everyone(),
        ),
        Some("stdio" | "local") if !has_command => (
            "its `type` needs a `command`, and it has none",
            "Add a `command`, or correct the `type`.",
            everyone(),
        ),
        Some("http" | "sse" | "remote" | "streamable-http") if !has_url => {
            ("its `type` needs a `url`, and it has none", "Add a `url`, or correct the `type`.", everyone())
        }
        None if !has_command => (
            "it has a `url` but no `type`",
            "Add `\"type\": \"http\"`.",
            context.mcp_readers(source, |it| it.needs_type),
        ),
        Some(kind) => {
            let affected = context
                .mcp_readers(source, |dialect| !dialect.types.is_empty() && !dialect.types.contains(&kind));
            ("its `type` has an unknown value", "Set `type` to `stdio`, `http` or `sse`.", affected)
        }
        None => return None,
    };
    let message = format!(
        "{} the server {}, because {why}.",
        affected.subject_with_verb("skips", "skip"),
        quote(&server.key)
    );
    let draft = Draft::new(source.id.at(server.offset), message, remedy).about(&server.key);
    affected.max_severity.map(|_| {
        draft.affecting(affected.clone()).fixed_by(
            kind.map_or_else(|| add_type(source, server), |kind| correct_type(source, server, kind)),
        )
    })
}

/// Other agents' names for the same two kinds.
fn correct_type(source: &McpSource, server: &Server, kind: &str) -> Option<Fix> {
    let right = match kind {
        "streamableHttp" | "streamable_http" | "remote" => server.node.get("url").map(|_| "http")?,
        "local" => server.node.get("command").and_then(Node::text).map(|_| "stdio")?,
        _ => return None,
    };
    Some(Fix::replace(
        source.id,
        format!("Set the type to {right}"),
        server.node.get("type")?.span.clone(),
        quoted(right),
    ))
}

fn add_type(source: &McpSource, server: &Server) -> Option<Fix> {
    let (document, url) = (source.document, server.node.get("url")?.text()?);
    // Other clients call it `transport`.
    let kind = match server.node.get("transport").map(|it| it.get("type").unwrap_or(it).text()) {
        Some(Some(kind @ ("sse" | "http"))) => kind,
        Some(_) => return None,
        None if url.split('?').next()?.trim_end_matches('/').ends_with("/sse") => "sse",
        None => "http",
    };
    let first = server.node.members().first()?.key_span.start;
    let line_start = document.line_span(document.line_at(first)).start;
    // On a line of its own, the patch shows nothing of the server.
    let (at, text) = match &document.text[line_start..first] {
        indent if indent.trim().is_empty() => {
            (line_start, format!("{indent}\"type\": \"{kind}\",{}", document.newline()))
        }
        _ => (first, format!("\"type\": \"{kind}\", ")),
    };
    url.starts_with("http").then(|| Fix::replace(source.id, "Add the server's type", at..at, text))
}
