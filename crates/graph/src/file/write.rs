//! Writes a graph into its file, and keeps the text of every part that did not change.

use std::collections::HashMap;
use std::ops::Range;

use super::diagram::{draw, redraw};
use super::{Document, FORMAT_VERSION, INSTRUCTIONS, Section, VERSION_COMMENT};
use crate::graph::{Graph, Step, StepKind};

/// The text of a new file.
pub fn write(graph: &Graph) -> Result<String, String> {
    let (before, after) = VERSION_COMMENT;
    let blank = format!("{before}{FORMAT_VERSION} {after}\n\n```mermaid\nflowchart LR\n```\n");
    Document::read(&blank).map_err(|_| "A blank graph cannot be read.")?.rewrite(graph)
}

/// A code block that no line of `content` can close.
pub fn fenced(language: &str, content: &str) -> String {
    let longest = content.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{content}\n{fence}\n")
}

impl Document {
    /// The error is a sentence that says why the file cannot hold this graph.
    pub fn rewrite(&self, graph: &Graph) -> Result<String, String> {
        let graph = &tidied(graph);
        let positions: HashMap<&str, usize> = self
            .graph
            .steps
            .iter()
            .enumerate()
            .map(|(position, step)| (step.id.as_str(), position))
            .collect();
        let section = |step: &Step| match positions.get(step.id.as_str()) {
            Some(&at) => self.rewritten_step(&self.sections[at], &self.graph.steps[at], step),
            None => [heading(step), properties(step), description(step), body(step)].concat(),
        };
        let mut sections: Vec<String> = graph.steps.iter().map(section).collect();
        if let Some((position, instructions)) = self.rewritten_instructions(&graph.instructions) {
            sections.insert(position.min(sections.len()), instructions);
        }
        let mut text = self.rewritten_head(graph);
        for section in sections {
            if !text.is_empty() && !text.ends_with("\n\n") && !self.text.contains(&joint(&text, &section)) {
                text.push('\n');
            }
            text += &section;
        }
        if !self.text.ends_with("\n\n") {
            text.truncate(text.trim_end_matches('\n').len() + usize::from(!text.is_empty()));
        }

        let written = Self::read(&text).map_err(|problems| problems[0].message.clone())?;
        if written.graph != *graph {
            return Err(
                "Part of this text would be read as a heading, a setting or a prompt of the file itself. \
                        Reword it, or indent it by four spaces."
                    .into(),
            );
        }
        let text = if self.has_crlf { text.replace('\n', "\r\n") } else { text };
        Ok(if self.has_byte_order_mark { format!("\u{feff}{text}") } else { text })
    }

    fn rewritten_head(&self, graph: &Graph) -> String {
        let (head, before) = (&self.head, &self.graph);
        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        let after_title = head.title.as_ref().map_or(0, |title| title.end);
        if graph.title != before.title {
            let gap = if head.title.is_some() { "" } else { "\n" };
            edits.push((head.title.clone().unwrap_or(0..0), format!("# {}\n{gap}", graph.title)));
        }
        if graph.goal != before.goal {
            match head.goal.split_first() {
                Some((first, rest)) => {
                    edits.push((first.clone(), graph.goal.clone()));
                    edits.extend(rest.iter().map(|range| (range.clone(), String::new())));
                }
                None if head.title.is_some() => {
                    edits.push((after_title..after_title, format!("\n{}\n", graph.goal)))
                }
                None => edits.push((0..0, format!("{}\n\n", graph.goal))),
            }
        }
        match &head.diagram {
            Some(range) => edits.push((range.clone(), redraw(&self.text[range.clone()], before, graph))),
            None if graph.steps.iter().any(|step| !step.needs.is_empty()) => {
                edits.push((head.end..head.end, format!("\n```mermaid\n{}```\n", draw(graph))));
            }
            None => {}
        }
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        let mut text = self.text[..head.end].to_string();
        for (range, replacement) in edits.into_iter().rev() {
            text.replace_range(range, &replacement);
        }
        text
    }

    /// With the number of steps before them.
    fn rewritten_instructions(&self, instructions: &str) -> Option<(usize, String)> {
        let fresh = (!instructions.is_empty()).then(|| format!("## {INSTRUCTIONS}\n\n{instructions}\n"));
        let Some(section) = &self.instructions else { return Some((0, fresh?)) };
        let position = self.sections.partition_point(|step| step.end <= section.heading.start);
        let is_same = instructions == self.graph.instructions;
        Some((position, if is_same { self.text[section.heading.start..section.end].into() } else { fresh? }))
    }

    fn rewritten_step(&self, section: &Section, before: &Step, step: &Step) -> String {
        let part = |range: Range<usize>, write: fn(&Step) -> String| {
            if write(before) == write(step) { self.text[range].into() } else { write(step) }
        };
        let is_described_alike = before.description == step.description;
        let (between, after) = (section.properties.end..section.body.start, section.body.end..section.end);
        [
            part(section.heading.clone(), heading),
            part(section.properties.clone(), properties),
            part(between, description),
            part(section.body.clone(), body),
            if is_described_alike { self.text[after].into() } else { String::new() },
        ]
        .concat()
    }
}

/// The lines on either side of the place where two sections meet.
fn joint(before: &str, after: &str) -> String {
    format!(
        "{}\n{}\n",
        before.lines().next_back().unwrap_or_default(),
        after.lines().next().unwrap_or_default()
    )
}

/// As reading would give it back.
fn tidied(graph: &Graph) -> Graph {
    let lines = |text: &str| text.replace("\r\n", "\n").replace('\r', "\n");
    let one_line = |text: &str| text.trim().replace(['\r', '\n'], " ");
    let step = |step: &Step| Step {
        title: one_line(&step.title),
        description: lines(step.description.trim()),
        body: lines(&step.body),
        ..step.clone()
    };
    Graph {
        title: one_line(&graph.title),
        goal: lines(graph.goal.trim()),
        instructions: lines(graph.instructions.trim()),
        steps: graph.steps.iter().map(step).collect(),
    }
}

fn heading(step: &Step) -> String {
    if step.title.is_empty() {
        format!("## {}\n", step.id)
    } else {
        format!("## {}: {}\n", step.id, step.title)
    }
}

fn properties(step: &Step) -> String {
    let access = step.read_only.then_some("read-only");
    let all =
        [("access", access), ("workspace", step.workspace.as_deref()), ("ticket", step.ticket.as_deref())];
    all.into_iter().filter_map(|(key, value)| Some(format!("- {key}: {}\n", value?))).collect()
}

fn description(step: &Step) -> String {
    if step.description.is_empty() { "\n".into() } else { format!("\n{}\n\n", step.description) }
}

fn body(step: &Step) -> String {
    fenced(if step.kind == StepKind::Sh { "sh" } else { "prompt" }, &step.body)
}
