//! Plays an agent's loading rules against the snapshot. The rules themselves are in each agent's file;
//! here is what they share.

mod catalog;
mod decision;
mod entry_rules;
mod imports;
mod predictions;
pub mod repetition;
mod rules;
mod simulation;

pub use catalog::{Catalog, MANUAL_ONLY, rejection};
pub use decision::{Detail, Fault, Hit, LoadDecision, LoadState};
pub use entry_rules::{Clash, EntryRules, OnMissing, OnTooLong, SkillLayout};
pub use imports::Importing;
pub use predictions::{
    AgentPredictions, Loading, Predictions, Predictor, Sent, sent, start_tokens, used_paths,
};
pub use simulation::{Found, Item, ON_THE_WAY_TO_THE_WORK, PERSONAL, Simulation};
