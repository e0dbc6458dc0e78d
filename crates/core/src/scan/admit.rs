//! The one door by which a file enters the snapshot: one record for each real file, within the limits.

use bloodstream_report::Status;

use super::Scanner;
use crate::base::host::Operation;
use crate::base::limits;
use crate::base::path::ScanPath;
use crate::snapshot::{Bound, CoverageGap, File, FileId, GapImpact, Limit, Lookup, Origin, Snapshot, Via};
use crate::spec::Kind;

impl Scanner {
    pub(super) fn admit(
        &mut self,
        lookup: &Lookup,
        bound: &Bound,
        kind: Option<Kind>,
        origin: Origin,
    ) -> Option<FileId> {
        if !matches!(lookup, Lookup::Absent | Lookup::Folder(_)) && self.skips(&origin.name, false) {
            return None;
        }
        let (Lookup::File(path) | Lookup::Special(path)) = lookup else {
            let impact = match origin.status() {
                _ if origin.inactive_reason.is_some() => GapImpact::Inactive,
                Status::Inactive => GapImpact::Incidental,
                _ => GapImpact::Context,
            };
            self.note_refusal(lookup, impact);
            return None;
        };
        if *path != origin.name && self.skips(path, false) {
            return None;
        }
        let known = self.snapshot.by_path.get(path).copied();
        if kind.is_some() && known.is_none_or(|id| self.snapshot[id].kind.is_none()) {
            if self.sources == limits::SOURCES {
                self.record_limit(Limit::Sources, None);
                return None;
            }
            self.sources += 1;
        }
        let id = known.unwrap_or_else(|| self.add_record(path, bound));
        let file = &mut self.snapshot.files[id.0 as usize];
        // An import does not turn an MCP or settings file into prose.
        file.kind = file.kind.or(kind.filter(|_| !file.holds_settings()));
        file.add_origin(origin);
        Some(id)
    }

    fn add_record(&mut self, path: &ScanPath, bound: &Bound) -> FileId {
        let id = FileId(self.snapshot.files.len() as u32);
        self.snapshot.files.push(File::new(path.clone(), self.snapshot.layout.tighten(bound, path)));
        self.snapshot.by_path.insert(path.clone(), id);
        id
    }

    /// A settings file is an MCP source only if it has a table of servers.
    pub(super) fn promote_settings_with_servers(&mut self) {
        for id in self.snapshot.ids() {
            if self.snapshot[id].kind.is_none() && crate::model::mcp::read(&self.snapshot, id).is_some() {
                self.snapshot.files[id.0 as usize].kind = Some(Kind::Mcp);
            }
        }
    }

    /// Only at the end is it known that no agent comes to a file in some other way.
    pub(super) fn discount_dormant_files(&mut self) {
        let Snapshot { coverage_gaps, by_path, files, .. } = &mut self.snapshot;
        for ((path, _), impact) in coverage_gaps {
            let id = path.as_ref().and_then(|path| by_path.get(path));
            if id.is_some_and(|id| files[id.0 as usize].is_dormant()) {
                *impact = GapImpact::Inactive;
            }
        }
    }

    /// Reads workspace files that are not sources. None for each that is absent or refused.
    pub(super) async fn read_evidence(&mut self, paths: Vec<ScanPath>) -> Vec<Option<FileId>> {
        let queries: Vec<_> = paths.into_iter().map(|path| (path, Bound::Workspace)).collect();
        let mut ids = Vec::new();
        for (lookup, (name, bound)) in self.resolve_all(&queries).await.into_iter().zip(queries) {
            ids.push(self.admit(
                &lookup,
                &bound,
                None,
                Origin { name, via: Via::Evidence, inactive_reason: None },
            ));
        }
        self.read_new_files().await;
        ids
    }

    /// Whether the configuration skips the path; if so, that is recorded.
    pub(super) fn skips(&mut self, path: &ScanPath, is_folder: bool) -> bool {
        let Some(config) = self.snapshot.config_for(path).filter(|config| !config.skip.is_empty()) else {
            return false;
        };
        let relative =
            self.snapshot.layout.folder_of(path).and_then(|root| path.below(root)).unwrap_or_default();
        let is_skipped = config.skip.covers(relative, is_folder);
        if is_skipped && !path.ancestors().any(|above| self.snapshot.skipped_paths.contains(&above)) {
            self.snapshot.skipped_paths.insert(path.clone());
        }
        is_skipped
    }

    pub(super) fn note_refusal(&mut self, lookup: &Lookup, impact: GapImpact) {
        let (path, cause) = match lookup {
            Lookup::Dangling(link) if self.leads_to_git_ignored(link) => return,
            Lookup::Dangling(link) => (link, CoverageGap::DanglingLink),
            Lookup::Loop(link) => (link, CoverageGap::LinkLoop),
            Lookup::LinkOutside(link) => (link, CoverageGap::LinkOutside),
            Lookup::Failed(Operation::ReadLink, link, failure) => {
                (link, CoverageGap::UnreadableLink(*failure))
            }
            Lookup::Failed(Operation::Stat, path, failure) => (path, CoverageGap::UnreadableFile(*failure)),
            _ => return,
        };
        self.snapshot.note(Some(path), cause, impact);
    }
}
