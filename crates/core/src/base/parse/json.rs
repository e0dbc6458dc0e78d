//! JSON with comments and trailing commas, and nothing laxer.

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::tokens::{Token, TokenAndRange};
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions, ast, parse_to_ast};

use super::Span;
use super::data::{Data, Member, NO_VALUE, Node, SyntaxError, TOO_DEEP, UNEXPECTED, Value};

/// What standard JSON does not allow, and some agents accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    ByteOrderMark,
    Comment,
    TrailingComma,
    /// A no-break space, or any other white space that is not a space, a tab or a line break.
    UnusualSpace,
}

impl Extra {
    /// What JavaScript's `JSON.parse` rejects.
    pub const ALL: &[Self] = &[Self::ByteOrderMark, Self::Comment, Self::TrailingComma, Self::UnusualSpace];
}

pub struct ExtraAt {
    pub extra: Extra,
    pub span: Span,
}

const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// `start` is where the text begins, after any byte order mark.
pub fn parse(source: &str, start: usize) -> Result<Data, SyntaxError> {
    let collect = CollectOptions { comments: CommentCollectionStrategy::AsTokens, tokens: true };
    let parsed = parse_to_ast(&source[start..], &collect, &OPTIONS)
        .map_err(|error| SyntaxError { offset: start + error.range().start, cause: cause(error.kind()) })?;
    let value = parsed.value.ok_or(SyntaxError { offset: 0, cause: NO_VALUE })?;
    let extras = find_extras(source, start, &parsed.tokens.unwrap_or_default())?;
    let comments =
        extras.iter().filter(|found| found.extra == Extra::Comment).map(|found| found.span.clone()).collect();
    Ok(Data { root: convert(value, start), comments, extras })
}

fn find_extras(source: &str, start: usize, tokens: &[TokenAndRange]) -> Result<Vec<ExtraAt>, SyntaxError> {
    let mut extras = Vec::new();
    if start > 0 {
        extras.push(ExtraAt { extra: Extra::ByteOrderMark, span: 0..start });
    }
    let mut last_comma = None;
    let mut last_end = start;
    for token in tokens {
        let span = span(token, start);
        add_unusual_spaces(source, last_end..span.start, &mut extras);
        last_end = span.end;
        match token.token {
            Token::CommentLine(_) | Token::CommentBlock(_) => {
                extras.push(ExtraAt { extra: Extra::Comment, span })
            }
            Token::Comma => last_comma = Some(span),
            Token::CloseBrace | Token::CloseBracket => {
                if let Some(span) = last_comma.take() {
                    extras.push(ExtraAt { extra: Extra::TrailingComma, span });
                }
            }
            // The library lets these pass, and no agent's reader does.
            Token::String(_) if source[span.clone()].contains(['\n', '\r', '\t']) => {
                return Err(SyntaxError {
                    offset: span.start,
                    cause: "a string holds a raw tab or line break",
                });
            }
            _ => last_comma = None,
        }
    }
    add_unusual_spaces(source, last_end..source.len(), &mut extras);
    extras.sort_by_key(|found| found.span.start);
    Ok(extras)
}

fn add_unusual_spaces(source: &str, between_tokens: Span, extras: &mut Vec<ExtraAt>) {
    let spaces = source.get(between_tokens.clone()).unwrap_or_default();
    for (index, space) in spaces.match_indices(|character| !matches!(character, ' ' | '\t' | '\n' | '\r')) {
        let start = between_tokens.start + index;
        let end = start + space.len();
        match extras.last_mut() {
            Some(run) if run.extra == Extra::UnusualSpace && run.span.end == start => run.span.end = end,
            _ => extras.push(ExtraAt { extra: Extra::UnusualSpace, span: start..end }),
        }
    }
}

fn span(ranged: &impl Ranged, start: usize) -> Span {
    start + ranged.start()..start + ranged.end()
}

fn convert(value: ast::Value, start: usize) -> Node {
    let node_span = span(&value, start);
    let member = |property: ast::ObjectProp| Member {
        key_span: span(&property.name, start),
        key: property.name.into_string(),
        node: convert(property.value, start),
    };
    let value = match value {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::BooleanLit(flag) => Value::Flag(flag.value),
        ast::Value::NumberLit(number) => Value::Number(number.value.parse().unwrap_or(f64::NAN)),
        ast::Value::StringLit(text) => Value::Text(text.value.into_owned()),
        ast::Value::Array(list) => {
            Value::List(list.elements.into_iter().map(|item| convert(item, start)).collect())
        }
        ast::Value::Object(map) => Value::Map(map.properties.into_iter().map(member).collect()),
    };
    Node { span: node_span, value }
}

fn cause(kind: &ParseErrorKind) -> &'static str {
    use ParseErrorKind as Kind;
    match kind {
        Kind::ExpectedComma => "a comma is missing",
        Kind::ExpectedColonAfterObjectKey => "a colon is missing after a key",
        Kind::ExpectedObjectValue => "a key has no value",
        Kind::ExpectedStringObjectProperty | Kind::SingleQuotedStringsNotAllowed | Kind::UnexpectedWord => {
            "a key or string is not in double quotes"
        }
        Kind::String(_) => "a string is not closed or has a bad escape (a backslash must be doubled)",
        Kind::UnterminatedArray | Kind::UnterminatedObject => "a bracket or brace is never closed",
        Kind::UnterminatedCommentBlock => "a comment is never closed",
        Kind::MultipleRootJsonValues => "text follows the closing brace",
        Kind::NestingDepthExceeded => TOO_DEEP,
        _ => UNEXPECTED,
    }
}
