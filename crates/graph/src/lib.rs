//! What Bloodstream Live decides about graphs without starting anything: their files and variables, the order of
//! their steps, run records and reports, and trials. It does no I/O and has no clock.
//!
//! This crate promises no Rust API. The supported interfaces are the command line and the extensions.

/// Declares types that are stored, or that the editor's extension is sent.
macro_rules! shared {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

pub mod action;
pub mod agents;
pub mod changes;
pub mod edit;
pub mod file;
pub mod graph;
pub mod marks;
pub mod planner;
pub mod prompt;
pub mod protocol;
pub mod record;
pub mod report;
pub mod review;
pub mod schedule;
pub mod starters;
pub mod trial;
#[cfg(test)]
mod typescript;
pub mod variables;
