//! Finds the local scripts that hooks and MCP servers run.

use std::iter;

use super::shell::{self, Script};
use crate::base::limits;
use crate::base::parse::data::Node;
use crate::base::path::ScanPath;
use crate::model::mcp;
use crate::snapshot::{DeadReference, FileId, Snapshot, Target};
use crate::spec::Scope;

/// The one value of a server's `cwd` that is known to mean the project's folder. The agents' other project
/// variables are not known to be expanded there, so with them the server may start anywhere.
const PROJECT_AS_WORKING_FOLDER: &str = "${workspaceFolder}";

/// What Node and its like try when a script's name has no ending.
const IMPLIED_ENDINGS: &[&str] = &["", ".js", ".cjs", ".mjs", ".ts", ".tsx"];

/// A script, and the value in a settings file that names it.
struct NamedScript<'a> {
    script: Script,
    node: &'a Node,
    /// The hook's or server's key.
    key: String,
}

/// A reference for each script. The caller looks them up, and keeps those that are missing.
pub fn scripts(snapshot: &Snapshot) -> Vec<DeadReference> {
    let variables = &snapshot.registry.project_variables;
    let mut references = Vec::new();
    for (id, file, _) in snapshot.live() {
        if file.scope != Scope::Workspace || !file.holds_settings() {
            continue;
        }
        let Some(root) = snapshot.data(id) else { continue };
        let Some(reader) = file.readers().next() else { continue };
        let mut scripts = hook_scripts(root, variables);
        if let Some(servers) = mcp::read(snapshot, id).and_then(|config| config.servers) {
            scripts.extend(servers.iter().filter_map(|server| server_script(server, variables)));
        }
        references.extend(scripts.into_iter().map(|script| script.into_reference(id, reader.anchor)));
    }
    references
}

fn hook_scripts<'a>(settings: &'a Node, variables: &[&str]) -> Vec<NamedScript<'a>> {
    let mut found = Vec::new();
    for event in settings.get("hooks").into_iter().flat_map(Node::members) {
        event.node.each_scalar("", &mut |key, node| {
            // The caller would drop the scripts beyond its limit, so they are not worth parsing.
            if key == "command"
                && found.len() <= limits::REFERENCES
                && let Some(line) = node.text()
            {
                for script in shell::scripts(line, variables) {
                    found.push(NamedScript { script, node, key: format!("hooks.{}", event.key) });
                }
            }
        });
    }
    found
}

/// A server's words are already split, and no shell reads them.
fn server_script<'a>(server: &mcp::Server<'a>, variables: &[&str]) -> Option<NamedScript<'a>> {
    let settings = server.node;
    let starts_in_project =
        settings.get("cwd").is_none_or(|cwd| cwd.text() == Some(PROJECT_AS_WORKING_FOLDER));
    if !starts_in_project || !mcp::is_enabled(settings) {
        return None;
    }
    let values = ["command", "args"].into_iter().filter_map(|key| settings.get(key));
    let (words, nodes): (Vec<&str>, Vec<&Node>) = values
        .flat_map(|node| iter::once(node).chain(node.items()))
        .filter_map(|node| Some((node.text()?, node)))
        .unzip();
    let script = shell::script(&words, variables)?;
    // Some agents split a value at its spaces, and some do not.
    if script.path.contains(' ') {
        return None;
    }
    Some(NamedScript { node: nodes[script.position], script, key: server.key.clone() })
}

impl NamedScript<'_> {
    fn into_reference(self, file: FileId, project: &ScanPath) -> DeadReference {
        let Self { script, node, key } = self;
        let endings = if script.may_lack_ending { IMPLIED_ENDINGS } else { &[""] };
        let meanings =
            endings.iter().map(|ending| project.follow(&format!("{}{ending}", script.path))).collect();
        DeadReference { file, span: node.span.clone(), target: Target::Command { key, meanings } }
    }
}
