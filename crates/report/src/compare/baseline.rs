//! Decides which findings of a scan an earlier scan does not excuse.

use foldhash::HashMap;

use super::pairing::counterparts;
use super::stored::{StoredScan, TOO_MANY_FINDINGS, upwards};
use crate::words::{level_name, number, starting_folder};
use crate::{Finding, NewFinding, Severity};

/// Why the earlier scan does not excuse a finding.
#[derive(Debug, PartialEq)]
enum Novelty {
    Absent,
    /// The earlier scan may have left it out, but there are more such findings than that scan left out.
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

/// A finding that the scan it is compared with does not excuse.
struct Unexcused {
    /// Its position in its own scan's findings.
    index: usize,
    novelty: Novelty,
}

/// The findings of `now` that `earlier` lacks or that have become worse, in their order.
pub fn new_findings(earlier: &StoredScan, now: &StoredScan) -> Vec<NewFinding> {
    let mut new_findings = Vec::new();
    for Unexcused { index, novelty } in unexcused(earlier, now) {
        let mut finding = now.findings[index].clone();
        finding.message += &novelty.sentence();
        new_findings.push(NewFinding { index, finding });
    }
    new_findings
}

/// The findings of `earlier` that are gone. One that only became milder is not among them.
pub fn mended_findings(earlier: &StoredScan, now: &StoredScan) -> Vec<Finding> {
    // With the scans swapped, the findings that are gone are the ones that look new.
    let gone = unexcused(now, earlier).into_iter().filter(|finding| finding.novelty == Novelty::Absent);
    gone.map(|finding| earlier.findings[finding.index].clone()).collect()
}

impl Novelty {
    /// What is added after the finding's own message.
    fn sentence(&self) -> String {
        match self {
            Self::Absent => String::new(),
            Self::Unlisted => {
                " The earlier scan did not list all its findings, so this one may be old.".into()
            }
            Self::MoreSevere { was } => {
                format!(" In the earlier scan this was only a {}.", level_name(*was))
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

/// The findings of `now` that `earlier` does not excuse, by ascending index.
fn unexcused(earlier: &StoredScan, now: &StoredScan) -> Vec<Unexcused> {
    let excuses = |known: &Finding, finding: &Finding| worsening(known, finding).is_none();
    let counterparts = counterparts(&earlier.findings, &now.findings, excuses);
    let mut unexcused = Vec::new();
    for (index, (finding, counterpart)) in now.findings.iter().zip(counterparts).enumerate() {
        // The omitted findings are compared too, so the notice that the list is cut short adds nothing.
        if finding.fingerprint == TOO_MANY_FINDINGS {
            continue;
        }
        let novelty = match counterpart {
            Some(known) => growth_over_budget(finding, earlier, now).or_else(|| worsening(known, finding)),
            None if earlier.may_have_left_out(finding) => Some(Novelty::Unlisted),
            None => Some(Novelty::Absent),
        };
        if let Some(novelty) = novelty {
            unexcused.push(Unexcused { index, novelty });
        }
    }
    // Of the findings that an old release left out, only their number is known.
    let unlisted = unexcused.iter().filter(|finding| finding.novelty == Novelty::Unlisted).count();
    if unlisted <= earlier.left_out_count() {
        unexcused.retain(|finding| finding.novelty != Novelty::Unlisted);
    }
    unexcused
}

fn worsening(known: &Finding, finding: &Finding) -> Option<Novelty> {
    // The most severe level sorts first.
    if finding.severity < known.severity {
        return Some(Novelty::MoreSevere { was: known.severity });
    }
    // A baseline from version 0.1.0 has no amounts, which must not count as growth.
    let was = known.amount?;
    let is = finding.amount?;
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

    use super::{StoredScan, mended_findings, new_findings};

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
        let earlier = scan(&["a 5 error"]);
        let now = scan(&["a 5 warning"]);
        assert!(new_findings(&earlier, &now).is_empty() && mended_findings(&earlier, &now).is_empty());
    }
}
