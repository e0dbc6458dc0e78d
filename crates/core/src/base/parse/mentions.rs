//! The paths that a Markdown file mentions. Most things in backticks are not paths, so whatever could be
//! something else is left out.

use percent_encoding::percent_decode_str;

use super::{Document, Span, text};
use crate::base::path::{first_segment, last_segment};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Link,
    Backticks,
}

pub struct PathMention {
    pub form: Form,
    /// The path as written, without a fragment, line number or symbol.
    pub span: Span,
    pub path: String,
}

/// The ways to refer to a file that agents add to Markdown's own.
pub struct LinkSyntax {
    /// A link that begins with one of these counts as a plain mention.
    pub schemes: Vec<&'static str>,
    /// In running text, a path after one of these is a link.
    pub markers: Vec<&'static str>,
}

/// More than any real file has; it bounds the look-ups that one file can cause.
pub(super) const MOST_MENTIONS: usize = 2_000;
/// In bytes. Anything longer is not taken for a real path.
const LONGEST_PATH: usize = 400;

pub fn paths(document: &Document, syntax: &LinkSyntax) -> Vec<PathMention> {
    let source = &document.text;
    let markdown = document.markdown();
    let links = markdown.links.iter().filter_map(|span| link(source, span.clone(), syntax));
    let backticked =
        markdown.code_spans.iter().filter_map(|span| backticked(source, inside_backticks(source, span)));
    let marked = syntax
        .markers
        .iter()
        .flat_map(|marker| text::find_all(source, marker).map(move |start| (start, marker)))
        .filter(|(start, _)| !markdown.is_fenced_or_inline_code(*start))
        .take(MOST_MENTIONS)
        .filter_map(|(start, marker)| after_marker(source, start + marker.len(), syntax));
    links.chain(marked).chain(backticked).take(MOST_MENTIONS).collect()
}

pub(super) fn inside_backticks(source: &str, span: &Span) -> Span {
    let is_edge = |character| character == '`' || character == ' ';
    let code = &source[span.clone()];
    let start = span.start + code.len() - code.trim_start_matches(is_edge).len();
    start..start + code.trim_matches(is_edge).len()
}

fn link(source: &str, span: Span, syntax: &LinkSyntax) -> Option<PathMention> {
    if let Some(scheme) = syntax.schemes.iter().find(|scheme| source[span.clone()].starts_with(**scheme)) {
        return backticked(source, span.start + scheme.len()..span.end);
    }
    let written = source[span.clone()].split(['#', '?']).next()?;
    let is_path = written.contains(['/', '.']) && !written.contains(':') && !written.starts_with(['~', '@']);
    let is_on_the_web = written.starts_with("//") || written.starts_with("www.") || starts_with_host(written);
    let path = percent_decode_str(written).decode_utf8().ok()?.into_owned();
    if !is_path || is_on_the_web || has_placeholder(&path) {
        return None;
    }
    Some(PathMention { form: Form::Link, span: span.start..span.start + written.len(), path })
}

fn after_marker(source: &str, start: usize, syntax: &LinkSyntax) -> Option<PathMention> {
    let rest = &source[start..source.floor_char_boundary(start + LONGEST_PATH)];
    let written = rest.split(text::is_space).next()?.trim_end_matches(['.', ',', ';', ':', ')']);
    // Without a folder, it is a name for the agent to search for.
    if !written.contains('/') {
        return None;
    }
    link(source, start..start + written.len(), syntax)
}

fn backticked(source: &str, span: Span) -> Option<PathMention> {
    let code = &source[span.clone()];
    let written = code.split([':', '#']).next()?;
    let is_plain = written.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character));
    let names_something = written.contains('/') && (written.ends_with('/') || has_extension(written));
    let is_elsewhere =
        written.starts_with(['/', '-']) || code.contains(char::is_whitespace) || starts_with_host(written);
    if !is_plain || !names_something || is_elsewhere || has_placeholder(written) {
        return None;
    }
    Some(PathMention {
        form: Form::Backticks,
        span: span.start..span.start + written.len(),
        path: written.into(),
    })
}

pub fn has_extension(path: &str) -> bool {
    const LONGEST_EXTENSION: usize = 7;
    let Some((stem, extension)) = last_segment(path).rsplit_once('.') else { return false };
    !stem.is_empty()
        && extension.len() <= LONGEST_EXTENSION
        && extension.starts_with(char::is_alphabetic)
        && extension.chars().all(|character| character.is_ascii_lowercase() || character.is_ascii_digit())
}

fn starts_with_host(path: &str) -> bool {
    let first = first_segment(path);
    [".com", ".org", ".net", ".io", ".dev", ".ai", ".app", ".co"].iter().any(|ending| first.ends_with(ending))
}

/// `https://host/a.md`, or anything with a `name:password@` in it.
pub fn is_address(text: &str) -> bool {
    text.contains("://") || text.split_once(':').is_some_and(|(_, rest)| rest.contains('@'))
}

/// The folders in which a skill keeps its own files.
pub fn is_in_a_support_folder(path: &str) -> bool {
    let path = path.trim_start_matches("./");
    ["references/", "scripts/", "assets/"].iter().any(|folder| path.starts_with(folder))
}

/// Whether the path is a pattern or an example, such as `src/<name>.ts` or `path/to/myFile.ts`.
pub fn has_placeholder(path: &str) -> bool {
    const PARTS: &[&str] = &["...", "path/to", "-name/", "_name/", "-name.", "_name."];
    path.len() > LONGEST_PATH
        || path.contains(['<', '>', '{', '}', '$', '*', '…', '|', '%'])
        || PARTS.iter().any(|part| text::find(path, part).is_some())
        || path.split(['/', '.', '-', '_']).any(is_stand_in)
}

fn is_stand_in(word: &str) -> bool {
    const STAND_INS: &[&str] =
        &["foo", "bar", "baz", "my", "your", "some", "xxx", "xyz", "nnn", "nnnn", "example", "filename"];
    const CAMEL_CASE_STARTS: &[&str] = &["my", "My", "your", "Your"];
    let is_a_date_pattern = word.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("yyyy"));
    let begins_camel_case =
        |start: &str| word.strip_prefix(start).is_some_and(|rest| rest.starts_with(char::is_uppercase));
    is_a_date_pattern
        || STAND_INS.iter().any(|stand_in| word.eq_ignore_ascii_case(stand_in))
        || CAMEL_CASE_STARTS.iter().any(|start| begins_camel_case(start))
}
