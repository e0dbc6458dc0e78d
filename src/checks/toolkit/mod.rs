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

pub use context::*;
pub use draft::*;
pub use entries::*;
pub use hedges::*;
pub use near_miss::*;
pub use reference::*;
pub use references::*;
pub use rules::*;
pub use servers::*;
pub use verdict::{Verdict, run};
pub use whereabouts::{Guess, Namesakes};
