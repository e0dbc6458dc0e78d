//! A quick look at a line, which rules out most lines of a text for most finders.

use super::names::may_have_a_label;
use super::shapes::SHORTEST_TOKEN;
use super::text::is_word_char;

#[derive(Default)]
pub struct Signs {
    pub label: bool,
    /// As in ` -p`.
    pub flag: bool,
    pub long_word: bool,
    address_or_key: bool,
}

impl Signs {
    pub fn in_line(line: &str) -> Self {
        let mut signs = Self { label: may_have_a_label(line), ..Self::default() };
        let (mut before, mut length) = ([0; 2], 0);
        for byte in line.bytes() {
            length = if is_word_char(byte.into()) || byte == b'.' { length + 1 } else { 0 };
            signs.long_word |= length >= SHORTEST_TOKEN;
            signs.flag |= before == *b" -" && byte != b' ';
            signs.address_or_key |= (before == *b":/" && byte == b'/') || (before == *b"--" && byte == b'B');
            before = [before[1], byte];
        }
        signs
    }

    pub fn is_any(&self) -> bool {
        self.label || self.flag || self.long_word || self.address_or_key
    }
}
