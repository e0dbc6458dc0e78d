//! What checks are written with, and what turns their drafts into findings.

mod context;
mod draft;
mod entries;
mod gaps;
mod hedges;
mod near_miss;
mod overlap;
mod reference;
mod references;
mod rules;
mod servers;
mod silence;
mod strict_json;
mod verdict;
mod whereabouts;

pub use context::{Affected, Context, Imported, Incident};
pub use draft::{At, Draft};
pub use entries::{FaultyEntry, quoted, respell_key};
pub use hedges::{is_counterexample, is_illustration, is_in_a_template, is_run_elsewhere};
pub use near_miss::NearMiss;
pub use reference::{docs, explain, reference};
pub use references::{DeadPath, respelled};
pub use rules::{Rule, foreign_scope_key};
pub use servers::McpSource;
pub use verdict::{Verdict, run};
pub use whereabouts::{Guess, Namesakes};
