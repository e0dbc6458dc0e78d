//! Codex, as of 0.177.3.

use serde_json::json;

use super::steering::{Adapter, Effect, Hazard, Overrides, Setup, Sign, Steering};
use super::{
    Driver, Invocation, Launch, MADE_UP_KEY, MARKETPLACE, PLUGIN_HOOKS, PLUGIN_MANIFEST, PLUGIN_SERVERS,
    PROMPT, PersonalFolder, Surroundings,
};
use crate::bill::{EntryForm, Layout, Listing, Offers, Section};
use crate::mcp::Expansion;
use crate::settings::SettingsRule;
use crate::stand_in::ReadCall;
use crate::usage::{Records, codex_records};

pub static DRIVER: Driver = Driver {
    id: "codex",
    program: "codex",
    personal_folders: &[OWN_FOLDER, PersonalFolder::SHARED],
    settings: &[CONFIG, HOOKS, PLUGIN_SERVERS, PLUGIN_MANIFEST, MARKETPLACE, PLUGIN_HOOKS],
    managed_settings: &[
        "/etc/codex/config.toml",
        "/etc/codex/hooks.json",
        "/etc/codex/managed_config.toml",
        "/etc/codex/requirements.toml",
        "C:/ProgramData/OpenAI/Codex/config.toml",
        "C:/ProgramData/OpenAI/Codex/requirements.toml",
    ],
    managed_context: &[],
    searched_above: &[],
    variables: &[],
    path_variables: &[],
    describes: Surroundings::Nothing,
    complete_mirror: None,
    invocation,
    expansion: Expansion::None,
    // It does not wait for a server that is not required.
    http_server: |url| json!({ "url": url, "required": true }),
    read_call: Some(ReadCall::ResponsesScript),
    layout: Layout {
        landmark: "<environment_context>",
        own_messages: &["<environment_context>"],
        instructions: &[Section { from: "# AGENTS.md instructions", to: "" }],
        framing: &["# AGENTS.md instructions", "<INSTRUCTIONS>", "</INSTRUCTIONS>", "--- project-doc ---"],
        listings: &[
            Listing {
                section: Section { from: "<skills_instructions>", to: "</skills_instructions>" },
                offers: Offers::Skills,
                form: EntryForm::Bullet(": "),
            },
            Listing {
                section: Section { from: "Available roles:", to: "" },
                offers: Offers::Subagents,
                form: EntryForm::RoleInSchema,
            },
        ],
        ..Layout::PLAIN
    },
    records: Some(Records { folder: &OWN_FOLDER, read: codex_records }),
    steering: Some(&STEERING),
};

const OWN_FOLDER: PersonalFolder = PersonalFolder {
    path: ".codex",
    moved_by: Some(("CODEX_HOME", "")),
    subfolders: &["skills", "agents", "prompts", "rules", "plugins/cache"],
};

const CONFIG: SettingsRule = SettingsRule {
    names: &[".codex/config.toml", "~/.codex/config.toml"],
    keeps: &[
        "?",
        "agents.?",
        "agents.*.config_file",
        "agents.*.description",
        "approval_policy",
        "developer_instructions",
        "features.?",
        "marketplaces.*.source",
        "marketplaces.*.source_type",
        "model",
        "model_instructions_file",
        "model_reasoning_effort",
        "model_verbosity",
        "personality",
        "plugins.*.enabled",
        "project_doc_fallback_filenames",
        "project_root_markers",
        "projects.*.trust_level",
        "sandbox_mode",
        "sandbox_workspace_write.?",
        "skills",
        "tools.?",
        "web_search",
    ],
    servers: &["mcp_servers"],
    is_edited: true,
};

const HOOKS: SettingsRule =
    SettingsRule { names: &[".codex/hooks.json", "~/.codex/hooks.json"], ..SettingsRule::NOTHING };

fn invocation(launch: &Launch) -> Invocation {
    let provider = format!(
        r#"model_providers.stand_in={{name="stand-in",base_url="{}/v1",env_key="STAND_IN_KEY",wire_api="responses"}}"#,
        launch.url
    );
    let mut arguments = vec!["exec", "--ephemeral", "--skip-git-repo-check"];
    // It refuses this flag where the user has said otherwise.
    if !launch.mirror.is_distrusted() {
        arguments.push("--trust");
    }
    for setting in [
        r#"model_provider="stand_in""#,
        &provider,
        "analytics.enabled=false",
        "check_for_update_on_startup=false",
    ] {
        arguments.extend(["--config", setting]);
    }
    if launch.mirror.hooks.is_empty() {
        arguments.extend(["--disable", "hooks"]);
    } else {
        // It remembers its approval of a hook by the command, and the copy's command is the relay.
        arguments.push("--dangerously-bypass-hook-trust");
    }
    arguments.push(PROMPT);
    Invocation::new(&arguments, &[("STAND_IN_KEY", MADE_UP_KEY)])
}

static STEERING: Steering = Steering {
    adapter: Some(Adapter {
        package: "@agentclientprotocol/codex-acp",
        version: "2.13.0",
        program: "codex-acp",
        agent_variable: "CODEX_PATH",
    }),
    arguments: &[],
    overrides,
    // Without a title it asks a second model for one, which gets tools and asks nobody.
    opening: || {
        vec![
            ("session/set_mode", json!({ "modeId": MODE })),
            ("session/set_title", json!({ "title": "Bloodstream Live" })),
        ]
    },
    hazards: &[
        // A rule without a decision allows too.
        Hazard {
            files: &[".codex/rules", "~/rules"],
            sign: Sign::Text(&["_rule"]),
            effect: Effect::SkipsApproval,
        },
        Hazard {
            files: &[".codex/config.toml"],
            sign: Sign::Keys(&["marketplaces", "plugins", "shell_environment_policy.set", "*_path"]),
            effect: Effect::StartsProgram,
        },
        Hazard {
            files: &[".codex/agents"],
            sign: Sign::Text(&["mcp_servers", "hooks"]),
            effect: Effect::StartsProgram,
        },
        Hazard {
            files: &["~/config.toml"],
            sign: Sign::Keys(&["notify", "plugins"]),
            effect: Effect::StartsProgram,
        },
        Hazard {
            files: &[".codex/config.toml"],
            sign: Sign::Keys(&["*_base_url", "model_provider", "model_providers"]),
            effect: Effect::Reroutes,
        },
    ],
    server_tables: &[(".codex/config.toml", "mcp_servers"), ("~/config.toml", "mcp_servers")],
    own_folder: &OWN_FOLDER,
    withheld_variables: &["DEFAULT_AUTH_REQUEST", "MODEL_PROVIDER"],
    harmless_tools: &[],
    notices: &[],
    sign_in: "run `codex login`",
};

/// Edits, and commands that leave its sandbox, ask. Other commands run unasked, and cannot write.
const MODE: &str = "read-only";

fn overrides(setup: &Setup) -> Overrides {
    let servers = setup.servers.iter().map(|name| (name.clone(), json!({ "enabled": false })));
    let config = json!({
        "features": { "apps": false, "hooks": false },
        "mcp_servers": servers.collect::<serde_json::Map<_, _>>(),
    });
    let variables = vec![("INITIAL_AGENT_MODE", MODE.into()), ("CODEX_CONFIG", config.to_string())];
    Overrides { variables, ..Overrides::default() }
}
