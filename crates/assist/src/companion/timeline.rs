//! The evidence: what happened in the folder, in groups.

use bloodstream_handoff::HandoffInput;
use bloodstream_handoff::time::{DAY, HOUR, MINUTE, since};
use bloodstream_report::words::{capitalised, count, quote};

use super::activity::{Entry, Happening};

const MOST_SHOWN: usize = 40;

shared! {
    #[derive(Copy)]
    pub enum Grouping { Recency, File, Time, Action }
}

/// The groups and their entries, the newest first.
pub fn grouped<'a>(
    timeline: &'a [Entry],
    by: Grouping,
    input: &HandoffInput,
) -> Vec<(String, Vec<&'a Entry>)> {
    let mut groups: Vec<(String, Vec<&Entry>)> = Vec::new();
    for entry in timeline.iter().rev().take(MOST_SHOWN) {
        let heading = heading(entry, by, input);
        match groups.iter_mut().find(|(known, _)| *known == heading) {
            Some((_, entries)) => entries.push(entry),
            None => groups.push((heading, vec![entry])),
        }
    }
    groups
}

fn heading(Entry { at, what, .. }: &Entry, by: Grouping, input: &HandoffInput) -> String {
    let local = |time: i64| time + i64::from(input.utc_offset_minutes) * MINUTE;
    match (by, what) {
        (Grouping::Recency, _) if since(*at, input.now) < HOUR => "In the last hour".into(),
        (Grouping::Recency, _) if since(*at, input.now) < DAY => "In the last day".into(),
        (Grouping::Recency, _) => "Earlier".into(),
        (Grouping::File, Happening::Edited { path, .. }) => path.clone(),
        (Grouping::File, _) => "No file".into(),
        (Grouping::Time, _) => {
            let day = match local(input.now).div_euclid(DAY) - local(*at).div_euclid(DAY) {
                ..=0 => "Today".into(),
                1 => "Yesterday".into(),
                days => format!("{} ago", count(days, "day")),
            };
            format!("{day}, from {:02}:00", local(*at).rem_euclid(DAY) / HOUR)
        }
        (Grouping::Action, Happening::Edited { .. }) => "Edits".into(),
        (Grouping::Action, Happening::Ran { of, .. }) => format!("{}s", capitalised(of.noun())),
        (Grouping::Action, _) => "Switches".into(),
    }
}

pub fn in_words(what: &Happening) -> String {
    match what {
        Happening::Edited { path, line } => format!("Edited {}", quote(&format!("{path}:{line}"))),
        Happening::Ran { of, name, code: Some(code), .. } if *code != 0 => {
            format!("The {} {} failed", of.noun(), quote(name))
        }
        Happening::Ran { of, name, .. } => format!("Ran the {} {}", of.noun(), quote(name)),
        Happening::Branch { name } => format!("Switched to the branch {}", quote(name)),
        Happening::Task { title } => format!("Took up {}", quote(title)),
        Happening::Left | Happening::Returned | Happening::Arrived => String::new(),
    }
}
