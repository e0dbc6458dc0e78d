use std::collections::{HashMap, HashSet};

use bloodstream_report::Severity;
use bloodstream_report::secrets::{holds_credential, is_credential, without_scheme};
use bloodstream_report::words::quote;

use super::Check;
use super::support::{Context, Draft, McpSource, quoted};
use crate::base::parse::data::Node;
use crate::fix::Fix;
use crate::model::mcp::{self, Server};

pub static CHECK: Check = Check {
    code: "mcp-secret",
    severity: Severity::Warning,
    summary: "An MCP file that Git does not ignore holds a password or token.",
    explanation: "Everyone who can read the repository can read the password or token, and so can every agent \
        that opens the file. Variables, placeholders and short words are not reported. The message names the \
        key and never shows the value.",
    yields_to: &[],
    bad: &[(
        ".mcp.json",
        "{\n  \"mcpServers\": {\n    \"docs\": {\n      \"command\": \"docs-server\",\n      \"env\": { \"DOCS_TOKEN\": \"q7Vd2xLp9ZtR4mKw8Bn3\" }\n    }\n  }\n}\n",
    )],
    good: &[(
        ".mcp.json",
        "{\n  \"mcpServers\": {\n    \"docs\": {\n      \"command\": \"docs-server\",\n      \"env\": { \"DOCS_TOKEN\": \"${DOCS_TOKEN}\" }\n    }\n  }\n}\n",
    )],
    run,
};

/// How many secrets of one server are reported.
const MOST_IN_A_SERVER: usize = 50;
const ROTATE: &str = "If the value was ever committed, get a new one, because it stays in Git's history.";

struct Secret<'a> {
    /// The nearest key above the value.
    key: &'a str,
    node: &'a Node,
    /// The key of the server's variables or headers, if the value is one of them.
    table: Option<&'a str>,
}

fn run(context: &Context) -> Vec<Draft> {
    let mut drafts = Vec::new();
    let mut variables = None;
    for source in context.mcp_sources() {
        if context.snapshot.is_git_ignored(&source.file.path) != Some(false) {
            continue;
        }
        for server in source.servers() {
            for secret in &secrets(server) {
                let variables = variables.get_or_insert_with(|| Variables::used_in(context));
                let fix = use_variable(&source, server, secret, variables);
                drafts.push(draft(context, &source, server, secret).fixed_by(fix));
            }
        }
    }
    drafts
}

fn secrets<'a>(server: &Server<'a>) -> Vec<Secret<'a>> {
    let mut found = Vec::new();
    let mut flag = "";
    let tables = ["env", "environment", "headers"].map(|name| server.node.member(name));
    server.node.each_scalar("", &mut |key, node| {
        let value = node.text().unwrap_or_default();
        // An argument is labelled by the flag before it.
        let label = if key == "args" { flag } else { key };
        if found.len() < MOST_IN_A_SERVER && holds_credential(label, value) {
            let table = tables.into_iter().flatten().find(|table| table.node.span.contains(&node.span.start));
            found.push(Secret { key, node, table: table.map(|table| table.key.as_str()) });
        }
        flag = if value.starts_with('-') && !value.contains('=') { value } else { "" };
    });
    found
}

fn draft(context: &Context, source: &McpSource, server: &Server, secret: &Secret) -> Draft {
    let message = format!(
        "{} of the server {} holds what looks like a password or token. No ignore rule in the workspace keeps \
         this file out of Git, so everyone who can read the repository can read the value.",
        quote(secret.key),
        quote(&server.key)
    );
    let remedy = format!("Read the value from an environment variable instead. {ROTATE}");
    Draft::new(source.id.at(secret.node.span.start), message, remedy)
        .naming(context.readers(source.id).agents)
        .about(format!("{} {}", server.key, secret.key))
}

/// There is a fix only where the whole value is the secret, and the agent's syntax for a variable is known.
fn use_variable(
    source: &McpSource,
    server: &Server,
    secret: &Secret,
    variables: &mut Variables,
) -> Option<Fix> {
    let (before, after) = mcp::dialect_of(source.file)?.variable?;
    let value = secret.node.text()?;
    let credential = without_scheme(value);
    if !is_credential(credential) {
        return None;
    }
    let name = if matches!(secret.table, Some("env" | "environment")) {
        let qualified = exportable(&format!("{}_{}", server.key, secret.key));
        variables.choose(&[exportable(secret.key), qualified], credential)
    } else if secret.table == Some("headers") {
        variables.choose(&[exportable(&format!("{}_{}", server.key, header_name(secret.key)))], credential)
    } else {
        return None;
    };
    let scheme = value.strip_suffix(credential)?;
    let text = quoted(&format!("{scheme}{before}{name}{after}"));
    let title = format!("Read the value from the environment variable {name}");
    let fix = Fix::replace(source.id, title, secret.node.span.clone(), text);
    Some(fix.noting(format!("Set {name} in your environment. {ROTATE}")))
}

fn header_name(header: &str) -> &str {
    if header.eq_ignore_ascii_case("authorization") {
        return "token";
    }
    header.strip_prefix("X-").or(header.strip_prefix("x-")).unwrap_or(header)
}

/// A name that every shell can export: capitals, digits and underscores, and no digit first.
fn exportable(name: &str) -> String {
    let words: Vec<_> =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("_").to_ascii_uppercase();
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("MCP_{name}") }
}

/// Hands out names so that two different secrets never share one. All files share one environment.
struct Variables {
    /// Those that an MCP file reads already, perhaps after an earlier fix.
    in_use: HashSet<String>,
    /// The secret that each name was given to.
    given: HashMap<String, String>,
}

impl Variables {
    fn used_in(context: &Context) -> Self {
        let mut in_use = HashSet::new();
        for source in context.mcp_sources() {
            for server in source.servers() {
                server.node.each_scalar("", &mut |_, node| {
                    let value = node.text().unwrap_or_default();
                    if value.contains(['$', '{']) {
                        let words = value.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
                        in_use.extend(words.map(str::to_ascii_uppercase));
                    }
                });
            }
        }
        Self { in_use, given: HashMap::new() }
    }

    /// The first free name of `wanted`, or else the last of them with a number.
    fn choose(&mut self, wanted: &[String], secret: &str) -> String {
        let last = &wanted[wanted.len() - 1];
        let mut names = wanted.iter().cloned().chain((2..).map(|number| format!("{last}_{number}")));
        let is_free = |name: &String| {
            !self.in_use.contains(name) && self.given.get(name).is_none_or(|holder| holder == secret)
        };
        let name = names.find(is_free).expect("numbers outlast secrets");
        self.given.insert(name.clone(), secret.into());
        name
    }
}
