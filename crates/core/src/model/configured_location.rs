//! A further place that an agent's settings name. The scan decides whether it may look there.

use crate::base::path::{ScanPath, is_plain_name};
use crate::snapshot::{FileOffset, Refusal};
use crate::spec::Location;

pub struct ConfiguredLocation {
    /// Says what is expected there; its own path is not used.
    pub location: &'static Location,
    pub target: ConfiguredTarget,
    pub key: &'static str,
    /// The file and offset of the setting, unless it is the editor's.
    pub by: Option<FileOffset>,
    /// The user set it, not the workspace, so it may lead outside.
    pub is_users: bool,
}

pub enum ConfiguredTarget {
    /// A file of this name in any folder.
    Name(String),
    Path {
        anchor: ScanPath,
        path: ScanPath,
    },
    Matching {
        anchor: ScanPath,
        pattern: String,
    },
    Refused(Refusal),
}

impl ConfiguredTarget {
    pub fn name(name: &str) -> Self {
        if is_plain_name(name) { Self::Name(name.into()) } else { Self::Refused(Refusal::Shape) }
    }
}
