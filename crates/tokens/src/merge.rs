//! Byte-pair encoding of one piece: the two neighbours that make the lowest-ranked token are joined,
//! leftmost first, until no two make a token.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use super::vocabulary::{UNRANKED, Vocabulary};

/// The longest piece whose boundaries fit the bits of a `u64`.
const LONGEST_SHORT_PIECE: usize = 63;
/// How much of a long piece is encoded at a time.
const WINDOW: usize = 2048;

pub fn count(vocabulary: Vocabulary, piece: &[u8]) -> usize {
    if vocabulary.rank(piece) != UNRANKED {
        1
    } else if piece.len() <= LONGEST_SHORT_PIECE {
        count_short(vocabulary, piece)
    } else {
        count_long(vocabulary, piece)
    }
}

fn count_short(vocabulary: Vocabulary, piece: &[u8]) -> usize {
    // A join has its token's rank in the high bits and its position in the low six, so the least join is
    // the next to make.
    let join = |start: usize, end: usize| vocabulary.rank(&piece[start..end]) << 6 | start as u32;
    let mut joins = [UNRANKED; LONGEST_SHORT_PIECE];
    let joins = &mut joins[..piece.len()];
    for (start, pair) in joins[..piece.len() - 1].iter_mut().enumerate() {
        *pair = vocabulary.pair_rank(piece[start], piece[start + 1]) << 6 | start as u32;
    }
    // Bit `n` is set while a token starts at byte `n`, and one more bit marks the end of the piece.
    let mut boundaries = u64::MAX >> (LONGEST_SHORT_PIECE - piece.len());
    loop {
        let least = joins.iter().fold(UNRANKED, |least, &join| least.min(join));
        if least >= UNRANKED << 6 {
            return boundaries.count_ones() as usize - 1;
        }
        let boundary_after = |at: usize| at + 1 + (boundaries >> (at + 1)).trailing_zeros() as usize;
        let start = least as usize % 64;
        let middle = boundary_after(start);
        let end = boundary_after(middle);
        joins[middle] = UNRANKED;
        joins[start] = if end < piece.len() { join(start, boundary_after(end)) } else { UNRANKED };
        if start > 0 {
            let before = (boundaries & ((1 << start) - 1)).ilog2() as usize;
            joins[before] = join(before, end);
        }
        boundaries &= !(1 << middle);
    }
}

/// Encodes a long piece a window at a time, which keeps the heap small and the time linear.
///
/// A list of tokens is a text's encoding exactly when each two neighbours are the encoding of their own
/// bytes. So a window that starts a few tokens back, and finds its first token unchanged, extends the
/// encoding exactly. If that token did change, the window starts further back.
fn count_long(vocabulary: Vocabulary, piece: &[u8]) -> usize {
    let mut lengths: Vec<u8> = Vec::new();
    let mut done = 0;
    while done < piece.len() {
        let end = piece.len().min(done + WINDOW);
        let mut overlap = 2;
        loop {
            let kept = lengths.len().saturating_sub(overlap);
            let start = done - lengths[kept..].iter().map(|&length| usize::from(length)).sum::<usize>();
            let window = token_lengths(vocabulary, &piece[start..end]);
            if kept == 0 || window[0] == lengths[kept] {
                lengths.truncate(kept);
                lengths.extend(window);
                break;
            }
            overlap *= 4;
        }
        done = end;
    }
    lengths.len()
}

/// The length of each token in the encoding of `bytes`.
fn token_lengths(vocabulary: Vocabulary, bytes: &[u8]) -> Vec<u8> {
    #[derive(Clone, Copy)]
    struct Token {
        /// Zero once it is joined to the token before.
        length: u8,
        length_before: u8,
        rank_with_next: u32,
    }
    let mut tokens = vec![Token { length: 1, length_before: 1, rank_with_next: UNRANKED }; bytes.len()];
    let mut joins = BinaryHeap::with_capacity(bytes.len());
    let queue_join = |tokens: &mut [Token], joins: &mut BinaryHeap<Reverse<u64>>, start: usize| {
        let middle = start + usize::from(tokens[start].length);
        let end = tokens.get(middle).map(|next| middle + usize::from(next.length));
        let rank = end.map_or(UNRANKED, |end| vocabulary.rank(&bytes[start..end]));
        tokens[start].rank_with_next = rank;
        if rank != UNRANKED {
            joins.push(Reverse(u64::from(rank) << 32 | start as u64));
        }
    };
    for start in 0..bytes.len() {
        queue_join(&mut tokens, &mut joins, start);
    }
    while let Some(Reverse(join)) = joins.pop() {
        let rank = (join >> 32) as u32;
        let start = join as u32 as usize;
        let token = tokens[start];
        // A join stays in the heap after one of its two tokens has changed, and is skipped here.
        if token.length == 0 || token.rank_with_next != rank {
            continue;
        }
        let length = token.length + mem::take(&mut tokens[start + usize::from(token.length)].length);
        tokens[start].length = length;
        if let Some(next) = tokens.get_mut(start + usize::from(length)) {
            next.length_before = length;
        }
        queue_join(&mut tokens, &mut joins, start);
        if start > 0 {
            queue_join(&mut tokens, &mut joins, start - usize::from(token.length_before));
        }
    }
    tokens.iter().map(|token| token.length).filter(|&length| length > 0).collect()
}
