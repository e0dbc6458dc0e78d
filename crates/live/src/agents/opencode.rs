//! opencode, as of 1.19.5.

use serde_json::json;

use super::steering::{Effect, Hazard, Overrides, Setup, Sign, Steering};
use super::{Driver, Invocation, Launch, MADE_UP_KEY, PROMPT, PersonalFolder, Surroundings, UNKNOWN_MODEL};
use crate::bill::{EntryForm, Layout, Listing, Offers, Section};
use crate::mcp::Expansion;
use crate::settings::SettingsRule;
use crate::stand_in::ReadCall;

pub static DRIVER: Driver = Driver { steering: Some(&STEERING), ..FAMILY };

/// An agent that is built on it starts from these values.
pub const FAMILY: Driver = Driver {
    id: "opencode",
    program: "opencode",
    personal_folders: &[
        OWN_FOLDER,
        PersonalFolder { path: ".opencode", moved_by: None, subfolders: SUBFOLDERS },
        PersonalFolder {
            path: ".opencode",
            moved_by: Some(("OPENCODE_CONFIG_DIR", "")),
            subfolders: SUBFOLDERS,
        },
        PersonalFolder::SHARED,
        PersonalFolder::CLAUDES,
    ],
    settings: &[CONFIG],
    managed_settings: &[
        "/etc/opencode/*",
        "/Library/Application Support/opencode/*",
        "C:/ProgramData/opencode/*",
    ],
    managed_context: &[],
    searched_above: &["opencode.json", "opencode.jsonc", ".opencode"],
    variables: &[
        "OPENCODE_DISABLE_CLAUDE_CODE",
        "OPENCODE_DISABLE_CLAUDE_CODE_PROMPT",
        "OPENCODE_DISABLE_CLAUDE_CODE_SKILLS",
        "OPENCODE_DISABLE_EXTERNAL_SKILLS",
        "OPENCODE_DISABLE_PROJECT_CONFIG",
        "OPENCODE_PERMISSION",
    ],
    path_variables: &["OPENCODE_CONFIG"],
    describes: Surroundings::Nothing,
    complete_mirror: None,
    invocation,
    expansion: Expansion::Braced,
    http_server: |url| json!({ "type": "remote", "url": url, "oauth": false }),
    read_call: Some(ReadCall::ChatCompletions { tool: "read", parameter: "filePath" }),
    layout: Layout {
        landmark: "<env>",
        instructions: &[Section {
            from: "Instructions from: ",
            to: "Skills provide specialized instructions",
        }],
        framing: &[
            "Instructions from: ",
            "<mcp_instructions>",
            "</mcp_instructions>",
            "<server name=",
            "</server>",
        ],
        listings: &[
            Listing {
                section: Section { from: "<available_skills>", to: "</available_skills>" },
                offers: Offers::Skills,
                form: EntryForm::Xml,
            },
            Listing {
                section: Section { from: "Available agent types and the tools", to: "" },
                offers: Offers::Subagents,
                form: EntryForm::Bullet(": "),
            },
        ],
        lists_any_namesake: true,
        ..Layout::PLAIN
    },
    records: None,
    steering: None,
};

const OWN_FOLDER: PersonalFolder = PersonalFolder {
    path: ".config/opencode",
    moved_by: Some(("XDG_CONFIG_HOME", "opencode")),
    subfolders: SUBFOLDERS,
};

const SUBFOLDERS: &[&str] = &["skill", "skills", "agent", "agents", "command", "commands"];

pub const CONFIG: SettingsRule = SettingsRule {
    names: &[
        "opencode.json*",
        ".opencode/opencode.json*",
        "~/.opencode/opencode.json*",
        "~/.config/opencode/opencode.json*",
        "~/.config/opencode/config.json",
        "$OPENCODE_CONFIG",
    ],
    keeps: &[
        "agent.*.description",
        "agent.*.disable",
        "agent.*.hidden",
        "agent.*.mode",
        "agent.*.permission",
        "agent.*.prompt",
        "agent.*.tools",
        "default_agent",
        "instructions",
        "model",
        "permission",
        "skills.paths",
        "tools",
    ],
    servers: &["mcp"],
    is_edited: true,
};

