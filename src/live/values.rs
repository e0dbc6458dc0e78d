//! The `values` command.

use std::path::Path;

use bloodstream_live::{Project, values};
use bloodstream_report::render::escape::visible;

use crate::console::{self, Result};

pub fn run(set: Vec<(String, String)>, unset: Vec<String>) -> Result {
    let folder = Project::open(Path::new("."))?.folder;
    if !set.is_empty() || !unset.is_empty() {
        let set = set.into_iter().map(|(name, value)| (name, Some(value)));
        return values::change(&folder, unset.into_iter().map(|name| (name, None)).chain(set));
    }
    let stored = values::load(&folder)?;
    if stored.is_empty() {
        console::note("No value is stored for this folder. To store one, add --set NAME=VALUE.");
    }
    console::print(
        &stored
            .iter()
            .map(|(name, value)| format!("{}={}\n", visible(name), visible(value)))
            .collect::<String>(),
    )
}
