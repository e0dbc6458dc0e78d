//! Small pieces of English for messages.

use crate::Severity;
use crate::secrets::{self, REDACTED};

/// How alike two words must be, from 0 to 1, for one to be suggested in place of the other.
const LEAST_SIMILARITY: f64 = 0.85;

/// `a`, `a and b`, `a, b and c`.
pub fn list<T: AsRef<str>>(items: &[T]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `32,768`.
pub fn number(value: impl TryInto<u64>) -> String {
    let digits = value.try_into().unwrap_or(u64::MAX).to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `1 file`, `2 files`.
pub fn count(value: impl TryInto<u64>, noun: &str) -> String {
    let value = value.try_into().unwrap_or(u64::MAX);
    let plural = if value == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", number(value))
}

/// The text in at most `most` characters, ending in `…` if it was cut.
pub fn shorten(text: &str, most: usize) -> String {
    let is_too_long = text.chars().nth(most).is_some();
    if is_too_long { text.chars().take(most - 1).chain(['…']).collect() } else { text.into() }
}

/// Puts scanned text, such as a path or a pattern, in backticks for a message. Secrets are taken out, and
/// the result is too short to carry a file's body.
pub fn quote(text: &str) -> String {
    format!("`{}`", excerpt(text))
}

/// As [`quote`], for a place that cannot show code, such as a fix's title.
pub fn excerpt(text: &str) -> String {
    // A secret is known by its whole shape, so it is looked for well past where the text is cut.
    let mut text = shorten(text, 2_000);
    for secret in secrets::find(&text).into_iter().rev() {
        text.replace_range(secret, REDACTED);
    }
    shorten(&text, 160)
}

pub fn did_you_mean(text: &str) -> String {
    format!("Did you mean {}?", quote(text))
}

/// How a sentence names the folder that an agent starts in.
pub fn starting_folder(folder: &str) -> String {
    if folder == "." { "the workspace folder".into() } else { quote(folder) }
}

/// What a reader is shown for a severity.
pub(crate) fn level_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "hint",
    }
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    let Some(first) = characters.next() else { return String::new() };
    first.to_uppercase().chain(characters).collect()
}

/// `Did you mean …?`, where one of the known words is close to what was written.
pub fn suggestion<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let written = shorten(written, 80).to_lowercase();
    let similarity = |word: &str| strsim::jaro_winkler(&written, word);
    let close = known.into_iter().filter(|word| similarity(word) > LEAST_SIMILARITY);
    let closest = close.max_by(|a, b| similarity(a).total_cmp(&similarity(b)))?;
    Some(did_you_mean(closest))
}
