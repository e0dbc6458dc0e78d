//! Looks up the package scripts that instructions tell an agent to run.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::Scanner;
use crate::base::limits;
use crate::base::parse::{Span, package_scripts};
use crate::base::path::ScanPath;
use crate::snapshot::{DeadReference, FileId, Snapshot, Target};
use crate::spec::Scope;

const MANIFEST: &str = "package.json";
/// How far before and after a command, in bytes, a package's name may stand and still be meant.
const CONTEXT_BEFORE: usize = 400;
const CONTEXT_AFTER: usize = 160;

/// The scripts that one file names.
struct MentionedScripts {
    file: FileId,
    /// Those at or above the file, nearest first.
    manifests: Vec<ScanPath>,
    scripts: Vec<Span>,
}

/// A script that no manifest at or above its file has.
struct MissingScript {
    file: FileId,
    script: Span,
    nearest_manifest: FileId,
}

impl Scanner {
    pub(super) async fn look_up_scripts(&mut self) {
        let mentioned = mentioned_scripts(&self.snapshot);
        let manifests: BTreeSet<ScanPath> =
            mentioned.iter().flat_map(|mention| mention.manifests.clone()).collect();
        self.read_evidence(manifests.into_iter().collect()).await;

        let snapshot = &self.snapshot;
        let mut missing = Vec::new();
        let mut unchecked = Vec::new();
        for MentionedScripts { file, manifests, scripts } in mentioned {
            // A manifest that could not be read has a finding of its own.
            let read = |path| snapshot.file_at(path).filter(|&id| snapshot[id].document.is_some());
            let Some(ids) = manifests.iter().map(read).collect::<Option<Vec<FileId>>>() else { continue };
            let known: HashSet<&str> = ids.iter().flat_map(|&id| snapshot.script_names(id)).collect();
            let lacking: Vec<Span> = scripts
                .into_iter()
                .filter(|script| !known.contains(written(snapshot, file, script)))
                .collect();
            let nearest_manifest = ids[0];
            if lacking.is_empty() || is_for_a_generated_project(snapshot, file, nearest_manifest) {
                continue;
            }
            if let Some(&manifest) = ids.iter().find(|&&id| snapshot.data(id).is_none()) {
                let target = Target::UncheckedScript { manifest };
                unchecked.push(DeadReference { file, span: lacking[0].clone(), target });
            } else {
                missing.extend(lacking.into_iter().map(|script| MissingScript {
                    file,
                    script,
                    nearest_manifest,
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
    async fn look_in_other_packages(&mut self, missing: Vec<MissingScript>) {
        let Snapshot { tree, layout, .. } = &self.snapshot;
        let folders = tree
            .listings
            .keys()
            .filter(|folder| tree.has_entry(folder, MANIFEST) && layout.folder_of(folder).is_some());
        let manifests: BTreeSet<ScanPath> = folders.map(|folder| folder.join(MANIFEST)).collect();
        let ids = self.read_evidence(manifests.into_iter().collect()).await;

        let snapshot = &self.snapshot;
        let mut packages_by_script: HashMap<String, Vec<ScanPath>> = HashMap::default();
        for id in ids {
            // A manifest that could not be read may have any script, so none is reported.
            let Some(id) = id.filter(|&id| snapshot[id].document.is_some()) else { return };
            for name in possible_script_names(snapshot, id) {
                packages_by_script.entry(name).or_default().push(snapshot[id].path.folder());
            }
        }
        for missing in missing {
            let packages = packages_by_script.get(written(&self.snapshot, missing.file, &missing.script));
            if packages.into_iter().flatten().any(|package| may_be_meant(&self.snapshot, &missing, package)) {
                continue;
            }
            let target = Target::Script { manifest: missing.nearest_manifest };
            self.snapshot.dead_references.push(DeadReference {
                file: missing.file,
                span: missing.script,
                target,
            });
        }
    }
}

fn mentioned_scripts(snapshot: &Snapshot) -> Vec<MentionedScripts> {
    let mut mentioned = Vec::new();
    for (id, file, document) in snapshot.prose().filter(|(_, file, _)| file.scope == Scope::Workspace) {
        let manifests = manifests_above(snapshot, &file.path);
        if manifests.is_empty() {
            continue;
        }
        let scripts = package_scripts::mentioned(document);
        if !scripts.is_empty() {
            mentioned.push(MentionedScripts { file: id, manifests, scripts });
        }
    }
    mentioned
}

fn manifests_above(snapshot: &Snapshot, file: &ScanPath) -> Vec<ScanPath> {
    file.ancestors()
        .skip(1)
        .take_while(|folder| snapshot.layout.folder_of(folder).is_some())
        .filter(|folder| snapshot.tree.has_entry(folder, MANIFEST))
        .map(|folder| folder.join(MANIFEST))
        .collect()
}

fn text_of(snapshot: &Snapshot, file: FileId) -> &str {
    snapshot[file].document.as_deref().map_or("", |document| &document.text)
}

fn written<'a>(snapshot: &'a Snapshot, file: FileId, script: &Span) -> &'a str {
    &text_of(snapshot, file)[script.clone()]
}

/// In a manifest that cannot be parsed, any quoted word may be a script's name. Without its zero bytes,
/// ASCII that was saved as UTF-16 can be read too.
fn possible_script_names(snapshot: &Snapshot, manifest: FileId) -> HashSet<String> {
    if snapshot.data(manifest).is_some() {
        snapshot.script_names(manifest).map(String::from).collect()
    } else {
        text_of(snapshot, manifest).replace('\0', "").split('"').map(String::from).collect()
    }
}

/// Whether the command may be meant for this package, which has a script of that name.
fn may_be_meant(snapshot: &Snapshot, missing: &MissingScript, package: &ScanPath) -> bool {
    let text = text_of(snapshot, missing.file);
    let script = &missing.script;
    let start = text.floor_char_boundary(script.start.saturating_sub(CONTEXT_BEFORE));
    let end = text.floor_char_boundary(script.end + CONTEXT_AFTER);
    let before = &text[start..script.start];
    let after = text[script.end..end].lines().next().unwrap_or_default();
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
