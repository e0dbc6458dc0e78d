//! What the host has said about folders and links, and the one place where links are followed.

use foldhash::HashMap;

use super::{Bound, Layout};
use crate::base::host::{EntryKind, Failure, Listing, Operation};
use crate::base::path::{ScanPath, first_segment};

#[derive(Default)]
pub struct Tree {
    pub listings: HashMap<ScanPath, Result<Listing, Failure>>,
    /// The names probed in each folder that is not listed.
    probes: HashMap<ScanPath, HashMap<Box<str>, Result<EntryKind, Failure>>>,
    pub links: HashMap<ScanPath, Result<String, Failure>>,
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

impl Tree {
    pub fn listing(&self, folder: &ScanPath) -> Option<&Listing> {
        self.listings.get(folder)?.as_ref().ok()
    }

    pub fn has_entry(&self, folder: &ScanPath, name: &str) -> bool {
        self.listing(folder).is_some_and(|listing| listing.kind_of(name).is_some())
    }

    /// True only when the folder's listing, or a probe, rules out the first segment of `relative`.
    pub fn lacks(&self, folder: &ScanPath, relative: &str) -> bool {
        let first = first_segment(relative);
        match self.listings.get(folder) {
            Some(listing) => listing.as_ref().is_ok_and(|listing| listing.kind_of(first).is_none()),
            None => self.probed(folder.key(), first) == Some(Err(Failure::NotFound)),
        }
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
        let (mut wanted, mut bound) = (path.clone(), bound.clone());
        // Each link followed, with how many segments of the path lay beyond it.
        let mut followed: Vec<(ScanPath, usize)> = Vec::new();
        loop {
            let (kind, reached) = match self.descend(&base, &wanted) {
                Ok(found) => found,
                Err(lookup) => return lookup,
            };
            let rest = wanted.below(&reached).unwrap_or_default();
            let left = rest.split_terminator('/').count();
            match kind {
                Some(EntryKind::Link) => {}
                Some(EntryKind::Folder) => return Lookup::Folder(reached),
                Some(EntryKind::File) if left == 0 => return Lookup::File(reached),
                Some(EntryKind::Special) if left == 0 => return Lookup::Special(reached),
                _ => {
                    // A link to a file is sound, even when the path asks for something below it.
                    let missing = left + usize::from(kind.is_none());
                    let dangling = followed.into_iter().find(|&(_, beyond)| beyond < missing);
                    return dangling.map_or(Lookup::Absent, |(link, _)| Lookup::Dangling(link));
                }
            }
            if followed.len() == MOST_HOPS {
                // Every way into one loop names the same link.
                return Lookup::Loop(
                    followed.split_off(MOST_HOPS / 2).into_iter().fold(reached, |a, (b, _)| a.min(b)),
                );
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
            followed.push((reached, left));
        }
    }

    /// Goes down real folders as far as it can, and says what stands where it stopped.
    fn descend(&self, base: &ScanPath, wanted: &ScanPath) -> Result<(Option<EntryKind>, ScanPath), Lookup> {
        let (key, mut end) = (wanted.key(), base.key().len());
        for name in wanted.below(base).unwrap_or_default().split_terminator('/') {
            let folder = &key[..end];
            end += 1 + name.len();
            let here =
                || if end == key.len() { wanted.clone() } else { base.join(&key[base.key().len() + 1..end]) };
            let kind = match self.listings.get(folder) {
                Some(Ok(listing)) => listing.kind_of(name),
                Some(Err(failure)) => return Err(Lookup::Failed(Operation::List, here().folder(), *failure)),
                None => match self.probed(folder, name) {
                    Some(Ok(kind)) => Some(kind),
                    Some(Err(Failure::NotFound)) => None,
                    Some(Err(failure)) => return Err(Lookup::Failed(Operation::Stat, here(), failure)),
                    None => return Err(Lookup::Unasked(Operation::Stat, here())),
                },
            };
            if kind != Some(EntryKind::Folder) {
                return Ok((kind, here()));
            }
        }
        Ok((Some(EntryKind::Folder), wanted.clone()))
    }

    /// The one listed path that differs from `path` by letter case alone.
    pub fn other_case(&self, path: &ScanPath, root: &ScanPath) -> Option<ScanPath> {
        let mut found = root.clone();
        for name in path.below(root)?.split_terminator('/') {
            let listing = self.listing(&found)?;
            found = found.join(match listing.kind_of(name) {
                Some(_) => name,
                None => <[&str; 1]>::try_from(listing.in_any_case(name)).ok()?[0],
            });
        }
        (found != *path).then_some(found)
    }
}
