//! "All scan details": whatever the first screen leaves out.

use maud::{Markup, html};

use super::links::{self, Links};
use super::parts::{MAX_FOLDERS, MAX_ROWS, disclosure, list, run, sentence, text};
use super::{ShownScan, ViewState};
use crate::render::wording::{self, inventory_size};
use crate::words::{count, number};
use crate::{Coverage, EditorEvidence, Inventory, Repetition};

const LIVE_STATE_COMMANDS: [&str; 3] =
    ["MCP: List Servers", "Chat: Open Customizations", "Developer: Open Agent Debug Logs"];
/// Each has up to ten links, and the editor parses the whole page whenever the state changes.
const MAX_REPEATED_LINES: usize = 20;

pub fn section(lists: &Markup, state: ViewState) -> Markup {
    html! {
        section {
            details #details {
                summary { h2 { "All scan details" } }
                (lists)
                @if state != ViewState::Scanning {
                    p.actions {
                        a.button.secondary href=(links::CHOOSE_SOURCE) { "Choose source..." }
                        a.button.secondary href=(links::EXPORT) { "Export Markdown" }
                    }
                }
                p.muted { "To see what is running now, use the editor's own commands:" }
                ul.rows { @for command in LIVE_STATE_COMMANDS { li { (command) } } }
            }
        }
    }
}

pub fn lists(shown: &ShownScan, links: &Links) -> Markup {
    let report = shown.report;
    html! {
        (disclosure("Workspace folders", &number(report.folders.len()), false, html! {
            @if report.folders.is_empty() { p.muted { "No folder is open." } }
            (list(&report.folders, MAX_FOLDERS, |name| text(name)))
        }))
        (disclosure("What was scanned", if report.complete { "complete" } else { "partial" }, false, coverage(&report.coverage)))
        @if let Some(editor) = &report.editor { (evidence(editor)) }
        (disclosure("Repeated lines", &wording::repetition_ratio(&report.repetition), false, repetition(&report.repetition, links)))
        p.muted { "The scan took " (number(shown.stamp.elapsed_ms)) " ms. " (wording::PREDICTION_NOTE) " " (wording::TOKENIZER_NOTE) }
    }
}

fn coverage(coverage: &Coverage) -> Markup {
    html! {
        p { (wording::effort(coverage)) }
        @if !coverage.skipped_folders.is_empty() {
            p {
                "Folders with these names were skipped: "
                (run(&coverage.skipped_folders, |skipped| html! { (text(&skipped.name)) " (" (number(skipped.count)) ")" }))
            }
        }
        @for note in &coverage.notes { p.muted { (sentence(note)) } }
    }
}

fn evidence(editor: &EditorEvidence) -> Markup {
    html! {
        (inventory("Extensions", "The extensions that run in the same place as Bloodstream. One that has not started yet is still enabled.", editor.extensions.as_ref(), |extension| html! {
            (text(&extension.id))
            div.note.muted {
                (text(&extension.version)) " · " (text(&extension.kind)) " · "
                (if extension.active { "running" } else { "not started" })
            }
        }))
        (inventory("Offered by extensions", "The MCP providers and chat tools that extensions list in their manifests.", editor.declarations.as_ref(), |declared| html! {
            (text(&declared.name))
            div.note.muted { (wording::declaration(declared.kind)) " · " (text(&declared.extension)) }
        }))
        (inventory("Chat tools", "The tools that are registered with the editor, whether they are switched on or not.", editor.tools.as_ref(), |name| text(name)))
    }
}

fn inventory<T>(
    title: &str,
    about: &str,
    found: Option<&Inventory<T>>,
    item: impl Fn(&T) -> Markup,
) -> Markup {
    let body = html! {
        p.muted { (about) }
        @match found {
            Some(found) => (list(&found.items, MAX_ROWS, item)),
            None => p { "This editor does not provide the list." },
        }
    };
    disclosure(title, &inventory_size(found), false, body)
}

fn repetition(repetition: &Repetition, links: &Links) -> Markup {
    html! {
        p { (wording::repetition(repetition)) }
        (list(&repetition.groups, MAX_REPEATED_LINES, |group| html! {
            div { "One line appears " (count(group.occurrences, "time")) ". The copies add " (count(group.wasted_code_points, "character")) "." }
            div.note.muted { (run(&group.locations, |spot| links.spot(spot))) }
        }))
        @if repetition.group_count as usize > repetition.groups.len() {
            p.muted { "Of " (number(repetition.group_count)) " repeated lines, the scan keeps the " (repetition.groups.len()) " whose copies add the most text." }
        }
    }
}
