//! One run of a graph or a trial: a plan that the user reviews, and then its steps.
//!
//! Preparing fills in every value, so what runs is what was shown, whatever changes meanwhile.

mod amendment;
mod approvals;
mod command_step;
mod engine;
mod lease;
mod log;
pub(crate) mod policy;
mod prepared;
mod prompt_step;
mod read_only;
pub mod records;
pub(crate) mod tree_state;
pub mod worktrees;

use std::path::{Path, PathBuf};

use bloodstream_core::Analysis;
use bloodstream_core::host::Input;
use bloodstream_graph::action::{Approval, Decision};
use bloodstream_graph::record::{AgentChoice, Event, Record};
use bloodstream_graph::variables::Values;
pub use tokio::sync::mpsc::{UnboundedReceiver as Controls, UnboundedSender, unbounded_channel as controls};

pub use self::log::read_tail;
pub use self::prepared::{Prepared, Refusal, usable_agent};
use crate::Result;
use crate::acp::Allowances;

pub const DEFAULT_LOG_MIB: u64 = 2048;

pub struct Options {
    pub agent: Option<AgentChoice>,
    pub allowances: Allowances,
    /// These win over the stored ones.
    pub values: Values,
    pub at_once: usize,
    /// Whether to wait for the checkout's lease.
    pub waits: bool,
    /// A step whose log grows past this is ended.
    pub most_log_bytes: u64,
    pub ahead: ApprovedAhead,
    /// What a scan of a folder needs to know.
    pub scan_input: fn(&Path) -> Result<Input>,
}

/// What the user approves for all of a trial's worktrees before it begins.
#[derive(Default)]
pub struct ApprovedAhead {
    pub edits: bool,
    /// Each must match to the letter.
    pub commands: Vec<String>,
}

/// What the user does during a run.
pub enum Control {
    Stop,
    Decide(u32, Decision),
    /// The numbers of those that the user was shown. It never covers a change of the plan.
    ApproveAll(Vec<u32>),
    /// The user saved this file, so its change is no read-only step's doing.
    Saved(PathBuf),
}

/// Shows a run to the user.
pub trait Watcher {
    /// If not, every action that needs approval is denied.
    fn can_ask(&self) -> bool;
    /// The record already holds the event.
    fn happened(&self, event: &Event, record: &Record);
    fn waiting(&self, approvals: &[Approval]);
    /// Called a few times a second.
    fn tick(&self, record: &Record);
    fn note(&self, sentence: &str);
}

pub(crate) fn scan(scan_input: fn(&Path) -> Result<Input>, folder: &Path) -> Result<Box<Analysis>> {
    Ok(bloodstream_disk::scan(scan_input(folder)?, |_| ()))
}
