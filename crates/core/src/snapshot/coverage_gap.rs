//! What got in the scan's way. Checks put these into words.

use crate::base::host::Failure;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CoverageGap {
    UnreadableFile(Failure),
    UnreadableFolder(Failure),
    UnreadableLink(Failure),
    /// A pipe, socket or device.
    NotAFile,
    BadName,
    Grew,
    DanglingLink,
    LinkLoop,
    /// A link to a folder above itself: nothing is lost by stopping there.
    LinkToAncestor,
    LinkOutside,
    Limit(Limit),
    Untrusted,
    HomeUnreachable,
    Setting {
        key: &'static str,
        line: Option<u32>,
        refusal: Refusal,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    Roots,
    Folders,
    Nesting,
    FolderEntries,
    Sources,
    FileBytes,
    TotalBytes,
    Imports,
    AllImports,
    References,
    SettingEntries,
}

/// Why an entry of a setting was not followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Refusal {
    Shape,
    GlobOrVariable,
    Outside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GapImpact {
    /// An agent would have read what lies behind it.
    Context,
    /// Nothing says that it hides any context.
    Incidental,
    /// No agent reads what lies behind it, so the scan is complete without it.
    Inactive,
}
