//! The values of variables. They are kept for each folder, outside it, so that they are never committed or exported.

use std::path::{Path, PathBuf};

use bloodstream_graph::variables::{Templates, Values};
use serde::{Deserialize, Serialize};

use crate::{Result, files};

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    /// For someone who opens the file, whose name is a hash.
    folder: PathBuf,
    values: Values,
}

pub fn load(folder: &Path) -> Result<Values> {
    Ok(files::load::<Stored>(&files::personal_file("values", folder)?)?.values)
}

/// A name without a value is unset.
pub fn change(folder: &Path, changes: impl IntoIterator<Item = (String, Option<String>)>) -> Result<()> {
    let mut values = load(folder)?;
    for (name, value) in changes {
        match value {
            Some(value) => values.insert(name, value),
            None => values.remove(&name),
        };
    }
    files::save(&files::personal_file("values", folder)?, &Stored { folder: folder.into(), values })
}

pub fn templates() -> Templates {
    let readable =
        std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
    Templates::new(readable.collect())
}
