//! The editor's pages: the Activity Bar view and an explanation. They have no script, and their only
//! links are Bloodstream's own, which carry numbers and never a path.

mod breakdown;
mod details;
mod explanation;
mod findings;
mod header;
mod inventory;
mod links;
mod loading;
mod measured;
pub mod parts;
mod totals;

pub use explanation::explanation;
pub use links::{explanation_rows, rows};
use maud::{DOCTYPE, Markup, PreEscaped, html};
pub use measured::{LIVE_SLOT, live_sections};
pub use totals::{AgentTotal, totals};

use self::links::Links;
use super::Stamp;
use crate::Report;

/// What comes before the body of every page.
///
/// The stylesheet is inline because a page must fetch nothing: when one page finishes loading late, VS Code
/// never shows the page that follows it.
pub fn head(stylesheet: &str, sha256_in_base64: &str) -> String {
    let policy = format!(
        "default-src 'none'; style-src 'sha256-{sha256_in_base64}'; base-uri 'none'; form-action 'none'"
    );
    let head = html! {
        (DOCTYPE)
        (PreEscaped(r#"<html lang="en">"#))
        head {
            meta charset="utf-8";
            meta http-equiv="Content-Security-Policy" content=(policy);
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { "Bloodstream" }
            style { (PreEscaped(stylesheet)) }
        }
    };
    head.into_string()
}

/// The Activity Bar view. The parts that are the same in every [`ViewState`] are rendered only once.
pub struct View<'a> {
    /// The last finished scan, which outlives a later one that was cancelled or failed.
    result: Option<RenderedScan<'a>>,
}

struct RenderedScan<'a> {
    shown: ShownScan<'a>,
    overview: Markup,
    details: Markup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewState {
    Ready,
    Scanning,
    Cancelled,
    Failed,
    /// The workspace's folders changed, so the last result was dropped.
    Cleared,
}

/// A finished scan, with what the view needs beside its report.
pub struct ShownScan<'a> {
    /// The number by which links name this scan.
    pub id: u32,
    pub report: &'a Report,
    pub stamp: &'a Stamp,
    /// The totals of the scan before this one.
    pub previous: &'a [AgentTotal],
}

impl<'a> View<'a> {
    pub fn new(result: Option<ShownScan<'a>>) -> Self {
        Self { result: result.map(render) }
    }

    pub fn body(&self, state: ViewState) -> String {
        let body = html! {
            body {
                main {
                    (header::header(state, self.result.as_ref().map(|result| &result.shown)))
                    @if let Some(result) = &self.result {
                        (result.overview)
                        (details::section(&result.details, state))
                    } @else {
                        (PreEscaped(LIVE_SLOT))
                    }
                }
            }
        };
        body.into_string()
    }
}

fn render(shown: ShownScan) -> RenderedScan {
    let links = Links::for_report(shown.id, shown.report);
    let overview = html! {
        (findings::check_these(shown.report, &links))
        (PreEscaped(LIVE_SLOT))
        (loading::section(&shown, &links))
        (inventory::section(shown.report, &links))
    };
    RenderedScan { overview, details: details::lists(&shown, &links), shown }
}
