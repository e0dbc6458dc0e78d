//! The right to write in a checkout. It is a lock on a file, which the system frees when its holder ends in any way.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Refusal, records};
use crate::{Project, files};

pub struct Lease {
    _lock: File,
}

/// It has a file of its own, because Windows lets nobody read a locked one.
#[derive(Default, Serialize, Deserialize)]
struct Holder {
    file: String,
    process: u32,
}

/// In Git's own folder, every window and terminal finds it, and `git clean` does not.
fn path(project: &Project) -> PathBuf {
    project.git_folder.clone().unwrap_or_else(|| project.runs_folder()).join("bloodstream-lease")
}

impl Lease {
    /// `file` is the graph's, for the message that others get.
    pub fn take(project: &Project, file: &str) -> Result<Self, Refusal> {
        let path = path(project);
        if project.git_folder.is_none() {
            records::create_folder(project)?;
        }
        let lock = File::options().create(true).append(true).read(true).open(&path);
        let lock = lock.map_err(|error| files::cannot("write", &path, &error))?;
        let holder_file = path.with_extension("json");
        match lock.try_lock() {
            Ok(()) => {
                files::save(&holder_file, &Holder { file: file.into(), process: std::process::id() })?;
                Ok(Self { _lock: lock })
            }
            Err(TryLockError::WouldBlock) => {
                let holder = files::load::<Holder>(&holder_file).ok().filter(|holder| holder.process != 0);
                let which = holder
                    .map(|it| format!(" (`{}`, in process {})", it.file, it.process))
                    .unwrap_or_default();
                Err(Refusal::Busy(format!("another run{which} is writing in this checkout")))
            }
            Err(TryLockError::Error(error)) => Err(files::cannot("lock", &path, &error).into()),
        }
    }

    /// When it was last taken. Together with [`Self::is_held`], this tells whether anybody had it in between.
    pub fn last_taken(project: &Project) -> Option<std::time::SystemTime> {
        fs::metadata(path(project).with_extension("json")).and_then(|file| file.modified()).ok()
    }

    pub fn is_held(project: &Project) -> bool {
        records::is_locked(&path(project))
    }
}
