//! Takes credentials, tokens and home folders out of text before it is stored or copied.

mod home;

use std::ops::Range;

use bloodstream_report::secrets::{self, REDACTED};

const MOST_PASSES: usize = 100;

/// A piece of text that redaction would replace.
pub struct Match {
    pub range: Range<usize>,
    pub replacement: &'static str,
}

#[derive(Clone, Copy)]
pub struct Redactor<'a> {
    /// The user's own home folder, which may lie in an unusual place.
    pub home: Option<&'a str>,
    /// Matches that the user has looked at and chosen to keep.
    pub kept: &'a [String],
}

/// Redacting twice changes nothing.
pub fn redact(text: &str, home: Option<&str>) -> String {
    Redactor { home, kept: &[] }.redact(text)
}

impl Redactor<'_> {
    /// The matches in order. Those that overlap are joined into one.
    pub fn matches(&self, text: &str) -> Vec<Match> {
        let secrets = secrets::find_with_random_strings(text).into_iter();
        let mut all: Vec<_> = secrets.map(|range| Match { range, replacement: REDACTED }).collect();
        all.extend(home::folders(text, self.home).into_iter().map(|range| Match { range, replacement: "~" }));
        all.retain(|found| !self.kept.iter().any(|kept| *kept == text[found.range.clone()]));
        all.sort_by_key(|found| found.range.start);

        let mut matches: Vec<Match> = Vec::new();
        for found in all {
            match matches.last_mut() {
                Some(last) if found.range.start < last.range.end => {
                    last.range.end = last.range.end.max(found.range.end);
                    last.replacement = REDACTED;
                }
                _ => matches.push(found),
            }
        }
        matches
    }

    pub fn redact(&self, text: &str) -> String {
        let mut text = text.to_owned();
        // Taking one secret out can give what is left the shape of another.
        for _ in 0..MOST_PASSES {
            let matches = self.matches(&text);
            if matches.is_empty() {
                break;
            }
            for found in matches.into_iter().rev() {
                text.replace_range(found.range, found.replacement);
            }
        }
        text
    }
}
