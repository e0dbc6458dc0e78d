//! Looks up the package scripts that instructions tell an agent to run.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::Scanner;
use crate::base::limits;
use crate::base::parse::{Span, mentions};
use crate::base::path::ScanPath;
use crate::snapshot::{DeadReference, FileId, Snapshot, Target};
use crate::spec::Scope;

const MANIFEST: &str = "package.json";

/// The scripts that one file names.
struct Mentions {
    file: FileId,
    /// Those at or above the file, nearest first.
    manifests: Vec<ScanPath>,
    scripts: Vec<Span>,
}

/// A script that no manifest at or above its file has.
struct Missing {
    file: FileId,
    script: Span,
    nearest_manifest: FileId,
}

impl Scanner {
    pub(super) async fn look_up_scripts(&mut self) {
        let mentioned = mentioned_scripts(&self.snapshot);
        let manifests: BTreeSet<ScanPath> = mentioned.iter().flat_map(|it| it.manifests.clone()).collect();
        self.read_evidence(manifests.into_iter().collect()).await;

        let snapshot = &self.snapshot;
        let (mut missing, mut unchecked) = (Vec::new(), Vec::new());
        for Mentions { file, manifests, scripts } in mentioned {
            // A manifest that could not be read has a finding of its own.
            let read = |path| snapshot.file_at(path).filter(|&id| snapshot[id].document.is_some());
            let Some(ids) = manifests.iter().map(read).collect::<Option<Vec<FileId>>>() else { continue };
            let known: HashSet<&str> = ids.iter().flat_map(|&id| snapshot.script_names(id)).collect();
            let lacking: Vec<Span> = scripts
                .into_iter()
                .filter(|script| !known.contains(written(snapshot, file, script)))
                .collect();
            if lacking.is_empty() || is_for_a_generated_project(snapshot, file, ids[0]) {
                continue;
            }
            if let Some(&manifest) = ids.iter().find(|&&id| snapshot.data(id).is_none()) {
                let target = Target::UncheckedScript { manifest };
                unchecked.push(DeadReference { file, span: lacking[0].clone(), target });
            } else {
                missing.extend(lacking.into_iter().map(|script| Missing {
                    file,
                    script,
                    nearest_manifest: ids[0],
                }));
            }
        }
        self.snapshot.dead_references.extend(unchecked);
        self.cut_references(&mut missing, limits::DEAD_REFERENCES);
        if !missing.is_empty() {
            self.look_in_other_packages(missing).await;
        }
    }

    /// In a monorepo, a command may be for a package further down, or for one that the text has just named.
    async fn look_in_other_packages(&mut self, missing: Vec<Missing>) {
        let (tree, layout) = (&self.snapshot.tree, &self.snapshot.layout);
        let folders = tree
            .listings
            .keys()
            .filter(|folder| tree.has_entry(folder, MANIFEST) && layout.folder_of(folder).is_some());
        let manifests: BTreeSet<ScanPath> = folders.map(|folder| folder.join(MANIFEST)).collect();
        let ids = self.read_evidence(manifests.into_iter().collect()).await;

        let snapshot = &self.snapshot;
        let mut packages_by_script: HashMap<String, Vec<ScanPath>> = HashMap::default();
        for id in ids {
            let Some(id) = id.filter(|&id| snapshot[id].document.is_some()) else { return };
            for name in possible_script_names(snapshot, id) {
                packages_by_script.entry(name).or_default().push(snapshot[id].path.folder());
            }
        }
        let is_elsewhere = |it: &Missing| {
            let packages = packages_by_script.get(written(snapshot, it.file, &it.script));
            packages.into_iter().flatten().any(|package| may_be_meant(snapshot, it, package))
        };
        let references: Vec<_> = missing
            .into_iter()
            .filter(|it| !is_elsewhere(it))
            .map(|it| DeadReference {
                file: it.file,
                span: it.script,
                target: Target::Script { manifest: it.nearest_manifest },
            })
            .collect();
        self.snapshot.dead_references.extend(references);
    }
}

fn mentioned_scripts(snapshot: &Snapshot) -> Vec<Mentions> {
    let mut mentioned = Vec::new();
    for (id, file, document) in snapshot.prose().filter(|(_, file, _)| file.scope == Scope::Workspace) {
        let above = file.path.ancestors().skip(1).take_while(|it| snapshot.layout.folder_of(it).is_some());
        let manifests: Vec<ScanPath> =
            above.filter(|it| snapshot.tree.has_entry(it, MANIFEST)).map(|it| it.join(MANIFEST)).collect();
        if manifests.is_empty() {
            continue;
        }
        let scripts = mentions::scripts(document);
        if !scripts.is_empty() {
            mentioned.push(Mentions { file: id, manifests, scripts });
        }
    }
    mentioned
}

fn text_of(snapshot: &Snapshot, file: FileId) -> &str {
    snapshot[file].document.as_deref().map_or("", |document| &document.text)
}

fn written<'a>(snapshot: &'a Snapshot, file: FileId, script: &Span) -> &'a str {
    &text_of(snapshot, file)[script.clone()]
}

/// In a manifest that cannot be parsed, any quoted word may be one. Dropping the zeros reads UTF-16's ASCII.
fn possible_script_names(snapshot: &Snapshot, manifest: FileId) -> HashSet<String> {
    if snapshot.data(manifest).is_some() {
        snapshot.script_names(manifest).map(String::from).collect()
    } else {
        text_of(snapshot, manifest).replace('\0', "").split('"').map(String::from).collect()
    }
}

fn may_be_meant(snapshot: &Snapshot, missing: &Missing, package: &ScanPath) -> bool {
    let (text, script) = (text_of(snapshot, missing.file), &missing.script);
    let before = &text[text.floor_char_boundary(script.start.saturating_sub(400))..script.start];
    let after =
        text[script.end..text.floor_char_boundary(script.end + 160)].lines().next().unwrap_or_default();
    // Yarn runs a script with a colon in its name from any package.
    let is_shared = text[script.clone()].contains(':') && before.trim_end_matches("run ").ends_with("yarn ");
    is_shared
        || package.is_in(&snapshot[missing.nearest_manifest].path.folder())
        || before.contains(package.name())
        || after.contains(package.name())
}

/// The file is part of a scaffold: its manifest is a template, and its scripts are the new project's.
fn is_for_a_generated_project(snapshot: &Snapshot, file: FileId, nearest_manifest: FileId) -> bool {
    #[rustfmt::skip]
    const TEMPLATES: &[&str] = &[
        "package.json.template", "package.json.tmpl", "package.json.tpl", "package.json.hbs", "package.json.ejs",
        "package.json.j2", "package.json.jinja", "package.json.liquid", "package.json.mustache", "package.json.in",
        "package.template.json", "_package.json", "package.json__tmpl__",
    ];
    let package = snapshot[nearest_manifest].path.folder();
    let mut between = snapshot[file]
        .path
        .ancestors()
        .skip(1)
        .take_while(|folder| *folder != package && folder.is_in(&package));
    let text = text_of(snapshot, nearest_manifest);
    let has_template_marks = || ["{{", "{%", "<%"].iter().any(|mark| text.contains(mark));
    between.any(|folder| TEMPLATES.iter().any(|name| snapshot.tree.has_entry(&folder, name)))
        || (snapshot.data(nearest_manifest).is_none() && has_template_marks())
}
