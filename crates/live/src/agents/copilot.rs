//! Copilot CLI, as of 1.0.102.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use super::steering::{Effect, Hazard, Overrides, Setup, Sign, Steering};
use super::{
    Driver, Invocation, Launch, MADE_UP_KEY, MARKETPLACE, MCP_FILE, PLUGIN_HOOKS, PLUGIN_MANIFEST,
    PLUGIN_SERVERS, PROMPT, PersonalFolder, Surroundings, moved_to,
};
use crate::bill::{EntryForm, Layout, Listing, Offers, Section};
use crate::mcp::Expansion;
use crate::places::Places;
use crate::settings::SettingsRule;
use crate::stand_in::ReadCall;

pub static DRIVER: Driver = Driver {
    id: "copilot-cli",
    program: "copilot",
    personal_folders: &[OWN_FOLDER, PersonalFolder::SHARED, PersonalFolder::CLAUDES],
    settings: &[
        SETTINGS,
        HOOKS,
        SERVERS,
        MCP_FILE,
        PLUGIN_SERVERS,
        PLUGIN_MANIFEST,
        MARKETPLACE,
        PLUGIN_HOOKS,
    ],
    managed_settings: &[
        "/etc/github-copilot/managed-settings.json",
        "/etc/github-copilot/policy.d/*",
        "/Library/Application Support/GitHubCopilot/managed-settings.json",
        "C:/Program Files/GitHubCopilot/managed-settings.json",
        "C:/ProgramData/GitHub/Copilot/policy.d/*",
    ],
    managed_context: &[],
    searched_above: &[],
    variables: &["COPILOT_MODEL"],
    path_variables: &["COPILOT_CUSTOM_INSTRUCTIONS_DIRS", "COPILOT_SKILLS_DIRS"],
    describes: Surroundings::Nothing,
    complete_mirror: None,
    invocation,
    expansion: Expansion::Braced,
    http_server: |url| json!({ "type": "http", "url": url }),
    read_call: Some(ReadCall::ChatCompletions { tool: "view", parameter: "path" }),
    layout: Layout {
        landmark: "<system_notifications>",
        own_messages: &["<current_datetime>"],
        version_after: Some("<version_information>Version number: "),
        instructions: &[Section { from: "\n</tools>\n", to: "<system_notifications>\n" }],
        framing: &[
            "</tools>",
            "<custom_instruction>",
            "</custom_instruction>",
            "<imported_custom_instruction",
            "</imported_custom_instruction>",
            "Custom instructions from ",
        ],
        attachments_after: &["<system_reminder>"],
        rule_index: Some(Section {
            from: "Here is a list of instruction files",
            to: "<system_notifications>\n",
        }),
        listings: &[
            Listing {
                section: Section { from: "<available_skills>", to: "</available_skills>" },
                offers: Offers::Skills,
                form: EntryForm::Xml,
            },
            Listing {
                section: Section { from: "User-provided custom agents:", to: "" },
                offers: Offers::Subagents,
                form: EntryForm::Bullet(": "),
            },
        ],
        ..Layout::PLAIN
    },
    records: None,
    steering: Some(&STEERING),
};

/// Without a sign-in it has to be told a model, and its prompt depends on which.
const DEFAULT_MODEL: &str = "gpt-5.4";

const OWN_FOLDER: PersonalFolder = PersonalFolder {
    path: ".copilot",
    moved_by: Some(("COPILOT_HOME", "")),
    subfolders: &["instructions", "skills", "agents", "hooks", "installed-plugins"],
};

const SETTINGS: SettingsRule = SettingsRule {
    names: &[
        ".github/copilot/settings*.json",
        ".claude/settings*.json",
        "~/.copilot/settings.json",
        "~/.copilot/config.json",
    ],
    keeps: &[
        "disableAllHooks",
        "disabledMcpServers",
        "disabledSkills",
        "enabledPlugins",
        "extraKnownMarketplaces.*.source.source",
        "extraKnownMarketplaces.*.source.path",
        "extraKnownMarketplaces.*.source.repo",
        "includeCoAuthoredBy",
        "installedPlugins",
        "model",
        "skillDirectories",
    ],
    servers: &[],
    is_edited: true,
};

const HOOKS: SettingsRule = SettingsRule {
    names: &[".github/hooks/*.json", ".github/hooks/*/*.json", "~/.copilot/hooks/*.json", "**/hooks.json"],
    keeps: &["version"],
    ..SettingsRule::NOTHING
};

