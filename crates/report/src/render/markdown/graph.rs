//! Imports and links between sources, as Mermaid graphs.

use super::syntax::Document;
use crate::render::escape::visible;
use crate::words::count;
use crate::{Edge, EdgeKind};

/// Mermaid refuses a graph of more than 500 edges or 50,000 characters, and is unreadable long before.
const EDGES_IN_GRAPH: usize = 40;
const LABEL_CHARS: usize = 80;

pub fn section(doc: &mut Document, edges: &[Edge]) {
    if edges.is_empty() {
        return;
    }
    doc.heading(2, "Imports and links");
    doc.folded_if_long(edges.len(), &count(edges.len(), "connection"), |doc| {
        edges.chunks(EDGES_IN_GRAPH).for_each(|edges| doc.paragraph(&graph(edges)));
    });
}

fn graph(edges: &[Edge]) -> String {
    let mut paths: Vec<&str> = Vec::new();
    let mut lines = vec!["```mermaid".to_owned(), "flowchart LR".to_owned()];
    for edge in edges {
        let [from, to] =
            [&edge.from, &edge.to].map(|path| match paths.iter().position(|known| known == path) {
                Some(index) => format!("n{index}"),
                None => {
                    paths.push(path);
                    format!("n{}[\"{}\"]", paths.len() - 1, label(path))
                }
            });
        let arrow = match edge.kind {
            EdgeKind::Import => "-->|imports|",
            EdgeKind::Link => "-.->|links to|",
        };
        lines.push(format!("  {from} {arrow} {to}"));
    }
    lines.join("\n") + "\n```"
}

/// Mermaid reads labels as Markdown and HTML, so all but the plainest characters are written as numbers.
fn label(path: &str) -> String {
    let path = visible(path);
    let dropped = path.chars().count().saturating_sub(LABEL_CHARS);
    let mut label = String::from(if dropped > 0 { "…" } else { "" });
    for c in path.chars().skip(dropped) {
        let makes_address = c == '.' && label.ends_with(['w', 'W']);
        if c.is_alphanumeric() || ("./-".contains(c) && !makes_address) {
            label.push(c);
        } else {
            label += &format!("#{};", u32::from(c));
        }
    }
    label
}
