//! All that is known about an agent as data. Other code asks for these capabilities, never for its id.

use bloodstream_report::Basis;

use super::{Kind, Location};

pub struct AgentSpec {
    pub id: &'static str,
    pub name: &'static str,
    pub basis: Basis,
    /// The release, or the date of the documentation, that the rules were checked against.
    pub version: &'static str,
    pub source: &'static str,
    /// Editor extensions whose presence shows that it is installed.
    pub extensions: &'static [&'static str],
    /// The extensions that hold its chats, where those are not the same.
    pub chat_extensions: Option<&'static [&'static str]>,
    /// Words in the name of an editor that has it built in.
    pub editors: &'static [&'static str],
    pub locations: &'static [Location],
    /// None for an agent that only gets an inventory.
    pub starts_in: Option<StartingFolder>,
    /// Names that mark a file as meant for it, wherever the file lies.
    pub distinctive_names: &'static [DistinctiveName],
    /// The editor's settings that decide what it loads.
    pub editor_settings: &'static [&'static str],
    /// How its hooks and MCP servers can name the project's folder.
    pub project_variables: &'static [&'static str],
    /// A folder with an entry of such a name is a plugin for it.
    pub plugin_manifests: &'static [&'static str],
    /// A link that begins with one of these is no more than a mention of the path that follows.
    pub link_schemes: &'static [&'static str],
    /// In running text, a path after one of these is a link.
    pub link_markers: &'static [&'static str],
    /// It is known to have no imports, and to send `@path` as plain text.
    pub sends_imports_as_text: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StartingFolder {
    /// A terminal agent starts wherever the user runs it.
    Any,
    /// An editor's agent starts in the workspace folder, wherever the work is.
    Workspace,
}

#[derive(Clone, Copy)]
pub enum DistinctiveName {
    Whole(&'static str, Kind),
    Ending(&'static str, Kind),
}

impl AgentSpec {
    /// The values that an agent's description has unless it sets others.
    pub const DEFAULT: Self = Self {
        id: "",
        name: "",
        basis: Basis::SecondHand,
        version: "",
        source: "",
        extensions: &[],
        chat_extensions: None,
        editors: &[],
        locations: &[],
        starts_in: None,
        distinctive_names: &[],
        editor_settings: &[],
        project_variables: &[],
        plugin_manifests: &[],
        link_schemes: &[],
        link_markers: &[],
        sends_imports_as_text: false,
    };

    pub fn predicts(&self) -> bool {
        self.starts_in.is_some()
    }
}

impl PartialEq for AgentSpec {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl DistinctiveName {
    pub fn kind_of(self, name: &str) -> Option<Kind> {
        match self {
            Self::Whole(whole, kind) if name == whole => Some(kind),
            Self::Ending(ending, kind) if name.ends_with(ending) => Some(kind),
            _ => None,
        }
    }
}
