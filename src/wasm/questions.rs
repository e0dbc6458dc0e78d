//! What can be asked after a scan: explanations, fixes and the report itself.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::session::with_analysis;
use crate::analysis::Question;
use crate::fix::Proposal;
use crate::host::Place;
use crate::render::markdown;

#[derive(serde::Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Explained {
    Markdown(String),
    /// A sentence for the user.
    Refused(String),
}

/// False when explaining this place takes a scan that has it in focus.
#[wasm_bindgen]
pub fn covers(place: Ts<Place>) -> Result<bool, JsError> {
    let place = place.to_rust()?;
    with_analysis(|analysis| analysis.covers(&place))
}

/// A folder is where the agents start; a file is what they work on.
#[wasm_bindgen]
pub fn explain(place: Ts<Place>) -> Result<Ts<Explained>, JsError> {
    let place = place.to_rust()?;
    let explained = with_analysis(|analysis| {
        let (from, file) = if analysis.is_folder(&place) { (Some(place), None) } else { (None, Some(place)) };
        match analysis.explain(&Question { from, file, agent: None }) {
            Ok(explanation) => Explained::Markdown(markdown::explanation(&explanation)),
            Err(error) => Explained::Refused(error.to_string()),
        }
    })?;
    Ok(explained.into_ts()?)
}

#[wasm_bindgen]
pub fn proposal(finding: usize) -> Result<Option<Ts<Proposal>>, JsError> {
    Ok(with_analysis(|analysis| analysis.proposal(finding, 0))?
        .map(|proposal| proposal.into_ts())
        .transpose()?)
}

/// The report as the command line's JSON.
#[wasm_bindgen(js_name = reportJson)]
pub fn report_json() -> Result<String, JsError> {
    Ok(with_analysis(|analysis| serde_json::to_string(analysis.report()))??)
}

/// One check's page of the reference, as Markdown. Needs no scan.
#[wasm_bindgen(js_name = checkPage)]
pub fn check_page(code: &str) -> Option<String> {
    crate::checks::explain(code)
}
