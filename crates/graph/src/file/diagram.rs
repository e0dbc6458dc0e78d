//! The Mermaid flowchart that says which steps wait for which. Shapes, labels and styles are allowed, and mean nothing.

use std::collections::BTreeSet;

use bloodstream_report::words::quote;

use crate::graph::Graph;

/// A statement that begins with one of these draws no arrow.
const KEYWORDS: &[&str] = &[
    "accDescr",
    "accTitle",
    "class",
    "classDef",
    "click",
    "direction",
    "end",
    "flowchart",
    "graph",
    "linkStyle",
    "style",
    "subgraph",
];

/// GitHub cannot draw a node with such an id.
pub fn is_keyword(id: &str) -> bool {
    KEYWORDS.contains(&id.split('-').next().unwrap_or(id))
}

#[derive(Default)]
pub struct Line<'a> {
    pub nodes: Vec<Node<'a>>,
    pub arrows: Vec<Arrow<'a>>,
    /// Statements that draw nothing, and a comment.
    others: Vec<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub id: &'a str,
    /// With its shape and label.
    text: &'a str,
}

pub struct Arrow<'a> {
    pub from: Node<'a>,
    pub to: Node<'a>,
    text: &'a str,
}

impl<'a> Line<'a> {
    pub fn read(text: &'a str) -> Result<Self, String> {
        let mut line = Self::default();
        let mut rest = text.trim();
        while !rest.is_empty() {
            rest = line.read_statement(rest).ok_or_else(|| {
                format!("{} is not understood. Write an arrow as `first --> second`.", quote(text.trim()))
            })?;
            rest = rest.trim_start_matches([';', ' ', '\t']);
        }
        Ok(line)
    }

