//! Cuts text into the pieces that o200k_base encodes one by one, in linear time.
//!
//! It matches what the encoding's own pattern matches: the first of these that fits.
//!
//! ```text
//! lead? UPPER* LOWER+ contraction?      lead: neither letter, number nor newline
//! lead? UPPER+ LOWER* contraction?
//! NUMBER{1,3}
//! " "? SYMBOL+ [\r\n/]*
//! SPACE* NEWLINE+
//! SPACE+ not followed by anything but SPACE
//! SPACE+
//! ```

use super::layout::class::{LOWER, NEWLINE, NUMBER, SPACE, SYMBOL, UPPER};

static PAGES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/pages.bin"));
static CLASSES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/classes.bin"));

const LETTER: u8 = UPPER | LOWER;

/// The end of the piece that begins at `start`, a character boundary inside `text`.
#[inline]
pub fn piece_end(text: &str, start: usize) -> usize {
    let (first, second_at) = class_at(text, start);
    if first & LETTER != 0 {
        return word_end(text, start);
    }
    if first == NUMBER {
        return number_end(text, second_at);
    }
    let (second, _) = class_at(text, second_at);
    if second & LETTER != 0 && first & NEWLINE == 0 {
        word_end(text, second_at)
    } else if first == SYMBOL || (second == SYMBOL && text.as_bytes()[start] == b' ') {
        let end = run_end(text, second_at, SYMBOL);
        end + text.as_bytes()[end..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n' | b'/')).count()
    } else {
        space_end(text, start)
    }
}

#[inline]
fn word_end(text: &str, start: usize) -> usize {
    let mut end = start;
    let mut after_caseless = None;
    loop {
        let (class, next) = class_at(text, end);
        if class == LOWER {
            end = run_end(text, ascii_lowercase_end(text.as_bytes(), end), LOWER);
            break;
        }
        if class & UPPER == 0 {
            // The first rule still wins if it can end on a caseless letter.
            end = after_caseless.unwrap_or(end);
            break;
        }
        if class & LOWER != 0 {
            after_caseless = Some(next);
        }
        end = next;
    }
    match &text.as_bytes()[end..] {
        [b'\'', rest @ ..] => end + contraction_length(rest),
        _ => end,
    }
}

/// The length of a contraction such as `'ll` with its apostrophe, or zero if there is none.
fn contraction_length(after_apostrophe: &[u8]) -> usize {
    let lowered = |at: usize| after_apostrophe.get(at).map_or(0, u8::to_ascii_lowercase);
    match [lowered(0), lowered(1)] {
        [b's' | b't' | b'm' | b'd', _] => 2,
        [b'r' | b'v', b'e'] | [b'l', b'l'] => 3,
        // The long s, which folds to "s".
        [0xC5, 0xBF] => 3,
        _ => 0,
    }
}

/// Skips `a` to `z` eight bytes at a time, which spares a mispredicted branch for each word.
/// It may stop early near the end of the text.
#[inline]
fn ascii_lowercase_end(bytes: &[u8], mut at: usize) -> usize {
    const EACH_BYTE: u64 = u64::MAX / 0xFF;
    while let Some(chunk) = bytes[at..].first_chunk() {
        let word = u64::from_le_bytes(*chunk);
        let ascii = word & (EACH_BYTE * 0x7F);
        // Each sum carries into the top bit of a byte that is at least `a`, or that is past `z`.
        let from_a = ascii + EACH_BYTE * u64::from(0x80 - b'a');
        let past_z = ascii + EACH_BYTE * u64::from(0x7F - b'z');
        let not_lowercase = (word | !from_a | past_z) & (EACH_BYTE * 0x80);
        if not_lowercase != 0 {
            return at + not_lowercase.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    at
}

/// A number has at most two more digits after its first.
fn number_end(text: &str, after_first: usize) -> usize {
    (0..2).fold(after_first, |end, _| match class_at(text, end) {
        (NUMBER, next) => next,
        _ => end,
    })
}

#[inline]
fn space_end(text: &str, start: usize) -> usize {
    let mut last = start;
    let mut end = start;
    let mut after_newline = None;
    loop {
        let (class, next) = class_at(text, end);
        if class & SPACE == 0 {
            break;
        }
        if class & NEWLINE != 0 {
            after_newline = Some(next);
        }
        last = end;
        end = next;
    }
    // The last space of several belongs to what follows.
    after_newline.unwrap_or(if end < text.len() && last > start { last } else { end })
}

#[inline]
fn run_end(text: &str, mut at: usize, wanted: u8) -> usize {
    loop {
        let (class, next) = class_at(text, at);
        if class & wanted == 0 {
            return at;
        }
        at = next;
    }
}

/// The class of the character at `at`, and where the next begins. The end of the text has no class.
#[inline]
fn class_at(text: &str, at: usize) -> (u8, usize) {
    match text.as_bytes().get(at) {
        Some(&byte) if byte.is_ascii() => (CLASSES[usize::from(byte)], at + 1),
        _ => wide_class_at(text, at),
    }
}

#[inline(never)]
fn wide_class_at(text: &str, at: usize) -> (u8, usize) {
    text[at..].chars().next().map_or((0, at), |character| {
        let page = usize::from(PAGES[character as usize / 256]);
        (CLASSES[page * 256 + character as usize % 256], at + character.len_utf8())
    })
}
