//! "Found in scanned locations": the sources by kind. Counts cover the result, not the rows shown.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::links::Links;
use super::parts::{MAX_ROWS, disclosure, list, run, sentence, text};
use crate::render::overview::unloaded;
use crate::render::wording;
use crate::words::{count, number};
use crate::{Kind, Report, Scope, Source, Status};

pub fn section(report: &Report, links: &Links) -> Markup {
    let of = |kind| report.sources.iter().filter(|source| source.kind == kind).collect::<Vec<_>>();
    let [mut instructions, agents, skills, prompts, mcp] =
        [Kind::Instructions, Kind::Agent, Kind::Skill, Kind::Prompt, Kind::Mcp].map(of);
    instructions.sort_by_key(|source| Reverse((source.tokens, source.bytes)));
    let both = format!("{}, {}", count(agents.len(), "agent"), count(skills.len(), "skill"));
    let servers = format!("{}, {}", count(mcp.len(), "file"), wording::mcp_servers(&report.mcp));
    html! {
        section #found {
            h2 { "Found in scanned locations" }
            (disclosure(wording::kind(Kind::Instructions), &count(instructions.len(), "file"), false, sources(&instructions, links)))
            (disclosure("Agents & skills", &both, false, sources(&[agents, skills].concat(), links)))
            @if !prompts.is_empty() {
                (disclosure(wording::kind(Kind::Prompt), &number(prompts.len()), false, sources(&prompts, links)))
            }
            (disclosure("MCP", &servers, false, html! {
                @if !mcp.is_empty() { p.muted { (wording::mcp_totals(&report.mcp)) ". Bloodstream starts no server." } }
                (sources(&mcp, links))
            }))
            @for group in unloaded(report) {
                p.muted { "Not loaded here: " (wording::counted_by_kind(group.sources)) " (" (sentence(group.reason)) ")." }
            }
            p.muted { "A file that was found is not always loaded. “Loaded at start” shows which are." }
        }
    }
}

fn sources(sources: &[&Source], links: &Links) -> Markup {
    let in_workspace_only = sources.iter().all(|source| source.scope == Scope::Workspace);
    html! {
        @if sources.is_empty() { p.muted { "None found." } }
        @for scope in [Scope::Workspace, Scope::Parent, Scope::Personal] {
            @let (inactive, live): (Vec<&Source>, Vec<_>) =
                sources.iter().filter(|s| s.scope == scope).partition(|s| s.status == Status::Inactive);
            @let rows = [live, inactive].concat();
            @if !rows.is_empty() && !in_workspace_only { h3 { (wording::scope(scope)) } }
            (list(&rows, MAX_ROWS, |each| source(each, links)))
        }
    }
}

fn source(source: &Source, links: &Links) -> Markup {
    let servers = source.mcp.as_ref().and_then(|file| file.servers.as_deref()).unwrap_or_default();
    html! {
        div { (links.place(&source.path, None)) }
        @if source.kind == Kind::Mcp {
            div.note {
                (wording::servers_in(source.mcp.as_ref()))
                @if !servers.is_empty() { ": " }
                (run(servers, |server| links.labelled(&source.path, Some(server.line), text(&server.name))))
            }
            @if let Some(file) = &source.mcp { div.note.muted { (text(&file.format)) } }
        } @else {
            (measures(source))
        }
        @if source.status != Status::Active {
            div.note.muted {
                span.tag { (wording::status(source.status)) } " "
                (sentence(source.status_reason.as_deref().unwrap_or_default()))
            }
        }
        @if !origin_is_evident(source) { div.note.muted { "Found through: " (run(&source.origins, |origin| sentence(origin))) } }
    }
}

/// Most files are found in the one place that their path already names.
fn origin_is_evident(source: &Source) -> bool {
    source.origins.iter().all(|origin| source.path.contains(origin.trim_matches('`')))
}

fn measures(source: &Source) -> Markup {
    let known = |measures: &[(Option<u64>, &str)]| {
        measures.iter().filter_map(|&(n, noun)| Some(count(n?, noun))).collect::<Vec<_>>().join(" · ")
    };
    let wide = |n: Option<u32>| n.map(u64::from);
    let main = known(&[(wide(source.tokens), "token"), (wide(source.lines), "line")]);
    let rest = known(&[
        (source.bytes, "byte"),
        (wide(source.words), "word"),
        (wide(source.code_points), "character"),
        (wide(source.rough_tokens), "estimated token"),
    ]);
    html! { div.note title=(rest) { @if main.is_empty() { "Not measured" } @else { (main) } } }
}
