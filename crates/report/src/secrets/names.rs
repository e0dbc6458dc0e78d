//! What a name such as `GITHUB_TOKEN_CI`, `stripeKey` or `--max-token` says about its value.

use super::signs::Signs;
use super::text::is_one_of;

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    /// A person may have chosen the value, so it can be any word.
    Password,
    Secret,
    /// The name is often used for other things, so the value has to look like a secret.
    Vague,
}

const PASSWORDS: &[&str] = &["password", "passwd", "passphrase", "passcode"];
const SHORT_PASSWORDS: &[&str] = &["pass", "pwd", "pw"];
#[rustfmt::skip]
const SECRETS: &[&str] = &[
    "secret", "token", "apikey", "accesskey", "secretkey", "privatekey", "accountkey", "credential",
    "credentials", "authorization", "cookie", "bearer",
];
const VAGUE: &[&str] = &["key", "pat", "auth", "creds", "sig", "signature"];
/// Before "key", these make it a secret.
#[rustfmt::skip]
const KINDS_OF_SECRET_KEY: &[&str] = &[
    "api", "access", "secret", "private", "account", "signing", "encryption", "master", "license", "auth",
    "subscription",
];
/// Before a word such as "key" or "token", these give it another meaning.
#[rustfmt::skip]
const HARMLESS_BEFORE: &[&str] = &[
    "max", "min", "num", "next", "page", "per", "is", "has", "use", "eos", "bos", "pad", "cancellation", "design",
    "sort", "primary", "foreign", "cache", "partition", "public", "publishable", "idempotency", "project",
    "issue", "object", "row", "first", "second", "render",
];
/// At the end, these make the value a fact about a secret.
#[rustfmt::skip]
const HARMLESS_AFTER: &[&str] = &[
    "file", "path", "dir", "url", "uri", "endpoint", "name", "id", "arn", "ref", "env", "var", "type", "count",
    "limit", "length", "size", "budget", "expiry", "ttl", "timeout", "field", "prefix", "format", "algorithm",
    "version", "model", "provider", "method", "mode", "host", "domain", "region", "user", "username", "scope",
];
/// At the end, these only say which of several secrets is meant.
#[rustfmt::skip]
const VARIANTS: &[&str] = &[
    "prod", "production", "staging", "stage", "dev", "test", "qa", "ci", "local", "live", "old", "new", "base",
    "value",
];

pub fn label(name: &str) -> Option<Label> {
    // Nearly every word of a text is asked about, and this rules out most of them without splitting.
    if !Signs::in_text(name).label {
        return None;
    }
    let mut words = words(name);
    while words.last().is_some_and(|word| is_one_of(word, VARIANTS)) {
        words.pop();
    }
    if is_one_of(words.last()?, HARMLESS_AFTER) {
        return None;
    }
    let last = words.len() - 1;
    if let Some(label) = label_of_word(&words, last) {
        return Some(label);
    }
    // A word such as "token" earlier in the name is weaker evidence than at its end.
    let names_a_secret =
        |index| matches!(label_of_word(&words, index), Some(Label::Password | Label::Secret));
    if (0..last).any(names_a_secret) { Some(Label::Vague) } else { None }
}

/// Whether "`word` key", written as two words, is a secret.
pub fn is_kind_of_secret_key(word: &str) -> bool {
    is_one_of(word, KINDS_OF_SECRET_KEY)
}

fn label_of_word(words: &[&str], index: usize) -> Option<Label> {
    let word = words[index];
    let before = if index > 0 { words[index - 1] } else { "" };
    let ends_with = |ending: &&str| {
        word.len() >= ending.len() && word[word.len() - ending.len()..].eq_ignore_ascii_case(ending)
    };
    let label = if PASSWORDS.iter().any(ends_with) {
        Label::Password
    } else if is_one_of(word, SHORT_PASSWORDS) {
        if index > 0 { Label::Password } else { Label::Vague }
    } else if SECRETS.iter().any(ends_with)
        || (word.eq_ignore_ascii_case("key") && is_kind_of_secret_key(before))
        || (word.eq_ignore_ascii_case("pat") && index > 0)
    {
        Label::Secret
    } else if is_one_of(word, VAGUE) {
        Label::Vague
    } else {
        return None;
    };
    if is_one_of(before, HARMLESS_BEFORE) { None } else { Some(label) }
}

/// The runs of letters, split again where a capital follows a small letter.
fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for letters in name.split(|c: char| !c.is_ascii_alphabetic()).filter(|letters| !letters.is_empty()) {
        let mut start = 0;
        for (index, pair) in letters.as_bytes().windows(2).enumerate() {
            if pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase() {
                words.push(&letters[start..=index]);
                start = index + 1;
            }
        }
        words.push(&letters[start..]);
    }
    words
}

#[test]
fn the_quick_look_lets_every_label_through() {
    for word in [PASSWORDS, SHORT_PASSWORDS, SECRETS, VAGUE].concat() {
        assert!(Signs::in_text(&word.to_uppercase()).label, "{word}");
    }
}
