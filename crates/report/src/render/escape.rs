//! The escaping that all formats share: characters that act instead of showing are spelled out.

use std::borrow::Cow;

/// Whether a character moves the cursor, reorders its neighbours or hides. Joiners are left alone:
/// emoji and Persian need them.
pub fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}')
}

/// CI runners obey `##[command]` and `##vso[command]` anywhere in a line of their log.
pub fn opens_log_command(rest: &str) -> bool {
    rest.starts_with("##[") || rest.starts_with("##vso[")
}

/// The text as one line that shows all it holds.
pub fn visible(text: &str) -> Cow<'_, str> {
    let acts = |at: usize, c: char| is_hidden(c) || (c == '#' && opens_log_command(&text[at..]));
    if !text.char_indices().any(|(at, c)| acts(at, c)) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for (at, c) in text.char_indices() {
        match c {
            '\n' | '\r' | '\t' => shown.extend(c.escape_default()),
            _ if acts(at, c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown.into()
}

/// A sentence's pieces, each with whether it was quoted in backticks. When the backticks do not pair
/// up, some belong to a name, and the sentence stays whole.
pub fn quoted_pieces(sentence: &str) -> Vec<(&str, bool)> {
    if sentence.matches('`').count() % 2 == 1 || sentence.contains("``") {
        return vec![(sentence, false)];
    }
    sentence.split('`').zip([false, true].into_iter().cycle()).filter(|(text, _)| !text.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spells_out_what_would_act() {
        for (text, shown) in [
            ("docs/é 文.md", "docs/é 文.md"),
            ("👩\u{200d}💻 می\u{200c}شود", "👩\u{200d}💻 می\u{200c}شود"),
            ("a\r\nb\t", r"a\r\nb\t"),
            ("\x1b[2J\u{9b}\x7f", r"\u{1b}[2J\u{9b}\u{7f}"),
            ("a\u{202e}b\u{2066}\u{e0041}", r"a\u{202e}b\u{2066}\u{e0041}"),
            ("###[error] ##vso[x] C#", r"#\u{23}#[error] \u{23}#vso[x] C#"),
        ] {
            assert_eq!(visible(text), shown);
        }
    }

    #[test]
    fn only_paired_backticks_quote() {
        assert_eq!(quoted_pieces("`a` is b"), [("a", true), (" is b", false)]);
        assert_eq!(quoted_pieces("`a`b` is"), [("`a`b` is", false)]);
    }
}
