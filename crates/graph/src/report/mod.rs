//! Turns a run's record into something to read.

mod markdown;
mod summary;
mod trial;

use bloodstream_report::words::{count, list};

pub use self::markdown::markdown;
pub use self::summary::{Summary, text};
use crate::record::{Record, State, StepRun};

/// As in `4 steps succeeded and 1 failed`.
pub fn outcome(record: &Record) -> String {
    let phrases = [
        (State::Succeeded, "succeeded"),
        (State::Failed, "failed"),
        (State::Skipped, "skipped"),
        (State::Stopped, "stopped"),
        (State::Running, "running"),
        (State::Waiting, "waiting"),
    ];
    let mut parts = Vec::new();
    for (state, phrase) in phrases {
        match record.plan.steps.iter().filter(|step| record.state(&step.id) == state).count() {
            0 => {}
            steps if parts.is_empty() => parts.push(format!("{} {phrase}", count(steps, "step"))),
            steps => parts.push(format!("{steps} {phrase}")),
        }
    }
    list(&parts)
}

pub fn duration(milliseconds: u64) -> String {
    match milliseconds {
        ..60_000 => format!("{:.1} s", milliseconds as f64 / 1000.0),
        _ => format!("{} min {} s", milliseconds / 60_000, milliseconds % 60_000 / 1000),
    }
}

/// In UTC, since a report is read elsewhere too.
pub fn moment(milliseconds: i64, format: &str) -> String {
    jiff::Timestamp::from_millisecond(milliseconds).unwrap_or_default().strftime(format).to_string()
}

/// As in `succeeded in 1.2 s, with 1 action denied`.
pub fn ending(run: &StepRun) -> String {
    let mut text = run.state.word().to_string();
    match (&run.reused_from, run.milliseconds) {
        (Some(earlier), _) => text += &format!(" in the earlier run {earlier}"),
        (None, Some(time)) if run.state == State::Succeeded => text += &format!(" in {}", duration(time)),
        (None, Some(time)) => text += &format!(" after {}", duration(time)),
        (None, None) => {}
    }
    match run.calls.iter().filter(|call| call.decision.as_ref().is_some_and(|it| !it.approved)).count() {
        0 => text,
        denied => format!("{text}, with {} denied", count(denied, "action")),
    }
}
