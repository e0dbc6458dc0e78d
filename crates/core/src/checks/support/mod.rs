//! What checks are written with, and what turns their drafts into findings.

mod affected;
mod context;
mod dead_paths;
mod documentation;
mod draft;
mod entries;
mod gaps;
mod guess;
mod hedges;
mod imports;
mod namesakes;
mod near_miss;
mod overlap;
mod rules;
mod servers;
mod severity;
mod silence;
mod strict_json;
mod verdict;

pub use affected::Affected;
pub use context::{Context, Incident};
pub use dead_paths::{DeadPath, respelled};
pub use documentation::{docs, explain, reference};
pub use draft::{At, Draft};
pub use entries::{FaultyEntry, quoted, respell_key};
pub use gaps::LocatedGap;
pub use guess::Guess;
pub use hedges::{is_counterexample, is_illustration, is_in_a_template, is_run_elsewhere};
pub use imports::Imported;
pub use namesakes::Namesakes;
pub use near_miss::NearMiss;
pub use rules::{Rule, foreign_scope_key};
pub use servers::{McpSource, rename_server_table};
pub use severity::SeverityOrder;
pub use verdict::{Verdict, run};
