//! What follows from a snapshot: the predictions and the findings.

use crate::agents;
use crate::checks::{self, Context, Verdict};
use crate::model::usage::Usage;
use crate::predict::Predictions;
use crate::predict::repetition::Repetition;
use crate::snapshot::Snapshot;

pub struct Assessment {
    pub snapshot: Snapshot,
    pub predictions: Predictions,
    pub repetition: Repetition,
    pub usage: Usage,
    pub verdict: Verdict,
}

impl Assessment {
    /// The repetition is handed in, so that a caller can work it out beside something else.
    pub fn new(snapshot: Snapshot, repetition: Repetition) -> Self {
        let predictions = Predictions::of(&snapshot, agents::predictors());
        let usage = Usage::of(&snapshot);
        let mut assessment = Self { snapshot, predictions, repetition, usage, verdict: Verdict::default() };
        assessment.verdict = checks::run(&assessment.context());
        assessment
    }

    pub fn context(&self) -> Context<'_> {
        Context {
            snapshot: &self.snapshot,
            predictions: &self.predictions,
            repetition: &self.repetition,
            usage: &self.usage,
            saw_every_folder: self.snapshot.saw_every_folder(),
        }
    }
}
