//! How much of their text two instruction files share.

use foldhash::HashSet;

use super::Context;
use crate::snapshot::FileId;

#[derive(Default)]
pub struct Overlap {
    pub lines: usize,
    pub bytes: usize,
    pub tokens: u32,
    /// Of the first shared line, in the file that was asked about.
    pub offset: usize,
    /// The bytes in that file's eligible lines.
    pub out_of: usize,
}

impl Overlap {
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
        let shared = ours.repeated.iter().filter(|line| groups.contains(&line.group));
        shared.rev().fold(Overlap { out_of: ours.bytes, ..Overlap::default() }, |sum, &line| Overlap {
            lines: sum.lines + 1,
            bytes: sum.bytes + line.bytes as usize,
            tokens: sum.tokens.saturating_add(self.repetition.tokens(line)),
            offset: line.offset as usize,
            ..sum
        })
    }

    pub fn doubles_imported_agents_md(&self) -> bool {
        let mut syntaxes = self.snapshot.registry.locations().filter_map(|it| it.location.imports);
        syntaxes.any(|syntax| syntax.resends_own_files && self.usage.is_set_up(syntax.agent(), None))
    }
}
