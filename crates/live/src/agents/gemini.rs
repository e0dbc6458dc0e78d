//! Gemini CLI, as of 0.72.0.

use serde_json::json;

use super::steering::{
    BILLING_VARIABLES, Effect, Hazard, Overrides, PROGRAM_VARIABLES, PROXY_VARIABLES, Setup, Sign, Steering,
};
use super::{Driver, Invocation, Launch, MADE_UP_KEY, PLUGIN_HOOKS, PROMPT, PersonalFolder, Surroundings};
use crate::bill::{EntryForm, Layout, Listing, Offers, Section};
use crate::mcp::Expansion;
use crate::settings::SettingsRule;
use crate::stand_in::ReadCall;

pub static DRIVER: Driver = Driver {
    id: "gemini",
    program: "gemini",
    personal_folders: &[
        OWN_FOLDER,
        PersonalFolder { moved_by: Some(("GEMINI_CLI_HOME", ".agents")), ..PersonalFolder::SHARED },
    ],
    settings: &[SETTINGS, EXTENSION, SWITCHES, PLUGIN_HOOKS],
    managed_settings: &[
        "/etc/gemini-cli/settings.json",
        "/etc/gemini-cli/system-defaults.json",
        "/Library/Application Support/GeminiCli/settings.json",
        "/Library/Application Support/GeminiCli/system-defaults.json",
        "C:/ProgramData/gemini-cli/settings.json",
        "C:/ProgramData/gemini-cli/system-defaults.json",
    ],
    managed_context: &[],
    searched_above: &[],
    variables: &["GEMINI_MODEL"],
    path_variables: &[],
    describes: Surroundings::FolderTree,
    complete_mirror: Some(|mirror| mirror.end_the_search_for_variables()),
    invocation,
    expansion: Expansion::BracedAndBare,
    http_server: |url| json!({ "httpUrl": url }),
    read_call: Some(ReadCall::GenerateContent { tool: "read_file", parameter: "file_path" }),
    layout: Layout {
        landmark: "<session_context>",
        own_messages: &["<session_context>", "<hook_context>"],
        instructions: &[Section { from: "\n<loaded_context>\n", to: "</loaded_context>" }],
        framing: &[
            "<loaded_context>",
            "<global_context>",
            "</global_context>",
            "<extension_context>",
            "</extension_context>",
            "<project_context>",
            "</project_context>",
            "<user_project_memory>",
            "</user_project_memory>",
            "--- Private Project Memory",
            "--- End Private Project Memory",
            "--- Context from: ",
            "--- End of Context from: ",
            "The following are instructions provided by the tool server",
            "---[start of server instructions]",
            "---[end of server instructions]",
        ],
        attachments_after: &["--- Context from: "],
        workspace: Some(Section { from: "- **Directory Structure:**", to: "\n\n\n" }),
        listings: &[
            Listing {
                section: Section { from: "<available_skills>", to: "</available_skills>" },
                offers: Offers::Skills,
                form: EntryForm::Xml,
            },
            Listing {
                section: Section { from: "<available_subagents>", to: "</available_subagents>" },
                offers: Offers::Subagents,
                form: EntryForm::Xml,
            },
            Listing {
                section: Section { from: "sub-agents are available:", to: "\nRemember that" },
                offers: Offers::Subagents,
                form: EntryForm::Bullet(" -> "),
            },
        ],
        ..Layout::PLAIN
    },
    records: None,
    steering: Some(&STEERING),
};

/// Left to itself it asks one model which other to use, and the stand-in has no answer to that.
const DEFAULT_MODEL: &str = "gemini-2.5-pro";

const OWN_FOLDER: PersonalFolder = PersonalFolder {
    path: ".gemini",
    moved_by: Some(("GEMINI_CLI_HOME", ".gemini")),
    subfolders: &["skills", "agents", "commands", "extensions", "acknowledgments"],
};

const SETTINGS: SettingsRule = SettingsRule {
    names: &[".gemini/settings.json", "~/.gemini/settings.json"],
    keeps: &[
        "agents.overrides.*.enabled",
        "context.?",
        "context.fileFiltering.?",
        "context.fileName",
        "context.importFormat",
        "context.memoryBoundaryMarkers",
        "experimental.enableAgents",
        "experimental.jitContext",
        "general.defaultApprovalMode",
        "hooksConfig",
        "mcp.allowed",
        "mcp.excluded",
        "model.name",
        "skills",
        "tools.allowed",
        "tools.core",
        "tools.exclude",
    ],
    servers: &["mcpServers"],
    is_edited: true,
};

