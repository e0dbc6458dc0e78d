//! Looks up the paths that workspace sources mention.

use super::{Scanner, commands};
use crate::base::parse::Document;
use crate::base::parse::mentions::{self, Form, PathMention};
use crate::base::path::{ScanPath, last_segment};
use crate::base::{limits, parallel};
use crate::snapshot::{DeadReference, File, FileId, Limit, Lookup, Snapshot, Target};
use crate::spec::{Kind, Scope};

const FILES_AT_ONCE: usize = 64;

impl Scanner {
    pub(super) async fn look_up_references(&mut self) {
        let mut references = all_references(&self.snapshot);
        self.cut_references(&mut references, limits::REFERENCES);

        let mut queries = Vec::new();
        for reference in &references {
            let bound = &self.snapshot[reference.file].bound;
            queries.extend(reference.meanings().iter().map(|path| (path.clone(), bound.clone())));
        }
        let mut lookups = self.resolve_all(&queries).await.into_iter();
        let mut dead = Vec::new();
        for reference in references {
            let mut is_dead = !reference.meanings().is_empty();
            for (meaning, lookup) in reference.meanings().iter().zip(lookups.by_ref()) {
                // The findings are the same on every disk, since a repository is used on many.
                is_dead &= lookup == Lookup::Absent || self.snapshot.tree.is_miscased(meaning);
                if let Lookup::File(path) = lookup {
                    self.snapshot.mentions.entry(reference.file).or_default().insert(path.clone());
                    self.snapshot.mentioned.insert(path);
                }
            }
            if is_dead {
                dead.push(reference);
            }
        }
        self.cut_references(&mut dead, limits::DEAD_REFERENCES);
        self.snapshot.dead_references = dead;
    }

    pub(super) fn cut_references<T>(&mut self, references: &mut Vec<T>, limit: usize) {
        if references.len() > limit {
            references.truncate(limit);
            self.record_limit(Limit::References, None);
        }
    }
}

/// Every path that is mentioned, dead or not. One more than the limit shows that the limit was reached.
fn all_references(snapshot: &Snapshot) -> Vec<DeadReference> {
    // That another file names it can change a finding about a file.
    let matters = |file: &File, document: &Document| {
        snapshot.is_reported(file)
            || snapshot.only.paths.iter().any(|path| document.text.contains(last_segment(path)))
    };
    let sources: Vec<_> = snapshot
        .prose()
        .filter(|(_, file, document)| file.scope == Scope::Workspace && matters(file, document))
        .collect();
    // The files are parsed in batches, so that the mentions beyond the limit are never all held at once.
    let mentions_by_file = sources.chunks(FILES_AT_ONCE).flat_map(|batch| {
        parallel::map(batch.to_vec(), |(id, _, document)| {
            (id, mentions::paths(document, &snapshot.registry.link_syntax))
        })
    });
    let mentioned = mentions_by_file.flat_map(|(id, mentions)| references_of(snapshot, id, mentions));
    mentioned.chain(commands::scripts(snapshot)).take(limits::REFERENCES + 1).collect()
}

fn references_of(
    snapshot: &Snapshot,
    id: FileId,
    mentions: Vec<PathMention>,
) -> impl Iterator<Item = DeadReference> {
    let file = &snapshot[id];
    let folders = bases(snapshot, file);
    mentions.into_iter().map(move |mention| {
        let target =
            Target::Path { form: mention.form, meanings: meanings(snapshot, file, &folders, &mention) };
        DeadReference { file: id, span: mention.span, target }
    })
}

/// The folders from which a reader might take a relative path: the file's own, then those it serves.
fn bases(snapshot: &Snapshot, file: &File) -> Vec<ScanPath> {
    let mut folders = vec![file.path.folder()];
    let served = file.readers().flat_map(|reader| [reader.name.folder(), reader.anchor.clone()]);
    for folder in served.chain(snapshot.layout.folder_of(&file.path).cloned()) {
        if !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    folders
}

/// The paths that a mention could mean, the likeliest first. With none, it is never reported.
fn meanings(snapshot: &Snapshot, file: &File, bases: &[ScanPath], mention: &PathMention) -> Vec<ScanPath> {
    let root = snapshot.layout.folder_of(&file.path);
    // Skills and prompts mostly name what they will create, unless it is one of their own files.
    let should_exist = mention.form == Form::Link
        || file.kind == Some(Kind::Instructions)
        || mentions::is_in_a_support_folder(&mention.path);
    if !should_exist {
        let named =
            root.map(|root| root.follow(&mention.path)).filter(|path| snapshot.by_path.contains_key(path));
        return named.into_iter().collect();
    }
    if mention.path.starts_with('/') {
        return root.map(|root| root.follow(&mention.path)).into_iter().collect();
    }
    let mut meanings = bases.iter().map(|base| base.follow(&mention.path));
    // The likeliest meaning is kept even if it is outside. Nothing is known there, so the reference is not dead.
    let likeliest = meanings.next();
    let others = meanings.filter(|path| snapshot.layout.folder_of(path).is_some());
    likeliest.into_iter().chain(others).collect()
}
