//! Strict YAML, read as events so that its depth and what its aliases expand to are capped.

use foldhash::HashMap;
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError};

use super::Span;
use super::data::{Member, Node, SyntaxError, TOO_DEEP, Value};

const DEEPEST: usize = 64;
/// Roughly how many bytes anchors and aliases may copy in all. Nested aliases grow exponentially.
const MOST_COPIED: usize = 256 << 10;
/// What a node counts for in that sum. It is fixed, so that the limit is the same on every platform.
const NODE_BYTES: usize = 64;
/// The parser's id for a value that has no anchor.
const NO_ANCHOR: usize = 0;

/// A list or mapping whose end has not been reached.
#[derive(Default)]
struct OpenCollection {
    start: usize,
    anchor: usize,
    items: Vec<Node>,
}

/// The values that aliases can stand for, by the parser's ids.
#[derive(Default)]
struct Anchors {
    values: HashMap<usize, Value>,
    copied: usize,
}

impl Anchors {
    fn define(&mut self, id: usize, value: &Value) {
        if id != NO_ANCHOR && self.copied <= MOST_COPIED {
            self.copied += size_in_memory(value);
            self.values.insert(id, value.clone());
        }
    }

    /// None past the limit, and for an alias inside its own anchor, which would never end.
    fn expand(&mut self, id: usize) -> Option<Value> {
        let value = self.values.get(&id)?;
        self.copied += size_in_memory(value);
        if self.copied <= MOST_COPIED { Some(value.clone()) } else { None }
    }
}

fn size_in_memory(value: &Value) -> usize {
    let contents = match value {
        Value::Text(text) => text.len(),
        Value::List(items) => items.iter().map(|item| size_in_memory(&item.value)).sum(),
        Value::Map(members) => {
            members.iter().map(|member| member.key.len() + size_in_memory(&member.node.value)).sum()
        }
        Value::Null | Value::Flag(_) | Value::Number(_) => 0,
    };
    NODE_BYTES + contents
}

/// Parses the first document in `source[part]`.
pub fn parse(source: &str, part: Span) -> Result<Node, SyntaxError> {
    let text = &source[part.clone()];
    let parsed = parse_events(text, part.clone());
    // The standard wants a closing bracket indented deeper than its key. The parsers that agents use do not.
    if parsed.is_err() && text.lines().any(begins_with_closing_bracket) {
        return parse_events(&with_closing_brackets_pulled_up(text), part).or(parsed);
    }
    parsed
}

fn begins_with_closing_bracket(line: &str) -> bool {
    line.trim_start_matches(' ').starts_with([']', '}'])
}

/// The line break before each such bracket becomes spaces, so every offset stays as it is.
fn with_closing_brackets_pulled_up(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    let mut lines = text.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        if lines.peek().is_some_and(|next| begins_with_closing_bracket(next)) {
            joined += &line.replace(['\r', '\n'], " ");
        } else {
            joined += line;
        }
    }
    joined
}

/// Turns the library's positions, which count characters, into byte offsets in the source.
struct ByteOffsets {
    part: Span,
    /// Where each character starts. None for ASCII, where characters and bytes are the same.
    starts: Option<Vec<u32>>,
}

impl ByteOffsets {
    fn new(text: &str, part: Span) -> Self {
        if text.is_ascii() {
            return Self { part, starts: None };
        }
        Self { part, starts: Some(text.char_indices().map(|(start, _)| start as u32).collect()) }
    }

    fn of(&self, marker: &Marker) -> usize {
        let end = self.part.len();
        let within_part = match &self.starts {
            Some(starts) => starts.get(marker.index()).map_or(end, |&start| start as usize),
            None => marker.index().min(end),
        };
        self.part.start + within_part
    }
}

/// `text` stands at `part` of the source.
fn parse_events(text: &str, part: Span) -> Result<Node, SyntaxError> {
    let offsets = ByteOffsets::new(text, part.clone());
    let mut open: Vec<OpenCollection> = Vec::new();
    let mut anchors = Anchors::default();
    let mut root = None;
    for event in Parser::new_from_str(text) {
        let (event, at) = event
            .map_err(|error| SyntaxError { offset: offsets.of(error.marker()), cause: cause(&error) })?;
        let mut span = offsets.of(&at.start)..offsets.of(&at.end);
        let (value, anchor) = match event {
            Event::SequenceStart(..) | Event::MappingStart(..) if open.len() == DEEPEST => {
                return Err(SyntaxError { offset: span.start, cause: TOO_DEEP });
            }
            Event::SequenceStart(anchor, ..) | Event::MappingStart(anchor, ..) => {
                open.push(OpenCollection { start: span.start, anchor, items: Vec::new() });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let OpenCollection { start, anchor, items } = open.pop().unwrap_or_default();
                span.start = start;
                let value = if event == Event::MappingEnd { pair_up(items) } else { Value::List(items) };
                (value, anchor)
            }
            Event::Scalar(text, ScalarStyle::Plain, anchor, ..) => (plain(&text), anchor),
            Event::Scalar(text, _, anchor, ..) => (Value::Text(text.into_owned()), anchor),
            Event::Alias(id) => {
                let value = anchors.expand(id).ok_or(SyntaxError { offset: span.start, cause: TOO_DEEP })?;
                (value, NO_ANCHOR)
            }
            _ => continue,
        };
        anchors.define(anchor, &value);
        match open.last_mut() {
            Some(parent) => parent.items.push(Node { span, value }),
            None => root = root.or(Some(Node { span, value })),
        }
    }
    Ok(root.unwrap_or(Node { span: part, value: Value::Null }))
}

fn cause(error: &ScanError) -> &'static str {
    if error.info().contains("recursion") {
        TOO_DEEP
    } else {
        "the indentation, quoting or punctuation is wrong here"
    }
}

/// What a scalar without quotes stands for.
fn plain(text: &str) -> Value {
    match text {
        "" | "~" | "null" => Value::Null,
        "true" | "True" | "TRUE" => Value::Flag(true),
        "false" | "False" | "FALSE" => Value::Flag(false),
        _ => Value::Text(text.into()),
    }
}

fn pair_up(items: Vec<Node>) -> Value {
    let mut items = items.into_iter();
    let mut members = Vec::new();
    while let (Some(key), Some(node)) = (items.next(), items.next()) {
        members.push(Member { key: key.text().unwrap_or_default().into(), key_span: key.span, node });
    }
    Value::Map(members)
}
