use bloodstream_report::Severity;
use bloodstream_report::words::quote;
use foldhash::HashMap;

use super::Check;
use super::support::{Context, Draft, McpSource};
use crate::base::limits;
use crate::base::parse::data::Member;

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
        let Some(table) = source.config.table else { continue };
        let mut offsets_by_name = HashMap::default();
        for server in table.node.members().iter().take(limits::MCP_SERVERS) {
            if let Some(earlier) = offsets_by_name.insert(&server.key, server.key_span.start) {
                drafts.push(draft(context, &source, server, earlier));
            }
        }
    }
    drafts
}

fn draft(context: &Context, source: &McpSource, server: &Member, earlier_offset: usize) -> Draft {
    let affected = context.readers(source.id);
    let agents_drop =
        if affected.is_empty() { "Agents drop".into() } else { affected.subject_with_verb("drops", "drop") };
    let line = source.document.line_at(earlier_offset);
    let message = format!(
        "{agents_drop} the server {} on line {line}, because this one has the same name.",
        quote(&server.key)
    );
    Draft::new(source.id.at(server.key_span.start), message, "Rename or remove one of them.")
        .about(&server.key)
        .affecting(affected)
}
