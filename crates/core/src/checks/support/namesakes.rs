//! An index of the workspace's files and folders by name, for finding where a missing path went.

use foldhash::HashMap;

use super::Context;
use crate::base::host::{EntryKind, Listing};
use crate::base::path::{ScanPath, last_segment};

/// How many namesakes are weighed on each side of the one that is most alike.
const NEIGHBOURS: usize = 4;

/// The workspace's files and folders that have one of a few names.
pub struct Namesakes(HashMap<String, SameName>);

/// Both lists are sorted by their paths' endings.
#[derive(Default)]
struct SameName {
    files: Vec<ScanPath>,
    folders: Vec<ScanPath>,
}

impl Namesakes {
    /// Those with the same last name as `written`.
    pub(super) fn all(&self, written: &str) -> &[ScanPath] {
        let name = name_of(written);
        match self.0.get(name) {
            Some(same) if written.ends_with('/') || !name.contains('.') => &same.folders,
            Some(same) => &same.files,
            None => &[],
        }
    }

    /// The few whose endings are most like `written`.
    pub(super) fn nearest(&self, written: &str) -> &[ScanPath] {
        let all = self.all(written);
        let place = all.partition_point(|path| backwards(path.key()).lt(backwards(written)));
        &all[place.saturating_sub(NEIGHBOURS)..all.len().min(place + NEIGHBOURS)]
    }

    /// Whether some real path ends in what was written.
    pub fn has_ending(&self, written: &str) -> bool {
        self.nearest(written).iter().any(|path| shared_ending(path, written) == backwards(written).count())
    }
}

impl Context<'_> {
    /// Finds the namesakes of all these paths in one pass over the workspace.
    pub fn namesakes<'p>(&self, paths: impl Iterator<Item = &'p str>) -> Namesakes {
        let mut found: HashMap<String, SameName> =
            paths.map(|path| (name_of(path).into(), SameName::default())).collect();
        if found.is_empty() {
            return Namesakes(found);
        }
        let tree = &self.snapshot.tree;
        let layout = &self.snapshot.layout;
        for folder in tree.listings.keys().filter(|folder| layout.folder_of(folder).is_some()) {
            for (name, kind) in tree.listing(folder).into_iter().flat_map(Listing::iter) {
                if let Some(same) = found.get_mut(name) {
                    let paths = if kind == EntryKind::Folder { &mut same.folders } else { &mut same.files };
                    paths.push(folder.join(name));
                }
            }
        }
        for paths in found.values_mut().flat_map(|same| [&mut same.files, &mut same.folders]) {
            paths.sort_unstable_by(|a, b| backwards(a.key()).cmp(backwards(b.key())));
        }
        Namesakes(found)
    }
}

fn name_of(written: &str) -> &str {
    last_segment(written.trim_end_matches('/'))
}

/// The names in the path, from the last to the first.
fn backwards(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit('/').filter(|segment| !matches!(*segment, "" | "." | ".."))
}

/// How many names the two paths have in common at their ends.
pub(super) fn shared_ending(path: &ScanPath, written: &str) -> usize {
    backwards(path.key()).zip(backwards(written)).take_while(|(a, b)| a == b).count()
}
