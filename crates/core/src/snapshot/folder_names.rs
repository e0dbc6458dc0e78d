//! What a scan has learnt about the names in one folder.

use foldhash::HashMap;

use crate::base::host::{EntryKind, Failure, Listing};
use crate::base::path::first_segment;

/// The answer for each name that was asked about in a folder that is not listed.
pub type Probes = HashMap<Box<str>, Result<EntryKind, Failure>>;

#[derive(Clone, Copy)]
pub enum FolderNames<'a> {
    Listed { listing: &'a Listing, ignores_case: bool },
    Probed(&'a Probes),
    Unknown,
}

impl FolderNames<'_> {
    /// True only when the listing, or a probe, rules out the first segment of `relative`.
    pub fn lack(self, relative: &str) -> bool {
        match self {
            Self::Listed { listing, .. } if !listing.may_have(relative) => true,
            Self::Listed { listing, ignores_case } => {
                let first = first_segment(relative);
                listing.kind_of(first).is_none() && (!ignores_case || listing.in_any_case(first).is_empty())
            }
            Self::Probed(probes) => probes.get(first_segment(relative)) == Some(&Err(Failure::NotFound)),
            Self::Unknown => false,
        }
    }
}
