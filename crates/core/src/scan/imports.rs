//! Follows imports, in each reader's own syntax, until nothing is new.

use foldhash::HashSet;

use super::Scanner;
use crate::base::parse::Span;
use crate::base::parse::mentions::is_address;
use crate::base::path::ScanPath;
use crate::base::{limits, parallel};
use crate::snapshot::{FileId, GapImpact, Import, Limit, Lookup, Origin, Via};
use crate::spec::{ImportSyntax, Kind};

#[derive(Clone, Copy)]
struct Importer {
    id: FileId,
    syntax: &'static ImportSyntax,
    hops: usize,
    inactive_reason: Option<&'static str>,
}

impl Scanner {
    pub(super) async fn follow_imports(&mut self) {
        let mut importers: Vec<Importer> = Vec::new();
        for (id, file) in self.snapshot.ids().zip(&self.snapshot.files) {
            importers.extend(file.origins.iter().filter_map(|origin| {
                let (Via::Location { location, .. } | Via::NearMiss { location, .. }) = origin.via else {
                    return None;
                };
                Some(Importer {
                    id,
                    syntax: location.imports?,
                    hops: 0,
                    inactive_reason: origin.inactive_reason,
                })
            }));
        }
        let mut seen = HashSet::default();
        while !importers.is_empty() {
            importers.retain(|it| seen.insert((it.id, it.syntax.agent().id, it.inactive_reason.is_some())));
            self.look_up_imports(&importers).await;
            let followed = importers.into_iter().filter(|importer| importer.hops < importer.syntax.most_hops);
            importers = followed.flat_map(|importer| self.admit_imports(importer)).collect();
            self.read_new_files().await;
        }
    }

    async fn look_up_imports(&mut self, importers: &[Importer]) {
        let snapshot = &self.snapshot;
        let written: Vec<Vec<Span>> = parallel::map(importers.to_vec(), |importer| {
            let document = snapshot[importer.id].document.as_deref();
            let has_any =
                document.filter(|it| it.text.contains('@') && !snapshot[importer.id].holds_settings());
            has_any.map(importer.syntax.find).unwrap_or_default()
        });
        let (mut found, mut queries) = (Vec::new(), Vec::new());
        for (importer, spans) in importers.iter().zip(written) {
            if spans.len() > limits::IMPORTS {
                self.record_limit(Limit::Imports, Some(&self.snapshot[importer.id].path.clone()));
            }
            let wanted = spans.len().min(limits::IMPORTS);
            let taken = wanted.min(limits::ALL_IMPORTS - self.imports);
            self.imports += taken;
            if taken < wanted {
                self.record_limit(Limit::AllImports, None);
            }
            let file = &self.snapshot[importer.id];
            let Some(document) = &file.document else { continue };
            let imports = spans.into_iter().take(taken).map(|span| {
                let written = document.text[span.clone()].replace("\\ ", " ");
                // No agent fetches an address, and it may hold a password, so it never becomes a path.
                if is_address(&written) {
                    return Import { span, target: None, lookup: Lookup::Absent };
                }
                let target = self.snapshot.layout.locate(&file.path.folder(), &written);
                queries.extend(target.clone().map(|target| (target, file.bound.clone())));
                Import { span, target, lookup: Lookup::Outside }
            });
            found.push((importer, imports.collect::<Vec<_>>()));
        }
        let mut lookups = self.resolve_all(&queries).await.into_iter();
        for (importer, mut imports) in found.into_iter().filter(|(_, imports)| !imports.is_empty()) {
            for (import, lookup) in
                imports.iter_mut().filter(|import| import.target.is_some()).zip(&mut lookups)
            {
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

    fn admit_imports(&mut self, importer: Importer) -> Vec<Importer> {
        let Importer { id: by, syntax, inactive_reason, .. } = importer;
        let (bound, mut seen) = (self.snapshot[by].bound.clone(), HashSet::default());
        let imports = self.snapshot.imports(by, syntax).iter();
        let imports: Vec<_> =
            imports.filter_map(|it| Some((it.target.clone()?, it.span.start, it.lookup.clone()))).collect();
        let mut next = Vec::new();
        for (name, offset, lookup) in imports.into_iter().filter(|(name, ..)| seen.insert(name.clone())) {
            if let Lookup::Failed(..) = lookup {
                // Most at-words are not paths, and some systems reject their characters.
                self.note_refusal(&lookup, GapImpact::Incidental);
                continue;
            }
            let origin = Origin { name, via: Via::Import { by, offset, syntax }, inactive_reason };
            let admitted = self.admit(&lookup, &bound, Some(Kind::Instructions), origin);
            next.extend(admitted.map(|id| Importer { id, hops: importer.hops + 1, ..importer }));
        }
        next
    }
}

fn holds_a_secret(path: &ScanPath) -> bool {
    !bloodstream_report::secrets::find(path.absolute()).is_empty()
}
