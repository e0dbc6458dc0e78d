//! How much of their text two instruction files share.

use foldhash::HashSet;

use super::Context;
use crate::snapshot::FileId;

#[derive(Default)]
pub struct Overlap {
    pub lines: usize,
    pub bytes: usize,
    pub tokens: u32,
    /// Where the first shared line starts, in the file that was asked about.
    pub offset: usize,
    /// The bytes in all of that file's lines that are compared.
    pub out_of: usize,
}

impl Overlap {
    /// Whether more than half of the file is shared.
    pub fn is_most(&self) -> bool {
        self.bytes * 2 > self.out_of
    }
}

impl Context<'_> {
    /// The lines of `file` that `other` has too.
    pub fn overlap(&self, file: FileId, other: FileId) -> Overlap {
        let (Some(ours), Some(theirs)) = (self.repetition.lines(file), self.repetition.lines(other)) else {
            return Overlap::default();
        };
        let groups: HashSet<u32> = theirs.repeated.iter().map(|line| line.group).collect();
        let mut overlap = Overlap { out_of: ours.bytes, ..Overlap::default() };
        for &line in ours.repeated.iter().filter(|line| groups.contains(&line.group)) {
            if overlap.lines == 0 {
                overlap.offset = line.offset as usize;
            }
            overlap.lines += 1;
            overlap.bytes += line.bytes as usize;
            overlap.tokens = overlap.tokens.saturating_add(self.repetition.tokens(line));
        }
        overlap
    }
}
