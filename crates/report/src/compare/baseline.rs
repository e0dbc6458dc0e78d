//! Decides which findings of a scan an earlier scan does not excuse.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::stored::{StoredScan, TOO_MANY_FINDINGS, upwards};
use crate::render::wording;
use crate::words::number;
use crate::words::starting_folder;
use crate::{Finding, NewFinding, Severity};

/// Why the earlier scan does not excuse a finding.
#[derive(Debug, PartialEq)]
enum Novelty {
    Absent,
    /// It is one of more findings than can have been among those that the earlier scan left out.
    Unlisted,
    MoreSevere {
        was: Severity,
    },
    Larger {
        was: u32,
        is: u32,
    },
    FurtherOverBudget {
        folder: String,
        was: u32,
        is: u32,
    },
}

/// The findings of `now` that `earlier` lacks or that have become worse, in their order.
pub fn new_findings(earlier: &StoredScan, now: &StoredScan) -> Vec<NewFinding> {
    let described = novelties(earlier, now).into_iter().map(|(index, novelty)| {
        let mut finding = now.findings[index].clone();
        finding.message += &novelty.sentence();
        NewFinding { index, finding }
    });
    described.collect()
}

/// The findings of `earlier` that are gone. One that only became milder is not.
pub fn mended_findings(earlier: &StoredScan, now: &StoredScan) -> Vec<Finding> {
    let gone = novelties(now, earlier).into_iter().filter(|(_, novelty)| *novelty == Novelty::Absent);
    gone.map(|(index, _)| earlier.findings[index].clone()).collect()
}

impl Novelty {
    /// Goes after the finding's own message.
    fn sentence(&self) -> String {
        match self {
            Self::Absent => String::new(),
            Self::Unlisted => {
                " The earlier scan did not list all its findings, so this one may be old.".into()
            }
            Self::MoreSevere { was } => {
                format!(" In the earlier scan this was only a {}.", wording::severity(*was))
            }
            Self::Larger { was, is } => {
                format!(
                    " Since the earlier scan, the count has grown from {} to {}.",
                    number(*was),
                    number(*is)
                )
            }
            Self::FurtherOverBudget { folder, was, is } => format!(
                " Since the earlier scan, what it loads in {} has grown from {} to {} tokens.",
                starting_folder(folder),
                number(*was),
                number(*is)
            ),
        }
    }
}

/// By ascending index in `now.findings`.
fn novelties(earlier: &StoredScan, now: &StoredScan) -> Vec<(usize, Novelty)> {
    let counterparts = counterparts(&earlier.findings, &now.findings);
    let mut novelties = Vec::new();
    for (index, (finding, counterpart)) in now.findings.iter().zip(counterparts).enumerate() {
        // Every finding is compared, so the length of the report's list is no news.
        if finding.fingerprint == TOO_MANY_FINDINGS {
            continue;
        }
        let novelty = match counterpart {
            Some(known) => growth_over_budget(finding, earlier, now).or_else(|| worsening(known, finding)),
            None if earlier.may_have_left_out(finding) => Some(Novelty::Unlisted),
            None => Some(Novelty::Absent),
        };
        novelties.extend(novelty.map(|novelty| (index, novelty)));
    }
    // Of the findings that an old release left out, only their number is known.
    let unlisted = novelties.iter().filter(|(_, novelty)| *novelty == Novelty::Unlisted).count();
    if unlisted <= earlier.left_out_count() {
        novelties.retain(|(_, novelty)| *novelty != Novelty::Unlisted);
    }
    novelties
}

