use bloodstream_report::{Gap, Severity, Status};

use super::Check;
use super::support::{Context, Draft};
use crate::model::mcp::{self, McpFault};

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
    let snapshot = context.snapshot;
    let drafts = snapshot.ids().filter_map(|id| {
        let Some(McpFault::Shape { offset, why }) = mcp::read(snapshot, id)?.fault else { return None };
        let key = mcp::dialect_of(&snapshot[id]).map_or("mcpServers", |dialect| dialect.key);
        let remedy = format!(
            "Use one `{key}` object, and inside it give each server a name and an object of settings."
        );
        let draft = Draft::new(
            id.at(offset),
            format!("The servers in this file cannot be read, because {why}."),
            remedy,
        );
        Some(
            draft
                .affecting(context.readers(id))
                .gap((snapshot[id].status() != Status::Inactive).then_some(Gap::Read)),
        )
    });
    drafts.collect()
}
