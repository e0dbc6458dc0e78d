//! What every other layer is written with: paths, the host's requests, limits and parsers.
//! Nothing here knows an agent.

pub mod host;
pub mod limits;
pub mod parallel;
pub mod parse;
pub mod path;
pub mod work_budget;
