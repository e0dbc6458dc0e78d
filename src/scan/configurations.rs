//! Reads each workspace folder's configuration, and the files that were perhaps meant to be one.

use super::Scanner;
use crate::config::{self, Config};
use crate::host::EntryKind;
use crate::path::Path;
use crate::snapshot::{Bound, FileId, Origin, Via};

impl Scanner {
    /// The configuration decides what is walked, so it comes first.
    pub(super) async fn read_configurations(&mut self) {
        let folders = self.snapshot.layout.folders.clone();
        self.list_all(folders.iter().cloned()).await;
        let candidates: Vec<Vec<FileId>> = folders.iter().map(|it| self.admit_near_names(it)).collect();
        let ids = self.read_evidence(folders.iter().map(|it| it.join(config::FILE_NAME)).collect()).await;

        let snapshot = &self.snapshot;
        let read = |(id, mut misnamed): (Option<FileId>, Vec<FileId>)| {
            misnamed
                .retain(|&candidate| Some(candidate) != id && config::looks_like_one(&snapshot[candidate]));
            let config = id.map(|id| Config::read(id, &snapshot[id], snapshot.layout.trusted));
            Config { misnamed, ..config.unwrap_or_default() }
        };
        self.snapshot.configs = ids.into_iter().zip(candidates).map(read).collect();
    }

    fn admit_near_names(&mut self, folder: &Path) -> Vec<FileId> {
        let entries = self.snapshot.tree.listing(folder).into_iter().flat_map(|listing| listing.iter());
        let near = entries.filter(|&(name, kind)| kind == EntryKind::File && config::is_near_the_name(name));
        let paths: Vec<Path> = near.map(|(name, _)| folder.join(name)).collect();
        let admit = |name: Path| {
            let lookup = self.snapshot.resolve(&name, &Bound::Workspace);
            let origin =
                Origin { name, via: Via::Evidence, dormant: Some("Bloodstream does not read this name") };
            self.admit(&lookup, &Bound::Workspace, None, origin)
        };
        paths.into_iter().filter_map(admit).collect()
    }
}
