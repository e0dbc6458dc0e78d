//! Reads a graph file. Every mistake is reported at its line.

use std::ops::Range;

use bloodstream_report::words::{quote, suggestion};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag};

use super::{Document, FORMAT_VERSION, Head, INSTRUCTIONS, Section, VERSION_COMMENT, checks};
use crate::graph::{Graph, NAME_RULE, Problem, Step, StepKind, is_name};

const PROPERTIES: [&str; 3] = ["access", "workspace", "ticket"];

/// A block at the top level of the Markdown.
struct Block {
    kind: BlockKind,
    range: Range<usize>,
}

#[derive(PartialEq)]
enum BlockKind {
    Title,
    Heading,
    List,
    Fence { language: String, content: String },
    Html,
    Other,
}

impl Document {
    pub fn read(source: &str) -> Result<Self, Vec<Problem>> {
        let mut text = source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        if !text.ends_with('\n') {
            text.push('\n');
        }
        let blocks = blocks(&text);
        let mut reader = Reader {
            problems: Vec::new(),
            document: Self {
                graph: Graph::default(),
                has_byte_order_mark: source.starts_with('\u{feff}'),
                has_crlf: source.contains("\r\n"),
                head: Head::default(),
                instructions: None,
                sections: Vec::new(),
                line_starts: [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect(),
                text,
            },
        };
        reader.read(&blocks);
        let Reader { mut document, mut problems } = reader;
        problems.extend(checks::connect(&mut document));
        problems.extend(checks::tickets(&document));
        problems.sort();
        problems.dedup();
        if problems.is_empty() { Ok(document) } else { Err(problems) }
    }
}

fn blocks(text: &str) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut depth = 0;
    for (event, range) in Parser::new(text).into_offset_iter() {
        match event {
            Event::Start(tag) => {
                if depth == 0 {
                    blocks.push(Block {
                        kind: kind_of(&tag, &text[range.clone()]),
                        range: whole_lines(text, range),
                    });
                }
                depth += 1;
            }
            Event::End(_) => depth -= 1,
            Event::Text(piece) => {
                if let Some(Block { kind: BlockKind::Fence { content, .. }, .. }) = blocks.last_mut() {
                    content.push_str(&piece);
                }
            }
            _ => {}
        }
    }
    blocks
}

fn kind_of(tag: &Tag, text: &str) -> BlockKind {
    // Text above a line of dashes is a heading to Markdown, but seldom to its author.
    let is_underlined = || text.trim_end().contains('\n');
    match tag {
        Tag::Heading { level: HeadingLevel::H1, .. } if !is_underlined() => BlockKind::Title,
        Tag::Heading { level: HeadingLevel::H2, .. } if !is_underlined() => BlockKind::Heading,
        Tag::List(_) => BlockKind::List,
        Tag::CodeBlock(CodeBlockKind::Fenced(info)) => BlockKind::Fence {
            language: info.split_whitespace().next().unwrap_or_default().to_lowercase(),
            content: String::new(),
        },
        Tag::HtmlBlock => BlockKind::Html,
        _ => BlockKind::Other,
    }
}

fn whole_lines(text: &str, range: Range<usize>) -> Range<usize> {
    let last = range.start + text[range.clone()].trim_end().len();
    let start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
    start..text[last..].find('\n').map_or(text.len(), |at| last + at + 1)
}

struct Reader {
    document: Document,
    problems: Vec<Problem>,
}

impl Reader {
    fn read(&mut self, blocks: &[Block]) {
        blocks.iter().for_each(|block| self.check_closed(block));
        let mut starts: Vec<usize> =
            (0..blocks.len()).filter(|&at| blocks[at].kind == BlockKind::Heading).collect();
        starts.push(blocks.len());
        let length = self.document.text.len();
        let offset = |at: usize| blocks.get(at).map_or(length, |block| block.range.start);
        self.read_head(&blocks[..starts[0]], offset(starts[0]));
        for pair in starts.windows(2) {
            self.read_section(&blocks[pair[0]], &blocks[pair[0] + 1..pair[1]], offset(pair[1]));
        }
    }

    fn text(&self, range: &Range<usize>) -> &str {
        &self.document.text[range.clone()]
    }

