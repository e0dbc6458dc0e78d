//! The worktrees of workspaces. They lie outside the checkout, and stay until the user removes them.

use std::fs;
use std::path::Path;

use bloodstream_graph::record::{Record, Worktree};
use bloodstream_report::words::count;

use super::records;
use crate::git::git;
use crate::{Project, Result, Review, files};

pub(super) fn create(project: &Project, run: &str, workspace: &str, commit: &str) -> Result<Worktree> {
    let path = files::personal_folder()?.join("worktrees").join(run).join(workspace);
    let added =
        git(&project.top, &["worktree", "add", "--quiet", "--detach"]).arg(&path).arg(commit).output();
    added.map_err(|why| format!("the worktree for the workspace `{workspace}` could not be made. {why}"))?;
    Ok(Worktree { workspace: workspace.into(), path: path.display().to_string(), commit: commit.into() })
}

/// Only where Live makes them, whatever the record says.
pub fn existing(record: &Record) -> Vec<Worktree> {
    let own = files::personal_folder().unwrap_or_default().join("worktrees").join(&record.id);
    let is_there = |it: &&Worktree| {
        files::resolved(Path::new(&it.path)).parent() == Some(&own) && Path::new(&it.path).is_dir()
    };
    record.worktrees.iter().filter(is_there).cloned().collect()
}

pub fn removable(project: &Project, run: &str) -> Result<Vec<Worktree>> {
    if records::is_running(project, run) {
        return Err("that run is still going on, so its worktrees stay".into());
    }
    Ok(existing(&records::open(project, run)?))
}

pub fn review_of_removal(worktrees: &[Worktree]) -> Review {
    let line = |it: &Worktree| {
        format!("{}{}", it.path, if has_work(it) { " (its changes will be lost)" } else { "" })
    };
    Review {
        question: format!("Remove {}?", count(worktrees.len(), "worktree")),
        details: worktrees.iter().map(line).collect::<Vec<_>>().join("\n"),
    }
}

fn has_work(worktree: &Worktree) -> bool {
    let path = Path::new(&worktree.path);
    let has_moved = crate::git::commit_of(path, "HEAD").as_ref() != Some(&worktree.commit);
    has_moved || git(path, &["status", "--porcelain"]).output().map_or(true, |status| !status.is_empty())
}

pub fn remove(project: &Project, worktree: &Worktree) -> Result<()> {
    git(&project.top, &["worktree", "remove", "--force", &worktree.path]).output()?;
    // This fails, as it should, while the run has other worktrees.
    let _ = Path::new(&worktree.path).parent().map(fs::remove_dir);
    Ok(())
}

/// Git refuses a name that is taken. Uncommitted changes stay as they are.
pub fn turn_into_branch(worktree: &Worktree, name: &str) -> Result<()> {
    git(Path::new(&worktree.path), &["switch", "--quiet", &format!("--create={name}")]).output().map(drop)
}
