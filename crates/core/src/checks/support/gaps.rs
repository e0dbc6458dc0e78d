//! How a finding about something that the scan could not read is weighed and worded.

use bloodstream_report::Gap;

use super::{Context, Draft};
use crate::base::path::ScanPath;
use crate::snapshot::GapImpact;

impl Draft {
    /// What no agent reads cannot make the scan partial.
    pub fn gap_unless_inactive(self, gap: impl Into<Option<Gap>>, impact: GapImpact) -> Self {
        let draft = self.hint_if(impact != GapImpact::Context);
        if impact == GapImpact::Inactive { draft } else { draft.gap(gap) }
    }
}

impl Context<'_> {
    /// The configuration's `skip` takes only paths inside the workspace.
    pub fn can_be_skipped(&self, path: &ScanPath) -> bool {
        self.snapshot.layout.folder_of(path).is_some()
    }
}
