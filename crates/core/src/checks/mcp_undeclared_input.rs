use bloodstream_report::Severity;
use bloodstream_report::words::quote;

use super::Check;
use super::support::{Context, Draft};
use crate::base::parse::data::Node;

pub static CHECK: Check = Check {
    code: "mcp-undeclared-input",
    severity: Severity::Error,
    summary: "An MCP server uses an `${input:\u{2026}}` that is not declared.",
    explanation: "VS Code asks for a value only if the `inputs` list declares it. Otherwise the server does not \
        start. Other agents have no inputs at all, and pass the text on unchanged.",
    yields_to: &[],
    bad: &[(
        ".vscode/mcp.json",
        "{\n  \"servers\": {\n    \"docs\": {\n      \"command\": \"docs-server\",\n      \"env\": { \"DOCS_TOKEN\": \"${input:token}\" }\n    }\n  }\n}\n",
    )],
    good: &[(
        ".vscode/mcp.json",
        "{\n  \"inputs\": [{ \"id\": \"token\", \"type\": \"promptString\", \"description\": \"Token\" }],\n  \"servers\": {\n    \"docs\": {\n      \"command\": \"docs-server\",\n      \"env\": { \"DOCS_TOKEN\": \"${input:token}\" }\n    }\n  }\n}\n",
    )],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for source in context.mcp_sources().filter(|source| source.file.readers().next().is_some()) {
        let with_inputs = context.mcp_readers(&source, |dialect| dialect.has_inputs);
        let inputs = context
            .snapshot
            .data(source.id)
            .and_then(|root| root.get("inputs"))
            .filter(|_| with_inputs.max_severity.is_some());
        let declared: foldhash::HashSet<&str> =
            inputs.into_iter().flat_map(Node::items).filter_map(|input| input.get("id")?.text()).collect();
        let (affected, why, remedy) = match with_inputs.max_severity {
            Some(_) => (
                with_inputs,
                "the `inputs` list does not declare the input that it uses",
                "Add an entry with that `id` to `inputs`.",
            ),
            None => (
                context.readers(source.id),
                "`${input:\u{2026}}` works only in VS Code's own MCP file",
                "Use an environment variable instead.",
            ),
        };
        for server in source.servers() {
            server.node.each_scalar("", &mut |key, node| {
                let mut used = node
                    .text()
                    .unwrap_or_default()
                    .split("${input:")
                    .skip(1)
                    .filter_map(|rest| rest.split_once('}'));
                if used.any(|(id, _)| !declared.contains(id)) {
                    let message = format!(
                        "{} cannot fill in {} of the server {}, because {why}.",
                        affected.names(),
                        quote(key),
                        quote(&server.key)
                    );
                    drafts.push(
                        Draft::new(source.id.at(node.span.start), message, remedy)
                            .about(format!("{} {key}", server.key))
                            .affecting(affected.clone()),
                    );
                }
            });
        }
    }
    drafts
}
