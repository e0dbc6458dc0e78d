//! Finds the rank of a token by its bytes.

use super::layout::{self, FILTER_WORDS, IndexKey, LONGEST_TOKEN, OFFSET_MASK, PAIRS, SLOTS, Slot};

/// The rank of bytes that are no token; it sorts after all others.
pub const UNRANKED: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Vocabulary {
    tokens: &'static [u8],
    index: &'static [Slot; SLOTS + PAIRS + FILTER_WORDS],
}

impl Vocabulary {
    pub fn get() -> Self {
        embedded()
    }

    fn new(tokens: &'static [u8], index: &'static [Slot]) -> Self {
        Self { tokens, index: index.try_into().expect("the index has its three parts") }
    }

    #[inline]
    pub fn pair_rank(self, first: u8, second: u8) -> u32 {
        match u32::from_le_bytes(self.index[SLOTS + layout::pair_position(first, second)]) {
            0 => UNRANKED,
            rank => rank,
        }
    }

    /// A rank here is the token's offset, which sorts as the encoding's own rank does. `bytes` is not empty.
    #[inline]
    pub fn rank(self, bytes: &[u8]) -> u32 {
        if bytes.len() > LONGEST_TOKEN {
            return UNRANKED;
        }
        let IndexKey { mut slot, tag, filter_word, filter_bits } = layout::key(bytes);
        if u32::from_le_bytes(self.index[SLOTS + PAIRS + filter_word]) & filter_bits != filter_bits {
            return UNRANKED;
        }
        loop {
            let entry = u32::from_le_bytes(self.index[slot % SLOTS]);
            if entry == 0 {
                return UNRANKED;
            }
            if entry & !OFFSET_MASK == tag && is_token_at(self.tokens, (entry & OFFSET_MASK) as usize, bytes)
            {
                return entry & OFFSET_MASK;
            }
            slot += 1;
        }
    }
}

#[inline]
fn is_token_at(tokens: &[u8], offset: usize, bytes: &[u8]) -> bool {
    if usize::from(tokens[offset - 1]) != bytes.len() {
        return false;
    }
    let token = &tokens[offset..offset + bytes.len()];
    // Most tokens are short, and a call to memcmp would cost more than the lookup.
    if bytes.len() <= 8 { layout::short_word(token) == layout::short_word(bytes) } else { token == bytes }
}

#[cfg(not(target_arch = "wasm32"))]
fn embedded() -> Vocabulary {
    static TOKENS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/vocabulary.bin"));
    static INDEX: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/index.bin"));
    Vocabulary::new(TOKENS, INDEX.as_chunks().0)
}

/// The index barely compresses, so the extension's package leaves it out.
#[cfg(target_arch = "wasm32")]
fn embedded() -> Vocabulary {
    use std::sync::LazyLock;

    use super::packing::unpack;

    static PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/packed.bin"));
    static TOKENS: LazyLock<Vec<u8>> = LazyLock::new(|| unpack(PACKED));
    static INDEX: LazyLock<Vec<Slot>> = LazyLock::new(|| layout::index(&TOKENS));
    Vocabulary::new(&TOKENS, &INDEX)
}
