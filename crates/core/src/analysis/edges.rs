//! The imports and links that join the report's sources.

use std::collections::BTreeSet;

use bloodstream_report::{Edge, EdgeKind, Status};

use crate::snapshot::{File, Lookup, Snapshot};

pub fn of(snapshot: &Snapshot) -> Vec<Edge> {
    let mut edges = BTreeSet::new();
    for ((importer, _), imports) in &snapshot.imports {
        let importer = &snapshot[*importer];
        if !is_shown(importer) {
            continue;
        }
        for import in imports {
            if let Lookup::File(real) = &import.lookup
                && snapshot.by_path.contains_key(real)
            {
                edges.insert((&importer.path, real, EdgeKind::Import));
            }
        }
    }
    for file in snapshot.files.iter().filter(|file| is_shown(file)) {
        let origins = file.origins.iter().filter(|origin| !snapshot.tree.is_miscased(&origin.name));
        for link in origins.filter(|origin| origin.name != file.path) {
            edges.insert((&link.name, &file.path, EdgeKind::Link));
        }
    }
    edges
        .into_iter()
        .map(|(from, to, kind)| Edge { from: snapshot.show(from), to: snapshot.show(to), kind })
        .collect()
}

fn is_shown(file: &File) -> bool {
    file.kind.is_some() && file.status() != Status::Inactive
}
