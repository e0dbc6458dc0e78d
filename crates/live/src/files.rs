//! Live's own files. Each is versioned and is replaced in one step, so a crash leaves the old one or the new.

use std::hash::Hasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Result;

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

/// Outside every project: the values of variables, worktrees, adapters and the planner's chats.
pub fn personal_folder() -> Result<PathBuf> {
    let from = |name: &str| env::var_os(name).map(PathBuf::from).filter(|folder| folder.is_absolute());
    let home = || env::home_dir().filter(|home| home.is_absolute());
    let base = from(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_DATA_HOME" });
    let base = base.or_else(|| Some(home()?.join(".local/share"))).ok_or("the home folder is not known")?;
    Ok(resolved(&base.join("bloodstream")))
}

/// Where something of that kind is kept for a folder or a file of the user's.
pub fn personal_file(kind: &str, owner: &Path) -> Result<PathBuf> {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(owner.as_os_str().as_encoded_bytes());
    Ok(personal_folder()?.join("private").join(kind).join(format!("{:016x}.json", hasher.finish())))
}

/// A file that does not exist holds the default.
pub fn load<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(T::default()),
        other => other.map_err(|error| cannot("read", path, &error))?,
    };
    let damaged =
        |error: serde_json::Error| format!("`{}` is damaged ({error}). Mend it or delete it", path.display());
    let stored: Versioned<serde_json::Value> = serde_json::from_slice(&bytes).map_err(damaged)?;
    if stored.version > FORMAT_VERSION {
        return Err(format!("a newer release of Bloodstream Live wrote `{}`", path.display()));
    }
    serde_json::from_value(stored.contents).map_err(damaged)
}

pub fn save<T: Serialize>(path: &Path, contents: &T) -> Result<()> {
    let text = serde_json::to_string_pretty(&Versioned { version: FORMAT_VERSION, contents });
    replace(path, &(text.map_err(|error| error.to_string())? + "\n"))
}

/// Only the user may read the new file.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(text.as_bytes())?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| cannot("write", path, &error))
}

pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).map_err(|error| cannot("read", path, &error))
}

pub fn unless_missing(verb: &str, path: &Path, outcome: io::Result<()>) -> Result<()> {
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(cannot(verb, path, &error)),
        _ => Ok(()),
    }
}

pub fn cannot(verb: &str, path: &Path, error: &io::Error) -> String {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "it does not exist".into(),
        io::ErrorKind::AlreadyExists => "it already exists".into(),
        io::ErrorKind::InvalidData => "it is not UTF-8 text. Save it in that encoding".into(),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "the disk is full".into(),
        _ => error.to_string(),
    };
    format!("cannot {verb} `{}`: {cause}", path.display())
}

/// With its links followed as far as it exists, and the rest taken by name.
pub fn resolved(path: &Path) -> PathBuf {
    let real = |known: &Path| Some(dunce::canonicalize(known).ok()?.join(path.strip_prefix(known).ok()?));
    crate::places::normalised(&path.ancestors().find_map(real).unwrap_or_else(|| path.into()))
}
