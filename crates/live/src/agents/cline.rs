//! Cline's command line, as of 3.0.76.

use serde_json::json;

use super::{Driver, Invocation, Launch, MADE_UP_KEY, PROMPT, PersonalFolder, Surroundings, UNKNOWN_MODEL};
use crate::bill::{EntryForm, Layout, Listing, Offers, Section};
use crate::mcp::Expansion;
use crate::settings::SettingsRule;

pub static DRIVER: Driver = Driver {
    id: "cline",
    program: "cline",
    personal_folders: &[
        PersonalFolder { path: ".cline", moved_by: None, subfolders: &["rules", "skills", "agents"] },
        PersonalFolder { path: SETTINGS_FOLDER, moved_by: None, subfolders: &[] },
        PersonalFolder { path: "Cline", moved_by: None, subfolders: &["Rules"] },
        PersonalFolder { path: "Documents/Cline", moved_by: None, subfolders: &["Rules"] },
        PersonalFolder::SHARED,
    ],
    settings: &[SERVERS],
    managed_settings: &[],
    managed_context: &[],
    searched_above: &[],
    variables: &[],
    path_variables: &[],
    describes: Surroundings::Nothing,
    complete_mirror: None,
    invocation,
    expansion: Expansion::None,
    http_server: |url| json!({ "type": "streamableHttp", "url": url }),
    read_call: None,
    layout: Layout {
        landmark: "Working Directory: ",
        instructions: &[Section { from: "\n# Rules\n", to: "" }],
        headings: &["# Rules", "## "],
        listings: &[
            Listing {
                section: Section { from: "Available skills: ", to: "" },
                offers: Offers::Skills,
                form: EntryForm::Names,
            },
            Listing {
                section: Section { from: "Use the \"", to: "" },
                offers: Offers::Subagents,
                form: EntryForm::Tool,
            },
        ],
        lists_any_namesake: true,
        ..Layout::PLAIN
    },
    records: None,
    steering: None,
};

const SETTINGS_FOLDER: &str = ".cline/data/settings";

const SERVERS: SettingsRule = SettingsRule {
    names: &["~/.cline/data/settings/cline_mcp_settings.json"],
    servers: &["mcpServers"],
    ..SettingsRule::NOTHING
};

fn invocation(launch: &Launch) -> Invocation {
    const PROVIDER: &str = "openai-compatible";
    let settings = json!({ "provider": PROVIDER, "apiKey": MADE_UP_KEY, "model": UNKNOWN_MODEL, "baseUrl": format!("{}/v1", launch.url) });
    let providers = json!({
        "version": 1,
        "lastUsedProvider": PROVIDER,
        "providers": { PROVIDER: { "settings": settings, "updatedAt": "2026-01-01T00:00:00.000Z", "tokenSource": "manual" } },
    });
    let variables = [
        ("CLINE_NO_AUTO_UPDATE", "1"),
        // Otherwise it hands the chat to a daemon, which may be the user's own.
        ("CLINE_SESSION_BACKEND_MODE", "local"),
        ("CLINE_TELEMETRY_DISABLED", "1"),
    ];
    Invocation {
        file: Some((launch.mirror.places.home.join(SETTINGS_FOLDER).join("providers.json"), providers)),
        // With approval for everything it has another prompt, which is meant for unattended runs.
        ..Invocation::new(&["--auto-approve", "false", PROMPT], &variables)
    }
}
