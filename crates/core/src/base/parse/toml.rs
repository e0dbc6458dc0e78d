//! TOML, converted to the common tree.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::data::{Member, Node, SyntaxError, TOO_DEEP, UNEXPECTED, Value};

pub fn parse(source: &str) -> Result<Node, SyntaxError> {
    let table = DeTable::parse(source).map_err(|error| SyntaxError {
        offset: error.span().map_or(0, |span| span.start),
        cause: cause(error.message()),
    })?;
    Ok(Node { span: 0..source.len(), value: convert_table(table.into_inner()) })
}

fn cause(message: &str) -> &'static str {
    if message.contains("duplicate") {
        "a key or table is defined twice"
    } else if message.contains("recurs") {
        TOO_DEEP
    } else {
        UNEXPECTED
    }
}

fn convert_table(table: DeTable) -> Value {
    let mut members: Vec<Member> = table
        .into_iter()
        .map(|(key, value)| Member {
            key_span: key.span(),
            key: key.into_inner().into_owned(),
            node: convert(value),
        })
        .collect();
    members.sort_by_key(|member| member.key_span.start);
    Value::Map(members)
}

fn convert(value: Spanned<DeValue>) -> Node {
    let span = value.span();
    let value = match value.into_inner() {
        DeValue::String(text) => Value::Text(text.into_owned()),
        DeValue::Integer(number) => Value::Number(
            i64::from_str_radix(number.as_str(), number.radix()).map_or(f64::NAN, |whole| whole as f64),
        ),
        DeValue::Float(number) => Value::Number(number.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Boolean(flag) => Value::Flag(flag),
        DeValue::Datetime(_) => Value::Null,
        DeValue::Array(items) => Value::List(items.into_iter().map(convert).collect()),
        DeValue::Table(table) => convert_table(table),
    };
    Node { span, value }
}
