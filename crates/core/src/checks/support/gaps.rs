//! How a finding about something that the scan could not read is weighed and worded.

use bloodstream_report::Gap;

use super::{Context, Draft};
use crate::base::path::ScanPath;
use crate::snapshot::{CoverageGap, GapImpact};

/// Something that the scan could not see.
pub struct LocatedGap<'a> {
    /// None when it concerns the whole scan.
    pub path: Option<&'a ScanPath>,
    pub cause: &'a CoverageGap,
    pub impact: GapImpact,
}

impl Draft {
    /// Marks the scan as partial, unless no agent reads the thing that is missing.
    pub fn gap_unless_inactive(self, gap: impl Into<Option<Gap>>, impact: GapImpact) -> Self {
        let draft = self.hint_if(impact != GapImpact::Context);
        if impact == GapImpact::Inactive { draft } else { draft.gap(gap) }
    }
}

impl<'a> Context<'a> {
    pub fn coverage_gaps(&self) -> impl Iterator<Item = LocatedGap<'a>> + use<'a> {
        let gaps = self.snapshot.coverage_gaps.iter();
        gaps.map(|((path, cause), &impact)| LocatedGap { path: path.as_ref(), cause, impact })
    }

    /// The configuration's `skip` takes only paths inside the workspace.
    pub fn can_be_skipped(&self, path: &ScanPath) -> bool {
        self.snapshot.layout.folder_of(path).is_some()
    }
}
