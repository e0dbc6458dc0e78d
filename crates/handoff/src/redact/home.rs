//! Finds home folders in text, because they name their owner.
//!
//! Each `after_…` function matches something at the start of its text, and returns the text that follows.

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
    if before.ends_with(continues_a_path) {
        return None;
    }
    let rest = match own.and_then(|own| after_own(path, own)) {
        Some(rest) => rest,
        None => after_usual(path).filter(|rest| !is_route(before, rest))?,
    };
    Some(at..text.len() - rest.len())
}

fn continues_a_path(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '~' | ']' | ')' | '\\')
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
    let mut rest = after(start, first)?;
    for part in parts {
        rest = after(after_separator(rest)?, part)?;
    }
    // `/home/ada` is not the start of `/home/adam`.
    if rest.starts_with(is_word) { None } else { Some(rest) }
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
        return after_user(rest).filter(|rest| rest.starts_with(is_separator));
    }
    after_windows_home(path)
}

/// `C:\Users\Ada`.
fn after_windows_home(path: &str) -> Option<&str> {
    let rest = after_separator(after_drive(path)?)?;
    let rest = after_separator(after(rest, "users")?)?;
    let rest = after_user(rest)?;
    // A second word is part of the name when the path goes on after it: `C:\Users\Ada King\app`.
    if let Some(second_word) = rest.strip_prefix(' ') {
        let after_second_word = second_word.trim_start_matches(is_in_user_name);
        if after_second_word.starts_with('\\') {
            return Some(after_second_word);
        }
    }
    Some(rest)
}

/// `C:`, or how URIs, WSL and Git Bash spell it.
fn after_drive(path: &str) -> Option<&str> {
    let mounted = path.strip_prefix("/mnt/").or_else(|| path.strip_prefix('/'));
    let rest = mounted.unwrap_or(path).strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    if let Some(after_colon) = rest.strip_prefix(':').or_else(|| after(rest, "%3a")) {
        return Some(after_colon);
    }
    // Only a mounted drive, such as `/mnt/c` or `/c`, has no colon.
    if mounted.is_some() { Some(rest) } else { None }
}

/// `\\wsl$\Ubuntu\home\`.
fn after_wsl_homes(path: &str) -> Option<&str> {
    let rest = after(path, r"\\wsl$\").or_else(|| after(path, r"\\wsl.localhost\"))?;
    let after_distribution = rest.trim_start_matches(|c| is_word(c) || c == '.');
    after(after_distribution, r"\home\")
}

fn after_user(text: &str) -> Option<&str> {
    let length = text.find(|c| !is_in_user_name(c)).unwrap_or(text.len());
    // A full stop at the end belongs to the sentence.
    let name = text[..length].trim_end_matches('.');
    if name.is_empty() { None } else { Some(&text[name.len()..]) }
}

fn is_in_user_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | '%' | '@')
}

/// Ignores ASCII case.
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
