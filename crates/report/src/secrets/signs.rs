//! A quick look at a line, which rules out most lines of a text for most finders.

use std::sync::LazyLock;

use super::shapes::SHORTEST_TOKEN;
use super::text::is_word_char;

/// Each word that labels a secret holds one of these.
const STEMS: &[&str] = &["pas", "pw", "pat", "oke", "key", "cre", "uth", "oki", "bea", "sig"];

pub struct Signs {
    pub label: bool,
    /// As in ` -p`.
    pub flag: bool,
    pub long_word: bool,
    address_or_key: bool,
}

impl Signs {
    pub fn in_text(text: &str) -> Self {
        static SEARCH: LazyLock<Search> = LazyLock::new(Search::new);
        let search = &*SEARCH;
        let (mut matched, mut ever_matched) = (0, 0);
        for byte in text.bytes() {
            matched = (matched << 1 | search.firsts) & search.fitting[usize::from(byte)];
            ever_matched |= matched;
        }
        let [label, flag, long_word, address_or_key] = search.lasts.map(|lasts| ever_matched & lasts != 0);
        Self { label, flag, long_word, address_or_key }
    }

    pub fn is_any(&self) -> bool {
        self.label || self.flag || self.long_word || self.address_or_key
    }
}

/// The shift-and search, which looks for all patterns in one pass. Each of their characters has one bit.
struct Search {
    /// For each byte, the characters that it fits.
    fitting: [u64; 256],
    firsts: u64,
    /// For each sign, the last characters of its patterns.
    lasts: [u64; 4],
}

impl Search {
    fn new() -> Self {
        let long_word = "*".repeat(SHORTEST_TOKEN);
        let signs: [&[&str]; 4] = [STEMS, &[" -?"], &[&long_word], &["://", "--B"]];
        let mut search = Self { fitting: [0; 256], firsts: 0, lasts: [0; 4] };
        let mut position = 0;
        for (sign, patterns) in signs.into_iter().enumerate() {
            for pattern in patterns {
                search.firsts |= 1 << position;
                for wanted in pattern.bytes() {
                    for byte in (0..=u8::MAX).filter(|&byte| fits(byte, wanted)) {
                        search.fitting[usize::from(byte)] |= 1 << position;
                    }
                    position += 1;
                }
                search.lasts[sign] |= 1 << (position - 1);
            }
        }
        search
    }
}

fn fits(byte: u8, wanted: u8) -> bool {
    match wanted {
        b'?' => byte != b' ',
        b'*' => is_word_char(byte.into()) || byte == b'.',
        _ => byte == wanted || byte.to_ascii_lowercase() == wanted,
    }
}
