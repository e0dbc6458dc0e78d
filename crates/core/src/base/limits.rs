//! How much a scan takes on. Reaching a limit keeps what was found and marks the scan partial.

pub const SOURCES: usize = 20_000;
pub const FILE_BYTES: u64 = 8 << 20;
pub const TOTAL_BYTES: u64 = 128 << 20;
pub const FOLDERS: usize = 200_000;
pub const NESTING: usize = 128;
pub const FOLDER_ENTRIES: usize = 100_000;
pub const ROOTS: usize = 1_000;
pub const FINDINGS: usize = 1_000;
pub const DECLARATIONS: usize = 1_000;
pub const TOOLS: usize = 1_000;
pub const MCP_SERVERS: usize = 1_000;
pub const NAME_CHARS: usize = 256;
pub const REPETITION_GROUPS: usize = 100;
pub const GROUP_LOCATIONS: usize = 100;
/// The imports that are followed from one file, and that are expanded for one start of one agent.
pub const IMPORTS: usize = 2_000;
/// The files that one agent's predictions may consider, summed over all its starting subfolders.
pub const PREDICTIONS: usize = 250_000;
/// The subfolders for which one start says whether their files are sent later. No total or finding depends on it.
pub const EXPLAINED_FOLDERS: usize = 2_000;
/// Over the whole scan, counting each at-word once for each agent that takes it for an import.
pub const ALL_IMPORTS: usize = 100_000;
/// Paths that files mention, and how many of them may be missing.
pub const REFERENCES: usize = 100_000;
pub const DEAD_REFERENCES: usize = 20_000;
/// The places that one agent's settings name.
pub const SETTING_ENTRIES: usize = 200;
/// The plugins or extensions of one agent.
pub const PLUGINS: usize = 200;
/// The plugins that a workspace publishes for one agent.
pub const PUBLISHED_PLUGINS: usize = 1_000;
/// The hooks whose commands are followed. Also the hooks, the permission rules or the keys that are checked in a file.
pub const HOOKS: usize = 1_000;
/// In each list of the configuration.
pub const CONFIG_ENTRIES: usize = 500;
