//! The core, driven through an in-memory host.

mod agreement;
mod bounds;
mod cases;
mod causes;
mod checks;
mod configuration;
mod discovery;
mod docs;
mod editors;
mod fix_safety;
mod fixes;
mod hard_input;
mod inputs;
mod limits;
mod mcp_secrets;
mod memory;
mod properties;
mod references;
mod saved_forms;
