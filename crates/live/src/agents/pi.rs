//! pi, as of 1.11.0.

use serde_json::json;

use super::{Driver, Invocation, Launch, MADE_UP_KEY, PROMPT, PersonalFolder, Surroundings, UNKNOWN_MODEL};
use crate::bill::{EntryForm, Layout, Listing, Offers, Section};
use crate::mcp::Expansion;
use crate::settings::SettingsRule;
use crate::stand_in::ReadCall;

pub static DRIVER: Driver = Driver {
    id: "pi",
    program: "pi",
    personal_folders: &[OWN_FOLDER, PersonalFolder::SHARED],
    settings: &[SETTINGS, SERVERS],
    managed_settings: &[],
    managed_context: &[],
    searched_above: &[],
    variables: &[],
    path_variables: &[],
    describes: Surroundings::Nothing,
    complete_mirror: None,
    invocation,
    expansion: Expansion::Braced,
    http_server: |url| json!({ "url": url }),
    read_call: Some(ReadCall::ChatCompletions { tool: "read", parameter: "path" }),
    layout: Layout {
        landmark: "<cwd>",
        instructions: &[
            Section { from: "<addendum>", to: "</addendum>" },
            Section { from: "<project_context>", to: "</project_context>" },
        ],
        framing: &[
            "<addendum>",
            "<project_context>",
            "Project-specific instructions",
            "<project_instructions path=",
            "</project_instructions>",
        ],
        listings: &[Listing {
            section: Section { from: "<available_skills>", to: "</available_skills>" },
            offers: Offers::Skills,
            form: EntryForm::Xml,
        }],
        ..Layout::PLAIN
    },
    records: None,
    steering: None,
};

const OWN_FOLDER: PersonalFolder = PersonalFolder {
    path: ".pi/agent",
    moved_by: Some(("PI_CODING_AGENT_DIR", "")),
    subfolders: &["skills", "prompts"],
};

/// Its packages and extensions are programs, so they are left out.
const SETTINGS: SettingsRule = SettingsRule {
    names: &[".pi/settings.json", "~/.pi/agent/settings.json"],
    keeps: &["?", "skills"],
    servers: &[],
    is_edited: true,
};

const SERVERS: SettingsRule = SettingsRule {
    names: &[".pi/mcp.json", "~/.pi/agent/mcp.json"],
    servers: &["mcpServers"],
    ..SettingsRule::NOTHING
};

fn invocation(launch: &Launch) -> Invocation {
    let provider = json!({
        "baseUrl": format!("{}/v1", launch.url),
        "api": "openai-completions",
        "apiKey": MADE_UP_KEY,
        "models": [{ "id": UNKNOWN_MODEL }],
    });
    let models = OWN_FOLDER.locate(launch.mirror.places).join("models.json");
    let arguments = [
        "--provider",
        "stand-in",
        "--model",
        UNKNOWN_MODEL,
        "--offline",
        "--no-session",
        "--approve",
        "--print",
        PROMPT,
    ];
    Invocation {
        file: Some((models, json!({ "providers": { "stand-in": provider } }))),
        ..Invocation::new(&arguments, &[])
    }
}
