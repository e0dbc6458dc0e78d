//! The `@` imports of the files in use, as each agent reads them.

use bloodstream_report::Status;

use super::Context;
use crate::base::parse::Document;
use crate::base::path::ScanPath;
use crate::snapshot::{Bound, FileId, FileOffset, Import, Lookup, Snapshot, Via};
use crate::spec::{AgentSpec, ImportSyntax};

/// A word that starts with `@`, and one agent that takes it for an import.
#[derive(Clone, Copy)]
pub struct Imported<'a> {
    /// The file that holds the import.
    pub file: FileId,
    pub document: &'a Document,
    pub agent: &'static AgentSpec,
    pub syntax: &'static ImportSyntax,
    pub import: &'a Import,
    /// The text after the `@`.
    pub written: &'a str,
}

impl Imported<'_> {
    pub fn place(&self) -> FileOffset {
        self.file.at(self.import.span.start)
    }

    /// The path without any text that is stuck to its end.
    pub fn path_alone(&self) -> &str {
        self.written.split(['"', '[', '(', '<', '=']).next().unwrap_or(self.written)
    }

    /// The file that `@/docs/a.md` would be, if `/` meant the workspace folder.
    pub fn meant_from_root(&self, snapshot: &Snapshot) -> Option<ScanPath> {
        let is_absolute_document = self.written.starts_with('/') && self.written.ends_with(".md");
        if self.import.lookup != Lookup::Outside || !is_absolute_document {
            return None;
        }
        let path = snapshot.layout.folder_of(&snapshot[self.file].path)?.follow(self.written);
        match snapshot.resolve(&path, &Bound::Workspace) {
            Lookup::File(_) => Some(path),
            _ => None,
        }
    }

    /// Whether the import leaves the repository, and its agent answers that with an error comment.
    pub fn is_refused_with_an_error(&self, snapshot: &Snapshot) -> bool {
        let root = snapshot.layout.folder_of(&snapshot[self.file].path);
        self.syntax.inserts_errors
            && self.import.lookup == Lookup::Outside
            && root.is_some_and(|root| snapshot.tree.has_entry(root, ".git"))
    }
}

impl<'a> Context<'a> {
    /// Every import in an active Markdown file, once for each agent that takes it for one.
    pub fn imports(&self) -> impl Iterator<Item = Imported<'a>> + use<'a> {
        let snapshot = self.snapshot;
        let is_in_use = |id: FileId| snapshot[id].status() == Status::Active && snapshot[id].is_markdown();
        let mut keys: Vec<_> = snapshot.imports.keys().filter(|(file, _)| is_in_use(*file)).collect();
        keys.sort();
        keys.into_iter().filter_map(move |&(file, agent_id)| imports_in(snapshot, file, agent_id)).flatten()
    }

    /// The first import through which `agent` reaches the file.
    pub fn first_import_of(&self, agent: &AgentSpec, id: FileId) -> Option<FileOffset> {
        self.snapshot[id].origins.iter().find_map(|origin| match origin.via {
            Via::Import { by, offset, syntax } if syntax.agent().id == agent.id => Some(by.at(offset)),
            _ => None,
        })
    }

    /// Whether an agent in use sends `AGENTS.md` a second time when another file imports it.
    pub fn doubles_imported_agents_md(&self) -> bool {
        let mut syntaxes = self.snapshot.registry.locations().filter_map(|owned| owned.location.imports);
        syntaxes.any(|syntax| syntax.resends_own_files && self.usage.is_set_up(syntax.agent(), None))
    }
}

fn imports_in<'a>(
    snapshot: &'a Snapshot,
    file: FileId,
    agent_id: &'static str,
) -> Option<impl Iterator<Item = Imported<'a>>> {
    let agent = snapshot.registry.by_id(agent_id)?;
    let syntax = agent.locations.iter().find_map(|location| location.imports)?;
    let document = snapshot[file].document.as_deref()?;
    let imports = snapshot.imports.get(&(file, agent_id))?;
    Some(imports.iter().map(move |import| {
        let written = &document.text[import.span.clone()];
        Imported { file, document, agent, syntax, import, written }
    }))
}
