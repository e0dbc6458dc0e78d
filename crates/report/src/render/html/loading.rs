//! "Loaded at start": a bar of tokens for each agent, opening to its files and reasons.

use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::ShownScan;
use super::links::Links;
use super::parts::{MAX_FOLDERS, MAX_IN_ROW, MAX_ROWS, disclosure, list, path, sentence, shown_of, text};
use crate::render::overview::{Group, Lineup, groups, unpredicted};
use crate::render::wording::{self, tokens_of};
use crate::words::{capitalised, count, number};
use crate::{Agent, Entry, Prediction, Report};

/// What the next scan needs to show the change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AgentTotal {
    pub agent: String,
    /// The workspace folder's name.
    pub folder: String,
    pub tokens: u32,
}

pub fn totals(report: &Report) -> Vec<AgentTotal> {
    let starts = report.agents.iter().flat_map(|agent| {
        agent.starts.iter().zip(&report.folders).take(MAX_FOLDERS).map(|(start, folder)| AgentTotal {
            agent: agent.id.clone(),
            folder: folder.clone(),
            tokens: start.tokens,
        })
    });
    starts.collect()
}

/// How much of an agent's lists there is room for.
#[derive(Clone, Copy)]
pub struct Room {
    rows: usize,
    /// A routine list of up to this many files starts open, if it has a deciding line to show.
    open_routine_rows: usize,
}

impl Room {
    pub const PAGE: Self = Self { rows: usize::MAX, open_routine_rows: 10 };
    const FEATURED_AGENT: Self = Self { rows: MAX_ROWS, open_routine_rows: 0 };
    const OTHER_AGENT: Self = Self { rows: MAX_IN_ROW, open_routine_rows: 0 };
}

pub fn section(shown: &ShownScan, links: &Links) -> Markup {
    let Lineup { featured, others } = Lineup::new(shown.report);
    let starts = || featured.iter().flat_map(|agent| &agent.starts);
    html! {
        section #loaded {
            div.line { h2 { "Loaded at start" } " " span.aside title=(wording::TOKENIZER_NOTE) { "tokens" } }
            @if shown.report.folders.is_empty() {
                p.muted { "An agent needs a folder to start in." }
            } @else if featured.is_empty() {
                p.muted { "No known agent would load anything from the files found." }
            }
            (chart(&featured, Room::FEATURED_AGENT, shown, links))
            @if starts().any(|start| tokens_of(&start.listed) > 0) {
                p.legend.muted {
                    span { span.swatch.sent {} "files sent" } " "
                    span { span.swatch.listed {} "skills and others listed by name" }
                }
            }
            @if let Some(note) = unpredicted(shown.report) { p.muted { (note) } }
            @if !others.is_empty() {
                (disclosure("Other agents", &number(others.len()), false, chart(&others, Room::OTHER_AGENT, shown, links)))
            }
        }
    }
}

fn chart(agents: &[&Agent], room: Room, shown: &ShownScan, links: &Links) -> Markup {
    let folders = &shown.report.folders;
    let longest = agents.iter().flat_map(|agent| &agent.starts).map(|start| start.tokens).max().unwrap_or(0);
    html! {
        @for (index, folder) in folders.iter().enumerate().take(MAX_FOLDERS) {
            @if folders.len() > 1 && !agents.is_empty() { h3 { (text(folder)) } }
            @for agent in agents {
                @if let Some(start) = agent.starts.get(index) {
                    @let before = shown.previous.iter().find(|t| t.agent == agent.id && t.folder == *folder);
                    details.agent {
                        summary { (headline(agent, start, before.map(|total| total.tokens), longest)) }
                        div.inside { (breakdown(start, &wording::basis(agent.basis, &agent.version), room, links)) }
                    }
                }
            }
        }
        (shown_of(MAX_FOLDERS, folders.len()))
    }
}

fn headline(agent: &Agent, start: &Prediction, before: Option<u32>, longest: u32) -> Markup {
    let share = |tokens: u32| format!("{:.1}%", 100.0 * f64::from(tokens) / f64::from(longest.max(1)));
    let sent = start.tokens.saturating_sub(tokens_of(&start.listed));
    html! {
        span.line.pinned {
            span { (agent.name) } " "
            span.figure {
                @if !start.unknown.is_empty() { span.muted { "at least " } }
                strong { (number(start.tokens)) } span.spoken { " tokens" }
            }
        }
        svg.bar aria-hidden="true" {
            rect.track width="100%" height="100%" {}
            rect.listed width=(share(start.tokens)) height="100%" {}
            rect.sent width=(share(sent)) height="100%" {}
        }
        @if let Some(before) = before.filter(|&before| before != start.tokens) {
            span.note.change { (wording::change(before, start.tokens)) " since the previous scan" }
        }
        @for mishap in wording::mishap_counts(start) { span.note { (mishap) } }
        @if let Some(costliest) = wording::costliest(agent, start) {
            span.note.muted.costliest { (number(costliest.tokens)) " when started in " code { (path(&costliest.folder)) } }
        }
    }
}

pub fn breakdown(start: &Prediction, basis: &str, room: Room, links: &Links) -> Markup {
    let groups = groups(start);
    html! {
        @if groups.is_empty() { p.muted { "None of the files found is for this agent." } }
        @for group in &groups { (entries(group, room, links)) }
        @if start.repeated_tokens > 0 { p { (count(start.repeated_tokens, "token")) " spent on lines that the agent gets more than once." } }
        p.muted { "Predicted by " (basis) "." }
    }
}

fn entries(group: &Group, room: Room, links: &Links) -> Markup {
    let title = format!("{} ({})", group.title, number(group.entries.len()));
    let cost = if group.sent { count(tokens_of(group.entries), "token") } else { String::new() };
    let clusters = group.clusters();
    let is_short = group.entries.len() <= room.open_routine_rows;
    let has_deciding_line = group.entries.iter().any(|entry| wording::decider(entry).is_some());
    let is_of_interest = !group.routine || (is_short && has_deciding_line);
    let worth_opening = is_of_interest && clusters.iter().any(|cluster| cluster.len() == 1);
    let rows = list(&clusters, room.rows, |cluster| match cluster[..] {
        [alone] => entry(alone, group.sent, links),
        _ => html! {
            details {
                summary { (count(cluster.len(), "file")) span.note.muted { (sentence(&cluster[0].reason)) } }
                div.inside {
                    @if let Some(spot) = wording::decider(cluster[0]) { p.muted { "Decided by " (links.spot(spot)) } }
                    (list(cluster, room.rows, |each| links.place(&each.path, None)))
                }
            }
        },
    });
    disclosure(&title, &cost, worth_opening, rows)
}

fn entry(entry: &Entry, sent: bool, links: &Links) -> Markup {
    html! {
        div.line.pinned {
            (links.place(&entry.path, None)) " "
            @if sent { @if let Some(tokens) = entry.tokens { span.aside { (number(tokens)) } } }
        }
        div.note.muted { (reason(entry, links)) }
    }
}

/// Why a file is or is not sent, and the line that decided it.
pub fn reason(entry: &Entry, links: &Links) -> Markup {
    html! {
        @for mishap in wording::mishaps(entry) {
            strong { (links.labelled(&entry.path, entry.cut_line, html! { (capitalised(&mishap)) })) } " · "
        }
        (sentence(&entry.reason))
        @if let Some(spot) = wording::decider(entry) { " (" (links.spot(spot)) ")" }
    }
}
