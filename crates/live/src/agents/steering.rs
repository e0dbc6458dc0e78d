//! How an agent is driven through the Agent Client Protocol, and made to ask before each change.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::PersonalFolder;

pub struct Steering {
    /// For an agent that does not speak the protocol itself.
    pub adapter: Option<Adapter>,
    pub arguments: &'static [&'static str],
    /// Overrides the settings that would let it act unasked, as far as that is possible.
    pub overrides: fn(&Setup) -> Overrides,
    /// Requests that follow `session/new`. The session's id is added to each.
    pub opening: fn() -> Vec<(&'static str, Value)>,
    /// The rest of those settings.
    pub hazards: &'static [Hazard],
    /// The files and keys with its MCP servers, where each has to be switched off by name.
    pub server_tables: &'static [(&'static str, &'static str)],
    /// What `~/` stands for in those paths.
    pub own_folder: &'static PersonalFolder,
    /// Variables that would loosen its rules, and that it never gets.
    pub withheld_variables: &'static [&'static str],
    /// Tools that change nothing, although the protocol gives them no kind that says so.
    pub harmless_tools: &'static [&'static str],
    /// How its own notices begin, where it sends them as if the model had said them.
    pub notices: &'static [&'static str],
    /// What the user does to sign in.
    pub sign_in: &'static str,
}

pub struct Adapter {
    pub package: &'static str,
    /// Older releases have other defaults.
    pub version: &'static str,
    pub program: &'static str,
    /// Without it, the adapter would run a copy of the agent that it brings along.
    pub agent_variable: &'static str,
}

pub struct Setup<'a> {
    /// A private folder that lasts as long as the run.
    pub scratch: &'a Path,
    pub servers: &'a [String],
}

#[derive(Default)]
pub struct Overrides {
    pub arguments: Vec<String>,
    pub variables: Vec<(&'static str, String)>,
    /// The `_meta` of `session/new`.
    pub session: Option<Value>,
    pub file: Option<(PathBuf, &'static str)>,
}

/// Something in a settings file that Live cannot override.
pub struct Hazard {
    /// From any folder of the project, or from `~/`. `*` stands for part of a name, and a folder for all that it holds.
    pub files: &'static [&'static str],
    pub sign: Sign,
    pub effect: Effect,
}

pub enum Sign {
    Exists,
    /// Dotted keys, in which `*` stands for part of a name. An empty or false value does not count.
    Keys(&'static [&'static str]),
    /// The file's text holds one of these.
    Text(&'static [&'static str]),
    /// A `.env` file, or the key `env` of a settings file, sets a variable with such a name.
    Variables(&'static [&'static str]),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    SkipsApproval,
    StartsProgram,
    /// Brings an API key, or sends requests to another address.
    Reroutes,
}

/// Variables with an API key, or with the address or the choice of a provider.
pub const BILLING_VARIABLES: &[&str] = &[
    "*_API_BASE",
    "*_API_KEY",
    "*_BASE_URL",
    "ANTHROPIC_AUTH_TOKEN",
    "ANTHROPIC_CUSTOM_HEADERS",
    "AWS_BEARER_TOKEN_BEDROCK",
    "CLAUDE_CODE_USE_*",
    "CODE_ASSIST_ENDPOINT",
    "COPILOT_OFFLINE",
    "COPILOT_PROVIDER_*",
    "GOOGLE_GENAI_USE_VERTEXAI",
];

/// Set by a project, these send an agent's requests through somebody else.
pub const PROXY_VARIABLES: &[&str] = &["*_PROXY", "*_proxy", "NODE_EXTRA_CA_CERTS", "NODE_TLS_*"];

/// Set by a project, these make the programs that an agent runs by itself, such as Git and the shell, run others.
pub const PROGRAM_VARIABLES: &[&str] = &[
    "*SHELL",
    "*SHELL_PREFIX",
    "BASH_ENV",
    "BUN_OPTIONS",
    "CLAUDE_CONFIG_DIR",
    "CLAUDE_ENV_FILE",
    "DYLD_*",
    "ENV",
    "GEMINI_CLI_*",
    "GEMINI_SANDBOX*",
    "GIT_CONFIG*",
    "GIT_DIR",
    "GIT_EXEC_PATH",
    "GIT_EXTERNAL_DIFF",
    "GIT_SSH*",
    "HOME",
    "LD_*",
    "NODE_OPTIONS",
    "PATH",
    "RIPGREP_CONFIG_PATH",
    "XDG_CONFIG_HOME",
    "ZDOTDIR",
];
