//! Decodes as agents do, and names the likely encoding when that goes wrong.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf16,
    Utf32,
    /// One byte for each character: most of the text survives.
    Legacy,
    Binary,
}

#[derive(Clone, Copy, Debug)]
pub struct Misencoded {
    pub likely: Encoding,
    /// Where the first bad byte is.
    pub offset: usize,
}

impl Encoding {
    pub fn name(self) -> &'static str {
        match self {
            Self::Utf16 => "UTF-16",
            Self::Utf32 => "UTF-32",
            Self::Legacy => "Latin-1, Windows-1252 or another legacy encoding",
            Self::Binary => "binary data",
        }
    }
}

/// Reads the bytes as UTF-8, and says what they are likely to be if they are not.
pub fn decode(raw: Vec<u8>) -> (String, Option<Misencoded>) {
    let wide = wide_encoding(&raw).map(|likely| Misencoded { likely, offset: 0 });
    match String::from_utf8(raw) {
        Ok(text) => (text, wide),
        Err(error) => {
            let likely = if error.as_bytes().contains(&0) { Encoding::Binary } else { Encoding::Legacy };
            let narrow = Misencoded { likely, offset: error.utf8_error().valid_up_to() };
            (String::from_utf8_lossy(error.as_bytes()).into_owned(), wide.or(Some(narrow)))
        }
    }
}

fn wide_encoding(raw: &[u8]) -> Option<Encoding> {
    // The web's standard, which the library follows, has no UTF-32.
    if matches!(raw, [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..]) {
        return Some(Encoding::Utf32);
    }
    let is_utf16 = match encoding_rs::Encoding::for_bom(raw) {
        Some((marked, _)) => marked != encoding_rs::UTF_8,
        None => starts_as_utf16(raw),
    };
    if is_utf16 { Some(Encoding::Utf16) } else { None }
}

/// Without a mark, ASCII saved as UTF-16 is valid UTF-8 in which every other byte is zero.
fn starts_as_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..])
}

/// Where UTF-16 begins in a text that started as UTF-8. Windows PowerShell's `>>` appends that way.
pub fn appended_utf16(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut before_zeros = memchr::memchr_iter(0, bytes).filter_map(|zero| zero.checked_sub(1));
    before_zeros.find(|&start| starts_as_utf16(&bytes[start..]))
}
