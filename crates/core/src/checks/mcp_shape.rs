use bloodstream_report::{Gap, Severity, Status};

use super::Check;
use super::support::{Context, Draft};
use crate::model::mcp::{self, McpFault};
use crate::snapshot::FileId;

pub static CHECK: Check = Check {
    code: "mcp-shape",
    severity: Severity::Error,
    summary: "An MCP file does not have the expected structure.",
    explanation: "An MCP file has one object, named `servers` or `mcpServers`, with an object for each server \
        inside it. With any other structure Bloodstream cannot tell which servers there are, so the scan \
        is partial.",
    yields_to: &[],
    bad: &[(".mcp.json", "{ \"mcpServers\": [{ \"command\": \"a\" }] }\n")],
    good: &[(".mcp.json", "{ \"mcpServers\": { \"a\": { \"command\": \"a\" } } }\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    context.snapshot.ids().filter_map(|id| draft(context, id)).collect()
}

fn draft(context: &Context, id: FileId) -> Option<Draft> {
    let file = &context.snapshot[id];
    let Some(McpFault::Shape { offset, why }) = mcp::read(context.snapshot, id)?.fault else { return None };
    let key = mcp::dialect_of(file).map_or("mcpServers", |dialect| dialect.key);
    let message = format!("The servers in this file cannot be read, because {why}.");
    let remedy =
        format!("Use one `{key}` object, and inside it give each server a name and an object of settings.");
    let draft = Draft::new(id.at(offset), message, remedy).affecting(context.readers(id));
    Some(if file.status() == Status::Inactive { draft } else { draft.gap(Gap::Read) })
}
