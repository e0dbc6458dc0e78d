//! Home folders, which name their owner.

use std::ops::Range;

const HTTP_METHODS: &[&str] = &["GET ", "POST ", "PUT ", "PATCH ", "DELETE "];
const WORDS_AFTER_A_ROUTE: &[&str] = &[" route", " page", " endpoint", " screen"];

/// The user's own home folder, and anybody's in a usual place.
pub fn folders(text: &str, own: Option<&str>) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (at, _) in text.char_indices() {
        if found.last().is_none_or(|last| at >= last.end) {
            found.extend(folder_at(text, at, own));
        }
    }
    found
}

fn folder_at(text: &str, at: usize, own: Option<&str>) -> Option<Range<usize>> {
    let (before, path) = text.split_at(at);
    // In `src/home/page.ts` and `https://a.test/home/x` it is an ordinary folder.
    if before
        .ends_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '~' | ']' | ')' | '\\'))
    {
        return None;
    }
    let rest = match own.and_then(|own| after_own(path, own)) {
        Some(rest) => rest,
        None => after_usual(path).filter(|rest| !is_route(before, rest))?,
    };
    Some(at..text.len() - rest.len())
}

/// Web applications have paths such as `/home/feed/new` too.
fn is_route(before: &str, rest: &str) -> bool {
    let after_path = rest.trim_start_matches(|c: char| !c.is_whitespace());
    HTTP_METHODS.iter().any(|method| before.ends_with(method))
        || WORDS_AFTER_A_ROUTE.iter().any(|word| after_path.starts_with(word))
}

fn after_own<'a>(path: &'a str, own: &str) -> Option<&'a str> {
    let mut parts = own.split(is_separator).filter(|part| !part.is_empty());
    let first = parts.next()?;
    let start = if own.starts_with(is_separator) { after_separator(path)? } else { path };
    let rest = parts.try_fold(after(start, first)?, |rest, part| after(after_separator(rest)?, part))?;
    (!rest.starts_with(is_word)).then_some(rest)
}

fn after_usual(path: &str) -> Option<&str> {
    if let Some(rest) = path.strip_prefix("/root").filter(|rest| rest.starts_with('/')) {
        return Some(rest);
    }
    let unix = ["/home/", "/Users/", "/var/home/"].iter().find_map(|parent| path.strip_prefix(parent));
    if let Some(rest) = unix.or_else(|| after_wsl_homes(path)) {
        // `/home/feed` and `/Users/123/posts` are more likely routes than somebody else's home folder.
        if rest.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        return after_user(rest, false).filter(|rest| rest.starts_with(is_separator));
    }
    after_user(after_separator(after(after_separator(after_drive(path)?)?, "users")?)?, true)
}

/// `C:`, or how URIs, WSL and Git Bash spell it.
fn after_drive(path: &str) -> Option<&str> {
    let mounted = path.strip_prefix("/mnt/").or_else(|| path.strip_prefix('/'));
    let rest = mounted.unwrap_or(path).strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    rest.strip_prefix(':').or_else(|| after(rest, "%3a")).or(mounted.map(|_| rest))
}

/// `\\wsl$\Ubuntu\home\`.
fn after_wsl_homes(path: &str) -> Option<&str> {
    let rest = after(path, r"\\wsl$\").or_else(|| after(path, r"\\wsl.localhost\"))?;
    after(&rest[run(rest, |c| is_word(c) || c == '.').len()..], r"\home\")
}

fn after_user(rest: &str, may_have_space: bool) -> Option<&str> {
    let in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | '%' | '@');
    let name = run(rest, in_name).trim_end_matches('.');
    let rest = rest.strip_prefix(name).filter(|_| !name.is_empty())?;
    // A second word is part of the name when the path goes on after it: `C:\Users\Ada King\app`.
    let second =
        rest.strip_prefix(' ').filter(|_| may_have_space).map(|more| &more[run(more, in_name).len()..]);
    Some(second.filter(|more| more.starts_with('\\')).unwrap_or(rest))
}

fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    if start.eq_ignore_ascii_case(prefix) { Some(rest) } else { None }
}

/// A backslash is doubled inside JSON.
fn after_separator(text: &str) -> Option<&str> {
    text.strip_prefix(r"\\").or_else(|| text.strip_prefix(is_separator))
}

fn is_separator(c: char) -> bool {
    c == '/' || c == '\\'
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

/// The longest start of `text` whose characters all fit.
fn run(text: &str, fits: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !fits(c)).unwrap_or(text.len())]
}