    fn complain(&mut self, offset: usize, message: impl Into<String>) {
        self.problems.push(Problem::new(self.document.line_at(offset), message));
    }

    fn check_closed(&mut self, block: &Block) {
        let BlockKind::Fence { content, .. } = &block.kind else { return };
        if self.text(&block.range).lines().count() < content.lines().count() + 2 {
            self.complain(
                block.range.start,
                "This code block is never closed. Add a line of backticks at its end.",
            );
        }
    }

    fn read_head(&mut self, blocks: &[Block], end: usize) {
        let mut head = Head { end, ..Head::default() };
        let mut goal_start = 0;
        for block in blocks {
            match &block.kind {
                BlockKind::Title if head.title.is_none() => head.title = Some(block.range.clone()),
                BlockKind::Fence { language, .. } if language == "mermaid" => {
                    if head.diagram.is_some() {
                        self.complain(
                            block.range.start,
                            "A graph has one diagram. Move these arrows into the first.",
                        );
                    }
                    head.diagram.get_or_insert(self.between_fences(&block.range));
                }
                BlockKind::Html if self.text(&block.range).trim().starts_with(VERSION_COMMENT.0) => {
                    self.check_version(&block.range);
                }
                _ => continue,
            }
            head.goal.push(self.document.trimmed(goal_start..block.range.start));
            goal_start = block.range.end;
        }
        head.goal.push(self.document.trimmed(goal_start..end));
        head.goal.retain(|range| !range.is_empty());
        self.document.graph.goal =
            head.goal.iter().map(|range| self.text(range)).collect::<Vec<_>>().join("\n\n");
        self.document.graph.title =
            head.title.as_ref().map_or("", |title| heading_text(self.text(title))).into();
        self.document.head = head;
    }

    fn between_fences(&self, range: &Range<usize>) -> Range<usize> {
        let text = self.text(range);
        let start = text.find('\n').map_or(text.len(), |at| at + 1);
        let end = text.trim_end().rfind('\n').map_or(start, |at| at + 1);
        range.start + start..range.start + end
    }

    fn check_version(&mut self, range: &Range<usize>) {
        let (before, after) = VERSION_COMMENT;
        let version = self.text(range).trim().trim_start_matches(before).trim_end_matches(after).trim();
        if version != FORMAT_VERSION.to_string() {
            let message = format!(
                "This graph has format version {}, and this release reads version {FORMAT_VERSION}. Update Bloodstream Live.",
                quote(version)
            );
            self.complain(range.start, message);
        }
    }

    fn read_section(&mut self, heading: &Block, blocks: &[Block], end: usize) {
        let after = heading.range.end;
        let mut section =
            Section { heading: heading.range.clone(), properties: after..after, body: end..end, end };
        let name = heading_text(self.text(&heading.range)).to_string();
        if name == INSTRUCTIONS {
            if self.document.instructions.is_some() {
                self.complain(
                    heading.range.start,
                    "There is already a section of instructions. Merge the two.",
                );
            }
            self.document.graph.instructions = self.text(&(after..end)).trim().into();
            self.document.instructions = Some(section);
            return;
        }
        let (id, title) =
            name.split_once(':').map_or((name.as_str(), ""), |(id, title)| (id.trim(), title.trim()));
        if !is_name(id) {
            let message = format!(
                "{} is not an id. Each `##` heading begins a step, as in `## build: Build it`. {NAME_RULE}",
                quote(id)
            );
            return self.complain(heading.range.start, message);
        }
        let mut step = Step { id: id.into(), title: title.into(), ..Step::default() };
        if let Some(list) = blocks.first().filter(|block| block.kind == BlockKind::List) {
            section.properties.end = self.read_properties(&mut step, list.range.clone()).unwrap_or(after);
        }
        if let Some(body) = self.read_body(&mut step, heading, blocks) {
            section.body = body;
        }
        self.check_for_stray_properties(blocks, section.properties.end);
        let around = [section.properties.end..section.body.start, section.body.end..end];
        let around = around.iter().map(|range| self.text(range).trim()).filter(|text| !text.is_empty());
        step.description = around.collect::<Vec<_>>().join("\n\n");
        self.document.graph.steps.push(step);
        self.document.sections.push(section);
    }

