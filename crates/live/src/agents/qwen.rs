//! Qwen Code, as of 0.24.4.

use serde_json::json;

use super::{
    Driver, Invocation, Launch, MADE_UP_KEY, MCP_FILE, PROMPT, PersonalFolder, Surroundings, UNKNOWN_MODEL,
};
use crate::bill::{EntryForm, Layout, Listing, Offers, Section};
use crate::mcp::Expansion;
use crate::mirror::Mirror;
use crate::settings::SettingsRule;
use crate::stand_in::ReadCall;

pub static DRIVER: Driver = Driver {
    id: "qwen",
    program: "qwen",
    personal_folders: &[OWN_FOLDER, PersonalFolder::SHARED],
    settings: &[SETTINGS, MCP_FILE],
    managed_settings: &[
        "/etc/qwen-code/settings.json",
        "/etc/qwen-code/system-defaults.json",
        "/Library/Application Support/QwenCode/settings.json",
        "/Library/Application Support/QwenCode/system-defaults.json",
        "C:/ProgramData/qwen-code/settings.json",
        "C:/ProgramData/qwen-code/system-defaults.json",
    ],
    managed_context: &[],
    searched_above: &[],
    variables: &[],
    path_variables: &[],
    describes: Surroundings::FolderTree,
    complete_mirror: Some(complete_mirror),
    invocation,
    expansion: Expansion::BracedAndBare,
    http_server: |url| json!({ "httpUrl": url }),
    read_call: Some(ReadCall::ChatCompletions { tool: "read_file", parameter: "file_path" }),
    layout: Layout {
        landmark: "This is the Qwen Code.",
        own_messages: &["<system-reminder>"],
        instructions: &[
            Section { from: "\n--- Context from: ", to: "\n# auto memory" },
            Section { from: "/memories/MEMORY.md\n", to: "" },
        ],
        own_sections: &[
            Section { from: "# Output language preference", to: "--- End of Context from: " },
            Section { from: "Your MEMORY.md is currently empty", to: "\n" },
        ],
        framing: &[
            "--- Context from: ",
            "--- End of Context from: ",
            "--- Rule from: ",
            "--- End of Rule from: ",
        ],
        headings: &[
            "---",
            "## ",
            "/memories/MEMORY.md",
            "<qwen:",
            "</qwen:",
            "SessionStart additional context:",
        ],
        workspace: Some(Section { from: "Showing up to ", to: "</system-reminder>" }),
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
        ..Layout::PLAIN
    },
    records: None,
    steering: None,
};

const OWN_FOLDER: PersonalFolder = PersonalFolder {
    path: ".qwen",
    moved_by: Some(("QWEN_HOME", "")),
    subfolders: &["rules", "skills", "commands", "agents", "memories"],
};

const SETTINGS: SettingsRule = SettingsRule {
    names: &[".qwen/settings.json", "~/.qwen/settings.json"],
    keeps: &[
        "?",
        "context.?",
        "context.fileFiltering.?",
        "context.fileName",
        "context.importFormat",
        "general.outputLanguage",
        "mcp.allowed",
        "mcp.excluded",
        "memory.?",
        "permissions.allow",
        "permissions.ask",
        "permissions.deny",
        "skills.disabled",
        "tools.core",
        "tools.exclude",
    ],
    servers: &["mcpServers"],
    is_edited: true,
};

fn complete_mirror(mirror: &mut Mirror) {
    let places = mirror.places;
    mirror.copy_project_memory(&OWN_FOLDER.locate(places), places.repository().unwrap_or(&places.start));
    mirror.end_the_search_for_variables();
}

fn invocation(launch: &Launch) -> Invocation {
    // Each of a project's servers needs an approval, which the user has given in Live's review.
    let servers = json!({ "mcpServers": launch.mirror.server_entries }).to_string();
    Invocation::new(
        &["--auth-type", "openai", "--mcp-config", &servers, "--prompt", PROMPT],
        &[
            ("OPENAI_BASE_URL", &format!("{}/v1", launch.url)),
            ("OPENAI_API_KEY", MADE_UP_KEY),
            ("OPENAI_MODEL", UNKNOWN_MODEL),
            ("QWEN_CODE_DISABLE_PRECONNECT", "1"),
            ("QWEN_CODE_NO_RELAUNCH", "true"),
            ("QWEN_SANDBOX", "false"),
            ("QWEN_USAGE_STATISTICS_ENABLED", "false"),
        ],
    )
}
