//! Secrets that are known by what they are called: `API_KEY=…`, `--token …`, "the password is …".

use std::ops::Range;

use super::names::{self, Label};
use super::text::{follows, has_digit, is_one_of, is_quote, is_word, nearby, run};
use super::values;

const PREPOSITIONS: &[&str] = &["for", "of", "on", "in", "from", "to"];
const VERBS: &[&str] = &["is", "was", "now", "to"];
/// As in "token for the staging server: …".
const MOST_WORDS_BETWEEN: usize = 5;

/// What stands between a name and its value.
#[derive(Clone, Copy, PartialEq)]
enum Link {
    /// `NAME=value` or `--name value`.
    Setting,
    /// `name = value`, which is usually code.
    Assignment,
    /// `name: value`, which may be YAML or a sentence.
    Colon,
    /// Only words or a space.
    Sentence,
}

struct Candidate<'a> {
    name: &'a str,
    label: Label,
    link: Link,
    value: &'a str,
    /// Quotes, or a scheme such as `Bearer`, show where the value begins.
    is_delimited: bool,
    ends_line: bool,
}

/// The value after a name that begins at `at`.
pub fn value(text: &str, at: usize) -> Option<Range<usize>> {
    if follows(text, at, is_word) {
        return None;
    }
    let name = run(&text[at..], is_word);
    let label = label_in_sentence(&text[..at], name)?;
    let line = nearby(&text[at + name.len()..]);
    let (link, rest) = link(name, line)?;
    let quote = rest.chars().next().filter(|&c| is_quote(c));
    let unquoted = &rest[quote.map_or(0, char::len_utf8)..];
    let rest = if link == Link::Sentence { unquoted } else { values::without_scheme(unquoted) };
    let in_query = follows(text, at, |c| c == '?' || c == '&');
    let value = extent(rest, quote, in_query);
    let candidate = Candidate {
        name,
        label,
        link,
        value,
        is_delimited: matches!(quote, Some('"' | '\'')) || rest.len() < unquoted.len(),
        ends_line: !rest[value.len()..].contains(char::is_alphanumeric),
    };
    if !candidate.is_secret() {
        return None;
    }
    let start = at + name.len() + line.len() - rest.len();
    Some(start..start + extent(&text[start..], quote, in_query).len())
}

/// Also knows "API key", where the word before the name counts.
fn label_in_sentence(before: &str, name: &str) -> Option<Label> {
    let label = names::label(name)?;
    if name.eq_ignore_ascii_case("key")
        && let Some(before) = before.strip_suffix(' ')
        && before.rsplit(|c: char| !c.is_ascii_alphabetic()).next().is_some_and(names::is_kind_of_secret_key)
    {
        return Some(Label::Secret);
    }
    Some(label)
}

/// The link at the start of `line`, and what follows it.
fn link<'a>(name: &str, line: &'a str) -> Option<(Link, &'a str)> {
    // The name may be quoted, or bold in Markdown.
    let line = line.trim_start_matches(|c| is_quote(c) || matches!(c, '*' | ']' | '\\'));
    if let Some(rest) = line.strip_prefix(":**") {
        return Some((Link::Colon, rest.trim_start()));
    }
    let gap = run(line, |c| matches!(c, ' ' | '\t' | '=' | ':' | '>' | '：'));
    let rest = line[gap.len()..].trim_start_matches('\\');
    match gap.trim() {
        "=" if gap == "=" => Some((Link::Setting, rest)),
        // `NAME= next` sets nothing.
        "=" if gap.starts_with('=') => Some((Link::Sentence, rest)),
        "=" | ":=" | "=>" => Some((Link::Assignment, rest)),
        ":" | "：" => Some((Link::Colon, rest)),
        // An XML element.
        ">" if gap == ">" => Some((Link::Sentence, rest)),
        "" if gap.is_empty() => None,
        "" if name.starts_with("--") && !rest.starts_with('-') => Some((Link::Setting, rest)),
        "" => Some((Link::Sentence, after_linking_words(rest))),
        // Comparisons and paths such as `token::parse` are code.
        _ => None,
    }
}

