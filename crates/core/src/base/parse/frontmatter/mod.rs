//! Frontmatter, read once in a way that tells what each agent's parser would make of it.

mod lenient;

use bloodstream_report::words::quote;
use foldhash::HashSet;

use super::data::{Member, Node, TOO_DEEP, Value};
use super::{Span, text, yaml};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Absent,
    /// Something stands before the opening line, which starts at this offset.
    Late(usize),
    Unclosed,
    Closed,
}

/// How far a field is from YAML; for a reader, how much it forgives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Laxity {
    Strict,
    /// An unquoted value holds `: `.
    Colons,
    /// A one-line value would be valid in quotes, or a key is given twice.
    Unquoted,
    Anything,
}

#[derive(Debug)]
pub struct Field {
    pub key: String,
    pub key_span: Span,
    /// The value as written, over all its lines.
    pub raw: Span,
    /// What is written, as one string, where the field is not valid YAML.
    pub node: Node,
    pub laxity: Laxity,
}

#[derive(Debug)]
pub struct Frontmatter {
    pub block: Block,
    pub fields: Vec<Field>,
    /// What a reader must forgive to read the block, and where.
    pub laxity: Laxity,
    pub fault_offset: usize,
    /// Too deep or too large to be worth reading.
    pub too_complex: bool,
    pub body_start: usize,
}

const LARGEST: usize = 256 << 10;

impl Frontmatter {
    pub fn parse(source: &str) -> Self {
        let mut lines = text::lines(source);
        let Some(opening) = lines.next().filter(|line| is_fence(line.text.trim_start_matches(text::BOM)))
        else {
            return Self::without_fields(late_opening(source).map_or(Block::Absent, Block::Late));
        };
        let Some(closing) = lines.find(|line| is_fence(line.text)) else {
            return Self::without_fields(Block::Unclosed);
        };
        let mut frontmatter = Self { body_start: closing.end, ..Self::without_fields(Block::Closed) };
        frontmatter.read(source, opening.end..closing.start);
        frontmatter
    }

    fn without_fields(block: Block) -> Self {
        Self {
            block,
            fields: Vec::new(),
            laxity: Laxity::Strict,
            fault_offset: 0,
            too_complex: false,
            body_start: 0,
        }
    }

    fn read(&mut self, source: &str, part: Span) {
        if part.len() > LARGEST {
            self.too_complex = true;
            return;
        }
        match yaml::parse(source, part.clone()) {
            Ok(Node { value: Value::Null, .. }) => {}
            Ok(Node { value: Value::Map(members), .. }) => self.take_valid_yaml(source, members, part.end),
            Ok(other) => self.take_broken_yaml(source, part, other.span.start),
            Err(error) if error.cause == TOO_DEEP => self.too_complex = true,
            Err(error) => self.take_broken_yaml(source, part, error.offset),
        }
    }

    fn take_valid_yaml(&mut self, source: &str, members: Vec<Member>, block_end: usize) {
        let ends: Vec<usize> =
            members.iter().skip(1).map(|next| next.key_span.start).chain([block_end]).collect();
        let fields = members.into_iter().zip(ends).map(|(member, end)| Field {
            raw: raw_value(source, member.key_span.end..end),
            key: member.key,
            key_span: member.key_span,
            node: member.node,
            laxity: Laxity::Strict,
        });
        self.fields = fields.collect();
        // The event parser lets a repeated key pass, and strict readers do not.
        if let Some(offset) = self.repeated_key().map(|field| field.key_span.start) {
            self.laxity = Laxity::Unquoted;
            self.fault_offset = offset;
        }
    }

    /// The fault is put down to the first of the worst fields. If no field explains it, it is at `error_offset`.
    fn take_broken_yaml(&mut self, source: &str, part: Span, error_offset: usize) {
        self.fields = lenient::read_fields(source, part.clone());
        let before_fields = part.start..self.fields.first().map_or(part.end, |first| first.key_span.start);
        let sound_start =
            source[before_fields].lines().all(|line| line.trim().is_empty() || line.starts_with('#'));
        let worst = self.fields.iter().rev().max_by_key(|field| field.laxity);
        if let Some(field) = worst
            && field.laxity > Laxity::Strict
            && sound_start
        {
            self.laxity = field.laxity;
            self.fault_offset = field.key_span.start;
        } else {
            self.laxity = Laxity::Anything;
            self.fault_offset = error_offset.min(part.end.saturating_sub(1));
        }
    }

    pub fn repeated_key(&self) -> Option<&Field> {
        let mut seen = HashSet::default();
        self.fields.iter().find(|field| !seen.insert(&field.key))
    }

    /// Whether a reader that forgives this much gets the fields.
    pub fn is_read_by(&self, forgives: Laxity) -> bool {
        self.block == Block::Closed && self.laxity <= forgives
    }

