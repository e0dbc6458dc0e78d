//! What a trial's record shows.

use super::statistics::{self, Tally};
use super::{Attempt, Design};
use crate::record::{Record, StepRun};

shared! {
    pub struct Results {
        /// One or more sentences.
        pub verdict: String,
        pub versions: Vec<VersionResult>,
        /// One for each pair of versions.
        pub comparisons: Vec<Comparison>,
        /// Attempts whose check did not run. They are in no other figure.
        pub unfinished: usize,
    }

    pub struct VersionResult {
        pub name: String,
        pub passed: usize,
        pub runs: usize,
        /// The 95% interval of the pass rate, from 0 to 1.
        pub low: f64,
        pub high: f64,
        /// Of the agent's runs. Null unless it reported the tokens of each.
        pub mean_tokens: Option<u64>,
        pub mean_milliseconds: Option<u64>,
    }

    pub struct Comparison {
        pub first: String,
        pub second: String,
        pub p_value: f64,
        /// Null where no difference is shown.
        pub better: Option<String>,
    }
}

impl Design {
    fn finished<'a>(&'a self, record: &'a Record, version: usize) -> impl Iterator<Item = &'a Attempt> {
        self.attempts.iter().filter(move |it| it.version == version && it.passed(record).is_some())
    }

    /// Of one task, or of all.
    pub fn tally(&self, record: &Record, version: usize, task: Option<usize>) -> Tally {
        let attempts: Vec<_> =
            self.finished(record, version).filter(|it| task.is_none_or(|task| it.task == task)).collect();
        Tally {
            passed: attempts.iter().filter(|it| it.passed(record) == Some(true)).count(),
            runs: attempts.len(),
        }
    }

    pub fn results(&self, record: &Record) -> Results {
        let count = self.versions.len();
        let versions: Vec<VersionResult> =
            (0..count).map(|version| self.result_of(record, version)).collect();
        let pairs = (0..count).flat_map(|first| (first + 1..count).map(move |second| (first, second)));
        let comparisons: Vec<Comparison> =
            pairs.map(|(first, second)| self.compare(record, first, second)).collect();
        let finding = |it: &Comparison| {
            let better = it.better.as_ref()?;
            let worse = if *better == it.first { &it.second } else { &it.first };
            Some(format!("`{better}` passes more often than `{worse}`."))
        };
        let findings: Vec<String> = comparisons.iter().filter_map(finding).collect();
        let finished: usize = versions.iter().map(|version| version.runs).sum();
        let verdict = match (finished, findings.is_empty()) {
            (0, _) => "No attempt was finished, so there is nothing to compare.".into(),
            (_, true) => {
                "No difference shown. The versions may still differ by less than this many runs can show."
                    .into()
            }
            _ => findings.join(" "),
        };
        Results { verdict, versions, comparisons, unfinished: self.attempts.len() - finished }
    }

    fn result_of(&self, record: &Record, version: usize) -> VersionResult {
        let tally = self.tally(record, version, None);
        let (low, high) = statistics::interval(tally);
        let mean = |figure: fn(&StepRun) -> Option<u64>| {
            let figures =
                self.finished(record, version).map(|attempt| figure(record.steps.get(&attempt.work())?));
            figures.sum::<Option<u64>>()?.checked_div(tally.runs as u64)
        };
        VersionResult {
            name: self.versions[version].name.clone(),
            passed: tally.passed,
            runs: tally.runs,
            low,
            high,
            mean_tokens: mean(|run| Some(run.tokens?.total())),
            mean_milliseconds: mean(|run| run.milliseconds),
        }
    }

    fn compare(&self, record: &Record, first: usize, second: usize) -> Comparison {
        let of_task = |task| (self.tally(record, first, Some(task)), self.tally(record, second, Some(task)));
        let tasks: Vec<(Tally, Tally)> = (0..self.tasks.len()).map(of_task).collect();
        let p_value = statistics::p_value(&tasks);
        let surplus = |(a, b): &(Tally, Tally)| {
            a.passed as f64 - ((a.passed + b.passed) * a.runs) as f64 / (a.runs + b.runs).max(1) as f64
        };
        let ahead = if tasks.iter().map(surplus).sum::<f64>() > 0.0 { first } else { second };
        let name = |version: usize| self.versions[version].name.clone();
        let better = statistics::shows_a_difference(p_value, self.versions.len()).then(|| name(ahead));
        Comparison { first: name(first), second: name(second), p_value, better }
    }
}
