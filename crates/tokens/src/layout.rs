//! The format of the counter's tables, shared with the build script that writes them.
//!
//! The vocabulary is every token in rank order, each behind a byte that gives its length, so a token's
//! offset serves as its rank. The index is a linearly probed hash table whose slots hold an offset in
//! their low bits and part of the hash in the rest. It outgrows a processor's cache, so two small tables
//! answer most questions first: the offsets of all two-byte tokens, and a Bloom filter.

/// The ordinary tokens of o200k_base are ranked from zero, without gaps.
#[allow(dead_code, reason = "native builds embed the build script's result")]
pub const RANKS: usize = 199_998;
/// In bytes.
pub const LONGEST_TOKEN: usize = 128;
/// The size of the hash table.
pub const SLOTS: usize = 1 << 19;
/// The size of the table of two-byte tokens.
pub const PAIRS: usize = 1 << 16;
/// The size of the Bloom filter.
pub const FILTER_WORDS: usize = 1 << 16;
/// The bits of a slot that hold a token's offset.
pub const OFFSET_MASK: u32 = (1 << 21) - 1;

/// A little-endian `u32`; zero when empty.
pub type Slot = [u8; 4];

/// What the splitting pattern asks of a character, as bits.
pub mod class {
    /// May stand in the first part of a word. Caseless letters and marks are `LOWER` too.
    pub const UPPER: u8 = 1;
    /// May stand in the last part of a word.
    pub const LOWER: u8 = 2;
    pub const NUMBER: u8 = 4;
    pub const SPACE: u8 = 8;
    pub const NEWLINE: u8 = 16;
    /// Neither letter, number nor space.
    pub const SYMBOL: u8 = 32;
}

/// The hash table, the pairs and the filter, one after another. The table is filled in rank order, so
/// the commonest tokens are found at the first probe.
#[allow(dead_code, reason = "native builds embed the build script's result")]
pub fn index(vocabulary: &[u8]) -> Vec<Slot> {
    let mut index = vec![[0; 4]; SLOTS + PAIRS + FILTER_WORDS];
    let (slots, rest) = index.split_at_mut(SLOTS);
    let (pairs, filter) = rest.split_at_mut(PAIRS);
    let mut offset = 1;
    while offset < vocabulary.len() {
        let end = offset + usize::from(vocabulary[offset - 1]);
        let token = &vocabulary[offset..end];
        if let &[first, second] = token {
            pairs[pair_position(first, second)] = (offset as u32).to_le_bytes();
        }
        let IndexKey { mut slot, tag, filter_word, filter_bits } = key(token);
        filter[filter_word] = (u32::from_le_bytes(filter[filter_word]) | filter_bits).to_le_bytes();
        while slots[slot] != [0; 4] {
            slot = (slot + 1) % SLOTS;
        }
        slots[slot] = (tag | offset as u32).to_le_bytes();
        offset = end + 1;
    }
    index
}

pub fn pair_position(first: u8, second: u8) -> usize {
    usize::from(first) << 8 | usize::from(second)
}

/// Where the index would hold a token. All of it comes from one hash of the bytes.
pub struct IndexKey {
    /// Where the search starts.
    pub slot: usize,
    /// The high bits of a slot that may hold the token.
    pub tag: u32,
    pub filter_word: usize,
    /// The three bits that are set in that word of the filter if the token exists.
    pub filter_bits: u32,
}

#[inline]
pub fn key(bytes: &[u8]) -> IndexKey {
    let mut hash = mix(bytes.len() as u64);
    let mut rest = bytes;
    while let Some((word, tail)) = rest.split_first_chunk().filter(|(_, tail)| !tail.is_empty()) {
        hash = mix(hash ^ u64::from_le_bytes(*word)).rotate_left(32);
        rest = tail;
    }
    hash = mix(hash ^ short_word(rest));
    IndexKey {
        slot: (hash >> (64 - SLOTS.ilog2())) as usize,
        tag: (hash >> 12) as u32 & !OFFSET_MASK,
        filter_word: (hash >> (64 - FILTER_WORDS.ilog2())) as usize,
        filter_bits: 1 << (hash >> 43 & 31) | 1 << (hash >> 38 & 31) | 1 << (hash >> 33 & 31),
    }
}

/// One to eight bytes as a number that tells apart any two strings of the same length.
#[inline]
pub fn short_word(bytes: &[u8]) -> u64 {
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(head), Some(tail)) => {
            u64::from(u32::from_le_bytes(*head)) | u64::from(u32::from_le_bytes(*tail)) << 32
        }
        _ => {
            let (middle, last) = (bytes[bytes.len() / 2], bytes[bytes.len() - 1]);
            u64::from(bytes[0]) | u64::from(middle) << 8 | u64::from(last) << 16
        }
    }
}

/// Only the high bits of the result are well mixed.
#[inline]
pub fn mix(value: u64) -> u64 {
    value.wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