fn invocation(launch: &Launch) -> Invocation {
    let switches = [("OPENCODE_DISABLE_AUTOUPDATE", "true"), ("OPENCODE_DISABLE_MODELS_FETCH", "true")];
    invocation_with(launch, "OPENCODE_CONFIG_CONTENT", &switches)
}

/// `config_variable` holds settings that win over those in any file.
pub fn invocation_with(
    launch: &Launch,
    config_variable: &'static str,
    switches: &[(&'static str, &str)],
) -> Invocation {
    let chosen = launch.mirror.setting("/model").and_then(|model| model.rsplit('/').next());
    let model = chosen.unwrap_or(UNKNOWN_MODEL);
    let config = json!({
        "autoupdate": false,
        "share": "disabled",
        "snapshot": false,
        "lsp": false,
        "enabled_providers": ["stand-in"],
        "provider": { "stand-in": {
            "npm": "@ai-sdk/openai-compatible",
            "options": { "baseURL": format!("{}/v1", launch.url), "apiKey": MADE_UP_KEY },
            "models": { model: {} },
        } },
    });
    // With a title it does not ask the model for one.
    Invocation::new(
        &["run", "--pure", "--model", &format!("stand-in/{model}"), "--title", "Measure", PROMPT],
        &[&[(config_variable, config.to_string().as_str())], switches].concat(),
    )
}

static STEERING: Steering = Steering {
    adapter: None,
    arguments: &["acp"],
    overrides,
    opening: Vec::new,
    hazards: &[
        Hazard {
            files: CONFIG_FILES,
            // Of several patterns the last wins, so a project's own could beat the override.
            sign: Sign::Keys(&["agent.*.permission", "agent.*.tools", "mode", "permission", "tools"]),
            effect: Effect::SkipsApproval,
        },
        Hazard {
            files: &[".opencode/agent*", ".opencode/mode*", "~/agent*", "~/mode*"],
            sign: Sign::Text(&["permission", "tools"]),
            effect: Effect::SkipsApproval,
        },
        Hazard { files: CONFIG_FILES, sign: Sign::Keys(&["plugin", "shell"]), effect: Effect::StartsProgram },
        // It loads these even with `--pure`.
        Hazard {
            files: &[".opencode/plugin*", ".opencode/tool*", "~/plugin*", "~/tool*"],
            sign: Sign::Exists,
            effect: Effect::StartsProgram,
        },
        Hazard { files: CONFIG_FILES, sign: Sign::Keys(&["provider"]), effect: Effect::Reroutes },
    ],
    server_tables: &[
        ("opencode.json*", "mcp"),
        (".opencode/opencode.json*", "mcp"),
        ("~/opencode.json*", "mcp"),
        ("~/config.json", "mcp"),
    ],
    own_folder: &OWN_FOLDER,
    withheld_variables: &["OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR"],
    harmless_tools: &["skill", "todowrite"],
    notices: &[],
    sign_in: "run `opencode auth login`",
};

const CONFIG_FILES: &[&str] =
    &["opencode.json*", ".opencode/opencode.json*", "~/opencode.json*", "~/config.json"];

fn overrides(setup: &Setup) -> Overrides {
    let servers = setup.servers.iter().map(|name| (name.clone(), json!({ "enabled": false })));
    let config = json!({
        "autoupdate": false,
        "formatter": false,
        "lsp": false,
        "mcp": servers.collect::<serde_json::Map<_, _>>(),
        "share": "disabled",
    });
    let permission = json!({ "edit": "ask", "bash": "ask", "webfetch": "ask", "external_directory": "ask" });
    Overrides {
        variables: vec![
            ("OPENCODE_CONFIG_CONTENT", config.to_string()),
            ("OPENCODE_PERMISSION", permission.to_string()),
        ],
        ..Overrides::default()
    }
}
