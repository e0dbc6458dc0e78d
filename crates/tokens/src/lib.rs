//! Counts o200k_base tokens exactly. Special tokens are ordinary text.
//!
//! A library tokenizer takes longer to start than a whole scan may take, so this one reads tables that
//! the build script lays out from the library's vocabulary. `docs/tokens.md` has the figures.
//!
//! This crate promises no Rust API. The supported interfaces are the command line and the extension.

mod layout;
mod merge;
#[cfg(target_arch = "wasm32")]
mod packing;
mod split;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::cell::RefCell;

use vocabulary::Vocabulary;

const RECENT_PIECES: usize = 1 << 14;
const LONGEST_RECENT: usize = 15;

thread_local! {
    /// Pieces lately counted on this thread: 15 bytes of text, then four bits each of length and count.
    /// Prose repeats its words, and this fits a processor's cache where the vocabulary does not.
    /// Zeroed memory would fault twice for each page: once when it is read, and again when it is written.
    static RECENT: RefCell<Vec<u128>> = RefCell::new(vec![1; RECENT_PIECES]);
}

pub fn count(text: &str) -> usize {
    let vocabulary = Vocabulary::get();
    RECENT.with_borrow_mut(|recent| {
        let (mut start, mut total) = (0, 0);
        while start < text.len() {
            let end = split::piece_end(text, start);
            total += count_piece(vocabulary, recent, &text.as_bytes()[start..], end - start);
            start = end;
        }
        total
    })
}

/// The count of `text`, given that of another text. Of the ending that they share, little is read again.
pub fn count_like(text: &str, other: &str, other_count: usize) -> usize {
    let shared = text.bytes().rev().zip(other.bytes().rev()).take_while(|(a, b)| a == b).count();
    // Whatever came before, a piece ends between a newline and a visible character other than a slash.
    let is_seam = |pair: &[u8]| pair[0] == b'\n' && pair[1].is_ascii_graphic() && pair[1] != b'/';
    match text.as_bytes()[text.len() - shared..].windows(2).position(is_seam).map(|at| shared - at - 1) {
        Some(tail) if tail > other.len() - tail => {
            other_count - count(&other[..other.len() - tail]) + count(&text[..text.len() - tail])
        }
        _ => count(text),
    }
}

/// Counts the first `length` bytes of `rest`.
#[inline]
fn count_piece(vocabulary: Vocabulary, recent: &mut [u128], rest: &[u8], length: usize) -> usize {
    let Some(window) = rest.first_chunk().filter(|_| length <= LONGEST_RECENT) else {
        return merge::count(vocabulary, &rest[..length]);
    };
    let key = u128::from_le_bytes(*window) << (128 - 8 * length) | (length as u128) << 4;
    let hash = layout::mix(layout::mix(key as u64) ^ ((key >> 64) as u64).swap_bytes());
    let entry = &mut recent[(hash >> (64 - RECENT_PIECES.ilog2())) as usize];
    if *entry & !0xF != key {
        *entry = key | merge::count(vocabulary, &rest[..length]) as u128;
    }
    (*entry & 0xF) as usize
}
