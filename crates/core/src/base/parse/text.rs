//! Lines, whitespace and the plain measures, as JavaScript would see them.

pub const BOM: char = '\u{FEFF}';

/// JavaScript's `\s`.
pub fn is_space(character: char) -> bool {
    character == BOM || (character.is_whitespace() && character != '\u{85}')
}

/// For many short texts: in wasm, `str::find` takes longer to prepare than to search them.
pub fn find(text: &str, part: &str) -> Option<usize> {
    memchr::memmem::find(text.as_bytes(), part.as_bytes())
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
    let mut next = (!text.is_empty()).then_some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let stop = memchr::memchr2(b'\n', b'\r', &text.as_bytes()[start..]).map(|len| start + len);
        next = stop.map(|stop| stop + if text[stop..].starts_with("\r\n") { 2 } else { 1 });
        Some(Line { start, text: &text[start..stop.unwrap_or(text.len())], end: next.unwrap_or(text.len()) })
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
        let (mut words, mut code_points, mut in_word) = (0, 0, false);
        let mut rest = text;
        while !rest.is_empty() {
            let chunk;
            (chunk, rest) = rest.split_at(rest.floor_char_boundary(128));
            if chunk.is_ascii() {
                // Without a branch, so that the compiler can test many bytes at once.
                let is_word = |byte: u8| (byte != b' ') & (byte.wrapping_sub(b'\t') > b'\r' - b'\t');
                let bytes = chunk.as_bytes();
                let starts = bytes.iter().zip(&bytes[1..]).map(|(&a, &b)| u8::from(!is_word(a) & is_word(b)));
                words += u32::from(starts.sum::<u8>()) + u32::from(is_word(bytes[0]) & !in_word);
                code_points += bytes.len() as u32;
                in_word = is_word(bytes[bytes.len() - 1]);
                continue;
            }
            for character in chunk.chars() {
                let is_word = !is_space(character);
                words += u32::from(is_word & !in_word);
                code_points += 1;
                in_word = is_word;
            }
        }
        let bytes = text.as_bytes();
        let lone_returns = memchr::memchr_iter(b'\r', bytes).filter(|at| bytes.get(at + 1) != Some(&b'\n'));
        let endings = memchr::memchr_iter(b'\n', bytes).count() + lone_returns.count();
        Self { lines: endings as u32 + u32::from(!text.is_empty()), words, code_points }
    }

    pub fn rough_tokens(self) -> u32 {
        self.code_points.div_ceil(4)
    }
}
