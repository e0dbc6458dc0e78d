//! The files of one agent's start, each with the reason why it is or is not sent.

use maud::{Markup, html};

use super::links::Links;
use super::parts::{MAX_IN_ROW, MAX_ROWS, disclosure, list, sentence};
use crate::render::entry_groups::{EntryGroup, entry_groups};
use crate::render::wording::{self, tokens_of};
use crate::words::{capitalised, count, number};
use crate::{Entry, Prediction};

/// How much of an agent's lists there is limits for.
#[derive(Clone, Copy)]
pub struct ListLimits {
    rows: usize,
    /// A routine list of up to this many files starts open, if it has a deciding line to show.
    open_routine_rows: usize,
}

impl ListLimits {
    pub const PAGE: Self = Self { rows: usize::MAX, open_routine_rows: 10 };
    pub const FEATURED_AGENT: Self = Self { rows: MAX_ROWS, open_routine_rows: 0 };
    pub const OTHER_AGENT: Self = Self { rows: MAX_IN_ROW, open_routine_rows: 0 };
}

pub fn breakdown(start: &Prediction, basis: &str, limits: ListLimits, links: &Links) -> Markup {
    let groups = entry_groups(start);
    html! {
        @if groups.is_empty() { p.muted { "None of the files found is for this agent." } }
        @for group in &groups { (entries(group, limits, links)) }
        @if start.repeated_tokens > 0 {
            p { (count(start.repeated_tokens, "token")) " spent on lines that the agent gets more than once." }
        }
        p.muted { "Predicted by " (basis) "." }
    }
}

fn entries(group: &EntryGroup, limits: ListLimits, links: &Links) -> Markup {
    let title = format!("{} ({})", group.title, number(group.entries.len()));
    let cost = if group.sent { count(tokens_of(group.entries), "token") } else { String::new() };
    let clusters = group.clusters();
    let is_short = group.entries.len() <= limits.open_routine_rows;
    let has_deciding_line = group.entries.iter().any(|entry| wording::deciding_spot(entry).is_some());
    let is_of_interest = !group.routine || (is_short && has_deciding_line);
    let worth_opening = is_of_interest && clusters.iter().any(|cluster| cluster.len() == 1);
    let rows = list(&clusters, limits.rows, |cluster| match cluster[..] {
        [entry] => entry_row(entry, group.sent, links),
        _ => cluster_row(cluster, limits, links),
    });
    disclosure(&title, &cost, worth_opening, rows)
}

/// Several files that have the same reason and the same deciding line.
fn cluster_row(cluster: &[&Entry], limits: ListLimits, links: &Links) -> Markup {
    let first = cluster[0];
    html! {
        details {
            summary { (count(cluster.len(), "file")) span.note.muted { (sentence(&first.reason)) } }
            div.inside {
                @if let Some(spot) = wording::deciding_spot(first) {
                    p.muted { "Decided by " (links.spot(spot)) }
                }
                (list(cluster, limits.rows, |entry| links.place(&entry.path, None)))
            }
        }
    }
}

fn entry_row(entry: &Entry, sent: bool, links: &Links) -> Markup {
    html! {
        div.line.pinned {
            (links.place(&entry.path, None)) " "
            @if sent {
                @if let Some(tokens) = entry.tokens { span.aside { (number(tokens)) } }
            }
        }
        div.note.muted { (reason(entry, links)) }
    }
}

/// Why a file is or is not sent, and the line that decided it.
pub fn reason(entry: &Entry, links: &Links) -> Markup {
    html! {
        @for remark in wording::cuts_and_repeats(entry) {
            @let label = html! { (capitalised(&remark)) };
            strong { (links.labelled_place(&entry.path, entry.cut_line, label)) } " · "
        }
        (sentence(&entry.reason))
        @if let Some(spot) = wording::deciding_spot(entry) { " (" (links.spot(spot)) ")" }
    }
}
