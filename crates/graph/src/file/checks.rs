//! The mistakes that lie between steps: repeated and unknown ids, cycles, and tickets that share a workspace.

use std::collections::HashMap;

use bloodstream_report::words::{quote, suggestion};

use super::Document;
use super::diagram::Line;
use crate::graph::Problem;

/// Gives each step the needs that the diagram draws.
pub fn connect(document: &mut Document) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut positions: HashMap<String, usize> = HashMap::new();
    for (position, step) in document.graph.steps.iter().enumerate() {
        let first = *positions.entry(step.id.clone()).or_insert(position);
        if first != position {
            let message =
                format!("The id {} is already used in line {}.", quote(&step.id), document.step_line(first));
            problems.push(Problem::new(document.step_line(position), message));
        }
    }

    let range = document.head.diagram.clone().unwrap_or_default();
    let mut arrow_lines = HashMap::new();
    for (number, text) in (document.line_at(range.start)..).zip(document.text[range].lines()) {
        let line = Line::read(text).unwrap_or_else(|message| {
            problems.push(Problem::new(number, message));
            Line::default()
        });
        for node in line.nodes.iter().filter(|node| !positions.contains_key(node.id)) {
            let advice = suggestion(node.id, document.graph.steps.iter().map(|step| step.id.as_str()))
                .unwrap_or_else(|| format!("Add a section that begins `## {}: `, or take it out.", node.id));
            problems.push(Problem::new(number, format!("No step has the id {}. {advice}", quote(node.id))));
        }
        for (from, to) in line.arrows.iter().map(|arrow| (arrow.from.id, arrow.to.id)) {
            if let Some(&position) = positions.get(to) {
                document.graph.steps[position].needs.insert(from.into());
                arrow_lines.insert((from, to), number);
            }
        }
    }

    if let Some(cycle) = document.graph.cycle() {
        let line = cycle.windows(2).filter_map(|pair| arrow_lines.get(&(pair[0], pair[1]))).max();
        let message = format!(
            "This arrow closes a cycle, in which no step could start: {}.",
            quote(&cycle.join(" --> "))
        );
        problems.push(Problem::new(line.copied().unwrap_or(1), message));
    }
    problems
}

pub fn tickets(document: &Document) -> Vec<Problem> {
    let mut owners: HashMap<Option<&str>, &str> = HashMap::new();
    let mut problems = Vec::new();
    for (position, step) in document.graph.steps.iter().enumerate().filter(|(_, step)| step.is_writer()) {
        let Some(ticket) = step.ticket.as_deref() else { continue };
        let owner = *owners.entry(step.workspace.as_deref()).or_insert(ticket);
        if owner != ticket {
            let message = format!(
                "This step writes for the ticket {} where another writes for {}. Give each ticket its own `workspace`.",
                quote(ticket),
                quote(owner)
            );
            problems.push(Problem::new(document.step_line(position), message));
        }
    }
    problems
}
