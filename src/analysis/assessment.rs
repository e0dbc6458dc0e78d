//! What follows from a snapshot: the predictions and the findings.

use crate::checks::{self, Context, Verdict};
use crate::predict::Survey;
use crate::repetition::Repetition;
use crate::snapshot::Snapshot;
use crate::usage::Usage;

pub struct Assessment {
    pub snapshot: Snapshot,
    pub survey: Survey,
    pub repetition: Repetition,
    pub usage: Usage,
    pub verdict: Verdict,
}

impl Assessment {
    /// The repetition is handed in, so that a caller can work it out beside something else.
    pub fn new(snapshot: Snapshot, repetition: Repetition) -> Self {
        let survey = Survey::of(&snapshot);
        let usage = Usage::of(&snapshot);
        let mut this = Self { snapshot, survey, repetition, usage, verdict: Verdict::default() };
        this.verdict = checks::run(&this.context());
        this
    }

    pub fn context(&self) -> Context<'_> {
        Context {
            snapshot: &self.snapshot,
            survey: &self.survey,
            repetition: &self.repetition,
            usage: &self.usage,
            saw_every_folder: self.snapshot.saw_every_folder(),
        }
    }
}
