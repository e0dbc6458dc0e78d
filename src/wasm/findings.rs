//! The findings that lie in a file, and their fixes.

use bloodstream_core::{Analysis, Proposal};
use bloodstream_report::{Finding, Severity};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::convert::{list_to_js, option_to_js};
use super::scan::with_analysis;
use super::targets::{Target, target};

#[derive(Serialize, Tsify)]
pub struct LocatedFinding {
    code: String,
    #[tsify(type = "\"error\" | \"warning\" | \"info\"")]
    severity: Severity,
    path: String,
    target: Target,
    message: String,
    remedy: String,
    /// Where there are several, the user chooses one.
    fixes: Vec<FixChoice>,
    /// What Bloodstream Live's local model could do, where no fix can.
    rewrite: Option<Rewrite>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Rewrite {
    Shorten,
    Describe,
}

/// Names one fix in a way that holds from one scan to the next.
#[derive(Serialize, Deserialize, Tsify)]
pub struct FixChoice {
    title: String,
    fingerprint: String,
    /// Tells apart the same fault in two places of a file. It is 0 for a whole file.
    line: u32,
}

#[wasm_bindgen]
pub fn findings() -> Result<Vec<Ts<LocatedFinding>>, JsError> {
    list_to_js(&with_analysis(located_findings)?)
}

/// Returns nothing when this scan does not offer that fix.
#[wasm_bindgen]
pub fn proposal(wanted: Ts<FixChoice>) -> Result<Option<Ts<Proposal>>, JsError> {
    let wanted = wanted.to_rust()?;
    option_to_js(with_analysis(|analysis| nearest_proposal(analysis, &wanted))?)
}

pub fn located_findings(analysis: &Analysis) -> Vec<LocatedFinding> {
    let findings = analysis.report().findings.iter().enumerate();
    findings.filter_map(|(index, finding)| locate(analysis, index, finding)).collect()
}

fn locate(analysis: &Analysis, index: usize, finding: &Finding) -> Option<LocatedFinding> {
    let Finding { code, severity, path, line, message, remedy, fingerprint, .. } = finding.clone();
    let path = path?;
    let target = target(analysis, &path, line)?;
    let choice = |title| FixChoice { title, fingerprint: fingerprint.clone(), line: line.unwrap_or(0) };
    let fixes: Vec<FixChoice> = analysis.fix_titles(index).into_iter().map(choice).collect();
    let is_markdown = [".md", ".mdc"].iter().any(|ending| path.ends_with(ending));
    let rewrite = match code.as_str() {
        _ if !is_markdown || !fixes.is_empty() => None,
        "cut-off" | "too-large" | "over-budget" => Some(Rewrite::Shorten),
        "bad-description" | "same-description" => Some(Rewrite::Describe),
        _ => None,
    };
    Some(LocatedFinding { code, severity, path, target, message, remedy, fixes, rewrite })
}

/// An edit may have moved the finding, so the one nearest to its old line is taken.
fn nearest_proposal(analysis: &Analysis, wanted: &FixChoice) -> Option<Proposal> {
    let findings = analysis.report().findings.iter().enumerate();
    let (index, _) = findings
        .filter(|(_, finding)| finding.fingerprint == wanted.fingerprint)
        .min_by_key(|(_, finding)| finding.line.unwrap_or(0).abs_diff(wanted.line))?;
    let choice = analysis.fix_titles(index).iter().position(|title| *title == wanted.title)?;
    analysis.proposal(index, choice)
}
