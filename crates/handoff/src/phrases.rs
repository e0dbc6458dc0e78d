//! Pieces of Markdown that the brief and the draft share.

use bloodstream_report::render::markdown::syntax::code;
use bloodstream_report::words::count;

use super::note::{ProblemCounts, WorkingFile};

pub fn path_list(paths: &[impl AsRef<str>]) -> String {
    paths.iter().map(|path| code(path.as_ref())).collect::<Vec<_>>().join(", ")
}

pub fn errors_and_warnings(counts: ProblemCounts) -> String {
    format!("{} and {}", count(counts.errors, "error"), count(counts.warnings, "warning"))
}

pub fn short_hash(hash: &str) -> String {
    code(hash.get(..7).unwrap_or(hash))
}

/// `path:line`, as editors and agents read it.
pub fn path_and_line(file: &WorkingFile) -> String {
    match file.cursor {
        Some(cursor) => code(&format!("{}:{}", file.path, cursor.line.saturating_add(1))),
        None => code(&file.path),
    }
}
