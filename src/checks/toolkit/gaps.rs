//! How a finding about something that the scan could not read is weighed and worded.

use super::{Context, Draft};
use crate::path::Path;
use crate::report::Gap;
use crate::snapshot::Concern;

impl Draft {
    /// What no agent reads cannot make the scan partial.
    pub fn gap_unless_inactive(self, gap: impl Into<Option<Gap>>, concern: Concern) -> Self {
        let draft = self.hint_if(concern != Concern::Context);
        if concern == Concern::Inactive { draft } else { draft.gap(gap) }
    }
}

impl Context<'_> {
    /// The configuration's `skip` takes only paths inside the workspace.
    pub fn can_be_skipped(&self, path: &Path) -> bool {
        self.snapshot.layout.folder_of(path).is_some()
    }
}
