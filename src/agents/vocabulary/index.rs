//! Look-ups over every agent's locations. The walk asks some of them about each name it meets.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::{Base, Location};
use crate::agents::{AGENTS, Agent};
use crate::path::{ends_with_any_case, last_segment};
use crate::snapshot::Mistake;

type Entry = (&'static Agent, &'static Location);

const MAIN_FILES: &[&str] = &[
    "AGENTS.md",
    "AGENTS.override.md",
    "CLAUDE.md",
    "CLAUDE.local.md",
    "GEMINI.md",
    ".github/copilot-instructions.md",
];

static BY_FIRST_SEGMENT: LazyLock<HashMap<&str, Vec<Entry>>> = LazyLock::new(|| {
    let mut index: HashMap<_, Vec<_>> = HashMap::default();
    for entry @ (_, location) in locations().filter(|(_, location)| location.base != Base::Home) {
        index.entry(first_segment(location.path)).or_default().push(entry);
    }
    index
});

fn first_segment(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}

pub fn locations() -> impl Iterator<Item = Entry> {
    AGENTS.iter().flat_map(|&agent| agent.locations.iter().map(move |location| (agent, location)))
}

/// The workspace locations whose path begins with this name.
pub fn locations_beginning(name: &str) -> impl Iterator<Item = Entry> + use<> {
    BY_FIRST_SEGMENT.get(name).into_iter().flatten().copied()
}

pub fn begins_a_location(name: &str) -> bool {
    BY_FIRST_SEGMENT.contains_key(name)
}

/// `.Claude` or `OpenCode.json`. The cheap tests come first, because the walk asks about every name.
pub fn begins_a_location_in_other_case(name: &str) -> bool {
    let could_be_one =
        name.starts_with('.') || ends_with_any_case(name, ".json") || ends_with_any_case(name, ".jsonc");
    could_be_one
        && name.bytes().any(|byte| byte.is_ascii_uppercase())
        && begins_a_location(&name.to_ascii_lowercase())
}

/// `.claude`, `.codex` and the like. People work in `.github`, so it is not one.
pub fn is_agents_folder(name: &str) -> bool {
    name.starts_with('.')
        && !name.eq_ignore_ascii_case(".github")
        && (begins_a_location(name) || begins_a_location_in_other_case(name))
}

/// The agents that look in a location with this path, its owners first.
pub fn readers_of(location: &Location) -> Vec<Entry> {
    let is_same = |other: &Location| {
        other.path == location.path && (other.base == Base::Home) == (location.base == Base::Home)
    };
    let mut readers: Vec<Entry> = locations().filter(|(_, other)| is_same(other)).collect();
    readers.sort_by_key(|(_, location)| !location.is_own);
    readers
}

/// The instruction files that every agent's own page begins with.
pub fn main_locations() -> impl Iterator<Item = &'static Location> {
    let find = |path: &&str| {
        locations_beginning(first_segment(path)).map(|(_, it)| it).find(|it| it.path == *path && it.is_own)
    };
    MAIN_FILES.iter().filter_map(find)
}

/// How `name` differs from `right`, if only by a slip.
pub fn slip(name: &str, right: &str) -> Option<Mistake> {
    let stem = right.strip_suffix(".md")?;
    let ending = name.get(stem.len()..).filter(|_| name[..stem.len()].eq_ignore_ascii_case(stem))?;
    match ending {
        _ if name == right => None,
        _ if ending.eq_ignore_ascii_case(".md") => Some(Mistake::Case),
        ".md.txt" | ".md.md" | ".txt" | ".markdown" if name.starts_with(stem) => Some(Mistake::Suffix),
        _ => None,
    }
}

pub fn is_near_a_main_name(name: &str) -> bool {
    MAIN_FILES.iter().any(|path| slip(name, last_segment(path)).is_some())
        || ["AGENT.md", "AGENTS.local.md", "GEMINI.local.md"].contains(&name)
}
