use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft, quoted};
use crate::fix::Fix;
use crate::model::mcp;

pub static CHECK: Check = Check {
    code: "mcp-wrong-key",
    severity: Severity::Error,
    summary: "MCP servers are under a top-level key that the agent does not read.",
    explanation: "`.vscode/mcp.json` needs the key `servers`, and nearly every other file needs `mcpServers`. Only \
        Copilot CLI is known to accept server names at the top level.",
    yields_to: &[],
    bad: &[(
        ".vscode/mcp.json",
        "{\n  \"mcpServers\": {\n    \"docs\": {\n      \"command\": \"docs-server\"\n    }\n  }\n}\n",
    )],
    good: &[(
        ".vscode/mcp.json",
        "{\n  \"servers\": {\n    \"docs\": {\n      \"command\": \"docs-server\"\n    }\n  }\n}\n",
    )],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let drafts =
        context.mcp_sources().filter(|source| source.config.servers.is_some()).filter_map(|source| {
            let (table, right) = (source.config.table, mcp::dialect_of(source.file)?.key);
            let affected = context.mcp_readers(&source, |dialect| match table {
                Some(table) => table.key != dialect.key,
                // Whether Claude Code takes the flat form is not known.
                None => !dialect.may_be_flat && !dialect.needs_type,
            });
            let (offset, place, remedy) = match table {
                Some(table) => (
                    table.key_span.start,
                    format!("under `{}`", table.key),
                    format!("Rename the key to `{right}`."),
                ),
                None => (
                    source.servers().next()?.offset,
                    "at the top level".into(),
                    format!("Put the servers inside an object named `{right}`."),
                ),
            };
            let message = format!(
                "{} no servers from this file, because they are {place} and not under `{right}`.",
                affected.subject_with_verb("gets", "get")
            );
            let fix = table.map(|table| {
                Fix::replace(
                    source.id,
                    format!("Rename the key to {right}"),
                    table.key_span.clone(),
                    quoted(right),
                )
            });
            affected.max_severity.map(|_| {
                Draft::new(source.id.at(offset), message, remedy).affecting(affected.clone()).fixed_by(fix)
            })
        });
    drafts.collect()
}
