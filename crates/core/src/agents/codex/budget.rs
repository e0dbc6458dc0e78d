//! The bytes that Codex's files, from the repository's root down to the start, have between them.

use bloodstream_report::words;

use crate::predict::{Detail, Fault, Hit, LoadDecision, LoadState, Simulation};
use crate::snapshot::{FileId, FileOffset};

pub const DEFAULT_BUDGET: usize = 32_768;

pub struct SharedBudget<'a> {
    bytes: usize,
    set_at: Option<FileOffset>,
    left: usize,
    shares: Vec<Share<'a>>,
}

/// What one file got of the budget.
struct Share<'a> {
    file: Hit<'a>,
    bytes: usize,
}

impl<'a> SharedBudget<'a> {
    pub fn new(bytes: usize, set_at: Option<FileOffset>) -> Self {
        Self { bytes, set_at, left: bytes, shares: Vec::new() }
    }

    pub fn send(&mut self, simulation: &Simulation, hit: Hit<'a>, reason: &'static str) -> LoadDecision {
        if hit.document.is_blank() {
            return hit.whole(LoadState::SENT, reason);
        }
        let taken = hit.document.bytes.min(self.left);
        let decision = if taken == hit.document.bytes {
            hit.whole(LoadState::SENT, reason)
        } else {
            self.cut(simulation, &hit)
        };
        self.left -= taken;
        if taken > 0 {
            self.shares.push(Share { file: hit, bytes: taken });
        }
        decision
    }

    fn cut(&self, simulation: &Simulation, hit: &Hit) -> LoadDecision {
        let document = hit.document;
        let (limit, size) = (words::number(self.bytes), words::number(document.bytes));
        let names: Vec<_> = self
            .shares
            .iter()
            .map(|share| words::quote(&simulation.snapshot.show(&share.file.name)))
            .collect();
        let reason = if names.is_empty() {
            format!("it has {size} bytes, and the limit is {limit}")
        } else if self.left == 0 {
            format!(
                "it shares a limit of {limit} bytes with {}, and none are left for it",
                words::list(&names)
            )
        } else {
            let (others, left) = (words::list(&names), words::number(self.left));
            format!(
                "it shares a limit of {limit} bytes with {others}, so only {left} of its {size} bytes fit"
            )
        };
        let decision = if self.left == 0 {
            hit.ignored(reason)
        } else {
            let cut = document.text.floor_char_boundary(self.left);
            simulation.spend(cut.saturating_sub(DEFAULT_BUDGET) / 8);
            hit.decision(LoadState::Loaded { cut: Some(cut), again: false }, reason)
                .costing(document.tokens_before(cut))
        };
        let setting = "`project_doc_max_bytes` in `.codex/config.toml`";
        let detail = Detail::SharedBudget { bytes: self.bytes, largest: self.to_blame(hit), setting };
        decision.by(self.set_at).fault(Fault::OverSharedBudget).with_detail(detail)
    }

    /// The file that takes the most, unless the one that is cut would not fit even alone.
    fn to_blame(&self, cut: &Hit) -> FileId {
        match self.shares.iter().max_by_key(|share| share.bytes) {
            Some(largest) if largest.bytes > self.left && cut.document.bytes <= self.bytes => largest.file.id,
            _ => cut.id,
        }
    }
}
