//! Which values of an MCP file count as credentials, and which variables the fix gives them.

use bloodstream_core::ProposedChange;
use serde_json::{Value, json};

use crate::memory::{Node, absolute, tree};

/// Put together here, so that no scanner takes this file for a leak.
fn token(prefix: &str) -> String {
    format!("{prefix}{}", "q7Vd2xLp9ZtR4mKw".repeat(2))
}

fn is_reported(key: &str, value: &str) -> bool {
    let file = json!({ "mcpServers": { "a": { "command": "a", "env": { key: value } } } }).to_string();
    tree(&[(".mcp.json", &file)]).scan().findings.iter().any(|finding| finding.code == "mcp-secret")
}

/// The servers after every fix, with a new scan after each, as when they are applied in the editor.
fn fixed(servers: Value) -> Value {
    let mut workspace = tree(&[(".mcp.json", &json!({ "mcpServers": servers }).to_string())]);
    let mut text = String::new();
    while let Some(proposal) = workspace.analyse().proposal(0, 0) {
        let ProposedChange::Edit { after, .. } = proposal.change else { panic!("not an edit") };
        text = after;
        workspace.add(&absolute(".mcp.json"), Node::File(text.clone().into()));
    }
    serde_json::from_str::<Value>(&text).unwrap()["mcpServers"].take()
}

#[test]
fn the_check_knows_what_redaction_knows() {
    assert!(is_reported("HF_KEY", &token("hf_")));
    assert!(is_reported("XAI", &token("xai-")));
    assert!(is_reported("DB_PASSWORD", "atmosphere9Zx81Kq"));
    assert!(is_reported("GITHUB_TOKEN_CI", "madeup12345678"));
    assert!(is_reported("DATABASE", "postgres://bob:Pa/ss9word@db.local/app"));
}

#[test]
fn placeholders_references_and_facts_about_secrets_are_not_reported() {
    for (key, value) in [
        ("API_KEY", "key1-goes-here"),
        ("API_KEY", "ghp_xxxxxxxxxxxxxxxxxxxx1"),
        ("API_KEY", "$my_key1"),
        ("API_KEY", "OPENAI_KEY_2"),
        ("TOKEN_URL", "https://a.test/oauth2"),
        ("SECRET_NAME", "prod2database"),
        ("PROJECT_KEY", "ABC12345"),
        ("TOKEN_ENCODING", "cl100k_base"),
        ("GOOGLE_APPLICATION_CREDENTIALS", "/Users/Ada/keys/app-4f2a9c"),
        ("DATABASE", "postgres://postgres:postgres@db1/app"),
    ] {
        assert!(!is_reported(key, value), "{key}={value}");
    }
}

#[test]
fn each_header_gets_a_variable_that_a_shell_can_export() {
    let headers = json!({
        "Authorization": format!("Bearer {}", token("a")), "X-Api-Key": token("b"), "X-Client-Secret": token("c"),
    });
    let servers =
        fixed(json!({ "21st-dev": { "type": "http", "url": "https://a.test", "headers": headers } }));
    assert_eq!(
        servers["21st-dev"]["headers"],
        json!({
            "Authorization": "Bearer ${MCP_21ST_DEV_TOKEN}",
            "X-Api-Key": "${MCP_21ST_DEV_API_KEY}",
            "X-Client-Secret": "${MCP_21ST_DEV_CLIENT_SECRET}",
        })
    );
}

fn servers_whose_names_collide() -> Value {
    let server = |prefix| json!({ "command": "a", "env": { "api-key": token(prefix) } });
    json!({ "a": server("a"), "my-db": server("b"), "my.db": server("c") })
}

#[test]
fn servers_never_share_a_variable() {
    let servers = fixed(servers_whose_names_collide());
    let values = ["a", "my-db", "my.db"].map(|name| servers[name]["env"]["api-key"].as_str().unwrap());
    assert_eq!(values, ["${API_KEY}", "${MY_DB_API_KEY}", "${MY_DB_API_KEY_2}"]);
}

#[test]
fn the_fixes_of_one_scan_name_different_variables() {
    let file = serde_json::to_string_pretty(&json!({ "mcpServers": servers_whose_names_collide() })).unwrap();
    let analysis = tree(&[(".mcp.json", &file)]).analyse();
    for (index, name) in ["API_KEY", "MY_DB_API_KEY", "MY_DB_API_KEY_2"].iter().enumerate() {
        let title = analysis.proposal(index, 0).unwrap().title;
        assert!(title.ends_with(&format!(" {name}")), "{title}");
    }
}

#[test]
fn a_secret_is_reported_in_a_server_entry_of_the_wrong_shape() {
    let file = format!("mcpServers:\n  - - name: a\n      env:\n        DOCS_TOKEN: {}\n", token(""));
    let report = tree(&[(".continue/mcpServers/a.yaml", &file)]).scan();
    let secret = report.findings.iter().find(|finding| finding.code == "mcp-secret");
    assert_eq!(secret.and_then(|finding| finding.line), Some(4));
}