/// Skips "is", "(staging):", "for staging:" or "of the test account is now".
fn after_linking_words(text: &str) -> &str {
    let first = run(text, |c| c != ' ');
    let mut is_linked = is_one_of(first.trim_end_matches(':'), VERBS);
    if matches!(first, "->" | "→" | "-" | "–") {
        return text[first.len()..].trim_start();
    }
    let is_aside = first.starts_with('(');
    is_linked |= is_aside && first.ends_with(':');
    if !is_linked && !is_aside && !is_one_of(first, PREPOSITIONS) {
        return text;
    }
    let mut rest = text[first.len()..].trim_start();
    for _ in 0..MOST_WORDS_BETWEEN {
        let word = run(rest, |c| c != ' ');
        let links = is_one_of(word, VERBS) || word.ends_with(':') || word == "=";
        if is_linked && !links {
            return rest;
        }
        is_linked = links;
        rest = rest[word.len()..].trim_start();
    }
    if is_linked { rest } else { "" }
}

/// The value at the start of `text`.
fn extent(text: &str, quote: Option<char>, in_query: bool) -> &str {
    if let Some(quote) = quote {
        return run(text, |c| c != quote && c != '\n' && c != '\r').trim_end_matches('\\');
    }
    let ends_at = |&(at, c): &(usize, char)| match c {
        '&' => in_query,
        ';' => starts_with_word(&text[at + 1..]),
        '<' => text[at..].starts_with("</"),
        _ => c.is_whitespace() || is_quote(c) || matches!(c, '，' | '。'),
    };
    let end = text.char_indices().find(ends_at).map_or(text.len(), |(at, _)| at);
    text[..end].trim_end_matches(['.', ',', ';', ':', ')', '\\'])
}

/// Whether a sentence or another setting goes on here, rather than the rest of a password.
fn starts_with_word(text: &str) -> bool {
    let word = run(text, |c| c.is_ascii_alphabetic());
    word.len() >= 3 && text[word.len()..].starts_with([' ', '='])
}

impl Candidate<'_> {
    fn is_secret(&self) -> bool {
        let value = self.value;
        if values::is_stand_in(value) || values::is_reference(value) || values::is_code(value) {
            return false;
        }
        self.value_looks_secret() || self.any_word_is_secret()
    }

    fn value_looks_secret(&self) -> bool {
        let value = self.value;
        let shortest = match (self.label, self.link) {
            (Label::Password, _) => 6,
            (Label::Secret, _) => 8,
            (Label::Vague, Link::Sentence) => 16,
            (Label::Vague, _) if self.name.eq_ignore_ascii_case("key") => 12,
            (Label::Vague, _) => 8,
        };
        // In a sentence, a link or another setting may happen to come next.
        let is_markup =
            value.contains("](") || value.split_once('=').is_some_and(|(name, _)| values::is_words(name));
        if value.len() < shortest || value.contains([' ', '\\']) || (self.link == Link::Sentence && is_markup)
        {
            return false;
        }
        let is_stated_password = self.label == Label::Password && self.link != Link::Sentence;
        if is_stated_password && (has_digit(value) || value.contains(['@', '#', '$', '%', '&', '^'])) {
            return true;
        }
        (values::looks_generated(value) || values::has_random_case(value)) && !values::is_words(value)
    }

    /// Whether the name and the link leave no doubt, so that even `swordfish` is a secret.
    fn any_word_is_secret(&self) -> bool {
        let is_constant = self.name.contains('_') && !self.name.contains(char::is_lowercase);
        let is_number = self.value.bytes().all(|byte| byte.is_ascii_digit());
        // `token=token` and `api_key=my_api_key` pass a variable on.
        if names::label(self.value).is_some() && values::is_words(self.value) {
            return false;
        }
        match (self.label, self.link) {
            (Label::Vague, Link::Setting) => is_constant && self.value.len() >= 6 && !is_number,
            (Label::Vague, _) => false,
            (Label::Secret, _) if is_number => self.value.len() >= 8,
            (Label::Password, _) if is_number => self.value.len() >= 4,
            (Label::Password, Link::Sentence) => self.is_delimited,
            (Label::Secret, Link::Sentence) => false,
            (_, Link::Setting) => true,
            (_, Link::Assignment) => self.is_delimited || is_constant,
            (Label::Password, Link::Colon) => self.is_delimited || self.ends_line,
            (Label::Secret, Link::Colon) => self.is_delimited || (self.ends_line && self.name.contains('_')),
        }
    }
}
