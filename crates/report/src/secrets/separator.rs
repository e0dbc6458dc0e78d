//! Reads what stands between a name and its value: `=`, `:`, or words such as "for staging is".

use super::text::{is_one_of, is_quote, prefix_while};

const PREPOSITIONS: &[&str] = &["for", "of", "on", "in", "from", "to"];
const VERBS: &[&str] = &["is", "was", "now", "to"];
/// How many words may stand between a name and its value, as in "token for the staging server: …".
const MOST_WORDS_BETWEEN: usize = 5;

/// What stands between a name and its value.
#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    /// `NAME=value` or `--name value`.
    Setting,
    /// `name = value`, which is usually code.
    Assignment,
    /// `name: value`, which may be YAML or a sentence.
    Colon,
    /// Only words or a space.
    Sentence,
}

/// The separator at the start of `line`, and what follows it.
pub fn split_separator<'a>(name: &str, line: &'a str) -> Option<(Separator, &'a str)> {
    // The name may be quoted, or bold in Markdown.
    let line = line.trim_start_matches(|c| is_quote(c) || matches!(c, '*' | ']' | '\\'));
    if let Some(rest) = line.strip_prefix(":**") {
        return Some((Separator::Colon, rest.trim_start()));
    }
    let gap = prefix_while(line, |c| matches!(c, ' ' | '\t' | '=' | ':' | '>' | '：'));
    let rest = line[gap.len()..].trim_start_matches('\\');
    match gap.trim() {
        "=" if gap == "=" => Some((Separator::Setting, rest)),
        // `NAME= next` sets nothing.
        "=" if gap.starts_with('=') => Some((Separator::Sentence, rest)),
        "=" | ":=" | "=>" => Some((Separator::Assignment, rest)),
        ":" | "：" => Some((Separator::Colon, rest)),
        // An XML element.
        ">" if gap == ">" => Some((Separator::Sentence, rest)),
        "" if gap.is_empty() => None,
        "" if name.starts_with("--") && !rest.starts_with('-') => Some((Separator::Setting, rest)),
        "" => Some((Separator::Sentence, after_linking_words(rest))),
        // Comparisons and paths such as `token::parse` are code.
        _ => None,
    }
}

/// Skips "is", "(staging):", "for staging:" or "of the test account is now".
fn after_linking_words(text: &str) -> &str {
    let first = prefix_while(text, |c| c != ' ');
    if matches!(first, "->" | "→" | "-" | "–") {
        return text[first.len()..].trim_start();
    }
    let is_aside = first.starts_with('(');
    // Whether the last word was one that a value can follow, such as "is" or "staging:".
    let mut value_may_follow =
        is_one_of(first.trim_end_matches(':'), VERBS) || (is_aside && first.ends_with(':'));
    if !value_may_follow && !is_aside && !is_one_of(first, PREPOSITIONS) {
        return text;
    }
    let mut rest = text[first.len()..].trim_start();
    for _ in 0..MOST_WORDS_BETWEEN {
        let word = prefix_while(rest, |c| c != ' ');
        let is_linking_word = is_one_of(word, VERBS) || word.ends_with(':') || word == "=";
        if value_may_follow && !is_linking_word {
            return rest;
        }
        value_may_follow = is_linking_word;
        rest = rest[word.len()..].trim_start();
    }
    if value_may_follow { rest } else { "" }
}
