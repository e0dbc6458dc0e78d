//! Finds the local scripts that hooks and MCP servers run.

use super::shell::{self, Script};
use crate::base::parse::data::Node;
use crate::base::path::ScanPath;
use crate::model::mcp;
use crate::snapshot::{DeadReference, FileId, Snapshot, Target};
use crate::spec::Scope;

pub fn scripts(snapshot: &Snapshot) -> Vec<DeadReference> {
    let variables = &snapshot.registry.project_variables;
    let mut found = Vec::new();
    for (id, file, _) in snapshot.live() {
        if file.scope != Scope::Workspace || !file.holds_settings() {
            continue;
        }
        let (Some(root), Some(reader)) = (snapshot.data(id), file.readers().next()) else { continue };
        for event in root.get("hooks").into_iter().flat_map(Node::members) {
            event.node.each_scalar("", &mut |key, node| {
                if let ("command", Some(line)) = (key, node.text()) {
                    for script in shell::scripts(line, variables) {
                        found.push(reference(
                            id,
                            reader.anchor,
                            &script,
                            node,
                            format!("hooks.{}", event.key),
                        ));
                    }
                }
            });
        }
        for server in mcp::read(snapshot, id).iter().flat_map(|config| config.servers.iter().flatten()) {
            if let Some((script, node)) = servers_script(server.node, variables) {
                found.push(reference(id, reader.anchor, &script, node, server.key.clone()));
            }
        }
    }
    found
}

/// With the value that names it. A server's words are already split, and no shell reads them.
fn servers_script<'a>(server: &'a Node, variables: &[&str]) -> Option<(Script, &'a Node)> {
    let starts_in_project = server.get("cwd").is_none_or(|cwd| cwd.text() == Some("${workspaceFolder}"));
    if !starts_in_project || !mcp::is_enabled(server) {
        return None;
    }
    let values = ["command", "args"].into_iter().filter_map(|key| server.get(key));
    let (words, nodes): (Vec<&str>, Vec<&Node>) = values
        .flat_map(|node| std::iter::once(node).chain(node.items()))
        .filter_map(|node| Some((node.text()?, node)))
        .unzip();
    // Some agents split a value at its spaces, and some do not.
    let script = shell::script(&words, variables).filter(|script| !script.path.contains(' '))?;
    let node = nodes[script.position];
    Some((script, node))
}

fn reference(file: FileId, project: &ScanPath, script: &Script, node: &Node, key: String) -> DeadReference {
    let endings: &[&str] =
        if script.may_lack_ending { &["", ".js", ".cjs", ".mjs", ".ts", ".tsx"] } else { &[""] };
    let meanings = endings.iter().map(|ending| project.follow(&format!("{}{ending}", script.path))).collect();
    DeadReference { file, span: node.span.clone(), target: Target::Command { key, meanings } }
}
