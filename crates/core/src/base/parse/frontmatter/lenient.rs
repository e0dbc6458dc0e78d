//! Reads frontmatter that is not valid YAML one field at a time, as the more forgiving agents do.

use super::{Field, Laxity, key_of, raw_value};
use crate::base::parse::data::{Node, Value};
use crate::base::parse::{Span, text, yaml};

/// A field begins at each line that starts with a key, and runs up to the next.
pub fn read_fields(source: &str, part: Span) -> Vec<Field> {
    let mut keys: Vec<Span> = Vec::new();
    for line in text::lines(&source[part.clone()]) {
        if let Some(key) = key_of(line.text) {
            let start = part.start + line.start;
            keys.push(start..start + key.len());
        }
    }
    let ends = keys.iter().skip(1).map(|next| next.start).chain([part.end]);
    keys.iter().zip(ends).map(|(key, end)| read_field(source, key.clone(), end)).collect()
}

fn read_field(source: &str, key_span: Span, end: usize) -> Field {
    let key = source[key_span.clone()].into();
    let raw = raw_value(source, key_span.end..end);
    if let Ok(Node { value: Value::Map(mut members), .. }) = yaml::parse(source, key_span.start..end)
        && members.len() == 1
    {
        return Field { key, key_span, raw, node: members.remove(0).node, laxity: Laxity::Strict };
    }
    let written = &source[raw.clone()];
    let has_several_lines = source[key_span.start..raw.end].contains(['\n', '\r']);
    let laxity = if has_several_lines {
        Laxity::Anything
    } else if has_unquoted_colon(written) {
        Laxity::Colons
    } else {
        Laxity::Unquoted
    };
    let node = Node { span: raw.clone(), value: Value::Text(written.into()) };
    Field { key, key_span, raw, node, laxity }
}

fn has_unquoted_colon(value: &str) -> bool {
    (value.contains(": ") || value.ends_with(':')) && !value.starts_with(['"', '\''])
}
