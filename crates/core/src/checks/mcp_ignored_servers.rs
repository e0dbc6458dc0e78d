use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft, quoted};
use crate::fix::Fix;
use crate::model::mcp::SERVER_KEYS;
use crate::spec::{Base, Kind};

pub static CHECK: Check = Check {
    code: "mcp-ignored-servers",
    severity: Severity::Warning,
    summary: "MCP servers are in a settings file, or under a key, where the agent does not look for them.",
    explanation: "Claude Code takes a project's servers from `.mcp.json`, not from `.claude/settings.json`. In \
        their settings files, Codex reads the key `mcp_servers`, opencode reads `mcp`, and Gemini CLI \
        reads `mcpServers`.",
    yields_to: &[],
    bad: &[(
        ".claude/settings.json",
        "{\n  \"mcpServers\": {\n    \"docs\": {\n      \"command\": \"docs-server\"\n    }\n  }\n}\n",
    )],
    good: &[(
        ".mcp.json",
        "{\n  \"mcpServers\": {\n    \"docs\": {\n      \"command\": \"docs-server\"\n    }\n  }\n}\n",
    )],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let drafts =
        context.snapshot.live().filter(|(_, file, _)| file.holds_settings()).filter_map(|(id, file, _)| {
            let reader = file.readers().find(|reader| reader.location.kind().is_none())?;
            let right = reader.location.dialect().map(|dialect| dialect.key);
            let mut members = context.snapshot.data(id)?.members().iter();
            let table = members.find(|it| {
                SERVER_KEYS.contains(&it.key.as_str())
                    && Some(it.key.as_str()) != right
                    && !it.node.members().is_empty()
            })?;
            let own_file = reader
                .agent
                .locations
                .iter()
                .find(|it| it.kind() == Some(Kind::Mcp) && it.base != Base::Home);
            let remedy = match (right, own_file) {
                (Some(key), _) => format!("Put the servers under `{key}`."),
                (None, file) => format!("Move the servers to `{}`.", file?.path),
            };
            let message = format!(
                "{} ignores `{}` in this file, so it never starts these servers.",
                reader.agent.name, table.key
            );
            // Other keys come with another shape of server.
            let root = context.snapshot.data(id)?;
            let rename = right.filter(|key| *key == "mcpServers" && root.get(key).is_none());
            let fix = rename.map(|key| {
                Fix::replace(id, format!("Rename the key to {key}"), table.key_span.clone(), quoted(key))
            });
            Some(
                Draft {
                    fixes: fix.into_iter().collect(),
                    agents: vec![reader.agent],
                    ..Draft::new(id.at(table.key_span.start), message, remedy)
                }
                .hint_if(!reader.agent.predicts()),
            )
        });
    drafts.collect()
}
