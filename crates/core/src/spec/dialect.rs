//! The shape in which an agent wants its MCP servers.

/// What one agent expects of one MCP file.
pub struct Dialect {
    /// The top-level key that holds the servers.
    pub key: &'static str,
    /// The file holds other settings, so it need not have that key.
    pub among_settings: bool,
    /// A table that holds further settings for each project, by the project's path.
    pub projects_key: Option<&'static str>,
    /// Server names may stand at the top level.
    pub may_be_flat: bool,
    /// A server with a URL and no `type` is skipped.
    pub needs_type: bool,
    /// The values of `type` that it takes, where those are known.
    pub types: &'static [&'static str],
    /// `${input:id}` must be declared under `inputs`.
    pub has_inputs: bool,
    /// What stands before and after a variable's name, where that is known.
    pub variable: Option<(&'static str, &'static str)>,
}

impl Dialect {
    pub const COMMON: Self = Self {
        key: "mcpServers",
        among_settings: false,
        projects_key: None,
        may_be_flat: false,
        needs_type: false,
        types: &[],
        has_inputs: false,
        variable: None,
    };

    pub const fn in_settings(key: &'static str) -> Self {
        Self { key, among_settings: true, ..Self::COMMON }
    }
}
