//! Claude Code, as of 2.1.358.

use serde_json::json;

use super::steering::{
    Adapter, BILLING_VARIABLES, Effect, Hazard, Overrides, PROGRAM_VARIABLES, PROXY_VARIABLES, Setup, Sign,
    Steering,
};
use super::{
    Driver, Invocation, Launch, MADE_UP_KEY, MARKETPLACE, MCP_FILE, PLUGIN_HOOKS, PLUGIN_MANIFEST,
    PLUGIN_SERVERS, PROMPT, PersonalFolder, Surroundings,
};
use crate::bill::{EntryForm, Layout, Listing, Offers, Section};
use crate::mcp::Expansion;
use crate::mirror::Mirror;
use crate::settings::SettingsRule;
use crate::stand_in::ReadCall;
use crate::usage::{Records, claude_records};

pub static DRIVER: Driver = Driver {
    id: "claude",
    program: "claude",
    personal_folders: &[
        PersonalFolder { path: "", moved_by: MOVED_BY, subfolders: &[] },
        OWN_FOLDER,
        // The files at its top say which plugins are installed, and where.
        PersonalFolder {
            path: ".claude/plugins",
            moved_by: Some(("CLAUDE_CONFIG_DIR", "plugins")),
            subfolders: &[],
        },
    ],
    settings: &[
        SETTINGS,
        STATE,
        INSTALLED_PLUGINS,
        KNOWN_MARKETPLACES,
        MCP_FILE,
        PLUGIN_SERVERS,
        PLUGIN_MANIFEST,
        MARKETPLACE,
        PLUGIN_HOOKS,
    ],
    managed_settings: &[
        "/etc/claude-code/managed-settings.json",
        "/etc/claude-code/managed-settings.d/*",
        "/etc/claude-code/managed-mcp.json",
        "/Library/Application Support/ClaudeCode/managed-settings.json",
        "/Library/Application Support/ClaudeCode/managed-settings.d/*",
        "/Library/Application Support/ClaudeCode/managed-mcp.json",
        "C:/Program Files/ClaudeCode/managed-settings.json",
        "C:/Program Files/ClaudeCode/managed-settings.d/*",
        "C:/Program Files/ClaudeCode/managed-mcp.json",
    ],
    managed_context: &[
        "/etc/claude-code/CLAUDE.md",
        "/Library/Application Support/ClaudeCode/CLAUDE.md",
        "C:/Program Files/ClaudeCode/CLAUDE.md",
    ],
    searched_above: &[],
    variables: &[
        "ANTHROPIC_MODEL",
        "CLAUDE_CODE_DISABLE_AUTO_MEMORY",
        "CLAUDE_CODE_DISABLE_CLAUDE_MDS",
        "CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS",
        "CLAUDE_CODE_GIT_BASH_PATH",
        "ENABLE_TOOL_SEARCH",
        "SLASH_COMMAND_TOOL_CHAR_BUDGET",
    ],
    path_variables: &[],
    describes: Surroundings::GitStatus,
    complete_mirror: Some(copy_memory),
    invocation,
    expansion: Expansion::Braced,
    http_server: |url| json!({ "type": "http", "url": url }),
    read_call: Some(ReadCall::Messages { tool: "Read", parameter: "file_path" }),
    layout: Layout {
        landmark: "working directory: ",
        own_messages: &["<system-reminder>"],
        instructions: &[
            Section { from: "Codebase and user instructions are shown below", to: "</system-reminder>" },
            Section { from: "Auto-memory is shown below", to: "</system-reminder>" },
        ],
        framing: &[
            "Codebase and user instructions",
            "Auto-memory is shown",
            "Contents of ",
            "Each line's leading",
        ],
        // A nested AGENTS.md comes through a built-in hook, as a system message.
        attachments_after: &["<system-reminder>", "hook additional context: Contents of "],
        workspace: Some(Section { from: "Current branch: ", to: "\n\nClaude Code attached" }),
        listings: &[
            Listing {
                section: Section {
                    from: "Available agent types for the Agent tool:",
                    to: "\nWhen you launch",
                },
                offers: Offers::Subagents,
                form: EntryForm::Bullet(": "),
            },
            Listing {
                section: Section { from: "skills are available for use with the Skill tool:", to: "" },
                offers: Offers::Skills,
                form: EntryForm::Bullet(": "),
            },
        ],
        ..Layout::PLAIN
    },
    records: Some(Records { folder: &OWN_FOLDER, read: claude_records }),
    steering: Some(&STEERING),
};

const MOVED_BY: Option<(&str, &str)> = Some(("CLAUDE_CONFIG_DIR", ""));

const OWN_FOLDER: PersonalFolder = PersonalFolder {
    path: ".claude",
    moved_by: MOVED_BY,
    subfolders: &["rules", "skills", "commands", "agents", "output-styles"],
};

