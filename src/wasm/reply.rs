//! Turns what `workspace.fs` answered into the core's replies.

use bloodstream_core::host::{EntryKind, Failure, READ_CAP, Reply};
use js_sys::Uint8Array;
use serde::Deserialize;
use tsify::Tsify;

#[derive(Deserialize, Tsify)]
pub struct Served {
    pub id: u32,
    pub answer: Answer,
}

/// File types are VS Code's `FileType` bits.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    /// One string crosses far faster than an array: each entry is its type as one character, its
    /// name and a `/`.
    Listing(String),
    Stat {
        bits: u8,
        size: f64,
    },
    Bytes(
        #[serde(with = "serde_wasm_bindgen::preserve")]
        #[tsify(type = "Uint8Array")]
        Uint8Array,
    ),
    Link(String),
    /// The code of a `FileSystemError` or a Node error; never its message.
    Failed(String),
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        match answer {
            Answer::Listing(packed) => Self::Listing(packed.split('/').filter_map(entry).collect()),
            Answer::Stat { bits, size } => Self::Stat { kind: kind(bits), size: size as u64 },
            Answer::Bytes(bytes) => Self::Bytes(bytes.subarray(0, READ_CAP as u32).to_vec()),
            Answer::Link(text) => Self::Link(text),
            Answer::Failed(code) => Self::Failed(failure(&code)),
        }
    }
}

fn entry(packed: &str) -> Option<(&str, EntryKind)> {
    Some((packed.get(1..)?, kind(packed.as_bytes()[0])))
}

fn kind(bits: u8) -> EntryKind {
    const FILE: u8 = 1;
    const DIRECTORY: u8 = 2;
    const SYMBOLIC_LINK: u8 = 64;
    match bits {
        _ if bits & SYMBOLIC_LINK != 0 => EntryKind::Link,
        _ if bits & DIRECTORY != 0 => EntryKind::Folder,
        _ if bits & FILE != 0 => EntryKind::File,
        _ => EntryKind::Special,
    }
}

fn failure(code: &str) -> Failure {
    match code {
        "FileNotFound" | "FileNotADirectory" | "ENOENT" | "ENOTDIR" | "EINVAL" => Failure::NotFound,
        "NoPermissions" | "EACCES" | "EPERM" => Failure::Denied,
        "Unavailable" => Failure::Unsupported,
        _ => Failure::Other,
    }
}
