//! The agents that Live can measure. Each has one file, which says what its copy of the user's files holds, how it
//! is started, and how its request is laid out. Other code asks for these and never for an agent's id.

mod claude;
mod cline;
mod codex;
mod copilot;
mod gemini;
mod kilo;
mod opencode;
mod pi;
mod qwen;
pub mod steering;

use std::path::PathBuf;

use serde_json::Value;

use self::steering::Steering;
use crate::bill::Layout;
use crate::mcp::Expansion;
use crate::mirror::Mirror;
use crate::places::Places;
use crate::settings::SettingsRule;
use crate::stand_in::ReadCall;
use crate::usage::Records;

pub static DRIVERS: [&Driver; 9] = [
    &claude::DRIVER,
    &codex::DRIVER,
    &copilot::DRIVER,
    &gemini::DRIVER,
    &opencode::DRIVER,
    &cline::DRIVER,
    &kilo::DRIVER,
    &pi::DRIVER,
    &qwen::DRIVER,
];

pub fn ids() -> impl Iterator<Item = &'static str> {
    DRIVERS.iter().map(|driver| driver.id)
}

/// What the agent is asked. A request that holds it, and offers tools, is the agent's real turn.
pub const PROMPT: &str = "Say hello to Bloodstream.";
/// For an agent that has a general prompt for any model whose name it does not know.
const UNKNOWN_MODEL: &str = "stand-in";
pub const MADE_UP_KEY: &str = "made-up-key";

pub struct Driver {
    /// As in a scan.
    pub id: &'static str,
    pub program: &'static str,
    pub personal_folders: &'static [PersonalFolder],
    pub settings: &'static [SettingsRule],
    /// Settings outside the user's folders, which the agent reads as they are. A final `/*` is any file there.
    pub managed_settings: &'static [&'static str],
    /// Instructions in such places.
    pub managed_context: &'static [&'static str],
    /// The settings that it looks for in every folder above a project that is no Git repository.
    pub searched_above: &'static [&'static str],
    /// The user's variables that shape a request, and name no program, address or credential.
    pub variables: &'static [&'static str],
    /// The user's variables that list files or folders with context, separated by commas.
    pub path_variables: &'static [&'static str],
    pub describes: Surroundings,
    /// Adds what the mirror cannot work out from the fields above.
    pub complete_mirror: Option<fn(&mut Mirror)>,
    pub invocation: fn(&Launch) -> Invocation,
    pub expansion: Expansion,
    /// An entry for an MCP server at this address.
    pub http_server: fn(&str) -> Value,
    /// None for an agent that reads no file without asking the user.
    pub read_call: Option<ReadCall>,
    pub layout: Layout,
    /// None if its chat records are not understood.
    pub records: Option<Records>,
    /// None if it is not known how to make it ask before every change, so that it cannot run a graph.
    pub steering: Option<&'static Steering>,
}

impl Driver {
    pub fn name(&self) -> &'static str {
        bloodstream_core::registry().by_id(self.id).map_or(self.id, |agent| agent.name)
    }
}

/// A folder in the home folder. Agents also keep chats and credentials there, so only some of it is copied.
pub struct PersonalFolder {
    /// Empty for the home folder itself.
    pub path: &'static str,
    /// A variable that moves it, and its path below that variable's value.
    pub moved_by: Option<(&'static str, &'static str)>,
    /// The subfolders to copy, beside the context and settings files at its top.
    pub subfolders: &'static [&'static str],
}

impl PersonalFolder {
    /// Several agents read skills and instructions from these, wherever their owner has been told to look.
    const SHARED: Self = Self { path: ".agents", moved_by: None, subfolders: &["skills", "plugins"] };
    const CLAUDES: Self =
        Self { path: ".claude", moved_by: None, subfolders: &["skills", "agents", "commands"] };

    pub fn locate(&self, places: &Places) -> PathBuf {
        let moved = self.moved_by.and_then(|(variable, below)| Some(moved_to(variable)?.join(below)));
        moved.unwrap_or_else(|| places.home.join(self.path))
    }
}

pub fn moved_to(variable: &str) -> Option<PathBuf> {
    let value = std::env::var_os(variable).filter(|value| !value.is_empty())?;
    dunce::canonicalize(&value).or_else(|_| std::path::absolute(&value)).ok()
}

/// What an agent tells the model about the project, beyond its context files.
#[derive(Clone, Copy, PartialEq)]
pub enum Surroundings {
    Nothing,
    GitStatus,
    FolderTree,
}

pub struct Launch<'a> {
    /// The stand-in model's address.
    pub url: &'a str,
    pub mirror: &'a Mirror<'a>,
}

pub struct Invocation {
    pub arguments: Vec<String>,
    pub variables: Vec<(&'static str, String)>,
    /// For an agent that takes its model's address only from a file: the file's real path, and its copy's contents.
    pub file: Option<(PathBuf, Value)>,
}

impl Invocation {
    fn new(arguments: &[&str], variables: &[(&'static str, &str)]) -> Self {
        Self {
            arguments: arguments.iter().map(ToString::to_string).collect(),
            variables: variables.iter().map(|&(name, value)| (name, value.into())).collect(),
            file: None,
        }
    }
}

/// A plugin's files. Claude Code's layout is also read by Codex and Copilot CLI.
const PLUGIN_MANIFEST: SettingsRule = SettingsRule {
    names: &["**/plugin.json"],
    keeps: &["name", "version", "description", "skills", "commands", "agents", "outputStyles"],
    servers: &["mcpServers"],
    ..SettingsRule::NOTHING
};

const MARKETPLACE: SettingsRule = SettingsRule {
    names: &["**/marketplace.json"],
    keeps: &[
        "name",
        "owner",
        "metadata",
        "plugins.*.name",
        "plugins.*.version",
        "plugins.*.strict",
        "plugins.*.skills",
        "plugins.*.commands",
        "plugins.*.agents",
        "plugins.*.source",
    ],
    ..SettingsRule::NOTHING
};

const PLUGIN_HOOKS: SettingsRule =
    SettingsRule { names: &["**/hooks/hooks.json"], keeps: &["version"], ..SettingsRule::NOTHING };

const MCP_FILE: SettingsRule =
    SettingsRule { names: &[".mcp.json"], servers: &["mcpServers", ""], ..SettingsRule::NOTHING };

const PLUGIN_SERVERS: SettingsRule = SettingsRule { names: &["**/.mcp.json"], ..MCP_FILE };