const SETTINGS: SettingsRule = SettingsRule {
    names: &[".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json"],
    keeps: &[
        "?",
        "attribution",
        "autoMemoryDirectory",
        "claudeMdExcludes",
        "disabledMcpjsonServers",
        "effortLevel",
        "enabledMcpjsonServers",
        "enabledPlugins",
        "env.ANTHROPIC_MODEL",
        "env.CLAUDE_CODE_DISABLE_AUTO_MEMORY",
        "env.CLAUDE_CODE_DISABLE_CLAUDE_MDS",
        "env.CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS",
        "env.CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS",
        "env.ENABLE_TOOL_SEARCH",
        "env.SLASH_COMMAND_TOOL_CHAR_BUDGET",
        "extraKnownMarketplaces.*.source.source",
        "extraKnownMarketplaces.*.source.path",
        "extraKnownMarketplaces.*.source.repo",
        "extraKnownMarketplaces.*.source.url",
        "instructionFiles",
        "language",
        "model",
        "outputStyle",
        "permissions.allow",
        "permissions.ask",
        "permissions.deny",
        "skillOverrides",
    ],
    servers: &[],
    is_edited: true,
};

const STATE: SettingsRule = SettingsRule {
    names: &["~/.claude.json"],
    keeps: &[
        "projects.*.disabledMcpServers",
        "projects.*.disabledMcpjsonServers",
        "projects.*.enabledMcpjsonServers",
        "projects.*.hasClaudeMdExternalIncludesApproved",
        "projects.*.hasTrustDialogAccepted",
    ],
    servers: &["mcpServers", "projects.*.mcpServers"],
    is_edited: false,
};

const INSTALLED_PLUGINS: SettingsRule = SettingsRule {
    names: &["~/.claude/plugins/installed_plugins.json"],
    keeps: &["version", "plugins"],
    ..SettingsRule::NOTHING
};

const KNOWN_MARKETPLACES: SettingsRule = SettingsRule {
    names: &["~/.claude/plugins/known_marketplaces.json"],
    keeps: &[
        "*.source.source",
        "*.source.path",
        "*.source.repo",
        "*.source.url",
        "*.installLocation",
        "*.lastUpdated",
    ],
    ..SettingsRule::NOTHING
};

fn copy_memory(mirror: &mut Mirror) {
    let project = mirror.main_checkout.clone().unwrap_or_else(|| mirror.places.start.clone());
    mirror.copy_project_memory(&OWN_FOLDER.locate(mirror.places), &project);
}

fn invocation(launch: &Launch) -> Invocation {
    let mirror = launch.mirror;
    // It reads every folder above the copy too, and the temporary folder may lie in the real home folder.
    let above = mirror.root().ancestors().skip(1).flat_map(|folder| {
        ["*.md", ".claude/**"].map(|name| folder.join(name).to_string_lossy().replace('\\', "/"))
    });
    // The copies of the settings already lack hooks and addresses. These say so a second time.
    let mut settings =
        json!({ "claudeMdExcludes": above.collect::<Vec<_>>(), "env": { "ANTHROPIC_BASE_URL": launch.url } });
    if mirror.hooks.is_empty() {
        settings["disableAllHooks"] = true.into();
    }
    let mut invocation = Invocation::new(
        &["--print", PROMPT, "--no-session-persistence", "--settings", &settings.to_string()],
        &[
            ("ANTHROPIC_BASE_URL", launch.url),
            ("ANTHROPIC_API_KEY", MADE_UP_KEY),
            ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"),
            ("DISABLE_AUTOUPDATER", "1"),
        ],
    );
    if mirror.servers.is_empty() {
        invocation.arguments.push("--strict-mcp-config".into());
    }
    invocation
}

static STEERING: Steering = Steering {
    adapter: Some(Adapter {
        package: "@agentclientprotocol/claude-agent-acp",
        version: "0.101.0",
        program: "claude-agent-acp",
        agent_variable: "CLAUDE_CODE_EXECUTABLE",
    }),
    arguments: &[],
    overrides,
    opening: || vec![("session/set_mode", json!({ "modeId": "default" }))],
    hazards: &[
        Hazard {
            files: PROJECT_SETTINGS,
            sign: Sign::Keys(&[
                "*Helper",
                "*AuthRefresh",
                "awsCredentialExport",
                "processWrapper",
                "sandbox.ripgrep",
            ]),
            effect: Effect::StartsProgram,
        },
        Hazard {
            files: PROJECT_SETTINGS,
            sign: Sign::Variables(PROGRAM_VARIABLES),
            effect: Effect::StartsProgram,
        },
        Hazard {
            files: PROJECT_SETTINGS,
            sign: Sign::Variables(BILLING_VARIABLES),
            effect: Effect::Reroutes,
        },
        Hazard { files: PROJECT_SETTINGS, sign: Sign::Variables(PROXY_VARIABLES), effect: Effect::Reroutes },
    ],
    server_tables: &[],
    own_folder: &OWN_FOLDER,
    withheld_variables: &["CLAUDECODE"],
    harmless_tools: &["ListAgents", "Skill", "ToolSearch"],
    notices: &[],
    sign_in: "run `claude` and type /login",
};

const PROJECT_SETTINGS: &[&str] = &[".claude/settings.json", ".claude/settings.local.json"];

fn overrides(_: &Setup) -> Overrides {
    // A rule to ask beats every allow rule, hook and mode.
    let settings = json!({
        "permissions": { "ask": ["*"] },
        "disableAllHooks": true,
        "disableSkillShellExecution": true,
        "sandbox": { "autoAllowBashIfSandboxed": false },
    });
    let options = json!({
        "allowDangerouslySkipPermissions": false,
        "strictMcpConfig": true,
        // Naming these offers them. It would otherwise search with commands, which a read-only step denies.
        "allowedTools": ["Glob", "Grep"],
        "settings": settings,
    });
    Overrides { session: Some(json!({ "claudeCode": { "options": options } })), ..Overrides::default() }
}
