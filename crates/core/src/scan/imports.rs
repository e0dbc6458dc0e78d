//! Follows imports, in each reader's own syntax, until nothing is new.

use bloodstream_report::secrets;
use foldhash::HashSet;

use super::Scanner;
use crate::base::parse::Span;
use crate::base::parse::mentions::is_address;
use crate::base::path::ScanPath;
use crate::base::{limits, parallel};
use crate::snapshot::{File, FileId, GapImpact, Import, Limit, Lookup, Origin, Snapshot, Via};
use crate::spec::{ImportSyntax, Kind};

/// A file whose imports one agent reads.
#[derive(Clone, Copy)]
struct Importer {
    id: FileId,
    syntax: &'static ImportSyntax,
    /// How many imports led to it.
    hops: usize,
    inactive_reason: Option<&'static str>,
}

/// A file is followed once for each agent, and again if it is reached both in and out of ordinary use.
#[derive(PartialEq, Eq, Hash)]
struct ImporterKey {
    id: FileId,
    agent: &'static str,
    is_inactive: bool,
}

impl Importer {
    fn key(&self) -> ImporterKey {
        ImporterKey {
            id: self.id,
            agent: self.syntax.agent().id,
            is_inactive: self.inactive_reason.is_some(),
        }
    }
}

impl Scanner {
    pub(super) async fn follow_imports(&mut self) {
        let mut importers = first_importers(&self.snapshot);
        let mut seen = HashSet::default();
        while !importers.is_empty() {
            importers.retain(|importer| seen.insert(importer.key()));
            self.look_up_imports(&importers).await;
            let followed = importers.into_iter().filter(|importer| importer.hops < importer.syntax.most_hops);
            importers = followed.flat_map(|importer| self.admit_imports(importer)).collect();
            self.read_new_files().await;
        }
    }

    async fn look_up_imports(&mut self, importers: &[Importer]) {
        let snapshot = &self.snapshot;
        let written = parallel::map(importers.to_vec(), |importer| {
            written_imports(&snapshot[importer.id], importer.syntax)
        });
        let mut found = Vec::new();
        let mut queries = Vec::new();
        for (importer, mut spans) in importers.iter().zip(written) {
            self.cut_imports(importer.id, &mut spans);
            let file = &self.snapshot[importer.id];
            let Some(document) = &file.document else { continue };
            let mut imports = Vec::with_capacity(spans.len());
            for span in spans {
                let import = self.locate_import(&file.path, &document.text, span);
                if let Some(target) = &import.target {
                    queries.push((target.clone(), file.bound.clone()));
                }
                imports.push(import);
            }
            if !imports.is_empty() {
                found.push((importer, imports));
            }
        }
        let mut lookups = self.resolve_all(&queries).await.into_iter();
        for (importer, mut imports) in found {
            let queried = imports.iter_mut().filter(|import| import.target.is_some());
            for (import, lookup) in queried.zip(&mut lookups) {
                // A target that is out of sight is shown by its path, in predictions and coverage.
                let is_shown = !lookup.is_present() && lookup != Lookup::Absent;
                if is_shown && import.target.as_ref().is_some_and(holds_a_secret) {
                    import.target = None;
                }
                import.lookup = lookup;
            }
            self.snapshot.imports.insert((importer.id, importer.syntax.agent().id), imports);
        }
    }

    /// Holds one file's imports to the limit for a file, and to what is left of the limit for the scan.
    fn cut_imports(&mut self, id: FileId, spans: &mut Vec<Span>) {
        if spans.len() > limits::IMPORTS {
            spans.truncate(limits::IMPORTS);
            self.record_limit(Limit::Imports, Some(&self.snapshot[id].path.clone()));
        }
        let room = limits::ALL_IMPORTS - self.imports;
        if spans.len() > room {
            spans.truncate(room);
            self.record_limit(Limit::AllImports, None);
        }
        self.imports += spans.len();
    }

    /// Where the import points by its text. If it has a target, the caller replaces its look-up.
    fn locate_import(&self, importer: &ScanPath, text: &str, span: Span) -> Import {
        let written = text[span.clone()].replace("\\ ", " ");
        // No agent fetches an address, and it may hold a password, so it never becomes a path.
        if is_address(&written) {
            return Import { span, target: None, lookup: Lookup::Absent };
        }
        let target = self.snapshot.layout.locate(&importer.folder(), &written);
        Import { span, target, lookup: Lookup::Outside }
    }

    /// Returns the imported files, which may have imports of their own.
    fn admit_imports(&mut self, importer: Importer) -> Vec<Importer> {
        let Importer { id: by, syntax, inactive_reason, .. } = importer;
        let bound = self.snapshot[by].bound.clone();
        let mut seen = HashSet::default();
        let mut next = Vec::new();
        for Import { span, target, lookup } in self.snapshot.imports(by, syntax).to_vec() {
            let Some(name) = target else { continue };
            if !seen.insert(name.clone()) {
                continue;
            }
            if let Lookup::Failed(..) = lookup {
                // Most at-words are not paths, and some systems reject their characters.
                self.record_failed_lookup(&lookup, GapImpact::Incidental);
                continue;
            }
            let origin =
                Origin { name, via: Via::Import { by, offset: span.start, syntax }, inactive_reason };
            if let Some(id) = self.admit(&lookup, &bound, Some(Kind::Instructions), origin) {
                next.push(Importer { id, hops: importer.hops + 1, ..importer });
            }
        }
        next
    }
}

/// The files that lie in, or nearly in, a location whose agent reads imports.
fn first_importers(snapshot: &Snapshot) -> Vec<Importer> {
    let mut importers = Vec::new();
    for (id, file) in snapshot.ids().zip(&snapshot.files) {
        for origin in &file.origins {
            if let Via::Location { location, .. } | Via::NearMiss { location, .. } = origin.via
                && let Some(syntax) = location.imports
            {
                importers.push(Importer { id, syntax, hops: 0, inactive_reason: origin.inactive_reason });
            }
        }
    }
    importers
}

fn written_imports(file: &File, syntax: &ImportSyntax) -> Vec<Span> {
    match &file.document {
        Some(document) if document.text.contains('@') && !file.holds_settings() => (syntax.find)(document),
        _ => Vec::new(),
    }
}

fn holds_a_secret(path: &ScanPath) -> bool {
    !secrets::find(path.absolute()).is_empty()
}
