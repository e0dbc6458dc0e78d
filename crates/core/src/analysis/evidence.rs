//! Sorts and caps what the editor said about itself.

use bloodstream_report::{Declaration, DeclarationKind, EditorEvidence, Inventory, KnownExtension, words};

use crate::base::host::{Editor, Extension};
use crate::base::limits;

pub fn of(editor: &Editor) -> EditorEvidence {
    let known = |extensions: &Vec<Extension>| {
        let mut known: Vec<_> = extensions
            .iter()
            .map(|it| KnownExtension {
                id: name(&it.id),
                version: name(&it.version),
                kind: name(&it.kind),
                active: it.active,
            })
            .collect();
        known.sort_by(|a, b| a.id.cmp(&b.id));
        Inventory { total: known.len() as u32, items: known }
    };
    EditorEvidence {
        app_name: name(&editor.app_name),
        version: name(&editor.version),
        location: editor.location,
        extensions: editor.extensions.as_ref().map(known),
        declarations: editor
            .extensions
            .as_ref()
            .map(|all| inventory(all.iter().flat_map(declarations), limits::DECLARATIONS)),
        tools: editor
            .tools
            .as_ref()
            .map(|tools| inventory(tools.iter().map(|tool| name(tool)), limits::TOOLS)),
    }
}

fn name(text: &str) -> String {
    words::shorten(text, limits::NAME_CHARS)
}

fn declarations(extension: &Extension) -> impl Iterator<Item = Declaration> {
    let providers = extension.mcp_providers.iter().map(|id| (DeclarationKind::McpProvider, id));
    let declared = providers.chain(extension.tools.iter().map(|tool| (DeclarationKind::Tool, tool)));
    declared.map(|(kind, declared)| Declaration {
        extension: name(&extension.id),
        kind,
        name: name(declared),
    })
}

fn inventory<T: Ord>(items: impl Iterator<Item = T>, most: usize) -> Inventory<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    let total = items.len() as u32;
    items.truncate(most);
    Inventory { total, items }
}
