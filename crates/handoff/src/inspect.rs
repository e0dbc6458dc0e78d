//! Decides which open files a note records, and how each is compared. The shell only serves the requests.

use super::input::{FileState, HandoffInput};
use super::note::stays_inside;

const MOST_FILES: usize = 30;
/// A larger file is compared by its size and time. Smaller ones are not, because a checkout changes the time.
const LARGEST_HASHED: f64 = 1024.0 * 1024.0;

shell_types! {
    /// Paths are relative to the workspace folder.
    pub enum FileStep {
        Stat(String),
        Hash(String),
        Done(Inspection),
    }

    pub struct Inspection {
        pub state: FileState,
        pub fingerprint: Option<String>,
    }

    pub enum FileReply {
        Stat(FileStat),
        Sha256(Vec<u8>),
        NotFound,
        Failed,
    }

    pub struct FileStat {
        pub link: bool,
        pub file: bool,
        pub size: f64,
        pub modified: f64,
    }
}

/// Those of the open files' paths that a note records, in the same order.
pub fn files_to_record(input: &HandoffInput, open: &[String]) -> Vec<String> {
    let mut chosen = Vec::new();
    for path in open {
        if chosen.len() < MOST_FILES && !chosen.contains(path) && can_be_stored(input, path) {
            chosen.push(path.clone());
        }
    }
    chosen
}

/// A path that redaction would change is left out, because its redacted form could not be reopened.
pub(super) fn can_be_stored(input: &HandoffInput, path: &str) -> bool {
    stays_inside(path) && input.redact(path) == path
}

/// The next step, given the replies to all earlier ones. It goes down one folder at a time, so that nothing
/// behind a symbolic link is touched.
pub fn inspect_file(path: &str, replies: &[FileReply]) -> FileStep {
    let names: Vec<&str> = path.split('/').collect();
    match replies.last() {
        None => FileStep::Stat(names[0].into()),
        Some(FileReply::NotFound) => without_contents(FileState::Missing),
        Some(FileReply::Failed) => without_contents(FileState::Unreadable),
        Some(FileReply::Sha256(hash)) => present(short_form(hash)),
        Some(FileReply::Stat(stat)) => {
            if stat.link {
                without_contents(FileState::Linked)
            } else if replies.len() < names.len() {
                FileStep::Stat(names[..=replies.len()].join("/"))
            } else if !stat.file {
                without_contents(FileState::Missing)
            } else if stat.size > LARGEST_HASHED {
                present(format!("{}@{}", stat.size as u64, stat.modified as i64))
            } else {
                FileStep::Hash(path.into())
            }
        }
    }
}

fn without_contents(state: FileState) -> FileStep {
    FileStep::Done(Inspection { state, fingerprint: None })
}

fn present(fingerprint: String) -> FileStep {
    FileStep::Done(Inspection { state: FileState::Present, fingerprint: Some(fingerprint) })
}

/// The first four bytes, without leading zeros. Notes store this, so it must never change.
fn short_form(hash: &[u8]) -> String {
    format!("{:x}", u32::from_be_bytes(hash.first_chunk().copied().unwrap_or_default()))
}
