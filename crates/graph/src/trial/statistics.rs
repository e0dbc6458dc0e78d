//! Exact methods, since a trial has few runs and approximations would overstate what they show.

/// The most that either method may be wrong, as a share of all trials.
pub const RISK: f64 = 0.05;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub passed: usize,
    pub runs: usize,
}

/// The Clopper-Pearson interval of the pass rate.
pub fn interval(Tally { passed, runs }: Tally) -> (f64, f64) {
    (lower_bound(passed, runs), 1.0 - lower_bound(runs - passed, runs))
}

/// The rate at which so many passes or more would be just too unlikely.
fn lower_bound(passed: usize, runs: usize) -> f64 {
    let ways: Vec<f64> = (0..=runs).map(|count| ln_choose(runs, count)).collect();
    let (mut low, mut high): (f64, f64) = (0.0, 1.0);
    for _ in 0..50 {
        let rate = low.midpoint(high);
        let exactly = |count: usize| {
            (ways[count] + count as f64 * rate.ln() + (runs - count) as f64 * (-rate).ln_1p()).exp()
        };
        *(if (passed..=runs).map(exactly).sum::<f64>() < RISK / 2.0 { &mut low } else { &mut high }) = rate;
    }
    low
}

/// The chance of so uneven a split of each task's passes between two versions that are in truth alike. This is
/// Fisher's exact test, taken task by task, so that a hard task which one version ran more often cannot mislead it.
pub fn p_value(tasks: &[(Tally, Tally)]) -> f64 {
    // The chance of each number of passes for the first version, over the tasks so far.
    let mut chances = vec![1.0];
    for (first, second) in tasks {
        let passed = first.passed + second.passed;
        let mut next = vec![0.0; chances.len() + first.runs];
        for own in passed.saturating_sub(second.runs)..=passed.min(first.runs) {
            let ways = ln_choose(first.runs, own) + ln_choose(second.runs, passed - own);
            let chance = (ways - ln_choose(first.runs + second.runs, passed)).exp();
            chances.iter().enumerate().for_each(|(earlier, so_far)| next[earlier + own] += so_far * chance);
        }
        chances = next;
    }
    let seen: usize = tasks.iter().map(|(first, _)| first.passed).sum();
    let (at_most, at_least): (f64, f64) = (chances[..=seen].iter().sum(), chances[seen..].iter().sum());
    (2.0 * at_most.min(at_least)).min(1.0)
}

/// Each pair of versions gets its share of the risk, by Bonferroni's rule.
pub fn shows_a_difference(p_value: f64, versions: usize) -> bool {
    p_value <= RISK / (versions * (versions - 1) / 2) as f64
}

/// False if not even all passes against none would count.
pub fn could_show_a_difference(tasks: usize, repeats: usize, versions: usize) -> bool {
    let extreme = (Tally { passed: repeats, runs: repeats }, Tally { passed: 0, runs: repeats });
    shows_a_difference(p_value(&vec![extreme; tasks]), versions)
}

fn ln_choose(from: usize, chosen: usize) -> f64 {
    (0..chosen).map(|index| ((from - index) as f64 / (index + 1) as f64).ln()).sum()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use statrs::distribution::{Beta, ContinuousCDF};
    use statrs::stats_tests::{Alternative, fishers_exact};

    use super::{RISK, Tally, could_show_a_difference, interval, p_value, shows_a_difference};

    #[test]
    fn intervals_agree_with_a_statistics_library() {
        for runs in [1, 2, 5, 20, 90] {
            for passed in 0..=runs {
                let (low, high) = interval(Tally { passed, runs });
                let (passes, failures) = (passed as f64, (runs - passed) as f64);
                let below = Beta::new(passes, failures + 1.0).map(|beta| beta.cdf(low));
                let above = Beta::new(passes + 1.0, failures).map(|beta| 1.0 - beta.cdf(high));
                assert!(
                    below.map_or(low == 0.0, |tail| (tail - RISK / 2.0).abs() < 1e-8),
                    "{passed} of {runs}"
                );
                assert!(
                    above.map_or(high == 1.0, |tail| (tail - RISK / 2.0).abs() < 1e-8),
                    "{passed} of {runs}"
                );
            }
        }
    }

    #[test]
    fn for_one_task_the_test_agrees_with_a_statistics_library() {
        for (first, second) in (0..=9).flat_map(|first| (0..=12).map(move |second| (first, second))) {
            let table = [first, 9 - first, second, 12 - second].map(|count| count as u64);
            let [less, greater] =
                [Alternative::Less, Alternative::Greater].map(|side| fishers_exact(&table, side).unwrap());
            let ours = p_value(&[(Tally { passed: first, runs: 9 }, Tally { passed: second, runs: 12 })]);
            assert!((ours - (2.0 * less.min(greater)).min(1.0)).abs() < 1e-9, "{table:?}");
        }
    }

    /// `rates` has each task's true rate, and `gain` is added to it for the first version.
    fn share_called_different(
        versions: usize,
        rates: &[f64],
        runs: impl Fn(usize, usize) -> usize,
        gain: f64,
    ) -> f64 {
        const TRIALS: usize = 2000;
        let rng = &mut Rng::with_seed(1);
        let mut trial = || {
            let mut tally = |version: usize, task: usize| {
                let (rate, runs) = (rates[task] + if version == 0 { gain } else { 0.0 }, runs(version, task));
                Tally { passed: (0..runs).filter(|_| rng.f64() < rate).count(), runs }
            };
            let all: Vec<Vec<Tally>> = (0..versions)
                .map(|version| (0..rates.len()).map(|task| tally(version, task)).collect())
                .collect();
            let differ = |a: &[Tally], b: &[Tally]| {
                shows_a_difference(
                    p_value(&a.iter().copied().zip(b.iter().copied()).collect::<Vec<_>>()),
                    versions,
                )
            };
            (0..versions).any(|a| (0..a).any(|b| differ(&all[a], &all[b])))
        };
        (0..TRIALS).filter(|_| trial()).count() as f64 / TRIALS as f64
    }

    #[test]
    fn equal_versions_are_called_different_at_most_once_in_twenty_trials() {
        for (versions, rates, repeats) in [
            (2, &[0.5][..], 10),
            (2, &[0.5], 40),
            (2, &[0.1, 0.5, 0.9], 10),
            (3, &[0.3, 0.7], 15),
            (6, &[0.5], 12),
        ] {
            let share = share_called_different(versions, rates, |_, _| repeats, 0.0);
            assert!(share <= RISK, "{share} for {versions} versions and {rates:?}");
        }
        let lopsided = |version: usize, task: usize| if version == task { 18 } else { 2 };
        assert!(share_called_different(2, &[0.1, 0.9], lopsided, 0.0) <= RISK);
    }

    #[test]
    fn a_real_difference_is_mostly_found_unless_the_trial_is_too_small() {
        assert!(share_called_different(2, &[0.2, 0.4], |_, _| 15, 0.45) > 0.85);
        assert!(
            could_show_a_difference(1, 4, 2)
                && !could_show_a_difference(1, 3, 2)
                && !could_show_a_difference(1, 4, 3)
        );
    }
}
