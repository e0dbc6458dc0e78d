//! Finds out whether a workspace folder's disk ignores letter case, by asking for one of its entries in the other case.

use foldhash::HashSet;

use super::Scanner;
use super::walk::Walked;
use crate::base::host::{EntryKind, Failure, Listing, Operation, Reply};
use crate::base::path::ScanPath;
use crate::snapshot::{CoverageGap, GapImpact, Snapshot};

impl Scanner {
    /// On such a disk, a folder that has `claude.md` has the beginning of a location too.
    pub(super) fn add_miscased_anchors(&self, walked: &mut Walked) {
        let Snapshot { tree, registry, .. } = &self.snapshot;
        let anchors: HashSet<&ScanPath> = walked.anchors.iter().collect();
        let has_a_beginning = |folder: &&ScanPath| {
            let mut entries = tree.listing(folder).into_iter().flat_map(Listing::iter);
            entries.any(|(name, _)| registry.beginning_taken_for(name).is_some())
        };
        let others =
            walked.folders.iter().filter(|folder| tree.ignores_case(folder) && !anchors.contains(folder));
        let miscased: Vec<ScanPath> = others.filter(has_a_beginning).cloned().collect();
        walked.anchors.extend(miscased);
    }

    pub(super) async fn learn_how_names_compare(&mut self) {
        let tree = &self.snapshot.tree;
        let in_other_case = |folder: &ScanPath| {
            let listing = tree.listing(folder)?;
            // Some hosts would follow a link.
            let plain =
                listing.iter().filter(|(_, kind)| matches!(kind, EntryKind::File | EntryKind::Folder));
            let mut spellings =
                plain.flat_map(|(name, _)| [name.to_ascii_uppercase(), name.to_ascii_lowercase()]);
            spellings
                .find(|name| listing.kind_of(name).is_none())
                .map(|name| (Operation::Stat, folder.join(&name)))
        };
        let requests: Vec<_> = self.snapshot.layout.folders.iter().filter_map(in_other_case).collect();
        for (reply, (_, path)) in self.ask(&requests).await.into_iter().zip(requests) {
            match reply {
                Reply::Stat { .. } => self.snapshot.tree.ignoring_case.push(path.folder()),
                Reply::Failed(Failure::NotFound) => {}
                other => self.snapshot.record_gap(
                    Some(&path),
                    CoverageGap::UnreadableFile(other.failure()),
                    GapImpact::Context,
                ),
            }
        }
    }
}
