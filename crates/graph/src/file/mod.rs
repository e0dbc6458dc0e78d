//! The Markdown file of a graph. docs/graphs.md describes the format.

mod checks;
mod diagram;
mod read;
#[cfg(test)]
mod tests;
mod write;

use std::ops::Range;

pub use self::diagram::{draw, is_keyword};
pub use self::write::{fenced, write};
use crate::graph::Graph;

/// A file without the comment `<!-- bloodstream graph 1 -->` has version 1 too.
const FORMAT_VERSION: u32 = 1;
const VERSION_COMMENT: (&str, &str) = ("<!-- bloodstream graph ", "-->");
const INSTRUCTIONS: &str = "Instructions";

/// A file without mistakes: its graph, and where each part stands in its text.
pub struct Document {
    pub graph: Graph,
    /// With `\n` for each line ending, and without a byte order mark.
    text: String,
    has_byte_order_mark: bool,
    has_crlf: bool,
    head: Head,
    instructions: Option<Section>,
    /// One for each step.
    sections: Vec<Section>,
    line_starts: Vec<usize>,
}

/// All that comes before the first section.
#[derive(Default)]
struct Head {
    end: usize,
    title: Option<Range<usize>>,
    /// The stretches of text that make up the goal.
    goal: Vec<Range<usize>>,
    /// Between the diagram's fences.
    diagram: Option<Range<usize>>,
}

/// The parts of a section follow one another without gaps.
#[derive(Clone, Default)]
struct Section {
    heading: Range<usize>,
    properties: Range<usize>,
    /// With its fences.
    body: Range<usize>,
    end: usize,
}

impl Document {
    /// The line of a step's heading.
    pub fn step_line(&self, position: usize) -> usize {
        self.line_at(self.sections[position].heading.start)
    }

    /// The first line of a step's prompt or command.
    pub fn body_line(&self, position: usize) -> usize {
        self.line_at(self.sections[position].body.start) + 1
    }

    pub fn goal_line(&self) -> usize {
        self.head.goal.first().map_or(1, |goal| self.line_at(goal.start))
    }

    pub fn instructions_line(&self) -> usize {
        let start = |section: &Section| self.trimmed(section.heading.end..section.end).start;
        self.instructions.as_ref().map_or(1, |section| self.line_at(start(section)))
    }

    fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    fn trimmed(&self, range: Range<usize>) -> Range<usize> {
        let text = &self.text[range.clone()];
        let start = range.end - text.trim_start().len();
        start..start + text.trim().len()
    }
}
