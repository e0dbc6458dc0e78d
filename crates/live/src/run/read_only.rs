//! Holds a read-only step to its word, whatever its agent did without asking.

use std::path::Path;
use std::time::SystemTime;

use bloodstream_graph::graph::Step;
use bloodstream_graph::record::StepRun;
use bloodstream_report::words::{count, list, quote};

use super::engine::Run;
use super::lease::Lease;
use super::tree_state::TreeState;
use crate::Result;

const MOST_NAMED: usize = 10;

pub struct Watch<'a> {
    run: &'a Run<'a>,
    top: &'a Path,
    before: TreeState,
    /// None if no other run can write where the step works.
    lease: Option<LeaseState>,
}

#[derive(PartialEq)]
struct LeaseState {
    is_held: bool,
    last_taken: Option<SystemTime>,
}

impl LeaseState {
    fn of(run: &Run) -> Self {
        Self { is_held: Lease::is_held(&run.project), last_taken: Lease::last_taken(&run.project) }
    }
}

impl<'a> Watch<'a> {
    pub fn begin(run: &'a Run<'a>, step: &Step, top: &'a Path) -> Self {
        let lease = (step.workspace.is_none() && !run.has_lease()).then(|| LeaseState::of(run));
        Self { run, top, before: TreeState::of(top), lease }
    }

    pub fn end(self, result: &mut StepRun) -> Result<()> {
        let mut changed = TreeState::of(self.top).changes_since(&self.before, self.top);
        // A step of another workspace may have been allowed to edit the graph.
        let has_new_plan = self.run.has_new_plan.get();
        changed.retain(|path| {
            !(self.run.saved_by_the_user.borrow().contains(path)
                || has_new_plan && *path == self.run.graph_file())
        });
        if changed.is_empty() {
            return Ok(());
        }
        let name =
            |path: &Path| quote(&crate::places::with_slashes(path.strip_prefix(self.top).unwrap_or(path)));
        let mut names: Vec<String> = changed.iter().take(MOST_NAMED).map(|path| name(path)).collect();
        names.extend((changed.len() > MOST_NAMED).then(|| count(changed.len() - MOST_NAMED, "other file")));
        if self.lease.is_some_and(|before| before.is_held || before != LeaseState::of(self.run)) {
            result.remark = Some(format!(
                "While it ran, {} changed. Another run was writing there, so Live cannot tell which of the two did it.",
                list(&names)
            ));
            return Ok(());
        }
        Err(format!("this step is read-only, and {} changed while it ran", list(&names)))
    }
}