    /// Gives the end of the last property. The rest of the list belongs to the description.
    fn read_properties(&mut self, step: &mut Step, list: Range<usize>) -> Option<usize> {
        let mut end = None;
        let mut seen = Vec::new();
        for (start, line) in lines_at(&self.document.text, list) {
            if line.trim().is_empty() {
                continue;
            }
            let Some((key, value)) = property(&line) else { break };
            // A list such as `- note: ...` is a description, but a slip in `access` must not pass for one.
            let close = suggestion(&key, PROPERTIES);
            let mistake = match key.as_str() {
                _ if seen.contains(&key) => Some(format!("This step already has {}.", quote(&key))),
                "access" => {
                    step.read_only = value == "read-only";
                    (!step.read_only && value != "write")
                        .then(|| format!("Access is `read-only` or `write`, and not {}.", quote(value)))
                }
                "workspace" | "ticket" => {
                    *(if key == "ticket" { &mut step.ticket } else { &mut step.workspace }) =
                        Some(value.into());
                    (!is_name(value)).then(|| format!("{} cannot name a {key}. {NAME_RULE}", quote(value)))
                }
                _ if close.is_none() && value != "read-only" => break,
                _ => Some(format!(
                    "A step has no {}. {}",
                    quote(&key),
                    close.unwrap_or("Did you mean `access`?".into())
                )),
            };
            mistake.into_iter().for_each(|message| self.complain(start, message));
            seen.push(key);
            end = Some(start + line.len());
        }
        end
    }

    /// Passing over one would let a step write that was meant not to.
    fn check_for_stray_properties(&mut self, blocks: &[Block], from: usize) {
        let is_prose = |block: &&Block| matches!(block.kind, BlockKind::List | BlockKind::Other);
        for block in blocks.iter().filter(is_prose) {
            for (start, line) in lines_at(&self.document.text, block.range.clone()) {
                let is_stray = match property(&line)
                    .or_else(|| property(&format!("- {line}")).map(|(key, _)| (key, "")))
                {
                    Some((key, _)) if key == "access" => line.contains("read-only"),
                    Some((key, value)) => key == "workspace" && is_name(value),
                    None => false,
                };
                if start >= from && is_stray {
                    self.complain(
                        start,
                        "This has no effect here. Put it in a list directly below the step's heading.",
                    );
                }
            }
        }
    }

    fn read_body(&mut self, step: &mut Step, heading: &Block, blocks: &[Block]) -> Option<Range<usize>> {
        let mut bodies = blocks.iter().filter_map(|block| match &block.kind {
            BlockKind::Fence { language, content } if language == "prompt" => {
                Some((block, StepKind::Prompt, content))
            }
            BlockKind::Fence { language, content } if language == "sh" => {
                Some((block, StepKind::Sh, content))
            }
            _ => None,
        });
        let id = quote(&step.id);
        let Some((block, kind, content)) = bodies.next() else {
            let message =
                format!("The step {id} has nothing to run. Add a code block marked `prompt` or `sh`.");
            self.complain(heading.range.start, message);
            return None;
        };
        if let Some((second, ..)) = bodies.next() {
            let message =
                format!("The step {id} already has a prompt or a command. Give this one a step of its own.");
            self.complain(second.range.start, message);
        }
        if content.trim().is_empty() {
            self.complain(
                block.range.start,
                format!("The step {id} has nothing to run, because this block is empty."),
            );
        }
        step.kind = kind;
        step.body = content.strip_suffix('\n').unwrap_or(content).into();
        Some(block.range.clone())
    }
}

fn heading_text(line: &str) -> &str {
    line.trim().trim_start_matches('#').trim()
}

/// Each line with its offset.
fn lines_at(text: &str, range: Range<usize>) -> Vec<(usize, String)> {
    let mut start = range.start;
    let with_offset = |line: &str| {
        start += line.len();
        (start - line.len(), line.into())
    };
    text[range].split_inclusive('\n').map(with_offset).collect()
}

/// The key, in lower case, and the value of a line such as `- access: read-only`.
fn property(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.trim().strip_prefix(['-', '*', '+'])?.split_once(':')?;
    let plain = |it: char| it.is_whitespace() || "`*".contains(it);
    is_name(key.trim_matches(plain))
        .then(|| (key.trim_matches(plain).to_lowercase(), value.trim_matches(plain)))
}
