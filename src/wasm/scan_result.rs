//! Everything the shell keeps of a scan, so that the result outlives the instance that made it.

use bloodstream_core::Analysis;
use bloodstream_core::host::Place;
use bloodstream_handoff::ScanDigest;
use bloodstream_report::Source;
use bloodstream_report::render::html::{self, AgentTotal, ShownScan, View, ViewState};
use bloodstream_report::render::{Stamp, markdown, wording};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::findings::{LocatedFinding, located_findings};
use super::scan::with_analysis;
use super::targets::{PageLinks, as_json};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ScanResult {
    complete: bool,
    time: String,
    elapsed_ms: u32,
    pages: Pages,
    links: PageLinks,
    markdown: String,
    totals: Vec<AgentTotal>,
    findings: Vec<LocatedFinding>,
    #[serde(serialize_with = "as_json")]
    #[tsify(type = "Json<LocatedSource[]>")]
    sources: Vec<LocatedSource>,
    digest: ScanDigest,
}

/// The view's body in each state.
#[derive(Serialize, Tsify)]
pub struct Pages {
    ready: String,
    scanning: String,
    cancelled: String,
    failed: String,
}

/// What the view shows without a result.
#[derive(Serialize, Tsify)]
pub struct BlankPages {
    /// The HTML that comes before every body.
    head: String,
    pages: Pages,
    /// The body after a change of the workspace's folders has removed the result.
    cleared: String,
}

#[derive(Serialize, Tsify)]
pub struct LocatedSource {
    path: String,
    place: Place,
    description: String,
}

/// What only the shell knows about a finished scan.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ScanMetadata {
    /// In milliseconds since 1970.
    finished_at: i64,
    id: u32,
    stamp: Stamp,
    /// The totals of the scan before, so that the page can show what has changed.
    previous: Vec<AgentTotal>,
}

/// The build stores these pages in the bundle, so that opening the view loads no wasm.
#[wasm_bindgen(js_name = blankPages)]
pub fn blank_pages(stylesheet: &str, sha256_in_base64: &str) -> Result<Ts<BlankPages>, JsError> {
    let view = View::new(None);
    let blank = BlankPages {
        head: html::head(stylesheet, sha256_in_base64),
        pages: pages(&view),
        cleared: view.body(ViewState::Cleared),
    };
    Ok(blank.into_ts()?)
}

#[wasm_bindgen(js_name = scanResult)]
pub fn scan_result(metadata: Ts<ScanMetadata>) -> Result<Ts<ScanResult>, JsError> {
    let ScanMetadata { finished_at, id, stamp, previous } = metadata.to_rust()?;
    let result = with_analysis(|analysis| {
        let report = analysis.report();
        ScanResult {
            complete: report.complete,
            time: stamp.time.clone(),
            elapsed_ms: stamp.elapsed_ms,
            pages: pages(&View::new(Some(ShownScan { id, report, stamp: &stamp, previous: &previous }))),
            links: PageLinks::new(analysis, id, &html::rows(report)),
            markdown: markdown::export(report, Some(&stamp)),
            totals: html::totals(report),
            digest: ScanDigest::of(report, finished_at, stamp.elapsed_ms),
            findings: located_findings(analysis),
            sources: report.sources.iter().filter_map(|source| locate_source(analysis, source)).collect(),
        }
    })?;
    Ok(result.into_ts()?)
}

/// The report as the command line's JSON.
#[wasm_bindgen(js_name = reportJson)]
pub fn report_json() -> Result<String, JsError> {
    let json = with_analysis(|analysis| serde_json::to_string(analysis.report()))?;
    Ok(json?)
}

fn pages(view: &View) -> Pages {
    Pages {
        ready: view.body(ViewState::Ready),
        scanning: view.body(ViewState::Scanning),
        cancelled: view.body(ViewState::Cancelled),
        failed: view.body(ViewState::Failed),
    }
}

fn locate_source(analysis: &Analysis, source: &Source) -> Option<LocatedSource> {
    Some(LocatedSource {
        path: source.path.clone(),
        place: analysis.place(&source.path)?,
        description: format!("{} · {}", wording::kind(source.kind), wording::scope(source.scope)),
    })
}
