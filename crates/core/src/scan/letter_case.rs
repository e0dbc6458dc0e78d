//! Finds out whether a workspace folder's disk ignores letter case, by asking for one of its entries in the other case.

use super::Scanner;
use crate::base::host::{EntryKind, Operation, Reply};
use crate::base::path::ScanPath;

impl Scanner {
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
            if matches!(reply, Reply::Stat { .. }) {
                self.snapshot.tree.ignoring_case.push(path.folder());
            }
        }
    }
}
