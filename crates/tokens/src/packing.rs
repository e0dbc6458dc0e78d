//! The vocabulary as the wasm carries it, which compresses a fifth better than the plain one.
//!
//! Tokens are sorted by their bytes, and each keeps only what it adds to the one before. Five columns of
//! one byte a token come first: the length shared, the length added, and the rank's three bytes.

use super::layout::RANKS;

const COLUMNS: usize = 5;

/// What the columns say about one token.
struct PackedToken {
    /// How many bytes it has in common with the token before.
    shared: usize,
    added: usize,
    rank: usize,
}

#[allow(dead_code, reason = "only the build script packs")]
pub fn pack(tokens: &[Vec<u8>]) -> Vec<u8> {
    let mut sorted: Vec<(&[u8], u32)> = tokens.iter().map(Vec::as_slice).zip(0..).collect();
    sorted.sort_unstable();
    let mut packed = vec![0; COLUMNS * RANKS];
    let mut previous: &[u8] = &[];
    for (row, (token, rank)) in sorted.into_iter().enumerate() {
        let shared = token.iter().zip(previous).take_while(|(a, b)| a == b).count();
        let [low, middle, high, _] = rank.to_le_bytes();
        let cells = [shared as u8, (token.len() - shared) as u8, low, middle, high];
        for (column, byte) in cells.into_iter().enumerate() {
            packed[column * RANKS + row] = byte;
        }
        packed.extend(&token[shared..]);
        previous = token;
    }
    packed
}

/// Gives the vocabulary that [`super::layout`] describes.
pub fn unpack(packed: &[u8]) -> Vec<u8> {
    let rows = (0..RANKS).map(|row| {
        let cell = |column: usize| usize::from(packed[column * RANKS + row]);
        PackedToken { shared: cell(0), added: cell(1), rank: cell(2) | cell(3) << 8 | cell(4) << 16 }
    });
    // Each token takes its length and one byte more. Adding those up gives every offset.
    let mut offsets = vec![0; RANKS + 1];
    for PackedToken { shared, added, rank } in rows.clone() {
        offsets[rank + 1] = 1 + shared + added;
    }
    for rank in 0..RANKS {
        offsets[rank + 1] += offsets[rank];
    }
    let mut vocabulary = vec![0; offsets[RANKS]];
    let mut token = Vec::new();
    let mut additions = &packed[COLUMNS * RANKS..];
    for PackedToken { shared, added, rank } in rows {
        token.truncate(shared);
        token.extend_from_slice(&additions[..added]);
        additions = &additions[added..];
        vocabulary[offsets[rank]] = token.len() as u8;
        vocabulary[offsets[rank] + 1..offsets[rank + 1]].copy_from_slice(&token);
    }
    vocabulary
}
