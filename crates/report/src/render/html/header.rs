//! The top of the view: its buttons, what is going on, and the circumstances of the result.

use maud::{Markup, html};

use super::parts::{Icon, text};
use super::{ShownScan, ViewState, links};
use crate::render::wording;

pub fn header(state: ViewState, shown: Option<&ShownScan>) -> Markup {
    html! {
        header {
            h1 { "Agent context" }
            (actions(state, shown))
            (notice(state, shown))
            @match shown {
                Some(shown) => { (missing_folder(shown)) (circumstances(shown)) }
                None => (introduction()),
            }
        }
    }
}

/// No other link ever appears where the Scan button was, so that a double click cannot trigger it.
fn actions(state: ViewState, shown: Option<&ShownScan>) -> Markup {
    html! {
        p.actions {
            @if state == ViewState::Scanning {
                span.button.busy role="status" { "Scanning…" }
                a.button.secondary href=(links::CANCEL) { "Cancel" }
            } @else if shown.is_some() {
                a.button href=(links::SCAN) { "Scan again" }
                a.button.secondary href=(links::EXPORT) { "Export Markdown" }
            } @else {
                a.button href=(links::SCAN) { "Scan" }
            }
        }
    }
}

fn notice(state: ViewState, shown: Option<&ShownScan>) -> Markup {
    let (icon, news) = match state {
        ViewState::Ready => return html! {},
        ViewState::Scanning if shown.is_none() => return html! {},
        ViewState::Scanning => (Icon::Clock, ""),
        ViewState::Cancelled => (Icon::Info, "Scan cancelled."),
        ViewState::Failed => (Icon::Error, "The scan failed."),
        ViewState::Cleared => {
            (Icon::Info, "The workspace's folders changed, so the last result was cleared.")
        }
    };
    html! {
        p.notice.with-icon role="status" {
            (icon)
            span {
                (news)
                @if let Some(shown) = shown {
                    " Showing the previous result, from " (text(&shown.stamp.time)) "."
                }
            }
        }
    }
}

fn introduction() -> Markup {
    html! {
        p { "See which files your AI coding agents load, what they cost, and which are silently ignored." }
        p.muted {
            "A scan reads instructions, rules, skills and MCP files. It runs nothing, changes nothing \
             and sends nothing anywhere."
        }
    }
}

fn missing_folder(shown: &ShownScan) -> Markup {
    html! {
        @if shown.report.folders.is_empty() {
            p.notice.with-icon {
                (Icon::Info)
                span {
                    strong { "Open a folder" } " and scan again to see what agents load there."
                    @if shown.report.coverage.beyond_workspace { " Only your personal files were scanned." }
                }
            }
        }
    }
}

fn circumstances(shown: &ShownScan) -> Markup {
    let report = shown.report;
    html! {
        p.facts.muted title="The result does not follow later changes. Scan again to bring it up to date." {
            @if let Some(editor) = &report.editor {
                span { (wording::workspace_location(editor.location)) } " · "
            }
            span { (wording::trust(&report.coverage)) } " · "
            @if let Some(editor) = &report.editor { span { "VS Code " (text(&editor.version)) } " · " }
            span { "As of " (text(&shown.stamp.time)) } " · "
            @if !report.complete {
                strong { "Partial scan" }
            } @else if report.folders.is_empty() {
                strong { "No folder is open" }
            } @else {
                span { "Complete scan" }
            }
        }
    }
}
