//! Adds files to the snapshot. Every file comes in here, so each real file has one record and the limits hold.

use bloodstream_report::Status;

use super::Scanner;
use crate::base::host::Operation;
use crate::base::limits;
use crate::base::path::ScanPath;
use crate::model::mcp;
use crate::snapshot::{Bound, CoverageGap, File, FileId, GapImpact, Limit, Lookup, Origin, Snapshot, Via};
use crate::spec::Kind;

impl Scanner {
    /// Records that `origin` leads to the file. None if there is no file, or if it is skipped or over the limit.
    pub(super) fn admit(
        &mut self,
        lookup: &Lookup,
        bound: &Bound,
        kind: Option<Kind>,
        origin: Origin,
    ) -> Option<FileId> {
        if !matches!(lookup, Lookup::Absent | Lookup::Folder(_))
            && self.skip_if_configured(&origin.name, false)
        {
            return None;
        }
        let (Lookup::File(path) | Lookup::Special(path)) = lookup else {
            self.record_failed_lookup(lookup, impact_of_losing(&origin));
            return None;
        };
        if *path != origin.name && self.skip_if_configured(path, false) {
            return None;
        }
        let known = self.snapshot.by_path.get(path).copied();
        let is_a_new_source = kind.is_some() && known.is_none_or(|id| self.snapshot[id].kind.is_none());
        if is_a_new_source {
            if self.sources == limits::SOURCES {
                self.record_limit(Limit::Sources, None);
                return None;
            }
            self.sources += 1;
        }
        let id = known.unwrap_or_else(|| self.add_record(path, bound));
        let file = &mut self.snapshot.files[id.0 as usize];
        // An import does not turn an MCP or settings file into prose.
        if file.kind.is_none() && !file.holds_settings() {
            file.kind = kind;
        }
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
            if self.snapshot[id].kind.is_none() && mcp::read(&self.snapshot, id).is_some() {
                self.snapshot.files[id.0 as usize].kind = Some(Kind::Mcp);
            }
        }
    }

    /// A gap in an inactive file hides nothing. This runs last, because any stage may find a reader for a file.
    pub(super) fn discount_gaps_in_inactive_files(&mut self) {
        let Snapshot { coverage_gaps, by_path, files, .. } = &mut self.snapshot;
        for ((path, _), impact) in coverage_gaps {
            let id = path.as_ref().and_then(|path| by_path.get(path));
            if id.is_some_and(|id| files[id.0 as usize].is_out_of_use()) {
                *impact = GapImpact::Inactive;
            }
        }
    }

    /// Reads workspace files that are not sources. The result has None for each that is absent or refused.
    pub(super) async fn read_evidence(&mut self, paths: Vec<ScanPath>) -> Vec<Option<FileId>> {
        let queries: Vec<_> = paths.into_iter().map(|path| (path, Bound::Workspace)).collect();
        let mut ids = Vec::new();
        for (lookup, (name, bound)) in self.resolve_all(&queries).await.into_iter().zip(queries) {
            let origin = Origin { name, via: Via::Evidence, inactive_reason: None };
            ids.push(self.admit(&lookup, &bound, None, origin));
        }
        self.read_new_files().await;
        ids
    }

    /// Whether the configuration skips the path; if so, that is recorded.
    pub(super) fn skip_if_configured(&mut self, path: &ScanPath, is_folder: bool) -> bool {
        let Some(config) = self.snapshot.config_for(path) else { return false };
        if config.skip.is_empty() {
            return false;
        }
        let relative =
            self.snapshot.layout.folder_of(path).and_then(|root| path.below(root)).unwrap_or_default();
        let is_skipped = config.skip.covers(relative, is_folder);
        if is_skipped && !path.ancestors().any(|above| self.snapshot.skipped_paths.contains(&above)) {
            self.snapshot.skipped_paths.insert(path.clone());
        }
        is_skipped
    }

    /// Records a coverage gap if the look-up ended at a bad link or at a failed request.
    pub(super) fn record_failed_lookup(&mut self, lookup: &Lookup, impact: GapImpact) {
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
        self.snapshot.record_gap(Some(path), cause, impact);
    }
}

/// How much it matters that the file behind this origin cannot be reached.
fn impact_of_losing(origin: &Origin) -> GapImpact {
    if origin.inactive_reason.is_some() {
        GapImpact::Inactive
    } else if origin.status() == Status::Inactive {
        GapImpact::Incidental
    } else {
        GapImpact::Context
    }
}