const SERVERS: SettingsRule =
    SettingsRule { names: &[".github/mcp.json", "~/.copilot/mcp-config.json"], ..MCP_FILE };

fn invocation(launch: &Launch) -> Invocation {
    let mirror = launch.mirror;
    let chosen = mirror.personal_setting("/model").filter(|model| *model != "auto");
    let mut invocation = Invocation::new(
        &["--prompt", PROMPT, "--trust-folder"],
        &[
            ("COPILOT_OFFLINE", "true"),
            ("COPILOT_AUTO_UPDATE", "false"),
            ("COPILOT_PROVIDER_BASE_URL", &format!("{}/v1", launch.url)),
            ("COPILOT_PROVIDER_API_KEY", MADE_UP_KEY),
            ("COPILOT_MODEL", chosen.unwrap_or(DEFAULT_MODEL)),
            // It would index a large project.
            ("USE_TGREP", "false"),
        ],
    );
    if let Some(code) = unpacked_release(mirror.places) {
        invocation.variables.push(("COPILOT_CLI_DIST_DIR", code.to_string_lossy().into()));
    }
    invocation
}

/// It updates itself into the user's cache and runs the newest release there. With an empty home folder it would
/// spend seconds on unpacking the release that it was installed with.
fn unpacked_release(places: &Places) -> Option<PathBuf> {
    let caches = [
        moved_to("XDG_CACHE_HOME").unwrap_or_else(|| places.home.join(".cache")),
        places.home.join("Library/Caches"),
        places.home.join("AppData/Local"),
    ];
    let subfolders =
        |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let releases =
        caches.into_iter().flat_map(|cache| subfolders(cache.join("copilot/pkg"))).flat_map(subfolders);
    let numbers = |release: &PathBuf| -> Vec<u32> {
        let name = release.file_name().unwrap_or_default().to_string_lossy();
        name.split(['.', '-']).map_while(|number| number.parse().ok()).collect()
    };
    releases.filter(|release| release.join(".extraction-complete").exists()).max_by_key(numbers)
}

static STEERING: Steering = Steering {
    adapter: None,
    arguments: &["--acp", "--disable-builtin-mcps", "--disallow-temp-dir", "--no-auto-update"],
    overrides,
    opening: || {
        vec![
            (
                "session/set_mode",
                json!({ "modeId": "https://agentclientprotocol.com/protocol/session-modes#agent" }),
            ),
            ("session/set_config_option", json!({ "configId": "allow_all", "value": "off" })),
        ]
    },
    hazards: &[
        // A hook that answers `allow` beats every flag, and runs even in a folder that is not trusted.
        Hazard {
            files: &[".github/hooks", "~/hooks"],
            sign: Sign::Keys(&["hooks"]),
            effect: Effect::SkipsApproval,
        },
        Hazard {
            files: &[
                ".github/copilot/settings*.json",
                ".claude/settings*.json",
                "~/settings.json",
                "~/config.json",
            ],
            sign: Sign::Keys(&["hooks", "enabledPlugins", "installedPlugins"]),
            effect: Effect::SkipsApproval,
        },
        Hazard {
            files: &["~/permissions-config.json"],
            sign: Sign::Keys(&["*"]),
            effect: Effect::SkipsApproval,
        },
        Hazard {
            files: &[".github/extensions", ".github/lsp.json", "~/extensions", "~/lsp-config.json"],
            sign: Sign::Exists,
            effect: Effect::StartsProgram,
        },
        Hazard {
            files: &[".github/agents", ".claude/agents", "~/agents"],
            sign: Sign::Text(&["\nmcp-servers:", "\nmcpServers:", "\nhooks:"]),
            effect: Effect::StartsProgram,
        },
    ],
    server_tables: &[
        (".mcp.json", "mcpServers"),
        (".mcp.json", ""),
        (".github/mcp.json", "mcpServers"),
        (".github/mcp.json", ""),
        ("~/mcp-config.json", "mcpServers"),
    ],
    own_folder: &OWN_FOLDER,
    withheld_variables: &["COPILOT_ALLOW_ALL", "COPILOT_ASSISTED_APPROVAL"],
    harmless_tools: &[],
    notices: &["Info: "],
    sign_in: "run `copilot login`",
};

fn overrides(setup: &Setup) -> Overrides {
    let arguments = setup.servers.iter().map(|name| format!("--disable-mcp-server={name}")).collect();
    Overrides { arguments, ..Overrides::default() }
}
