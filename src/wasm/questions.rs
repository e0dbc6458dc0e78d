//! What can be asked after a scan: explanations and the report itself.

use bloodstream_core::Question;
use bloodstream_core::host::Place;
use bloodstream_report::render::html;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::session::with_analysis;
use super::targets::PageLinks;

#[derive(serde::Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Explained {
    Page {
        body: String,
        links: PageLinks,
    },
    /// A sentence for the user.
    Refused(String),
}

/// A folder is where the agents start; a file is what they work on. `id` and `time` are the scan's.
#[wasm_bindgen]
pub fn explain(place: Ts<Place>, id: u32, time: &str) -> Result<Ts<Explained>, JsError> {
    let place = place.to_rust()?;
    let explained = with_analysis(|analysis| {
        let (from, file) = if analysis.is_folder(&place) { (Some(place), None) } else { (None, Some(place)) };
        match analysis.explain(&Question { from, file, agent: None }) {
            Ok(explanation) => Explained::Page {
                body: html::explanation(id, &explanation, time),
                links: PageLinks::new(analysis, id, &html::explanation_rows(&explanation)),
            },
            Err(error) => Explained::Refused(error.to_string()),
        }
    })?;
    Ok(explained.into_ts()?)
}

/// The report as the command line's JSON.
#[wasm_bindgen(js_name = reportJson)]
pub fn report_json() -> Result<String, JsError> {
    Ok(with_analysis(|analysis| serde_json::to_string(analysis.report()))??)
}

/// One check's page of the reference, as Markdown. Needs no scan.
#[wasm_bindgen(js_name = checkPage)]
pub fn check_page(code: &str) -> Option<String> {
    bloodstream_core::explain_check(code)
}
