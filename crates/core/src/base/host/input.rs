//! Everything a scan knows before its first request.

use bloodstream_report::WorkspaceLocation;
use serde::Deserialize;

use super::Place;

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default)]
pub struct Input {
    pub folders: Vec<WorkspaceFolder>,
    pub trusted: bool,
    pub home_access: HomeAccess,
    /// The environment variables that move or add to an agent's personal files.
    pub variables: Vec<Variable>,
    /// The real places of those workspace folders and that home folder which are spelled otherwise above.
    pub aliases: Vec<Alias>,
    /// Link targets and settings may hold drive letters and backslashes.
    pub windows: bool,
    /// Starting folders and explained files: the way to them is searched even through skipped folders.
    pub focus: Vec<Place>,
    /// Leave out the workspace's files that Git ignores, which no commit can hold.
    pub skips_git_ignored: bool,
    /// Give the report its hashes of lines. They are slow to make, and only a comparison needs them.
    pub hashes_lines: bool,
    /// If any are given, the report is right only about these files and folders, as it spells them. That saves time.
    pub only: Vec<String>,
    /// Absent on the command line, where `.vscode/settings.json` stands in for the window's settings.
    pub editor: Option<Editor>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WorkspaceFolder {
    pub name: String,
    pub place: Place,
}

/// One folder under two paths, because of a link above it, a substituted drive or letter case.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Alias {
    pub given: Place,
    pub real: Place,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Variable {
    pub name: String,
    pub value: String,
}

/// Whether personal and parent sources can be searched. The core also requires trust.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", tag = "kind")]
pub enum HomeAccess {
    /// The user asked for the workspace alone: stated scope.
    #[default]
    WorkspaceOnly,
    /// The host runs apart from the workspace or has no home folder: a coverage gap.
    Unreachable,
    Reachable {
        home: Place,
    },
}

/// What the editor's stable APIs say at scan time, uncapped and unsorted.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default)]
pub struct Editor {
    pub app_name: String,
    pub version: String,
    pub location: WorkspaceLocation,
    /// Absent when the editor would not say.
    pub extensions: Option<Vec<Extension>>,
    /// The names in `lm.tools`; absent when the editor has no such list.
    pub tools: Option<Vec<String>>,
    /// One for each setting that an agent reads and each workspace folder, where it has any value.
    pub settings: Vec<Setting>,
    /// Further extension ids that show an agent is installed.
    pub agent_extensions: Vec<AgentExtension>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default)]
pub struct Extension {
    pub id: String,
    pub version: String,
    /// `ui` or `workspace`.
    pub kind: String,
    pub active: bool,
    /// The ids under `contributes.mcpServerDefinitionProviders`.
    pub mcp_providers: Vec<String>,
    /// The names under `contributes.languageModelTools`.
    pub tools: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AgentExtension {
    pub agent: String,
    pub extension: String,
}

/// One setting as inspected for one workspace folder. Who set a path decides how far it may lead.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default)]
pub struct Setting {
    pub key: String,
    /// An index into [`Input::folders`].
    pub folder: usize,
    /// The editor's own, which an experiment or a policy can change.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "unknown"))]
    pub default_value: Option<serde_json::Value>,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "unknown"))]
    pub user_value: Option<serde_json::Value>,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "unknown"))]
    pub workspace_value: Option<serde_json::Value>,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "unknown"))]
    pub folder_value: Option<serde_json::Value>,
}
