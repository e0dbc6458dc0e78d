use bloodstream_report::Severity;
use bloodstream_report::words::quote;
use foldhash::HashSet;

use super::Check;
use super::support::{Affected, Context, Draft, McpSource};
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

/// What a file's agents make of an `${input:…}`.
struct InputSupport<'a> {
    declared: HashSet<&'a str>,
    affected: Affected,
    /// Why any other input fails.
    why: &'static str,
    remedy: &'static str,
}

fn run(context: &Context) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for source in context.mcp_sources().filter(|source| source.file.readers().next().is_some()) {
        let InputSupport { declared, affected, why, remedy } = input_support(context, &source);
        for server in source.servers() {
            server.node.each_scalar("", &mut |key, node| {
                if inputs_used_in(node).all(|id| declared.contains(id)) {
                    return;
                }
                let message = format!(
                    "{} cannot fill in {} of the server {}, because {why}.",
                    affected.names(),
                    quote(key),
                    quote(&server.key)
                );
                let draft = Draft::new(source.id.at(node.span.start), message, remedy);
                drafts.push(draft.about(format!("{} {key}", server.key)).affecting(affected.clone()));
            });
        }
    }
    drafts
}

fn input_support<'a>(context: &Context<'a>, source: &McpSource) -> InputSupport<'a> {
    let with_inputs = context.mcp_readers(source, |dialect| dialect.has_inputs);
    if with_inputs.is_empty() {
        return InputSupport {
            declared: HashSet::default(),
            affected: context.readers(source.id),
            why: "`${input:\u{2026}}` works only in VS Code's own MCP file",
            remedy: "Use an environment variable instead.",
        };
    }
    let inputs = context.snapshot.data(source.id).and_then(|root| root.get("inputs"));
    InputSupport {
        declared: inputs
            .into_iter()
            .flat_map(Node::items)
            .filter_map(|input| input.get("id")?.text())
            .collect(),
        affected: with_inputs,
        why: "the `inputs` list does not declare the input that it uses",
        remedy: "Add an entry with that `id` to `inputs`.",
    }
}

fn inputs_used_in(node: &Node) -> impl Iterator<Item = &str> {
    let after_each_opening = node.text().unwrap_or_default().split("${input:").skip(1);
    after_each_opening.filter_map(|rest| rest.split_once('}')).map(|(id, _)| id)
}
