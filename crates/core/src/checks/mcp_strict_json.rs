use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft, McpSource};
use crate::spec::Kind;

pub static CHECK: Check = Check {
    code: "mcp-strict-json",
    severity: Severity::Warning,
    summary: "An MCP file is not the standard JSON that an agent requires.",
    explanation: "Claude Code, Copilot CLI and VS Code read the root `.mcp.json` as standard JSON, and Roo Code \
        reads `.roo/mcp.json` that way. A comment, a trailing comma or a no-break space leaves them with \
        no servers from the file. All but Claude Code also reject a byte order mark. VS Code's own \
        `.vscode/mcp.json` may have all of these.",
    yields_to: &[],
    bad: &[(
        ".mcp.json",
        "{\n  \"mcpServers\": {\n    \"docs\": {\n      \"command\": \"docs-server\",\n    }\n  }\n}\n",
    )],
    good: &[(
        ".mcp.json",
        "{\n  \"mcpServers\": {\n    \"docs\": {\n      \"command\": \"docs-server\"\n    }\n  }\n}\n",
    )],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    context.mcp_sources().filter_map(|source| draft(context, &source)).collect()
}

fn draft(context: &Context, source: &McpSource) -> Option<Draft> {
    // A settings file loses more than its servers, which `syntax-error` reports.
    if source.file.readers().any(|reader| reader.location.kind() != Some(Kind::Mcp)) {
        return None;
    }
    let rejection = context.json_rejection(source.id).filter(|rejection| rejection.affected.matters())?;
    let message = format!(
        "{} no servers from this file, because it has {}, which standard JSON does not allow.",
        rejection.affected.subject_with_verb("gets", "get"),
        rejection.what
    );
    let draft = Draft::new(source.id.at(rejection.offset), message, rejection.remedy);
    Some(draft.affecting(rejection.affected).fixed_by(rejection.fix))
}