    /// Gives what follows the statement.
    fn read_statement(&mut self, text: &'a str) -> Option<&'a str> {
        let (word, after) = text.split_at(id_length(text));
        let is_keyword =
            KEYWORDS.contains(&word) && !after.trim_start().starts_with(['-', '=', '&', '[', '(']);
        if is_keyword || text.starts_with("%%") {
            let (statement, rest) = text.split_once(';').filter(|_| is_keyword).unwrap_or((text, ""));
            self.others.push(statement);
            return Some(rest);
        }
        let (mut sources, mut rest) = self.read_group(text)?;
        while !rest.is_empty() && !rest.starts_with([';', '%']) {
            let (arrow, after) = rest.split_at(arrow_length(rest)?);
            let (targets, after) = self.read_group(after.trim_start())?;
            for &from in &sources {
                self.arrows.extend(targets.iter().map(|&to| Arrow { from, to, text: arrow }));
            }
            (sources, rest) = (targets, after);
        }
        Some(rest)
    }

    /// As in `a & b`.
    fn read_group(&mut self, mut text: &'a str) -> Option<(Vec<Node<'a>>, &'a str)> {
        let mut group = Vec::new();
        loop {
            let id = Some(&text[..id_length(text)]).filter(|id| !id.is_empty())?;
            let mut length = id.len() + shape_length(&text[id.len()..])?;
            if let Some(class) = text[length..].strip_prefix(":::") {
                length += ":::".len() + id_length(class);
            }
            group.push(Node { id, text: &text[..length] });
            text = text[length..].trim_start();
            let Some(more) = text.strip_prefix('&') else { break };
            text = more.trim_start();
        }
        self.nodes.extend(&group);
        Some((group, text))
    }
}

fn id_length(text: &str) -> usize {
    let is_letter = |it: char| it.is_alphanumeric() || it == '_';
    let ends_id =
        |&(at, it): &(usize, char)| !(is_letter(it) || it == '-' && text[at + 1..].starts_with(is_letter));
    text.char_indices().find(ends_id).map_or(text.len(), |(at, _)| at)
}

/// Of brackets and the label in them. None if they are never closed.
fn shape_length(text: &str) -> Option<usize> {
    if !text.starts_with(['[', '(', '{']) {
        return Some(0);
    }
    let (mut depth, mut is_quoted) = (0, false);
    for (at, character) in text.char_indices() {
        match character {
            '"' => is_quoted = !is_quoted,
            '[' | '(' | '{' if !is_quoted => depth += 1,
            ']' | ')' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return Some(at + 1);
        }
    }
    None
}

/// Of `-->`, `==>` or `-.->`, with a label inside it or between bars after it.
fn arrow_length(text: &str) -> Option<usize> {
    let shaft = text.len() - text.trim_start_matches(['-', '=', '.']).len();
    let end = match shaft {
        2.. if text[shaft..].starts_with('>') => shaft + 1,
        2 => ["->", "=>"].iter().filter_map(|head| text.find(head)).min()? + 2,
        _ => return None,
    };
    match text[end..].trim_start().strip_prefix('|') {
        Some(label) => Some(text.len() - label.len() + label.find('|')? + 1),
        None => Some(end),
    }
}

/// A whole diagram, for a new file or a report.
pub fn draw(graph: &Graph) -> String {
    redraw("flowchart LR\n", &Graph::default(), graph)
}

/// Only the lines with an arrow or a step that is gone are rewritten. What is new comes at the end.
pub fn redraw(diagram: &str, before: &Graph, graph: &Graph) -> String {
    let ids: BTreeSet<&str> = graph.steps.iter().map(|step| step.id.as_str()).collect();
    let arrows =
        graph.steps.iter().flat_map(|step| step.needs.iter().map(|need| (need.as_str(), step.id.as_str())));
    let wanted: BTreeSet<(&str, &str)> = arrows.clone().collect();
    let is_wanted = |arrow: &&Arrow| wanted.contains(&(arrow.from.id, arrow.to.id));
    let (mut drawn, mut shown) = (BTreeSet::new(), BTreeSet::new());
    let mut lines: Vec<String> = Vec::new();
    for text in diagram.lines() {
        let line = Line::read(text).unwrap_or_default();
        let kept: Vec<&Arrow> = line.arrows.iter().filter(is_wanted).collect();
        let nodes: Vec<&Node> = line.nodes.iter().filter(|node| ids.contains(node.id)).collect();
        drawn.extend(kept.iter().map(|arrow| (arrow.from.id, arrow.to.id)));
        if kept.len() == line.arrows.len() && nodes.len() == line.nodes.len() {
            shown.extend(nodes.iter().map(|node| node.id));
            lines.push(text.into());
            continue;
        }
        let is_joined =
            |node: &Node| kept.iter().any(|arrow| [arrow.from.id, arrow.to.id].contains(&node.id));
        let labelled = nodes.into_iter().filter(|node| node.text != node.id && !is_joined(node));
        let labelled: Vec<&Node> = labelled.collect();
        shown.extend(labelled.iter().map(|node| node.id));
        let statements = (line.others.iter().map(ToString::to_string))
            .chain(kept.iter().map(|arrow| format!("{} {} {}", arrow.from.text, arrow.text, arrow.to.text)))
            .chain(labelled.iter().map(|node| node.text.into()));
        let indent = &text[..text.len() - text.trim_start().len()];
        lines.extend(statements.map(|statement| format!("{indent}{statement}")));
    }
    lines
        .extend(arrows.filter(|arrow| !drawn.contains(arrow)).map(|(from, to)| format!("  {from} --> {to}")));
    shown.extend(wanted.iter().flat_map(|&(from, to)| [from, to]));
    // A step that the author never drew stays undrawn.
    let was_joined: BTreeSet<&str> = (before.steps.iter().filter(|step| !step.needs.is_empty()))
        .flat_map(|step| step.needs.iter().chain([&step.id]).map(String::as_str))
        .collect();
    let lone = graph.steps.iter().map(|step| step.id.as_str()).filter(|id| !shown.contains(id));
    let lone = lone.filter(|id| was_joined.contains(id) || before.step(id).is_none());
    lines.extend(lone.map(|id| format!("  {id}")));
    lines.iter().map(|line| format!("{line}\n")).collect()
}
