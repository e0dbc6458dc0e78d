//! The `hook` command: tells an agent what is wrong with the file that it has just edited.

use std::io;
use std::path::{Path, PathBuf};

use bloodstream_report::{Finding, Narrowing, Severity};
use serde_json::{Value, json};

use super::WORKSPACE_ONLY;
use crate::console::{self, Result};
use crate::workspace::{ScanScope, Workspace};

/// Most edits are to code, and need no scan.
const ENDINGS: &[&str] =
    &[".md", ".mdc", ".markdown", ".txt", ".json", ".jsonc", ".toml", ".yaml", ".yml", "rules"];
/// The lines by which a patch names the files that it writes.
const PATCH_HEADERS: &[&str] = &["*** Add File: ", "*** Update File: ", "*** Move to: "];
const MOST_FINDINGS: usize = 10;

pub fn run() -> Result {
    let event: Value = serde_json::from_reader(io::stdin().lock())
        .map_err(|_| "standard input is not the JSON that an agent gives a hook".to_owned())?;
    let folder = Path::new(event["cwd"].as_str().unwrap_or("."));
    let edited = edited_files(&event["tool_input"], folder);
    if edited.is_empty() {
        return Ok(());
    }
    let workspace =
        Workspace::open(folder.ancestors().find(|it| it.join(".git").exists()).unwrap_or(folder))?;
    let paths: Vec<String> =
        edited.iter().filter_map(|file| workspace.spellings(file).ok()).flatten().collect();
    if paths.is_empty() {
        return Ok(());
    }
    let scope = ScanScope { only: paths.clone(), ..WORKSPACE_ONLY };
    let narrowing = Narrowing { paths, agent: None };
    let findings = workspace.analyse(scope).report().findings.iter();
    let problems =
        findings.filter(|it| it.severity != Severity::Info && it.path.is_some() && narrowing.keeps(it));
    let lines: Vec<String> = problems.take(MOST_FINDINGS).map(describe).collect();
    if lines.is_empty() {
        return Ok(());
    }
    let context =
        format!("Bloodstream checked the agents' files that you edited, and found:\n{}", lines.join("\n"));
    let answer =
        json!({ "hookSpecificOutput": { "hookEventName": "PostToolUse", "additionalContext": context } });
    console::print(&format!("{answer}\n"))
}

fn edited_files(input: &Value, folder: &Path) -> Vec<PathBuf> {
    let patch = input["command"].as_str().unwrap_or_default();
    let patched = patch.lines().filter_map(|line| PATCH_HEADERS.iter().find_map(|it| line.strip_prefix(it)));
    let names = input["file_path"].as_str().into_iter().chain(patched).map(str::trim);
    let may_be_an_agents = |name: &&str| ENDINGS.iter().any(|ending| name.to_lowercase().ends_with(ending));
    names.filter(may_be_an_agents).map(|name| folder.join(name)).collect()
}

fn describe(Finding { path, line, code, message, remedy, .. }: &Finding) -> String {
    let line = line.map(|line| format!(":{line}")).unwrap_or_default();
    format!("- {}{line} [{code}] {message} {remedy}", path.as_deref().unwrap_or_default())
}
