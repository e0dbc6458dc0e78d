//! Lines, whitespace and the plain measures, as JavaScript would see them.

use std::iter;

pub const BOM: char = '\u{FEFF}';

/// JavaScript's `\s`.
pub fn is_space(character: char) -> bool {
    character == BOM || (character.is_whitespace() && character != '\u{85}')
}

/// For many short texts: in wasm, `str::find` takes longer to prepare than to search them.
pub fn find(text: &str, part: &str) -> Option<usize> {
    memchr::memmem::find(text.as_bytes(), part.as_bytes())
}

/// Where each occurrence begins. On a whole file this is many times as fast as `str::match_indices`.
pub fn find_all<'a>(text: &'a str, part: &'a str) -> impl Iterator<Item = usize> {
    memchr::memmem::find_iter(text.as_bytes(), part.as_bytes())
}

pub fn bom_len(text: &str) -> usize {
    if text.starts_with(BOM) { BOM.len_utf8() } else { 0 }
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub start: usize,
    /// Without its ending.
    pub text: &'a str,
    /// Where the next line starts.
    pub end: usize,
}

/// The pieces between CRLF, CR or LF. Empty text has none; a final newline adds an empty one.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut next_start = if text.is_empty() { None } else { Some(0) };
    iter::from_fn(move || {
        let start = next_start?;
        let rest = &text[start..];
        let Some(len) = memchr::memchr2(b'\n', b'\r', rest.as_bytes()) else {
            next_start = None;
            return Some(Line { start, text: rest, end: text.len() });
        };
        let ending_len = if rest[len..].starts_with("\r\n") { 2 } else { 1 };
        let end = start + len + ending_len;
        next_start = Some(end);
        Some(Line { start, text: &rest[..len], end })
    })
}

#[derive(Clone, Copy)]
pub struct Measures {
    pub lines: u32,
    pub words: u32,
    pub code_points: u32,
}

impl Measures {
    pub fn of(text: &str) -> Self {
        // A chunk of this many bytes has few enough words to count them in a `u8`.
        const CHUNK_BYTES: usize = 128;
        let mut counter = WordCounter::default();
        let mut rest = text;
        while !rest.is_empty() {
            let (chunk, after) = rest.split_at(rest.floor_char_boundary(CHUNK_BYTES));
            if chunk.is_ascii() {
                counter.add_ascii(chunk.as_bytes());
            } else {
                counter.add_characters(chunk);
            }
            rest = after;
        }
        Self { lines: count_lines(text), words: counter.words, code_points: counter.code_points }
    }

    pub fn rough_tokens(self) -> u32 {
        self.code_points.div_ceil(4)
    }
}

#[derive(Default)]
struct WordCounter {
    words: u32,
    code_points: u32,
    /// The last character so far is part of a word.
    in_word: bool,
}

impl WordCounter {
    /// It is written without a branch, so that the compiler can test many bytes at once.
    fn add_ascii(&mut self, bytes: &[u8]) {
        // ASCII's white space is the space, and the range from the tab to the carriage return.
        let is_word = |byte: u8| (byte != b' ') & (byte.wrapping_sub(b'\t') > b'\r' - b'\t');
        let starts =
            bytes.iter().zip(&bytes[1..]).map(|(&before, &byte)| u8::from(!is_word(before) & is_word(byte)));
        self.words += u32::from(starts.sum::<u8>()) + u32::from(is_word(bytes[0]) & !self.in_word);
        self.code_points += bytes.len() as u32;
        self.in_word = is_word(bytes[bytes.len() - 1]);
    }

    fn add_characters(&mut self, text: &str) {
        for character in text.chars() {
            let is_word = !is_space(character);
            self.words += u32::from(is_word & !self.in_word);
            self.code_points += 1;
            self.in_word = is_word;
        }
    }
}

/// As many as [`lines`] gives, but faster.
fn count_lines(text: &str) -> u32 {
    let bytes = text.as_bytes();
    let lone_returns = memchr::memchr_iter(b'\r', bytes).filter(|at| bytes.get(at + 1) != Some(&b'\n'));
    let endings = memchr::memchr_iter(b'\n', bytes).count() + lone_returns.count();
    endings as u32 + u32::from(!text.is_empty())
}
