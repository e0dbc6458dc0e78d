//! Secrets that are known by what they are called: `API_KEY=…`, `--token …`, "the password is …".

use std::ops::Range;

use super::names::{self, Label};
use super::separator::{Separator, split_separator};
use super::text::{comes_after, has_digit, is_quote, is_word_char, prefix_while, rest_of_line, word};
use super::values;

/// A named value that may be a secret.
struct Candidate<'a> {
    name: &'a str,
    label: Label,
    separator: Separator,
    value: &'a str,
    /// Quotes, or a scheme such as `Bearer`, show where the value begins.
    is_delimited: bool,
    ends_line: bool,
}

/// The value after a name that begins at `at`.
pub fn value(text: &str, at: usize) -> Option<Range<usize>> {
    if comes_after(text, at, is_word_char) {
        return None;
    }
    let name = word(&text[at..]);
    let label = label_in_sentence(&text[..at], name)?;
    let line = rest_of_line(&text[at + name.len()..]);
    let (separator, rest) = split_separator(name, line)?;
    let quote = rest.chars().next().filter(|&c| is_quote(c));
    let unquoted = &rest[quote.map_or(0, char::len_utf8)..];
    let rest = if separator == Separator::Sentence { unquoted } else { values::without_scheme(unquoted) };
    let in_query = comes_after(text, at, |c| c == '?' || c == '&');
    let value = extent(rest, quote, in_query);
    let candidate = Candidate {
        name,
        label,
        separator,
        value,
        is_delimited: matches!(quote, Some('"' | '\'')) || rest.len() < unquoted.len(),
        ends_line: !rest[value.len()..].contains(char::is_alphanumeric),
    };
    if !candidate.is_secret() {
        return None;
    }
    // The value may go on past the part of the line that was examined.
    let start = at + name.len() + line.len() - rest.len();
    Some(start..start + extent(&text[start..], quote, in_query).len())
}

/// The label of a name, where "key" counts as a secret after a word such as "API".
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

/// The value at the start of `text`.
fn extent(text: &str, quote: Option<char>, in_query: bool) -> &str {
    if let Some(quote) = quote {
        return prefix_while(text, |c| c != quote && c != '\n' && c != '\r').trim_end_matches('\\');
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
    let word = prefix_while(text, |c| c.is_ascii_alphabetic());
    word.len() >= 3 && text[word.len()..].starts_with([' ', '='])
}

/// In a sentence, a Markdown link or another setting may happen to come after a name.
fn is_link_or_setting(value: &str) -> bool {
    value.contains("](") || value.split_once('=').is_some_and(|(name, _)| values::is_words(name))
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
        let shortest = match (self.label, self.separator) {
            (Label::Password, _) => 6,
            (Label::Secret, _) => 8,
            (Label::Vague, Separator::Sentence) => 16,
            (Label::Vague, _) if self.name.eq_ignore_ascii_case("key") => 12,
            (Label::Vague, _) => 8,
        };
        if value.len() < shortest || value.contains([' ', '\\']) {
            return false;
        }
        if self.separator == Separator::Sentence && is_link_or_setting(value) {
            return false;
        }
        let is_stated_password = self.label == Label::Password && self.separator != Separator::Sentence;
        if is_stated_password && (has_digit(value) || value.contains(['@', '#', '$', '%', '&', '^'])) {
            return true;
        }
        (values::looks_generated(value) || values::has_random_case(value)) && !values::is_words(value)
    }

    /// Whether the name and the separator leave no doubt, so that even `swordfish` is a secret.
    fn any_word_is_secret(&self) -> bool {
        let is_constant = self.name.contains('_') && !self.name.contains(char::is_lowercase);
        let is_number = self.value.bytes().all(|byte| byte.is_ascii_digit());
        // `token=token` and `api_key=my_api_key` pass a variable on.
        if names::label(self.value).is_some() && values::is_words(self.value) {
            return false;
        }
        match (self.label, self.separator) {
            (Label::Vague, Separator::Setting) => is_constant && self.value.len() >= 6 && !is_number,
            (Label::Vague, _) => false,
            (Label::Secret, _) if is_number => self.value.len() >= 8,
            (Label::Password, _) if is_number => self.value.len() >= 4,
            (Label::Password, Separator::Sentence) => self.is_delimited,
            (Label::Secret, Separator::Sentence) => false,
            (_, Separator::Setting) => true,
            (_, Separator::Assignment) => self.is_delimited || is_constant,
            (Label::Password, Separator::Colon) => self.is_delimited || self.ends_line,
            (Label::Secret, Separator::Colon) => {
                self.is_delimited || (self.ends_line && self.name.contains('_'))
            }
        }
    }
}