const EXTENSION: SettingsRule = SettingsRule {
    names: &["**/gemini-extension.json"],
    keeps: &["name", "version", "contextFileName", "excludeTools"],
    servers: &["mcpServers"],
    is_edited: false,
};

/// These hold only names, paths and hashes.
const SWITCHES: SettingsRule = SettingsRule {
    names: &[
        "~/.gemini/extensions/extension-enablement.json",
        "~/.gemini/mcp-server-enablement.json",
        "~/.gemini/acknowledgments/agents.json",
        "~/.gemini/projects.json",
    ],
    keeps: &["*"],
    ..SettingsRule::NOTHING
};

fn invocation(launch: &Launch) -> Invocation {
    let chosen = launch.mirror.setting("/model/name").filter(|model| !model.starts_with("auto"));
    Invocation::new(
        &["--prompt", PROMPT],
        &[
            ("GOOGLE_GEMINI_BASE_URL", launch.url),
            ("GEMINI_API_KEY", MADE_UP_KEY),
            ("GEMINI_CLI_AUTH_OVERRIDE", "gemini-api-key"),
            ("GEMINI_CLI_NO_RELAUNCH", "true"),
            ("GEMINI_CLI_TRUST_WORKSPACE", "true"),
            ("GEMINI_MODEL", chosen.unwrap_or(DEFAULT_MODEL)),
            ("GEMINI_SANDBOX", "false"),
        ],
    )
}

static STEERING: Steering = Steering {
    adapter: None,
    // No server has this name, and an empty list would allow all.
    arguments: &["--acp", "--allowed-mcp-server-names=none-in-bloodstream-live"],
    overrides,
    opening: || vec![("session/set_mode", json!({ "modeId": "default" }))],
    hazards: &[
        Hazard {
            files: &[".gemini/settings.json", "~/settings.json"],
            sign: Sign::Keys(&["hooks", "mcp.serverCommand", "tools.*Command", "tools.sandbox"]),
            effect: Effect::StartsProgram,
        },
        Hazard {
            files: &[".gemini/agents", "~/agents"],
            sign: Sign::Text(&["\nmcp_servers:", "\nkind: remote"]),
            effect: Effect::StartsProgram,
        },
        Hazard { files: &["~/extensions/*/hooks"], sign: Sign::Exists, effect: Effect::StartsProgram },
        Hazard {
            files: &[".env", ".gemini/.env"],
            sign: Sign::Variables(PROGRAM_VARIABLES),
            effect: Effect::StartsProgram,
        },
        Hazard {
            files: &[".env", ".gemini/.env"],
            sign: Sign::Variables(PROXY_VARIABLES),
            effect: Effect::Reroutes,
        },
        Hazard {
            files: &[".gemini/.env", "~/.env"],
            sign: Sign::Variables(BILLING_VARIABLES),
            effect: Effect::Reroutes,
        },
        Hazard {
            files: &[".env"],
            sign: Sign::Variables(&[
                "CODE_ASSIST_ENDPOINT",
                "GEMINI_API_KEY",
                "GOOGLE_API_KEY",
                "GOOGLE_*_BASE_URL",
            ]),
            effect: Effect::Reroutes,
        },
        Hazard {
            files: &[".gemini/settings.json", "~/settings.json"],
            sign: Sign::Text(&["\"gemini-api-key\"", "\"vertex-ai\"", "\"gateway\""]),
            effect: Effect::Reroutes,
        },
    ],
    server_tables: &[],
    own_folder: &OWN_FOLDER,
    withheld_variables: &[],
    harmless_tools: &[],
    notices: &[],
    sign_in: "run `gemini` and sign in with Google",
};

fn overrides(setup: &Setup) -> Overrides {
    // Only an administrator's policy beats a trusted project's settings.
    const POLICY: &str = "[[rule]]\ntoolName = \"*\"\ndecision = \"ask_user\"\npriority = 999\n";
    let file = setup.scratch.join("ask.toml");
    Overrides {
        arguments: vec![format!("--admin-policy={}", file.display())],
        file: Some((file, POLICY)),
        ..Overrides::default()
    }
}
