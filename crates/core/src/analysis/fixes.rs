//! Offers only the fixes that did no harm in a trial, and tries again whatever is about to be applied.

use foldhash::HashSet;

use super::Analysis;
use super::assessment::Assessment;
use super::trial::{CandidateFix, Replay, Trials};
use crate::base::host::{self, Mailbox};
use crate::fix::{self, Patch, PatchPlan, PatchUse, Proposal, ProposedChange};

pub async fn keep_harmless(assessment: &mut Assessment, replay: &mut Replay, host: &Mailbox) {
    let mut wanted = candidates(assessment);
    wanted.retain(|it| assessment.snapshot.only.keeps(&assessment.verdict.findings[it.finding]));
    let harmless = Trials::new(assessment, replay, Some(host)).harmless(wanted).await;
    let harmless: HashSet<_> = harmless.iter().map(|it| (it.finding, it.choice)).collect();
    let verdict = &mut assessment.verdict;
    for (index, (finding, fixes)) in verdict.findings.iter_mut().zip(&mut verdict.fixes).enumerate() {
        let numbered = std::mem::take(fixes).into_iter().enumerate();
        *fixes =
            numbered.filter(|(choice, _)| harmless.contains(&(index, *choice))).map(|(_, fix)| fix).collect();
        finding.fixable = !fixes.is_empty();
    }
}

fn candidates(assessment: &Assessment) -> Vec<CandidateFix<'_>> {
    let mut candidates = Vec::new();
    for (finding, fixes) in assessment.verdict.fixes.iter().enumerate() {
        candidates.extend(fixes.iter().enumerate().map(|(choice, fix)| CandidateFix {
            finding,
            choice,
            fix,
        }));
    }
    candidates
}

impl Analysis {
    /// The titles of the finding's fixes. Several are alternatives.
    pub fn fix_titles(&self, finding: usize) -> Vec<String> {
        let fixes = self.assessment.verdict.fixes.get(finding);
        fixes.into_iter().flatten().map(|fix| fix.title.clone()).collect()
    }

    /// `choice` is an index into [`Self::fix_titles`].
    pub fn proposal(&self, finding: usize, choice: usize) -> Option<Proposal> {
        let fix = self.assessment.verdict.fixes.get(finding)?.get(choice)?;
        let mut proposal = fix::propose(&self.assessment.snapshot, fix)?;
        // The scan tried it together with the other fixes, and the editor applies it alone.
        if self.harmless(vec![CandidateFix { finding, choice, fix }]).is_empty() {
            let instruction = "This fix is safe only together with another one. Apply the other fixes first and \
                scan again, or run `bloodstream fix`, which makes them in one go.";
            proposal.change = ProposedChange::ByHand { instruction: instruction.into() };
        }
        Some(proposal)
    }

    pub fn patch(&self) -> Patch {
        self.patch_for(PatchUse::Printing, &[])
    }

    /// With `codes`, it mends only the findings of those checks.
    pub fn patch_for(&self, purpose: PatchUse, codes: &[String]) -> Patch {
        let mut plan = PatchPlan::new(&self.assessment.snapshot, purpose);
        let mut planned = candidates(&self.assessment);
        let is_wanted =
            |finding: usize| codes.is_empty() || codes.contains(&self.report.findings[finding].code);
        planned.retain(|candidate| is_wanted(candidate.finding) && plan.admits(candidate.fix));
        // A patch cannot hold every fix, and the scan tried them all together.
        let harmless = self.harmless(planned.clone());
        for candidate in planned {
            if harmless.iter().any(|it| it.finding == candidate.finding) {
                plan.include(candidate.fix);
            } else {
                plan.leave_for_the_next_run(candidate.fix);
            }
        }
        plan.into_patch()
    }

    fn harmless<'f>(&self, candidates: Vec<CandidateFix<'f>>) -> Vec<CandidateFix<'f>> {
        let mut replay = self.replay.clone();
        host::run_without_host(Trials::new(&self.assessment, &mut replay, None).harmless(candidates))
    }
}
