//! The paths and package scripts that a Markdown file mentions. Most things in backticks are neither,
//! so whatever could be something else is left out.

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
const MOST: usize = 2_000;

pub fn paths(document: &Document, syntax: &LinkSyntax) -> Vec<PathMention> {
    let (source, markdown) = (&document.text, document.markdown());
    let links = markdown.links.iter().filter_map(|span| link(source, span.clone(), syntax));
    let backticked =
        markdown.code_spans.iter().filter_map(|span| backticked(source, inside_backticks(source, span)));
    let references = syntax
        .markers
        .iter()
        .flat_map(|marker| source.match_indices(marker))
        .filter(|(start, _)| !markdown.is_fenced_or_inline_code(*start));
    let references = references
        .take(MOST)
        .filter_map(|(start, marker)| file_reference(source, start + marker.len(), syntax));
    links.chain(references).chain(backticked).take(MOST).collect()
}

fn inside_backticks(source: &str, span: &Span) -> Span {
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
    let path = percent_encoding::percent_decode_str(written).decode_utf8().ok()?.into_owned();
    (is_path && !is_on_the_web && !has_placeholder(&path)).then_some(PathMention {
        form: Form::Link,
        span: span.start..span.start + written.len(),
        path,
    })
}

/// The path after a marker. Without a folder, it is a name to search for.
fn file_reference(source: &str, start: usize, syntax: &LinkSyntax) -> Option<PathMention> {
    let rest = &source[start..source.floor_char_boundary(start + 400)];
    let written = rest.split(text::is_space).next()?.trim_end_matches(['.', ',', ';', ':', ')']);
    link(source, start..start + written.len(), syntax).filter(|_| written.contains('/'))
}

fn backticked(source: &str, span: Span) -> Option<PathMention> {
    let code = &source[span.clone()];
    let written = code.split([':', '#']).next()?;
    let is_plain = written.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character));
    let names_something = written.contains('/') && (written.ends_with('/') || has_extension(written));
    let is_elsewhere =
        written.starts_with(['/', '-']) || code.contains(char::is_whitespace) || starts_with_host(written);
    (is_plain && names_something && !is_elsewhere && !has_placeholder(written)).then(|| PathMention {
        form: Form::Backticks,
        span: span.start..span.start + written.len(),
        path: written.into(),
    })
}

pub fn has_extension(path: &str) -> bool {
    last_segment(path).rsplit_once('.').is_some_and(|(stem, extension)| {
        let is_short_word =
            extension.len() <= 7 && extension.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
        !stem.is_empty() && is_short_word && extension.starts_with(char::is_alphabetic)
    })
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
    ["references/", "scripts/", "assets/"]
        .iter()
        .any(|folder| path.trim_start_matches("./").starts_with(folder))
}

pub fn has_placeholder(path: &str) -> bool {
    const STAND_INS: &[&str] =
        &["foo", "bar", "baz", "my", "your", "some", "xxx", "xyz", "nnn", "nnnn", "example", "filename"];
    let is_stand_in = |word: &str| {
        let is_a_date_pattern = word.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("yyyy"));
        is_a_date_pattern || STAND_INS.iter().any(|stand_in| word.eq_ignore_ascii_case(stand_in))
    };
    let is_camel_stand_in = |word: &str| {
        ["my", "My", "your", "Your"]
            .iter()
            .any(|it| word.strip_prefix(it).is_some_and(|rest| rest.starts_with(char::is_uppercase)))
    };
    path.len() > 400
        || path.contains(['<', '>', '{', '}', '$', '*', '…', '|', '%'])
        || ["...", "path/to", "-name/", "_name/", "-name.", "_name."]
            .iter()
            .any(|part| text::find(path, part).is_some())
        || path.split(['/', '.', '-', '_']).any(|word| is_stand_in(word) || is_camel_stand_in(word))
}

/// Scripts run through a package manager with no flag or `cd` that could point at another package.
pub fn scripts(document: &Document) -> Vec<Span> {
    let source = &document.text;
    if !["npm ", "yarn ", "bun "].iter().any(|manager| source.contains(manager)) {
        return Vec::new();
    }
    let markdown = document.markdown();
    let code = markdown
        .code_spans
        .iter()
        .map(|span| inside_backticks(source, span))
        .chain(markdown.fences.iter().cloned());
    let mut found = Vec::new();
    for span in code {
        for line in text::lines(&source[span.clone()]) {
            let command = line.text.split(" #").next().unwrap_or_default();
            if command.split_whitespace().any(|word| word == "cd") {
                break;
            }
            let mut offset = span.start + line.start;
            for part in command.split("&&") {
                found.extend(script(part, offset));
                offset += part.len() + "&&".len();
            }
        }
    }
    found.truncate(MOST);
    found
}

fn script(command: &str, offset: usize) -> Option<Span> {
    const ELSEWHERE: &[&str] =
        &["-w", "--workspace", "--prefix", "--filter", "-F", "-C", "--dir", "--cwd", "-r", "--if-present"];
    const USUAL_SCRIPTS: &[&str] = &["build", "dev", "e2e", "fmt", "lint", "preview", "test", "typecheck"];
    // npm has its own `env`.
    const NOT_SCRIPTS: &[&str] = &["command", "env", "name", "script", "script-name", "script_name", "task"];
    let words: Vec<&str> =
        command.split_whitespace().skip_while(|word| *word == "$" || word.contains('=')).collect();
    let (name, only_scripts) = match words[..] {
        ["npm" | "pnpm" | "yarn" | "bun", "run" | "run-script", name, ..] => {
            (name, matches!(words[0], "npm" | "pnpm"))
        }
        ["npm", name @ "test", ..] => (name, true),
        ["pnpm" | "yarn", name, ..] => (name, false),
        _ => return None,
    };
    let is_name = name.starts_with(char::is_lowercase)
        && !NOT_SCRIPTS.contains(&name)
        && name.chars().all(|c| c.is_alphanumeric() || ":-_".contains(c));
    let is_elsewhere = words.iter().any(|word| ELSEWHERE.iter().any(|flag| word.starts_with(flag)));
    // The other forms may also run a dependency's program, but none is named like this.
    let is_script = only_scripts || name.contains(':') || USUAL_SCRIPTS.contains(&name);
    let start = offset + (name.as_ptr().addr() - command.as_ptr().addr());
    (is_script
        && is_name
        && !is_elsewhere
        && !name.ends_with(':')
        && !has_placeholder(&name.replace(':', "-")))
    .then_some(start..start + name.len())
}
