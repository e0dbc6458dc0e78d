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
pub fn of(snapshot: &Snapshot, search: &Search, first: &str) -> Vec<Search> {
    let location = search.location;
    // A name such as `CONTEXT.md` means too many things for a slip in it to mean anything.
    if location.path == first || !(location.is_own || location.is_neutral()) {
        return Vec::new();
    }
    let right = search.anchor.join(first_segment(location.path));
    let mut spellings = vec![Spelling { found: search.anchor.join(first), right }];
    for segment in location.path.split('/').skip(1) {
        spellings = spellings.iter().flat_map(|folder| spellings_in(snapshot, folder, segment)).collect();
    }
    let is_known_wrong_place =
        |path: &ScanPath| path.below(&search.anchor).is_some_and(|it| location.wrong_places.contains(&it));
    let slips = spellings.into_iter().filter(|it| it.found != it.right && !is_known_wrong_place(&it.found));
    slips.map(|it| Search { path: it.found, right_path: Some(it.right), ..search.clone() }).collect()
}

/// A final `*` in the segment stands for any ending.
fn spellings_in(snapshot: &Snapshot, folder: &Spelling, segment: &str) -> Vec<Spelling> {
    let Some(listing) = snapshot.tree.listing(&folder.found) else { return Vec::new() };
    let fixed = segment.trim_end_matches('*');
    let mut spellings = Vec::new();
    for (name, _) in listing.iter() {
        let Some((start, ending)) = name.split_at_checked(fixed.len()) else { continue };
        if start.eq_ignore_ascii_case(fixed) && (ending.is_empty() || fixed != segment) {
            let right = folder.right.join(&format!("{fixed}{ending}"));
            spellings.push(Spelling { found: folder.found.join(name), right });
        }
    }
    spellings
}
