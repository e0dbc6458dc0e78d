//! Plays an agent's loading rules against the snapshot. The rules themselves are in each agent's file;
//! here is what they share.

mod catalog;
mod decision;
mod entry;
mod entry_rules;
mod imports;
mod predictions;
pub mod repetition;
mod rules;
mod search;
mod simulation;
mod skill_layout;

pub use catalog::{Catalog, CatalogBudget, MANUAL_ONLY, rejection};
pub use decision::{Detail, Fault, Hit, LoadDecision, LoadState};
pub use entry_rules::{Clash, DescriptionLimit, EntryRules, OnMissing};
pub use imports::{ImportBoundary, ImportRules};
pub use predictions::{
    AgentPredictions, FaultyDecision, Loading, Predictions, Predictor, Sent, sent, start_tokens, used_paths,
};
pub use search::{Found, Item, SettingsFile};
pub use simulation::{ON_THE_WAY_TO_THE_WORK, PERSONAL, Simulation};
pub use skill_layout::SkillLayout;
