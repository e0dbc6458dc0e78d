//! What each agent gets, and why.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::TerminalOptions;
use super::screen::{ACCENT, BOLD, CAUTION, DIM, PLAIN, Screen};
use crate::render::overview::{Group, explained, fate, groups};
use crate::render::wording::{self, shared_folder, tokens_of};
use crate::words::{count, number};
use crate::{AgentExplanation, Entry, Explanation};

/// How many entries of a routine group are enough to see the pattern.
const ROUTINE_SHOWN: usize = 3;
/// How many folders stand for a cluster of files.
const PLACES_SHOWN: usize = 4;
/// Where paths begin, to the right of their tokens.
const PATH_COLUMN: usize = 11;

pub fn explanation(explanation: &Explanation, options: TerminalOptions) -> String {
    let (mut featured, mut others) = explained(explanation);
    if options.all {
        featured.append(&mut others);
    }
    let mut screen = Screen::new(options);
    let from = if explanation.from == "." { "the workspace folder" } else { &explanation.from };
    let mut question = vec![(PLAIN, "Started in "), (BOLD, from)];
    if let Some(file) = &explanation.file {
        question.extend([(PLAIN, ", working on "), (BOLD, file)]);
    }
    screen.line(0, &question);
    screen.gap();
    if featured.is_empty() {
        screen.line(0, &[(PLAIN, "No known agent would load anything from the files found.")]);
    }
    for each in featured {
        agent(&mut screen, each, explanation.file.as_deref(), options.all);
        screen.gap();
    }
    if !others.is_empty() {
        screen.gap();
        let totals: Vec<_> =
            others.iter().map(|a| format!("{}: {}", a.name, wording::total(&a.prediction))).collect();
        screen.hanging(
            0,
            2,
            &[(BOLD, "Tokens at start for other agents"), (DIM, " (--agent ID or --all explains them)")],
        );
        screen.line(2, &[(PLAIN, &totals.join("; "))]);
        screen.gap();
    }
    if !explanation.complete {
        screen.line(
            0,
            &[(CAUTION, "Partial scan:"), (PLAIN, " an agent may load more. `bloodstream scan` says why.")],
        );
    }
    screen.line(0, &[(DIM, wording::TOKENIZER_NOTE)]);
    screen.finish()
}

fn agent(screen: &mut Screen, agent: &AgentExplanation, file: Option<&str>, all: bool) {
    let start = &agent.prediction;
    let mut cost = format!(": {} tokens at start", wording::total(start));
    if start.repeated_tokens > 0 {
        cost += &format!(" ({} of them in repeated lines)", number(start.repeated_tokens));
    }
    if file.is_some() {
        cost += &match tokens_of(&start.attached) {
            0 if start.unknown.is_empty() => ", nothing more for this file".into(),
            0 => ", nothing more known for this file".into(),
            more => format!(", {} more for this file", wording::lower_bound(more, start.unknown.is_empty())),
        };
    }
    screen.hanging(0, 2, &[(BOLD, &agent.name), (PLAIN, &cost)]);
    screen.line(2, &[(DIM, &format!("Based on {}", wording::basis(agent.basis, &agent.version)))]);
    if let Some((title, entry)) = file.and_then(|file| fate(start, file)) {
        let fate = format!("{}; ", title.to_lowercase());
        screen.hanging(
            2,
            4,
            &[(BOLD, "This file itself: "), (PLAIN, &fate), (PLAIN, &entry.reason), (DIM, &decider(entry))],
        );
    }
    for group in groups(start) {
        entries(screen, &group, all);
    }
}

fn entries(screen: &mut Screen, group: &Group, all: bool) {
    let mut size = format!(" ({}", count(group.entries.len(), "file"));
    if group.sent {
        size += &format!(", {}", count(tokens_of(group.entries), "token"));
    }
    size += ")";
    if !all && group.entries[0].for_other_agents {
        let places = whereabouts(&group.entries.iter().collect::<Vec<_>>());
        return screen.commented(
            PATH_COLUMN,
            &[(PLAIN, "  "), (BOLD, group.title), (DIM, &size)],
            &[(DIM, &places)],
        );
    }
    screen.line(2, &[(BOLD, group.title), (DIM, &size)]);
    let mut clusters = group.clusters();
    if group.routine && group.sent {
        clusters.sort_by_key(|cluster| Reverse(cluster[0].tokens));
    }
    let few = if group.routine { ROUTINE_SHOWN } else { clusters.len() };
    screen.some(PATH_COLUMN, &clusters, few, |screen, cluster| {
        if all || cluster.len() == 1 {
            cluster.iter().for_each(|entry| row(screen, &entry.path, entry, group.sent));
        } else {
            row(screen, &count(cluster.len(), "file"), cluster[0], group.sent);
            screen.line(PATH_COLUMN + 2, &[(DIM, &whereabouts(cluster))]);
        }
    });
}

fn row(screen: &mut Screen, files: &str, entry: &Entry, sent: bool) {
    let tokens = entry.tokens.filter(|_| sent).map(number).unwrap_or_default();
    let mishaps: String = wording::mishaps(entry).iter().map(|mishap| format!("{mishap}; ")).collect();
    screen.commented(
        PATH_COLUMN + 2,
        &[(PLAIN, &format!("{tokens:>0$}  ", PATH_COLUMN - 2)), (ACCENT, files)],
        &[(CAUTION, &mishaps), (PLAIN, &entry.reason), (DIM, &decider(entry))],
    );
}

fn decider(entry: &Entry) -> String {
    wording::decider(entry).map(|spot| format!(" ({})", wording::spot(spot))).unwrap_or_default()
}

/// Many files in few words: `13 in .clinerules/, CLAUDE.md`.
fn whereabouts(cluster: &[&Entry]) -> String {
    let mut by_top: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for entry in cluster {
        by_top.entry(entry.path.split('/').next().unwrap_or_default()).or_default().push(&entry.path);
    }
    let mut places: Vec<_> = by_top.into_values().collect();
    places.sort_by_key(|paths| Reverse(paths.len()));
    let rest = places.split_off(places.len().min(PLACES_SHOWN));
    let named = places.iter().map(|paths| match paths[..] {
        [path] => path.to_owned(),
        _ if paths.len() == cluster.len() => format!("in {}", shared_folder(paths).unwrap_or(paths[0])),
        _ => format!("{} in {}", number(paths.len()), shared_folder(paths).unwrap_or(paths[0])),
    });
    let elsewhere =
        (!rest.is_empty()).then(|| format!("{} elsewhere (--all shows them)", number(rest.concat().len())));
    named.chain(elsewhere).collect::<Vec<_>>().join(", ")
}
