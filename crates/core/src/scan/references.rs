//! Looks up the paths that workspace sources mention.

use super::{Scanner, commands};
use crate::base::parse::mentions::{self, Form, PathMention};
use crate::base::path::ScanPath;
use crate::base::{limits, parallel};
use crate::snapshot::{Bound, DeadReference, File, Limit, Lookup, Snapshot, Target};
use crate::spec::{Kind, Scope};

const FILES_AT_ONCE: usize = 64;

impl Scanner {
    pub(super) async fn look_up_references(&mut self) {
        let snapshot = &self.snapshot;
        let sources: Vec<_> =
            snapshot.prose().filter(|(_, file, _)| file.scope == Scope::Workspace).collect();
        // In batches, so that the mentions beyond the limit are never all held at once.
        let mentioned = sources.chunks(FILES_AT_ONCE).flat_map(|batch| {
            parallel::map(batch.to_vec(), |(id, _, document)| {
                (id, mentions::paths(document, &snapshot.registry.link_syntax))
            })
        });
        let mentioned = mentioned.flat_map(|(id, mentions)| {
            let (file, folders) = (&snapshot[id], bases(snapshot, &snapshot[id]));
            mentions.into_iter().map(move |mention| {
                let meanings = meanings(snapshot, file, &folders, &mention);
                DeadReference {
                    file: id,
                    span: mention.span,
                    target: Target::Path { form: mention.form, meanings },
                }
            })
        });
        let mut references: Vec<_> =
            mentioned.chain(commands::scripts(snapshot)).take(limits::REFERENCES + 1).collect();
        self.cut_references(&mut references, limits::REFERENCES);

        let paths = references.iter().flat_map(DeadReference::meanings);
        let queries: Vec<_> = paths.map(|path| (path.clone(), Bound::Workspace)).collect();
        let mut lookups = self.resolve_all(&queries).await.into_iter();
        references.retain(|reference| {
            let mut is_dead = !reference.meanings().is_empty();
            for lookup in lookups.by_ref().take(reference.meanings().len()) {
                is_dead &= lookup == Lookup::Absent;
                if let Lookup::File(path) = lookup {
                    self.snapshot.mentioned.insert(path);
                }
            }
            is_dead
        });
        self.cut_references(&mut references, limits::DEAD_REFERENCES);
        self.snapshot.dead_references = references;
    }

    pub(super) fn cut_references<T>(&mut self, references: &mut Vec<T>, limit: usize) {
        if references.len() > limit {
            references.truncate(limit);
            self.record_limit(Limit::References, None);
        }
    }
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

fn meanings(snapshot: &Snapshot, file: &File, bases: &[ScanPath], mention: &PathMention) -> Vec<ScanPath> {
    let root = snapshot.layout.folder_of(&file.path);
    // Skills and prompts mostly name what they will create, unless it is one of their own files.
    let is_worth_it = mention.form == Form::Link
        || file.kind == Some(Kind::Instructions)
        || mentions::is_in_a_support_folder(&mention.path);
    if !is_worth_it {
        let named =
            root.map(|root| root.follow(&mention.path)).filter(|path| snapshot.by_path.contains_key(path));
        return named.into_iter().collect();
    }
    if mention.path.starts_with('/') {
        return root.map(|root| root.follow(&mention.path)).into_iter().collect();
    }
    let mut meanings = bases.iter().map(|base| base.follow(&mention.path));
    // If the likeliest meaning is outside, it stays: unknown there keeps the reference from being dead.
    let likeliest = meanings.next();
    likeliest.into_iter().chain(meanings.filter(|it| snapshot.layout.folder_of(it).is_some())).collect()
}