    /// Why such a reader does not get them, and where.
    pub fn fault_for(&self, forgives: Laxity) -> Option<(String, usize)> {
        let of_the_block = match self.block {
            Block::Absent => "it has no frontmatter (the fields between two `---` lines at the top)",
            Block::Late(_) => "its frontmatter does not start on the first line",
            Block::Unclosed => "its frontmatter is never closed by a `---` line",
            Block::Closed if self.laxity <= forgives => return None,
            Block::Closed => return Some((self.yaml_fault(), self.fault_offset)),
        };
        Some((of_the_block.into(), 0))
    }

    fn yaml_fault(&self) -> String {
        if let Some(field) = self.repeated_key() {
            return format!("its frontmatter has the key {} twice", quote(&field.key));
        }
        match self.faulty_field() {
            Some(field) if field.laxity == Laxity::Colons => {
                format!(
                    "the value of {} holds `: ` without quotes, which is not valid YAML",
                    quote(&field.key)
                )
            }
            Some(field) => format!("the value of {} is not valid YAML", quote(&field.key)),
            None => "its frontmatter is not valid YAML".into(),
        }
    }

    /// The field that is furthest from YAML, where the fault lies in one.
    pub fn faulty_field(&self) -> Option<&Field> {
        self.fields
            .iter()
            .find(|field| field.laxity > Laxity::Strict && field.key_span.start == self.fault_offset)
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == key)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.field(key)?.node.text()
    }

    pub fn is_true(&self, key: &str) -> bool {
        self.field(key)
            .is_some_and(|field| field.node.flag() == Some(true) || field.node.text() == Some("true"))
    }
}

fn is_fence(line: &str) -> bool {
    line.trim_end() == "---"
}

fn key_of(line: &str) -> Option<&str> {
    let (key, rest) = line.split_once(':')?;
    let is_name = key.starts_with(char::is_alphabetic)
        && key.chars().all(|character| character.is_alphanumeric() || "-_".contains(character));
    if is_name && (rest.is_empty() || rest.starts_with([' ', '\t'])) { Some(key) } else { None }
}

/// The lines below a field that look like keys of their own, and may be indented by mistake.
pub fn indented_keys<'a>(source: &'a str, field: &Field) -> impl Iterator<Item = &'a str> {
    let lines = text::lines(&source[field.key_span.start..field.raw.end]).skip(1);
    lines.filter_map(|line| key_of(line.text.trim_start()))
}

/// Where a block opens that would be frontmatter had it stood on the first line.
fn late_opening(source: &str) -> Option<usize> {
    // Further down, or further apart, two `---` lines are more likely to be rules between paragraphs.
    const OPENS_WITHIN: usize = 8;
    const CLOSES_WITHIN: usize = 40;
    let mut lines = text::lines(source);
    let opening = lines
        .by_ref()
        .take(OPENS_WITHIN)
        .find(|line| is_fence(line.text.trim_start_matches(text::is_space)))?;
    let first_key = key_of(lines.next()?.text)?;
    let is_frontmatter = first_key.starts_with(char::is_lowercase)
        && lines.take(CLOSES_WITHIN).any(|line| is_fence(line.text));
    if is_frontmatter { Some(opening.start) } else { None }
}

/// What follows the colon after a key, without the space around it.
fn raw_value(source: &str, after_key: Span) -> Span {
    let text = source.get(after_key.clone()).unwrap_or_default();
    let value = text.split_once(':').map_or("", |(_, value)| value);
    let start = after_key.start + text.len() - value.trim_start().len();
    start..start + value.trim().len()
}

#[cfg(test)]
mod tests {
    use super::{Block, Frontmatter, Laxity};

    #[test]
    fn says_what_a_reader_must_forgive() {
        for (block, laxity) in [
            ("description: >\n  Use when: asked.\n", Laxity::Strict),
            ("# only a comment\n", Laxity::Strict),
            ("name: é\ndescription: Use when: asked.\n", Laxity::Colons),
            ("applyTo: **/*.ts\n", Laxity::Unquoted),
            ("argument-hint: [from] [to]\n", Laxity::Unquoted),
            ("paths:\n  - **/*.ts\n", Laxity::Anything),
            ("just words\n", Laxity::Anything),
            ("stray words\nname: a: b\n", Laxity::Anything),
        ] {
            assert_eq!(Frontmatter::parse(&format!("---\n{block}---\n")).laxity, laxity, "{block}");
        }
    }

    #[test]
    fn positions_are_bytes_whatever_comes_before() {
        let source = "\u{FEFF}--- \r\nname: 語語\r\n\"paths\" :  [a, 'b']  \r\n---\r\nbody";
        let parsed = Frontmatter::parse(source);
        let paths = parsed.field("paths").unwrap();
        assert_eq!(&source[paths.raw.clone()], "[a, 'b']");
        assert_eq!(&source[paths.node.items()[1].span.clone()], "'b'");
        assert_eq!(&source[parsed.body_start..], "body");
    }

    #[test]
    fn a_rule_between_paragraphs_is_not_late_frontmatter() {
        assert_eq!(Frontmatter::parse("\n---\nname: a\n---\n").block, Block::Late(1));
        assert_eq!(Frontmatter::parse("Title\n---\nNote: a\n---\n").block, Block::Absent);
    }
}
