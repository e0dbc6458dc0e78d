use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft, McpSource, rename_server_table};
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
    let readable = context.mcp_sources().filter(|source| source.config.servers.is_some());
    readable.filter_map(|source| draft(context, &source)).collect()
}

fn draft(context: &Context, source: &McpSource) -> Option<Draft> {
    let table = source.config.table;
    let right = mcp::dialect_of(source.file)?.key;
    let affected = context.mcp_readers(source, |dialect| match table {
        Some(table) => table.key != dialect.key,
        // Whether Claude Code takes the flat form is not known.
        None => !dialect.may_be_flat && !dialect.needs_type,
    });
    if affected.is_empty() {
        return None;
    }
    let message = |place: &str| {
        format!(
            "{} no servers from this file, because they are {place} and not under `{right}`.",
            affected.subject_with_verb("gets", "get")
        )
    };
    let draft = match table {
        Some(table) => {
            let place = format!("under `{}`", table.key);
            let remedy = format!("Rename the key to `{right}`.");
            Draft::new(source.id.at(table.key_span.start), message(&place), remedy)
                .fixed_by(rename_server_table(source.id, table, right))
        }
        None => {
            let first_server = source.servers().next()?;
            let remedy = format!("Put the servers inside an object named `{right}`.");
            Draft::new(source.id.at(first_server.offset), message("at the top level"), remedy)
        }
    };
    Some(draft.affecting(affected))
}
