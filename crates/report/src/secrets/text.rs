//! Small steps through text, shared by the finders.

/// The longest start of `text` whose characters all fit.
pub fn prefix_while(text: &str, fits: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !fits(c)).unwrap_or(text.len())]
}

/// The word at the start of `text`. Its characters are all ASCII, so none has to be decoded.
pub fn word(text: &str) -> &str {
    &text[..text.bytes().position(|byte| !is_word_char(byte.into())).unwrap_or(text.len())]
}

/// The first line of `text`, up to 256 bytes. Looking no further keeps the work linear on a very long line.
pub fn rest_of_line(text: &str) -> &str {
    prefix_while(&text[..text.floor_char_boundary(256)], |c| c != '\n' && c != '\r')
}

/// Whether the character before `at` fits.
pub fn comes_after(text: &str, at: usize, fits: impl Fn(char) -> bool) -> bool {
    text[..at].ends_with(fits)
}

pub fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`')
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

pub fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| word.eq_ignore_ascii_case(known))
}

pub fn starts_with_any_case(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}
