//! What the editor said about itself at scan time.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum WorkspaceLocation {
    #[default]
    Local,
    Remote,
    Virtual,
}

published! {
    pub struct EditorEvidence {
        pub app_name: String,
        pub version: String,
        /// Where the workspace is, which need not be where an agent runs.
        pub location: WorkspaceLocation,
        /// Extensions known to this host; null when unavailable.
        pub extensions: Option<Inventory<KnownExtension>>,
        /// MCP providers and tools that manifests declare; null when unavailable.
        pub declarations: Option<Inventory<Declaration>>,
        /// Names of the tools registered with the editor, enabled or not; null when unavailable.
        pub tools: Option<Inventory<String>>,
    }

    /// A list that is cut short when `total` exceeds its length.
    pub struct Inventory<T> {
        pub total: u32,
        pub items: Vec<T>,
    }

    pub struct KnownExtension {
        pub id: String,
        pub version: String,
        pub kind: String,
        /// Inactive is not disabled: it may simply not have started.
        pub active: bool,
    }

    #[derive(Eq, PartialOrd, Ord)]
    pub struct Declaration {
        pub extension: String,
        pub kind: DeclarationKind,
        pub name: String,
    }

    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum DeclarationKind { McpProvider, Tool }
}
