//! Reads each workspace folder's configuration, and the files that were perhaps meant to be one.

use super::Scanner;
use crate::base::host::EntryKind;
use crate::base::path::ScanPath;
use crate::config::{self, Config};
use crate::snapshot::{Bound, ConfigFiles, File, FileId, Origin, Via};

impl Scanner {
    /// The configuration decides what is walked, so it comes first.
    pub(super) async fn read_configurations(&mut self) {
        let folders = self.snapshot.layout.folders.clone();
        self.list_all(folders.iter().cloned()).await;
        let candidates: Vec<Vec<FileId>> =
            folders.iter().map(|folder| self.admit_near_names(folder)).collect();
        let paths = folders.iter().map(|folder| folder.join(config::FILE_NAME)).collect();
        let ids = self.read_evidence(paths).await;

        for (file, mut misnamed) in ids.into_iter().zip(candidates) {
            let snapshot = &self.snapshot;
            misnamed.retain(|&id| Some(id) != file && looks_like_a_configuration(&snapshot[id]));
            let config = match file.and_then(|id| snapshot[id].document.as_deref()) {
                Some(document) => Config::parse(document, &self.knowledge.names, snapshot.layout.trusted),
                None => Config::default(),
            };
            self.snapshot.configs.push(config);
            self.snapshot.config_files.push(ConfigFiles { file, misnamed });
        }
    }

    fn admit_near_names(&mut self, folder: &ScanPath) -> Vec<FileId> {
        let entries = self.snapshot.tree.listing(folder).into_iter().flat_map(|listing| listing.iter());
        let near = entries.filter(|&(name, kind)| kind == EntryKind::File && config::is_near_the_name(name));
        let paths: Vec<ScanPath> = near.map(|(name, _)| folder.join(name)).collect();
        let inactive_reason = Some("Bloodstream does not read this name");
        let mut ids = Vec::new();
        for name in paths {
            let lookup = self.snapshot.resolve(&name, &Bound::Workspace);
            let origin = Origin { name, via: Via::Evidence, inactive_reason };
            ids.extend(self.admit(&lookup, &Bound::Workspace, None, origin));
        }
        ids
    }
}

fn looks_like_a_configuration(file: &File) -> bool {
    file.document.as_deref().is_some_and(|document| config::looks_like_one(file.path.name(), document))
}
