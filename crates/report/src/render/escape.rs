//! The escaping that all formats share: characters that would control the display are spelled out.

use std::borrow::Cow;

/// Whether a character moves the cursor, reorders its neighbours or hides. Joiners are left alone:
/// emoji and Persian need them.
pub(super) fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}')
}

/// CI runners obey `##[command]` and `##vso[command]` anywhere in a line of their log.
pub(super) fn opens_log_command(rest: &str) -> bool {
    rest.starts_with("##[") || rest.starts_with("##vso[")
}

/// The text on one line, with every hidden character and log command written as an escape.
pub fn visible(text: &str) -> Cow<'_, str> {
    let needs_escape = |at: usize, c: char| is_hidden(c) || (c == '#' && opens_log_command(&text[at..]));
    if !text.char_indices().any(|(at, c)| needs_escape(at, c)) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for (at, c) in text.char_indices() {
        match c {
            '\n' | '\r' | '\t' => shown.extend(c.escape_default()),
            _ if needs_escape(at, c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown.into()
}

/// A stretch of a sentence, without its backticks.
#[derive(Debug, PartialEq)]
pub(super) enum Piece<'a> {
    Plain(&'a str),
    Quoted(&'a str),
}

/// Splits a sentence at its backticks. When they do not pair up, some belong to a name, and the sentence
/// stays whole.
pub(super) fn quoted_pieces(sentence: &str) -> Vec<Piece<'_>> {
    if sentence.matches('`').count() % 2 == 1 || sentence.contains("``") {
        return vec![Piece::Plain(sentence)];
    }
    let mut pieces = Vec::new();
    for (backticks_before, text) in sentence.split('`').enumerate() {
        if !text.is_empty() {
            pieces.push(if backticks_before % 2 == 1 { Piece::Quoted(text) } else { Piece::Plain(text) });
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::{Piece, quoted_pieces, visible};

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
        assert_eq!(quoted_pieces("`a` is b"), [Piece::Quoted("a"), Piece::Plain(" is b")]);
        assert_eq!(quoted_pieces("`a`b` is"), [Piece::Plain("`a`b` is")]);
    }
}
