//! What a value looks like: a secret, a stand-in for one, a reference to one, or ordinary words.

use super::text::{has_digit, is_one_of, is_word_char, prefix_while, starts_with_any_case};
use super::{REDACTED, names};

const SCHEMES: &[&str] = &["bearer ", "basic ", "token "];
/// These mark a stand-in wherever they occur. A random string is very unlikely to hold one.
const STAND_IN_PARTS: &[&str] =
    &["example", "placeholder", "changeme", "replaceme", "redacted", "dummy", "xxxx", "...", "…", "***"];
/// These mark a stand-in only as whole words: "atmosphere" is not "here".
const STAND_IN_WORDS: &[&str] =
    &["your", "xxx", "change", "replace", "insert", "sample", "todo", "here", "fake", "mock"];
/// What code and prose put where a secret could be.
#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "true", "false", "null", "nil", "none", "undefined", "yes", "no", "on", "off", "string", "str", "required",
    "optional", "empty", "missing", "expired", "invalid", "unset", "done", "write", "read", "include", "omit",
    "password", "pass", "passwd", "pwd", "secret", "token", "key", "value", "bearer", "basic",
];

/// `value` without the `Bearer ` or `Basic ` of an authorization header.
pub fn without_scheme(value: &str) -> &str {
    let scheme = SCHEMES.iter().find(|scheme| starts_with_any_case(value, scheme));
    &value[scheme.map_or(0, |scheme| scheme.len())..]
}

/// Letters mixed with digits, or a long stretch without a break.
pub fn looks_generated(value: &str) -> bool {
    let is_mixed = has_digit(value) && value.contains(char::is_alphabetic);
    value.is_ascii() && (is_mixed || (value.len() >= 20 && !value.contains(['-', '_', '.', ' '])))
}

/// Whether the value switches from small letters to capitals more often than `camelCase` does.
pub fn has_random_case(value: &str) -> bool {
    let pairs = value.as_bytes().windows(2);
    let switches = pairs.filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()).count();
    value.len() >= 12 && switches * 6 >= value.len()
}

/// A name made of words, such as `oauth2-proxy`, `user:42`, `refreshTokenRotation` or `v1.2.3`.
pub fn is_words(value: &str) -> bool {
    let separators = ['-', '_', '.', ':', '/', ' ', ','];
    (value.contains(separators) || !has_digit(value)) && value.split(separators).all(is_plain_word)
}

/// Letters that are all capitals or have few, followed by at most four digits.
fn is_plain_word(part: &str) -> bool {
    let letters = part.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = part.len() - letters.len();
    let capitals = letters.bytes().filter(u8::is_ascii_uppercase).count();
    let has_word_case = capitals == letters.len() || capitals * 4 <= letters.len() + 3;
    letters.bytes().all(|byte| byte.is_ascii_alphabetic()) && has_word_case && digits <= 4
}

/// `your-key-here`, `<token>`, `xxxx` or `null`.
pub fn is_stand_in(value: &str) -> bool {
    let lowered = value.to_ascii_lowercase();
    let is_stand_in_word =
        |word: &str| STAND_IN_WORDS.contains(&word.trim_end_matches(|c: char| c.is_ascii_digit()));
    let is_bracketed = value.starts_with(['<', '[', '{', '(']) && !has_digit(value);
    !value.contains(char::is_alphanumeric)
        || value.starts_with(REDACTED)
        || is_bracketed
        || is_one_of(value, KEYWORDS)
        || lowered.starts_with("your")
        || STAND_IN_PARTS.iter().any(|part| lowered.contains(part))
        || lowered.split(['-', '_', ' ', '.']).any(is_stand_in_word)
}

/// Whether the value says where a secret is kept: in a variable, a file or a secret store, or at an address.
pub fn is_reference(value: &str) -> bool {
    let is_variable_name =
        value.contains('_') && !value.contains(char::is_lowercase) && is_words(value.trim_matches('%'));
    // Base64 has slashes too, but also capitals and digits.
    let is_path = ["./", "../", "~/"].iter().any(|start| value.starts_with(start))
        || (value.contains('/') && (is_words(value) || !value.contains(char::is_uppercase)))
        || (value.starts_with('/') && value[1..].split('/').take(2).all(is_words))
        || value.get(1..3) == Some(r":\");
    let is_file = [".json", ".pem", ".key", ".txt"].iter().any(|ending| value.ends_with(ending));
    is_variable(value) || is_variable_name || is_path || is_file || value.contains("://")
}

/// `$TOKEN`, `${token}`, `$(command)`, `{{token}}`, `{env:TOKEN}` or `%TOKEN%`.
pub fn is_variable(value: &str) -> bool {
    if ["${", "#{", "@{", "$(", "{{", "{env:", "$env:"].iter().any(|opening| value.contains(opening)) {
        return true;
    }
    match value.strip_prefix('$') {
        Some(name) => !name.contains(char::is_lowercase) || names::label(name).is_some(),
        None => value.starts_with('%') && value.ends_with('%'),
    }
}

/// `getToken()`, `env["TOKEN"]`, `Option<String>` or `process.env.TOKEN`.
pub fn is_code(value: &str) -> bool {
    let path = prefix_while(value, |c| is_word_char(c) || matches!(c, '.' | ':'));
    let rest = &value[path.len()..];
    let is_member = path.contains('.') && rest.len() <= 1 && names::label(path).is_some();
    let is_call = rest.starts_with(['(', '[', '<']);
    let name = path.trim_end_matches(|c: char| c.is_ascii_digit());
    !name.is_empty() && is_words(name) && (is_member || is_call)
}
