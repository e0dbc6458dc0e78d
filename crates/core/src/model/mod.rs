//! What the files of a snapshot mean: MCP servers, settings, and which agents are in use.

mod configured_location;
pub mod mcp;
mod setting_mistake;
mod settings;
pub mod usage;

pub use configured_location::{ConfiguredLocation, ConfiguredTarget};
pub use setting_mistake::SettingMistake;
pub use settings::{Settings, settings_of};
