//! Takes credentials, tokens and home folders out of text before it is stored or copied.
//!
//! Redacting twice changes nothing, and no match crosses a line, a private key aside.

mod home;

use std::ops::Range;

use crate::secrets::{follows, is_word, labelled, run, shapes, starts_with_any_case};

const REDACTED: &str = "[redacted]";
const MOST_PASSES: usize = 100;

/// `home` is the user's own home folder, which may lie in an unusual place.
pub fn redact(text: &str, home: Option<&str>) -> String {
    let mut text = text.to_owned();
    // Taking one secret out can give what is left the shape of another.
    for _ in 0..MOST_PASSES {
        let redacted = redact_once(&text, home);
        if redacted == text {
            break;
        }
        text = redacted;
    }
    text
}

fn redact_once(text: &str, home: Option<&str>) -> String {
    let text = replace(text, REDACTED, shapes::private_key);
    let text = replace(&text, REDACTED, shapes::in_url);
    let text = replace(&text, REDACTED, labelled::value);
    let text = replace(&text, "~", |text, at| home::folder(text, at, home));
    let text = replace(&text, REDACTED, shapes::issued_token);
    replace(&text, REDACTED, shapes::random_run)
}

/// `find` is asked at each character, and answers with a range that begins there or later.
fn replace(text: &str, with: &str, find: impl Fn(&str, usize) -> Option<Range<usize>>) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut copied = 0;
    for (at, _) in text.char_indices() {
        if at >= copied
            && let Some(found) = find(text, at)
        {
            kept.extend([&text[copied..found.start], with]);
            copied = found.end;
        }
    }
    kept + &text[copied..]
}
