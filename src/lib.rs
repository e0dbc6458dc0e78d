//! Bloodstream shows which files AI coding agents load, what they cost, and which silently fail.
//!
//! Data flows one way: host ⇄ scan → snapshot → agents, checks → report → render.
//! The supported interfaces are the command line and the extension; this crate promises no Rust API.

/// Declares modules and lists the static that each of them has, so that a new one takes one line.
/// `cargo fmt` does not look inside a macro; `scripts/format` covers these files too.
macro_rules! register {
    ($list:ident: $type:ty = $item:ident in $($module:ident,)+) => {
        $(mod $module;)+
        pub static $list: &[&$type] = &[$(&$module::$item),+];
    };
}

mod agents;
mod analysis;
mod checks;
#[cfg(feature = "cli")]
mod cli;
mod config;
mod effort;
mod fix;
mod handoff;
mod host;
mod limits;
mod mcp;
mod parallel;
mod parse;
mod path;
mod predict;
mod render;
mod repetition;
mod report;
mod scan;
mod secrets;
mod snapshot;
mod tokens;
mod usage;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod words;

/// For this repository's own tests and tools. Anything here may change in any release.
#[doc(hidden)]
pub mod unstable {
    pub use crate::agents::{AGENTS, reference as agent_reference};
    pub use crate::analysis::{Analysis, ExplainError, Question, Scan};
    pub use crate::checks::{CHECKS, Example, explain as explain_check, reference as check_reference};
    pub use crate::config::schema as config_schema;
    pub use crate::fix::{Patch, Proposal, ProposedChange};
    pub use crate::host::{Progress, Step};

    #[cfg(feature = "cli")]
    pub use crate::cli::main;
    pub mod handoff {
        pub use crate::handoff::*;
    }
    pub mod host {
        pub use crate::host::*;
    }
    pub mod render {
        pub use crate::render::*;
    }
    pub mod report {
        pub use crate::report::*;
    }
    pub mod tokens {
        pub use crate::tokens::count;
    }
}
