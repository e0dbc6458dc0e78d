//! The `compare` command: what changed between two stored scans.

use std::path::Path;

use bloodstream_report::compare;
use bloodstream_report::render::markdown;

use super::{Result, console, stored_scan};

pub fn run(old: &Path, new: &Path) -> Result {
    let comparison = compare::between(&stored_scan::read(old)?, &stored_scan::read(new)?);
    console::print(&markdown::comparison(&comparison))
}