/// For each finding, the earlier one that it continues. An earlier finding is continued at most once.
fn counterparts<'a>(earlier: &'a [Finding], now: &[Finding]) -> Vec<Option<&'a Finding>> {
    let mut counterparts = vec![None; now.len()];

    // Among findings with one fingerprint, those that have not changed at all are paired first.
    fn exactly(finding: &Finding) -> (&str, Option<u32>, Severity, Option<u32>) {
        (&finding.fingerprint, finding.line, finding.severity, finding.amount)
    }
    let mut unchanged: HashMap<_, Vec<&Finding>> = HashMap::default();
    for known in earlier {
        unchanged.entry(exactly(known)).or_default().push(known);
    }
    for (finding, counterpart) in now.iter().zip(&mut counterparts) {
        *counterpart = unchanged.get_mut(&exactly(finding)).and_then(Vec::pop);
    }

    // The others are paired worst with worst: first where that excuses the finding, then anyhow.
    let mut unpaired: HashMap<&str, Vec<&Finding>> = HashMap::default();
    for known in unchanged.into_values().flatten() {
        unpaired.entry(&known.fingerprint).or_default().push(known);
    }
    unpaired.values_mut().for_each(|alike| alike.sort_by_key(|known| (gravity(known), known.line)));
    let mut waiting: Vec<usize> = (0..now.len()).filter(|&index| counterparts[index].is_none()).collect();
    waiting.sort_by_key(|&index| Reverse(gravity(&now[index])));
    for may_be_worse in [false, true] {
        for &index in &waiting {
            let finding = &now[index];
            if let Some(alike) = unpaired.get_mut(finding.fingerprint.as_str())
                && counterparts[index].is_none()
            {
                counterparts[index] =
                    alike.pop_if(|known| may_be_worse || worsening(known, finding).is_none());
            }
        }
    }
    counterparts
}

/// Ascends from the mildest finding to the worst.
fn gravity(finding: &Finding) -> impl Ord + use<> {
    (Reverse(finding.severity), finding.amount)
}

fn worsening(known: &Finding, finding: &Finding) -> Option<Novelty> {
    // The most severe level sorts first.
    if finding.severity < known.severity {
        return Some(Novelty::MoreSevere { was: known.severity });
    }
    let (was, is) = (known.amount?, finding.amount?);
    if is > was { Some(Novelty::Larger { was, is }) } else { None }
}

/// The largest growth in any starting folder where the finding's agent is over its budget.
fn growth_over_budget(finding: &Finding, earlier: &StoredScan, now: &StoredScan) -> Option<Novelty> {
    if finding.code != "over-budget" {
        return None;
    }
    let agent = finding.agents.first()?;
    let earlier_tokens: HashMap<&str, u32> =
        earlier.costs_of(agent).map(|(folder, cost)| (folder, cost.tokens)).collect();
    let mut largest = None;
    let mut largest_growth = 0;
    for (folder, cost) in now.costs_of(agent).filter(|(_, cost)| cost.over_budget) {
        // A folder that had no files of its own cost as much as the nearest one above it.
        let Some(&was) = upwards(folder).find_map(|folder| earlier_tokens.get(folder)) else {
            return Some(Novelty::Absent);
        };
        let growth = cost.tokens.saturating_sub(was);
        if growth > largest_growth {
            largest_growth = growth;
            largest = Some(Novelty::FurtherOverBudget { folder: folder.into(), was, is: cost.tokens });
        }
    }
    largest
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Each finding is written as its fingerprint, line and severity.
    fn scan(findings: &[&str]) -> StoredScan {
        let findings = findings.iter().map(|finding| {
            let words: Vec<_> = finding.split(' ').collect();
            json!({ "fingerprint": words[0], "line": words[1].parse::<u32>().unwrap(), "severity": words[2] })
        });
        let scan = json!({ "schemaVersion": 1, "findings": findings.collect::<Vec<_>>() });
        StoredScan::parse(&scan.to_string()).unwrap()
    }

    fn new_indexes(earlier: &[&str], now: &[&str]) -> Vec<usize> {
        new_findings(&scan(earlier), &scan(now)).iter().map(|new| new.index).collect()
    }

    #[test]
    fn each_stored_finding_excuses_one() {
        let earlier = ["a 5 info", "a 9 info"];
        assert_eq!(new_indexes(&earlier, &["a 6 info", "a 10 info"]), [0; 0]);
        assert_eq!(new_indexes(&earlier, &["a 1 info", "a 5 info", "a 9 info"]), [0]);
        assert_eq!(new_indexes(&earlier, &["a 6 info", "b 5 info", "a 10 info", "a 11 info"]), [1, 3]);
    }

    #[test]
    fn look_alikes_of_different_levels_may_move_onto_each_others_lines() {
        let earlier = ["a 5 error", "a 9 warning"];
        assert_eq!(new_indexes(&earlier, &["a 1 error", "a 5 warning"]), [0; 0]);
        assert_eq!(new_indexes(&earlier, &["a 1 error", "a 5 error"]), [0]);
    }

    #[test]
    fn a_finding_that_became_milder_is_neither_new_nor_mended() {
        let (earlier, now) = (scan(&["a 5 error"]), scan(&["a 5 warning"]));
        assert!(new_findings(&earlier, &now).is_empty() && mended_findings(&earlier, &now).is_empty());
    }
}
