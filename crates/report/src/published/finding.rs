//! What is wrong, and what could not be seen.

published! {
    pub struct Finding {
        pub code: String,
        pub severity: Severity,
        /// Null when the finding is about the scan as a whole.
        pub path: Option<String>,
        pub line: Option<u32>,
        /// The fact, and what the affected agents do because of it.
        pub message: String,
        /// How to mend it.
        pub remedy: String,
        /// Ids of the affected agents.
        pub agents: Vec<String>,
        /// Set when the finding makes the scan partial.
        pub gap: Option<Gap>,
        /// Whether Bloodstream can propose the edit.
        pub fixable: bool,
        /// Stays the same when lines move; baselines compare it.
        pub fingerprint: String,
        /// How large the fault is, where it can grow under one fingerprint: tokens, bytes, files or characters.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub amount: Option<u32>,
        /// Present where this finding is one effect of something else. Findings with equal causes are one problem.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub cause: Option<RootCause>,
    }

    /// The one thing to change that would end several findings.
    #[derive(Eq, Hash)]
    pub struct RootCause {
        /// The file that is to blame.
        pub path: String,
        pub line: Option<u32>,
        pub message: String,
        pub remedy: String,
    }

    /// A finding beyond the report's limit, with only what a baseline needs to recognise it.
    pub struct OmittedFinding {
        pub code: String,
        pub severity: Severity,
        pub path: Option<String>,
        pub line: Option<u32>,
        pub fingerprint: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub amount: Option<u32>,
    }

    /// The most severe sorts first.
    #[derive(Copy, Eq, Hash, PartialOrd, Ord)]
    pub enum Severity { Error, Warning, Info }

    #[derive(Copy, Eq, Hash)]
    pub enum Gap {
        /// Something could not be read, decoded or parsed.
        Read,
        /// Something in scope is out of this scan's sight.
        Visibility,
        /// A setting has a form that is not interpreted.
        Format,
        Limit,
    }

    /// What the scan looked at, and what it left out on purpose.
    #[derive(Default)]
    pub struct Coverage {
        pub trusted: bool,
        /// Whether personal and parent sources were searched.
        pub beyond_workspace: bool,
        pub folders_listed: u32,
        pub files_seen: u32,
        pub files_read: u32,
        pub bytes_read: u64,
        /// Folders passed over for their name.
        pub skipped_folders: Vec<SkippedFolders>,
        /// Files and folders that the configuration skips.
        pub skipped_paths: Vec<String>,
        /// The stated scope, in sentences.
        pub notes: Vec<String>,
    }

    pub struct SkippedFolders {
        pub name: String,
        pub count: u32,
    }
}

impl Finding {
    /// Whether it is more severe or larger than an earlier finding of the same fault.
    pub fn is_worse_than(&self, earlier: &Self) -> bool {
        // The most severe level sorts first.
        self.severity < earlier.severity || self.amount > earlier.amount
    }
}

impl From<&Finding> for OmittedFinding {
    fn from(finding: &Finding) -> Self {
        Self {
            code: finding.code.clone(),
            severity: finding.severity,
            path: finding.path.clone(),
            line: finding.line,
            fingerprint: finding.fingerprint.clone(),
            amount: finding.amount,
        }
    }
}
