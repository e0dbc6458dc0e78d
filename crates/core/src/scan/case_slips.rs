//! Finds a location under a path that differs from it only by letter case, such as `.claude/Rules`.
//! It needs nothing but the listings that the walk has made.

use super::locations::Search;
use crate::base::path::{ScanPath, first_segment};
use crate::snapshot::Snapshot;

/// A path that exists, and the same path as the agent spells it.
struct Spelling {
    found: ScanPath,
    right: ScanPath,
}

/// A search for each wrong spelling of the location that begins with the entry `first` of its anchor.
pub fn searches(snapshot: &Snapshot, search: &Search, first: &str) -> Vec<Search> {
    let location = search.location;
    // A borrowed name such as `CONTEXT.md` means too many things for its letter case to show a mistake.
    if location.path == first || !(location.is_own || location.is_neutral()) {
        return Vec::new();
    }
    let right = search.anchor.join(first_segment(location.path));
    let mut spellings = vec![Spelling { found: search.anchor.join(first), right }];
    for segment in location.path.split('/').skip(1) {
        spellings = spellings.iter().flat_map(|folder| spellings_in(snapshot, folder, segment)).collect();
    }
    let is_known_wrong_place = |path: &ScanPath| {
        path.below(&search.anchor).is_some_and(|relative| location.wrong_places.contains(&relative))
    };
    spellings
        .into_iter()
        .filter(|Spelling { found, right }| found != right && !is_known_wrong_place(found))
        .map(|Spelling { found, right }| Search { path: found, right_path: Some(right), ..search.clone() })
        .collect()
}

/// The folder's entries that match the segment in any letter case. A final `*` stands for any ending.
fn spellings_in(snapshot: &Snapshot, folder: &Spelling, segment: &str) -> Vec<Spelling> {
    let Some(listing) = snapshot.tree.listing(&folder.found) else { return Vec::new() };
    let fixed = segment.trim_end_matches('*');
    let takes_any_ending = fixed != segment;
    let mut spellings = Vec::new();
    for (name, _) in listing.iter() {
        let Some((start, ending)) = name.split_at_checked(fixed.len()) else { continue };
        if start.eq_ignore_ascii_case(fixed) && (ending.is_empty() || takes_any_ending) {
            let right = folder.right.join(&format!("{fixed}{ending}"));
            spellings.push(Spelling { found: folder.found.join(name), right });
        }
    }
    spellings
}
