//! A step's log. It goes straight to a file, and only its end stays in memory.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anstream::adapter::strip_str;

use crate::{Result, files};

pub const KEPT_BYTES: usize = 32 << 10;
/// What remains of a log that filled the disk, so that the record and other steps have room.
const BYTES_LEFT_ON_A_FULL_DISK: u64 = 64 << 10;

pub struct Log {
    pub path: PathBuf,
    /// Many commands print nothing, and get no file.
    file: Option<File>,
    pub length: u64,
    most: u64,
    end: Vec<u8>,
}

impl Log {
    pub fn new(path: PathBuf, most: u64) -> Self {
        Self { path, file: None, length: 0, most, end: Vec::new() }
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.length += bytes.len() as u64;
        self.end.extend(&bytes[bytes.len().saturating_sub(KEPT_BYTES)..]);
        self.end.drain(..self.end.len().saturating_sub(KEPT_BYTES));
        if self.length > self.most {
            return Err(format!("it was ended, because it had printed more than {} MiB", self.most >> 20));
        }
        let mut append = || {
            if self.file.is_none() {
                fs::create_dir_all(self.path.parent().unwrap_or(&self.path))?;
                self.file = Some(File::create(&self.path)?);
            }
            self.file.as_ref().map_or(Ok(()), |mut file| file.write_all(bytes))
        };
        append().map_err(|error| {
            let _ =
                self.file.as_ref().map(|file| file.set_len(BYTES_LEFT_ON_A_FULL_DISK.min(self.length / 2)));
            format!(
                "it was ended, and its log shortened, because Live {}",
                files::cannot("write", &self.path, &error)
            )
        })
    }

    pub fn end(&self) -> String {
        plain(&self.end)
    }
}

/// Without a terminal's colours.
fn plain(bytes: &[u8]) -> String {
    strip_str(&String::from_utf8_lossy(bytes)).to_string()
}

/// The last bytes of a log, and whether there are more before them.
pub fn read_tail(path: &Path, most: u64) -> (String, bool) {
    let read = || -> std::io::Result<(String, bool)> {
        let mut file = File::open(path)?;
        let start = file.metadata()?.len().saturating_sub(most);
        file.seek(SeekFrom::Start(start))?;
        let mut bytes = Vec::new();
        file.take(most).read_to_end(&mut bytes)?;
        Ok((plain(&bytes), start > 0))
    };
    read().unwrap_or_default()
}
