//! What the host has said about folders and links, and the one place where links are followed.

use foldhash::HashMap;

use super::folder_names::{FolderNames, Probes};
use super::{Bound, Layout};
use crate::base::host::{EntryKind, Failure, Listing, Operation};
use crate::base::path::ScanPath;

#[derive(Default)]
pub struct Tree {
    pub listings: HashMap<ScanPath, Result<Listing, Failure>>,
    probes: HashMap<ScanPath, Probes>,
    pub links: HashMap<ScanPath, Result<String, Failure>>,
    /// The workspace folders whose disk finds a name in any letter case, as those of macOS and Windows do.
    pub ignoring_case: Vec<ScanPath>,
}

/// Present, absent, or unknown with a reason. The paths of what is present are real: no link is left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lookup {
    File(ScanPath),
    Folder(ScanPath),
    Special(ScanPath),
    Absent,
    /// Each of these three holds the link at fault.
    Dangling(ScanPath),
    Loop(ScanPath),
    LinkOutside(ScanPath),
    /// The path itself is out of bounds.
    Outside,
    Failed(Operation, ScanPath, Failure),
    /// The scan has not asked yet, or never did.
    Unasked(Operation, ScanPath),
}

impl Lookup {
    pub fn is_present(&self) -> bool {
        matches!(self, Self::File(_) | Self::Folder(_) | Self::Special(_))
    }

    /// An agent would find nothing here either.
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Absent | Self::Dangling(_) | Self::Loop(_))
    }
}

/// Linux gives up after as many.
const MOST_HOPS: usize = 40;

/// A link that a look-up has gone through.
struct FollowedLink {
    path: ScanPath,
    /// How many segments of the wanted path lay beyond it.
    segments_beyond: usize,
}

/// The first entry on the way down to a path that is not a real folder, or else the path itself.
struct Stop {
    path: ScanPath,
    /// None if nothing is there.
    kind: Option<EntryKind>,
}

impl Tree {
    pub fn listing(&self, folder: &ScanPath) -> Option<&Listing> {
        self.listings.get(folder)?.as_ref().ok()
    }

    pub fn has_entry(&self, folder: &ScanPath, name: &str) -> bool {
        self.listing(folder).is_some_and(|listing| listing.kind_of(name).is_some())
    }

