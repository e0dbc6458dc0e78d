//! Keeps the resume companion's memory, which all windows share.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use bloodstream_assist::companion::{Memory, Visit, VisitResult};

use crate::{Result, files};

fn memory_file() -> Result<PathBuf> {
    Ok(files::personal_folder()?.join("private/companion.json"))
}

/// Without it, two windows could each spend the last of the budget.
fn lock(file: &Path) -> Result<File> {
    let path = file.with_extension("lock");
    let take = || {
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        let lock = File::create(&path)?;
        lock.lock().map(|()| lock)
    };
    take().map_err(|error| files::cannot("write", &path, &error))
}

pub fn memory() -> Result<Memory> {
    files::load(&memory_file()?)
}

pub fn visit(visit: &Visit) -> Result<VisitResult> {
    let file = memory_file()?;
    let _lock = lock(&file)?;
    let mut memory: Memory = files::load(&file)?;
    let result = memory.visit(visit)?;
    files::save(&file, &memory).map(|()| result)
}

pub fn forget() -> Result<()> {
    let file = memory_file()?;
    let _lock = lock(&file)?;
    files::unless_missing("remove", &file, fs::remove_file(&file))
}
