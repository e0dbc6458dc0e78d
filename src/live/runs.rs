//! The commands about earlier runs: `runs`, `report` and `remove-worktrees`.

use std::path::Path;

use bloodstream_graph::report;
use bloodstream_live::Project;
use bloodstream_live::run::{records, worktrees};
use bloodstream_report::render::escape::visible;
use bloodstream_report::words::count;

use super::review::ask;
use crate::console::{self, Result};

pub fn list() -> Result {
    let project = Project::open(Path::new("."))?;
    let ids = records::ids(&project);
    if ids.is_empty() {
        console::note("Nothing has been run in this folder.");
    }
    for id in ids {
        let line = records::open(&project, &id).map(|record| {
            let left = Some(worktrees::existing(&record).len()).filter(|left| *left > 0);
            let left = left.map(|left| format!("; {} left", count(left, "worktree"))).unwrap_or_default();
            format!("{}: {}{left}", record.file, report::outcome(&record))
        });
        console::print(&format!(
            "{}\n",
            visible(&format!("{id}  {}", line.unwrap_or_else(|problem| problem)))
        ))?;
    }
    Ok(())
}

pub fn report(id: Option<String>) -> Result {
    let project = Project::open(Path::new("."))?;
    let id = id
        .or_else(|| records::ids(&project).into_iter().next())
        .ok_or("nothing has been run in this folder")?;
    console::print(&report::markdown(&records::open(&project, &id)?))
}

pub fn remove_worktrees(id: &str, is_reviewed: bool) -> Result {
    let project = Project::open(Path::new("."))?;
    let all = worktrees::removable(&project, id)?;
    if !is_reviewed && !all.is_empty() {
        ask(&worktrees::review_of_removal(&all))?;
    }
    all.iter().try_for_each(|worktree| worktrees::remove(&project, worktree))?;
    console::note(&format!("Removed {}.", count(all.len(), "worktree")));
    Ok(())
}
