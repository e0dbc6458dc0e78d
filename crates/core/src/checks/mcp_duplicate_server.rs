use bloodstream_report::Severity;
use bloodstream_report::words::quote;
use foldhash::HashMap;

use super::Check;
use super::support::{Context, Draft};
use crate::base::limits;

pub static CHECK: Check = Check {
    code: "mcp-duplicate-server",
    severity: Severity::Warning,
    summary: "Two MCP servers in one file have the same name.",
    explanation: "Agents keep the last one and drop the other without a warning.",
    yields_to: &[],
    bad: &[(
        ".mcp.json",
        "{ \"mcpServers\": {\n  \"docs\": { \"command\": \"a\" },\n  \"docs\": { \"command\": \"b\" }\n} }\n",
    )],
    good: &[(
        ".mcp.json",
        "{ \"mcpServers\": {\n  \"docs\": { \"command\": \"a\" },\n  \"wiki\": { \"command\": \"b\" }\n} }\n",
    )],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for source in context.mcp_sources() {
        let mut earlier = HashMap::default();
        for server in
            source.config.table.iter().flat_map(|table| table.node.members()).take(limits::MCP_SERVERS)
        {
            let Some(offset) = earlier.insert(&server.key, server.key_span.start) else { continue };
            let (affected, line) = (context.readers(source.id), source.document.line_at(offset));
            let message = format!(
                "{} the server {} on line {line}, because this one has the same name.",
                if affected.agents.is_empty() {
                    "Agents drop".into()
                } else {
                    affected.subject_with_verb("drops", "drop")
                },
                quote(&server.key)
            );
            drafts.push(
                Draft::new(source.id.at(server.key_span.start), message, "Rename or remove one of them.")
                    .about(&server.key)
                    .affecting(affected),
            );
        }
    }
    drafts
}
