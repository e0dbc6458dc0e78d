//! Carries a task into a fresh chat, and picks it up after an interruption: task notes, the texts made
//! from them, and the context meter.
//!
//! Every function is pure. The shell supplies the clock and what the editor knows, and stores what it is
//! handed. It sees only a digest of a scan's report. Times are milliseconds since 1970.
//!
//! This crate promises no Rust API. The supported interfaces are the command line and the extension.

/// Declares types that pass to and from the shell.
macro_rules! shell_types {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

mod brief;
mod changes;
mod diagnostics;
mod digest;
mod draft;
mod fields;
mod fingerprint;
mod input;
mod inspect;
mod meter;
mod note;
mod notebook;
mod phrases;
mod redact;
mod restore;
mod save;
mod standing;
mod standup;
mod tasks;
pub mod time;

pub use brief::brief;
pub use diagnostics::{EditorFacts, diagnostics};
pub use digest::ScanDigest;
pub use draft::{AgentChoice, agent_choices, draft};
pub use fields::NoteFields;
pub use input::{FileState, GitCommit, GitFacts, HandoffInput, SeenFile, StoredNote};
pub use inspect::{FileReply, FileStat, FileStep, Inspection, files_to_record, inspect_file};
pub use meter::{
    Activity, KnownAgents, MenuEntry, MeterAction, MeterDisplay, MeterInput, MeterReading, MeterState,
    RecordedChat, read_meter,
};
pub use note::{Cursor, ProblemCounts, stays_inside};
pub use redact::redact;
pub use restore::{RestorePlan, restore_plan};
pub use save::{Replacement, SaveRequest, SavedNote, replacements, save};
pub use standing::{OpenTask, open_tasks};
pub use standup::{possible_authors, standup};
pub use tasks::{Mark, Task, TaskList, mark, tasks};
