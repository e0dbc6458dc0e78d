//! Expands `@path` imports, depth first, as the agents that have them do.

use std::borrow::Cow;

use foldhash::HashSet;

use super::{Fault, Hit, LoadDecision, LoadState, Simulation};
use crate::base::limits;
use crate::base::parse::mentions::has_extension;
use crate::base::path::ScanPath;
use crate::snapshot::{FileId, Import, Lookup};
use crate::spec::ImportSyntax;

pub struct Importing<'r> {
    pub syntax: &'static ImportSyntax,
    /// What becomes of imported files: loaded, or attached with their importer.
    pub state: LoadState,
    /// Imports must stay in this folder; with it, the reason to give when one does not.
    pub within: Option<(&'r ScanPath, &'static str)>,
    /// The outcome of a file that is reached.
    pub send: &'r dyn Fn(&Hit, LoadState, &'static str) -> LoadDecision,
}

impl Simulation<'_> {
    /// `seen` holds the files that will not be imported again.
    pub fn expand_imports(&self, importer: &Hit, rules: &Importing, seen: &mut HashSet<FileId>) {
        self.expand_chain(&mut vec![importer.id], rules, seen);
    }

    fn expand_chain(&self, chain: &mut Vec<FileId>, rules: &Importing, seen: &mut HashSet<FileId>) {
        let Some(&by) = chain.last() else { return };
        for import in
            self.snapshot.imports(by, rules.syntax).iter().filter(|import| import.lookup != Lookup::Absent)
        {
            let place = by.at(import.span.start);
            let expanded = self.imports_expanded.replace(self.imports_expanded.get() + 1);
            if expanded == limits::IMPORTS {
                let unknown = LoadDecision::of_name(
                    &self.snapshot[chain[0]].path,
                    LoadState::Unknown,
                    "it has too many imports to follow",
                );
                self.add(unknown.fault(Fault::TooManyImports));
            }
            if expanded >= limits::IMPORTS {
                return;
            }
            let Some(hit) = self.imported_file(by, import, chain.len(), rules) else { continue };
            if chain.contains(&hit.id) {
                self.add(
                    hit.ignored("it is imported again by a file that it imports")
                        .by(place)
                        .fault(Fault::Cycle),
                );
            } else if seen.insert(hit.id) || rules.syntax.repeats {
                self.add((rules.send)(&hit, rules.state, "imported").by(place));
                chain.push(hit.id);
                self.expand_chain(chain, rules, seen);
                chain.pop();
            }
        }
    }

    fn imported_file(&self, by: FileId, import: &Import, hops: usize, rules: &Importing) -> Option<Hit<'_>> {
        let name = import.target.as_ref()?;
        let real = match &import.lookup {
            Lookup::File(real) | Lookup::Special(real) => real,
            Lookup::Folder(_) => return None,
            // Beyond the scan's sight, only what looks like a file is worth a word.
            _ if !has_extension(name.name()) => return None,
            _ => name,
        };
        let file = self.snapshot.by_path.get(real).copied();
        let refuse = |reason: Cow<'static, str>, fault: Option<Fault>| {
            self.add(LoadDecision {
                file,
                ..LoadDecision::of_name(real, LoadState::Ignored, reason)
                    .by(by.at(import.span.start))
                    .fault(fault)
            });
            None
        };
        match rules.within {
            Some((folder, reason)) if !real.is_in(folder) => {
                refuse(reason.into(), self.snapshot.layout.folder_of(real).map(|_| Fault::OutsideStart))
            }
            _ if hops > rules.syntax.most_hops && file.is_some_and(|id| self.has_sent(id)) => None,
            _ if hops > rules.syntax.most_hops => {
                let reason = format!(
                    "imports are followed {} files deep, and this file is one deeper",
                    rules.syntax.most_hops
                );
                refuse(reason.into(), Some(Fault::TooManyHops))
            }
            _ => self.take(&import.lookup, name.clone()).hit(),
        }
    }
}
