//! What the shell sees when a command is given.

use super::digest::ScanDigest;
use super::note::{Cursor, Note, ProblemCounts};
use super::redact::Redactor;

shell_types! {
    #[derive(Default)]
    pub struct HandoffInput {
        pub now: i64,
        /// East of Greenwich is positive.
        pub utc_offset_minutes: i32,
        /// The workspace folder's URI; empty when none is open.
        pub folder: String,
        pub folder_name: String,
        pub folder_index: usize,
        /// The home folder's path, to be redacted.
        pub home: Option<String>,
        /// Every note of the workspace, whichever folder it is for.
        pub stored: Vec<StoredNote>,
        /// Zero means never.
        pub stale_after_days: f64,
        /// Zero means never.
        pub expire_after_days: f64,
        /// Absent in Restricted Mode, outside a repository, or when the Git extension does not answer.
        pub git: Option<GitFacts>,
        pub problems: ProblemCounts,
        pub scan: Option<ScanDigest>,
        /// The id of the agent that the last draft was made for.
        pub last_agent: Option<String>,
    }

    /// One entry of the editor's storage.
    pub struct StoredNote {
        pub id: String,
        pub text: String,
    }

    #[derive(Default)]
    pub struct GitFacts {
        /// Absent on a detached HEAD.
        pub branch: Option<String>,
        /// Absent before the first commit.
        pub commit: Option<String>,
        /// Relative to the folder.
        pub uncommitted: Vec<String>,
        /// The latest commits, newest first.
        pub log: Vec<GitCommit>,
        /// The names and email addresses that the user commits under.
        pub user: Vec<String>,
    }

    pub struct GitCommit {
        pub hash: String,
        pub message: String,
        pub at: i64,
        pub author_name: String,
        pub author_email: String,
    }

    /// A file of the folder, as it is now.
    pub struct SeenFile {
        pub path: String,
        pub state: FileState,
        /// Equal for equal contents. Absent unless the file is present.
        pub fingerprint: Option<String>,
        pub cursor: Option<Cursor>,
        /// The editor holds edits that the fingerprint does not cover.
        pub unsaved: bool,
        /// Absent unless the file is open, since most languages report problems only then.
        pub problems: Option<ProblemCounts>,
    }

    #[derive(Copy, Eq)]
    pub enum FileState {
        Present,
        Missing,
        /// It, or a folder above it, is a symbolic link, which could lead out of the workspace.
        Linked,
        Unreadable,
    }
}

impl HandoffInput {
    pub(super) fn redactor<'a>(&'a self, kept: &'a [String]) -> Redactor<'a> {
        Redactor { home: self.home.as_deref(), kept }
    }

    pub(super) fn redact(&self, text: &str) -> String {
        self.redactor(&[]).redact(text)
    }

    pub(super) fn is_stale(&self, note: &Note) -> bool {
        note.is_stale(self.now, self.stale_after_days)
    }

    /// The branch that is checked out, redacted as it would be in a note.
    pub(super) fn branch(&self) -> Option<String> {
        let branch = self.git.as_ref()?.branch.as_ref()?;
        Some(self.redact(branch))
    }
}

impl GitFacts {
    /// The name counts too, because the Git extension does not show an address that `includeIf` sets.
    pub(super) fn is_by_user(&self, commit: &GitCommit) -> bool {
        let is_author =
            |known: &String| known.eq_ignore_ascii_case(&commit.author_email) || *known == commit.author_name;
        self.user.iter().any(|known| !known.is_empty() && is_author(known))
    }
}

impl GitCommit {
    pub(super) fn subject(&self) -> &str {
        self.message.lines().next().unwrap_or_default()
    }
}
