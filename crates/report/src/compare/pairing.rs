//! Pairs the findings of a scan with those of an earlier one. Several findings can share a fingerprint,
//! and their lines may have moved.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::{Finding, Severity};

/// What two findings have in common when nothing about them has changed.
#[derive(PartialEq, Eq, Hash)]
struct ExactKey<'a> {
    fingerprint: &'a str,
    line: Option<u32>,
    severity: Severity,
    amount: Option<u32>,
}

impl<'a> ExactKey<'a> {
    fn of(finding: &'a Finding) -> Self {
        let Finding { fingerprint, line, severity, amount, .. } = finding;
        Self { fingerprint, line: *line, severity: *severity, amount: *amount }
    }
}

/// For each finding, the earlier one that it continues. An earlier finding is continued at most once.
/// `excuses` says whether an earlier finding is at least as bad as a later one.
pub fn counterparts<'a>(
    earlier: &'a [Finding],
    now: &[Finding],
    excuses: impl Fn(&Finding, &Finding) -> bool,
) -> Vec<Option<&'a Finding>> {
    // The findings that have not changed at all are paired first.
    let mut by_key: HashMap<ExactKey, Vec<&Finding>> = HashMap::default();
    for known in earlier {
        by_key.entry(ExactKey::of(known)).or_default().push(known);
    }
    let mut counterparts = Vec::with_capacity(now.len());
    for finding in now {
        counterparts.push(by_key.get_mut(&ExactKey::of(finding)).and_then(Vec::pop));
    }

    // The others are paired worst with worst: first where that excuses the finding, then in any case.
    let mut unpaired = by_fingerprint(by_key.into_values().flatten());
    let mut waiting: Vec<usize> = (0..now.len()).filter(|&index| counterparts[index].is_none()).collect();
    waiting.sort_by_key(|&index| Reverse(gravity(&now[index])));
    for may_be_worse in [false, true] {
        for &index in &waiting {
            let finding = &now[index];
            if counterparts[index].is_none()
                && let Some(alike) = unpaired.get_mut(finding.fingerprint.as_str())
            {
                counterparts[index] = alike.pop_if(|known| may_be_worse || excuses(known, finding));
            }
        }
    }
    counterparts
}

/// In each list, the worst finding comes last.
fn by_fingerprint<'a>(findings: impl Iterator<Item = &'a Finding>) -> HashMap<&'a str, Vec<&'a Finding>> {
    let mut lists: HashMap<&str, Vec<&Finding>> = HashMap::default();
    for finding in findings {
        lists.entry(&finding.fingerprint).or_default().push(finding);
    }
    for alike in lists.values_mut() {
        alike.sort_by_key(|finding| (gravity(finding), finding.line));
    }
    lists
}

/// A key that sorts from the mildest finding to the worst.
fn gravity(finding: &Finding) -> impl Ord + use<> {
    (Reverse(finding.severity), finding.amount)
}
