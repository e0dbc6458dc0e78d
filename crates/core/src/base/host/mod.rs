//! What passes between the core and a host. A host describes where it runs ([`Input`]), serves
//! [`Request`]s in any order, and decides nothing.

mod input;
mod listing;
mod mailbox;
mod task;

use serde::{Deserialize, Serialize};

use crate::base::limits;

pub use input::{
    AgentExtension, Alias, Editor, Extension, HomeAccess, Input, Setting, Variable, WorkspaceFolder,
};
pub use listing::Listing;
pub(crate) use mailbox::Mailbox;
pub(crate) use task::run_without_host;
pub use task::{Progress, Step, Task};

/// Where something lies, in the terms a host can open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Place {
    /// Opaque to the core: equal strings mean one file system.
    pub authority: String,
    /// Absolute and `/`-separated, as in a URI but not percent-encoded: `/home/u/app`, `/c:/app`.
    pub path: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Operation {
    /// Answered by [`Reply::Listing`].
    List,
    /// Answered by [`Reply::Stat`]. A link is reported as a link, not as its target.
    Stat,
    /// Answered by [`Reply::Bytes`]. A host that can stop early may stop after [`READ_CAP`] bytes.
    Read,
    /// Answered by [`Reply::Link`]: one hop, without touching the target.
    ReadLink,
    /// Answered by [`Reply::Start`]. It is all that a scan learns of a script.
    Peek,
}

/// How much of a file [`Operation::Peek`] asks for.
pub const PEEK_BYTES: u64 = 256;

/// One byte more than the largest file that a scan accepts.
pub const READ_CAP: u64 = limits::FILE_BYTES + 1;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Request {
    pub id: u32,
    pub operation: Operation,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum EntryKind {
    File,
    Folder,
    Link,
    /// A pipe, socket or device.
    Special,
    /// The name is not valid Unicode, so it cannot be asked for again.
    BadName,
}

impl EntryKind {
    pub(crate) fn may_be_a_folder(self) -> bool {
        matches!(self, Self::Folder | Self::Link)
    }
}

/// Why a request failed. There is no room for the provider's own text, which may hold anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Failure {
    /// Also a file where a folder was expected and, for `ReadLink`, something that is not a link.
    NotFound,
    Denied,
    /// The host cannot do this here, such as reading a link on a virtual file system.
    Unsupported,
    Other,
}

#[derive(Clone, Debug)]
pub enum Reply {
    Listing(Listing),
    Stat {
        kind: EntryKind,
        size: u64,
    },
    Bytes(Vec<u8>),
    /// The link's own text.
    Link(String),
    Start {
        bytes: Vec<u8>,
        /// None on a system that has no such permission.
        is_executable: Option<bool>,
    },
    Failed(Failure),
}
