//! Starts the user's own agents and MCP servers, to measure what they really send and to run graphs of steps. This is
//! the only crate that starts a program or opens a socket.
//!
//! This crate promises no Rust API. The supported interfaces are the command line and the extensions.

#![allow(
    clippy::disallowed_types,
    reason = "starting programs and listening on loopback is this crate's job"
)]

pub mod acp;
mod agents;
pub mod beside;
mod bill;
pub mod companion;
mod entry_names;
pub mod files;
mod git;
mod hooks;
mod mcp;
mod measure;
mod mirror;
pub mod model_server;
mod places;
pub mod planner;
mod process;
mod project;
pub mod run;
mod settings;
mod stand_in;
mod tickets;
mod trial;
mod usage;
pub mod values;

pub use agents::ids as agent_ids;
pub use hooks::relay;
pub use measure::{Measured, Options, Plan, Review};
pub use places::{Places, locate};
pub use process::guard;
pub use project::Project;
pub use tickets::Tickets;
pub use usage::{latest_chat, usage};

use std::time::{SystemTime, UNIX_EPOCH};

/// Why something could not be done: a clause that names the cause.
pub type Result<T> = std::result::Result<T, String>;

fn milliseconds_since_1970(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}

fn now() -> i64 {
    milliseconds_since_1970(SystemTime::now())
}

fn block_on<T>(work: impl Future<Output = T>) -> Result<T> {
    // It fails only if one is installed already.
    #[allow(
        deprecated,
        reason = "the other provider takes minutes to compile, and only remote MCP servers need one"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|error| format!("cannot start working: {error}"))?;
    let outcome = runtime.block_on(work);
    // A look-up of a server's address may still be blocking a thread.
    runtime.shutdown_background();
    Ok(outcome)
}