    pub fn names_in(&self, folder: &ScanPath) -> FolderNames<'_> {
        match self.listings.get(folder) {
            Some(Ok(listing)) => FolderNames::Listed { listing, ignores_case: self.ignores_case(folder) },
            Some(Err(_)) => FolderNames::Unknown,
            None => self.probes.get(folder).map_or(FolderNames::Unknown, FolderNames::Probed),
        }
    }

    pub fn lacks(&self, folder: &ScanPath, relative: &str) -> bool {
        self.names_in(folder).lack(relative)
    }

    pub fn ignores_case(&self, path: &ScanPath) -> bool {
        self.ignoring_case.iter().any(|root| path.is_in(root))
    }

    /// Whether the path leads somewhere only because this disk ignores letter case.
    pub fn is_miscased(&self, path: &ScanPath) -> bool {
        self.ignoring_case.iter().any(|root| self.other_case(path, root).is_some())
    }

    pub fn store_probe(&mut self, path: &ScanPath, kind: Result<EntryKind, Failure>) {
        self.probes.entry(path.folder()).or_default().insert(path.name().into(), kind);
    }

    pub fn probed(&self, folder: &str, name: &str) -> Option<Result<EntryKind, Failure>> {
        self.probes.get(folder)?.get(name).copied()
    }

    /// Follows links one hop at a time, and refuses a target that is out of bounds by its text.
    pub fn resolve(&self, path: &ScanPath, bound: &Bound, layout: &Layout) -> Lookup {
        let Some(mut base) = layout.base(path, bound) else { return Lookup::Outside };
        let mut wanted = path.clone();
        let mut bound = bound.clone();
        let mut followed: Vec<FollowedLink> = Vec::new();
        loop {
            let Stop { path: reached, kind } = match self.descend(&base, &wanted) {
                Ok(stop) => stop,
                Err(lookup) => return lookup,
            };
            // What was reached may differ in letter case from what was wanted, but not in length.
            let rest = wanted.key()[reached.key().len()..].trim_start_matches('/');
            let left = rest.split_terminator('/').count();
            match kind {
                Some(EntryKind::Link) => {}
                Some(EntryKind::Folder) => return Lookup::Folder(reached),
                Some(EntryKind::File) if left == 0 => return Lookup::File(reached),
                Some(EntryKind::Special) if left == 0 => return Lookup::Special(reached),
                // A link to a file is sound, even when the path asks for something below it.
                Some(_) => return absent_or_dangling(followed, left),
                None => return absent_or_dangling(followed, left + 1),
            }
            if followed.len() == MOST_HOPS {
                return Lookup::Loop(name_of_loop(followed, reached));
            }
            let text = match self.links.get(&reached) {
                Some(Ok(text)) => text,
                Some(Err(failure)) => return Lookup::Failed(Operation::ReadLink, reached, *failure),
                None => return Lookup::Unasked(Operation::ReadLink, reached),
            };
            bound = layout.tighten(&bound, &reached);
            // No file system expands `~` in a link.
            let text = if text.starts_with('~') { &format!("./{text}") } else { text };
            let target =
                layout.locate(&reached.folder(), text).filter(|target| layout.base(target, &bound).is_some());
            let Some(target) = target.map(|target| target.follow(rest)) else {
                return Lookup::LinkOutside(reached);
            };
            base = layout.base(&target, &bound).unwrap_or(base);
            wanted = target;
            followed.push(FollowedLink { path: reached, segments_beyond: left });
        }
    }

    /// Goes down real folders as far as it can. The error is the look-up's answer, where that is unknown.
    fn descend(&self, base: &ScanPath, wanted: &ScanPath) -> Result<Stop, Lookup> {
        let key = wanted.key();
        let mut end = base.key().len();
        for name in wanted.below(base).unwrap_or_default().split_terminator('/') {
            let folder = &key[..end];
            end += 1 + name.len();
            // A path is built only where the descent stops.
            let here =
                || if end == key.len() { wanted.clone() } else { base.join(&key[base.key().len() + 1..end]) };
            let probed = || match self.probed(folder, name) {
                Some(Ok(kind)) => Ok(Some(kind)),
                Some(Err(Failure::NotFound)) => Ok(None),
                Some(Err(failure)) => Err(Lookup::Failed(Operation::Stat, here(), failure)),
                None => Err(Lookup::Unasked(Operation::Stat, here())),
            };
            let kind = match self.listings.get(folder) {
                Some(Ok(listing)) => match listing.kind_of(name) {
                    None if self.ignores_case(wanted) => match listing.in_any_case(name)[..] {
                        [listed, ..] => {
                            let respelled = here().folder().join(listed).follow(&key[end..]);
                            return self.descend(base, &respelled);
                        }
                        // Such disks differ in which other letters they take for the same, so this one is asked.
                        [] if !name.is_ascii() => probed()?,
                        [] => None,
                    },
                    kind => kind,
                },
                Some(Err(failure)) => return Err(Lookup::Failed(Operation::List, here().folder(), *failure)),
                None => probed()?,
            };
            if kind != Some(EntryKind::Folder) {
                return Ok(Stop { path: here(), kind });
            }
        }
        Ok(Stop { path: wanted.clone(), kind: Some(EntryKind::Folder) })
    }

    /// The one listed path that differs from `path` by letter case alone.
    pub fn other_case(&self, path: &ScanPath, root: &ScanPath) -> Option<ScanPath> {
        let mut found = root.clone();
        for name in path.below(root)?.split_terminator('/') {
            let listing = self.listing(&found)?;
            if listing.kind_of(name).is_some() {
                found = found.join(name);
            } else {
                let [only] = listing.in_any_case(name)[..] else { return None };
                found = found.join(only);
            }
        }
        if found == *path { None } else { Some(found) }
    }
}

/// The last `missing` segments of the wanted path do not exist. If one of them came from a link's own text,
/// that link dangles.
fn absent_or_dangling(followed: Vec<FollowedLink>, missing: usize) -> Lookup {
    match followed.into_iter().find(|link| link.segments_beyond < missing) {
        Some(link) => Lookup::Dangling(link.path),
        None => Lookup::Absent,
    }
}

/// The loop's link that sorts first, so that every way into one loop names the same link. The earlier hops
/// are left out, because they may only lead to the loop.
fn name_of_loop(followed: Vec<FollowedLink>, last: ScanPath) -> ScanPath {
    followed.into_iter().skip(MOST_HOPS / 2).map(|link| link.path).fold(last, ScanPath::min)
}
