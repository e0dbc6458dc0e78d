//! The core, driven through an in-memory host.

#![allow(clippy::disallowed_types, reason = "tests run the program and git")]

mod agreement;
mod architecture;
mod bill;
mod bounds;
mod cases;
mod causes;
mod checks;
mod config_schema;
mod configuration;
mod discovery;
mod docs;
mod documented_agents;
mod editors;
mod fix_safety;
mod fixes;
mod hard_input;
mod hooks;
mod inputs;
mod limits;
mod mcp_secrets;
mod memory;
mod other_systems;
mod parity;
mod personal;
mod plans;
mod plugins;
mod properties;
mod references;
mod saved_forms;
mod settings;
mod slim;
