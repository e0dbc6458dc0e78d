//! "All scan details": whatever the first screen leaves out.

use maud::{Markup, html};

use super::links::{self, Links};
use super::parts::{MAX_FOLDERS, MAX_ROWS, folded, inline_list, list, sentence, text};
use super::{ShownScan, ViewState};
use crate::render::wording::{self, inventory_size};
use crate::words::{count, number};
use crate::{
    Coverage, Declaration, EditorEvidence, Inventory, KnownExtension, RepeatedLine, Repetition,
    SkippedFolders,
};

const LIVE_STATE_COMMANDS: [&str; 3] =
    ["MCP: List Servers", "Chat: Open Customizations", "Developer: Open Agent Debug Logs"];
/// This is low because each repeated line has up to ten links, and the editor parses the whole page
/// whenever the state changes.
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
    let completeness = if report.complete { "complete" } else { "partial" };
    let repeated_share = wording::repetition_ratio(&report.repetition);
    html! {
        (folded("Workspace folders", &number(report.folders.len()), workspace_folders(&report.folders)))
        (folded("What was scanned", completeness, coverage(&report.coverage)))
        @if let Some(editor) = &report.editor { (evidence(editor)) }
        (folded("Repeated lines", &repeated_share, repetition(&report.repetition, links)))
        p.muted {
            "The scan took " (number(shown.stamp.elapsed_ms)) " ms. "
            (wording::PREDICTION_NOTE) " " (wording::TOKENIZER_NOTE)
        }
    }
}

fn workspace_folders(names: &[String]) -> Markup {
    html! {
        @if names.is_empty() { p.muted { "No folder is open." } }
        (list(names, MAX_FOLDERS, |name| text(name)))
    }
}

fn coverage(coverage: &Coverage) -> Markup {
    let skipped = &coverage.skipped_folders;
    html! {
        p { (wording::scan_extent(coverage)) }
        @if !skipped.is_empty() {
            p { "Folders with these names were skipped: " (inline_list(skipped, skipped_folders)) }
        }
        @for note in &coverage.notes { p.muted { (sentence(note)) } }
    }
}

fn skipped_folders(skipped: &SkippedFolders) -> Markup {
    html! { (text(&skipped.name)) " (" (number(skipped.count)) ")" }
}

fn evidence(editor: &EditorEvidence) -> Markup {
    let extensions = inventory(
        "Extensions",
        "The extensions that run in the same place as Bloodstream. One that has not started yet is still enabled.",
        editor.extensions.as_ref(),
        extension,
    );
    let declarations = inventory(
        "Offered by extensions",
        "The MCP providers and chat tools that extensions list in their manifests.",
        editor.declarations.as_ref(),
        declaration,
    );
    let tools = inventory(
        "Chat tools",
        "The tools that are registered with the editor, whether they are switched on or not.",
        editor.tools.as_ref(),
        |name| text(name),
    );
    html! { (extensions) (declarations) (tools) }
}

fn extension(extension: &KnownExtension) -> Markup {
    let state = if extension.active { "running" } else { "not started" };
    html! {
        (text(&extension.id))
        div.note.muted { (text(&extension.version)) " · " (text(&extension.kind)) " · " (state) }
    }
}

fn declaration(declared: &Declaration) -> Markup {
    html! {
        (text(&declared.name))
        div.note.muted { (wording::declaration(declared.kind)) " · " (text(&declared.extension)) }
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
    folded(title, &inventory_size(found), body)
}

fn repetition(repetition: &Repetition, links: &Links) -> Markup {
    html! {
        p { (wording::repetition(repetition)) }
        (list(&repetition.groups, MAX_REPEATED_LINES, |line| repeated_line(line, links)))
        @if repetition.group_count as usize > repetition.groups.len() {
            p.muted {
                "Of " (number(repetition.group_count)) " repeated lines, the scan keeps the "
                (repetition.groups.len()) " whose copies add the most text."
            }
        }
    }
}

fn repeated_line(line: &RepeatedLine, links: &Links) -> Markup {
    html! {
        div {
            "One line appears " (count(line.occurrences, "time")) ". "
            "The copies add " (count(line.wasted_code_points, "character")) "."
        }
        div.note.muted { (inline_list(&line.locations, |spot| links.spot(spot))) }
    }
}
