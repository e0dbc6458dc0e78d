//! Looks up the package scripts that instructions tell an agent to run.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::Scanner;
use crate::limits;
use crate::parse::Span;
use crate::parse::data::Node;
use crate::parse::mentions;
use crate::path::Path;
use crate::report::Scope;
use crate::snapshot::{DeadReference, FileId, Snapshot, Target};

const MANIFEST: &str = "package.json";

impl Scanner {
    pub(super) async fn look_up_scripts(&mut self) {
        let snapshot = &self.snapshot;
        let mut mentioned: Vec<(FileId, Vec<Path>, Vec<Span>)> = Vec::new();
        for (id, file, document) in snapshot.prose().filter(|(_, file, _)| file.scope == Scope::Workspace) {
            let above = file
                .path
                .ancestors()
                .skip(1)
                .take_while(|folder| snapshot.layout.folder_of(folder).is_some());
            let manifests: Vec<_> = above
                .filter(|it| snapshot.tree.has_entry(it, MANIFEST))
                .map(|it| it.join(MANIFEST))
                .collect();
            let scripts = if manifests.is_empty() { Vec::new() } else { mentions::scripts(document) };
            mentioned.extend((!scripts.is_empty()).then_some((id, manifests, scripts)));
        }
        let nearest: BTreeSet<Path> =
            mentioned.iter().flat_map(|(_, manifests, _)| manifests.clone()).collect();
        self.read_evidence(nearest.into_iter().collect()).await;

        let mut missing = Vec::new();
        for (file, manifests, scripts) in mentioned {
            let ids: Option<Vec<FileId>> = manifests.iter().map(|path| self.snapshot.file_at(path)).collect();
            let Some((ids, known)) =
                ids.and_then(|ids| script_names(&self.snapshot, &ids).map(|known| (ids, known)))
            else {
                continue;
            };
            let lacking = scripts.into_iter().filter(|script| !known.contains(self.written(file, script)));
            missing.extend(lacking.map(|script| (file, ids[0], script)));
        }
        self.cut_references(&mut missing, limits::DEAD_REFERENCES);
        if !missing.is_empty() {
            self.look_in_other_packages(missing).await;
        }
    }

    /// In a monorepo, a command may be for a package further down, or for one that the text has just named.
    async fn look_in_other_packages(&mut self, missing: Vec<(FileId, FileId, Span)>) {
        let (tree, layout) = (&self.snapshot.tree, &self.snapshot.layout);
        let folders = tree
            .listings
            .keys()
            .filter(|folder| tree.has_entry(folder, MANIFEST) && layout.folder_of(folder).is_some());
        let manifests: BTreeSet<Path> = folders.map(|folder| folder.join(MANIFEST)).collect();
        let ids = self.read_evidence(manifests.into_iter().collect()).await;
        let mut definers: HashMap<&str, Vec<Path>> = HashMap::default();
        for &id in ids.iter().flatten() {
            for name in script_names(&self.snapshot, &[id]).into_iter().flatten() {
                definers.entry(name).or_default().push(self.snapshot[id].path.folder());
            }
        }
        let is_any_unknown =
            ids.iter().any(|id| id.and_then(|id| self.snapshot[id].document.as_deref()).is_none());
        let references = missing.into_iter().filter_map(|(file, manifest, script)| {
            let (text, own) =
                (&self.snapshot[file].document.as_deref()?.text, self.snapshot[manifest].path.folder());
            let before = &text[text.floor_char_boundary(script.start.saturating_sub(400))..script.start];
            let after = text[script.end..text.floor_char_boundary(script.end + 160)]
                .lines()
                .next()
                .unwrap_or_default();
            let name = self.written(file, &script);
            // Yarn runs a script with a colon in its name from any package.
            let is_shared = name.contains(':') && before.trim_end_matches("run ").ends_with("yarn ");
            let is_meant = |package: &Path| {
                is_shared
                    || package.is_in(&own)
                    || [before, after].iter().any(|near| near.contains(package.name()))
            };
            let is_elsewhere = definers.get(name).into_iter().flatten().any(is_meant);
            (!is_elsewhere && !is_any_unknown).then_some(DeadReference {
                file,
                span: script,
                target: Target::Script { manifest },
            })
        });
        let references: Vec<_> = references.collect();
        self.snapshot.dead_references.extend(references);
    }

    fn written(&self, file: FileId, script: &Span) -> &str {
        self.snapshot[file].document.as_deref().map_or("", |document| &document.text[script.clone()])
    }
}

/// None when any of the manifests could not be read.
fn script_names<'a>(snapshot: &'a Snapshot, manifests: &[FileId]) -> Option<HashSet<&'a str>> {
    let roots: Vec<&Node> = manifests.iter().map(|&id| snapshot.data(id)).collect::<Option<_>>()?;
    let scripts = roots.into_iter().filter_map(|root| root.get("scripts")).flat_map(Node::members);
    Some(scripts.map(|script| script.key.as_str()).collect())
}
