//! Guesses which real file a missing path was meant to name: one that moved, or one with a close name.

use foldhash::HashMap;

use super::Context;
use crate::base::host::{EntryKind, Listing};
use crate::base::path::{ScanPath, first_segment, last_segment};
use crate::snapshot::Snapshot;
use crate::snapshot::{Bound, FileId};

/// A folder with one of these is a package of its own.
#[rustfmt::skip]
const MANIFESTS: &[&str] = &[
    "package.json", "deno.json", "Cargo.toml", "go.mod", "pyproject.toml", "setup.py", "pom.xml", "build.gradle",
    "build.gradle.kts", "composer.json", "Gemfile", "mix.exs", "pubspec.yaml", "Package.swift",
];
/// How many namesakes are weighed on each side of the one that is most alike.
const NEIGHBOURS: usize = 4;
/// In a larger folder, some name is always close.
const MOST_SIBLINGS: usize = 300;

pub struct Guess {
    pub path: ScanPath,
    /// Nothing else could be meant, so a fix may rely on it.
    pub is_certain: bool,
}

/// The workspace's files and folders that have one of a few names.
pub struct Namesakes(HashMap<String, SameName>);

/// Both lists are sorted by their paths' endings.
#[derive(Default)]
struct SameName {
    files: Vec<ScanPath>,
    folders: Vec<ScanPath>,
}

impl Namesakes {
    fn all(&self, written: &str) -> &[ScanPath] {
        let name = name_of(written);
        match self.0.get(name) {
            Some(same) if written.ends_with('/') || !name.contains('.') => &same.folders,
            Some(same) => &same.files,
            None => &[],
        }
    }

    /// The few whose endings are most like it.
    fn nearest(&self, written: &str) -> &[ScanPath] {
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
    pub fn namesakes<'p>(&self, paths: impl Iterator<Item = &'p str>) -> Namesakes {
        let mut found: HashMap<String, SameName> =
            paths.map(|path| (name_of(path).into(), SameName::default())).collect();
        if found.is_empty() {
            return Namesakes(found);
        }
        let (tree, layout) = (&self.snapshot.tree, &self.snapshot.layout);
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

    /// What `written`, in `file`, probably means. `meanings` are the places where it was looked for.
    pub fn guess(
        &self,
        file: FileId,
        written: &str,
        meanings: &[ScanPath],
        namesakes: &Namesakes,
    ) -> Option<Guess> {
        let file = &self.snapshot[file].path;
        let home = self.home_of(file)?;
        let moved = self.moved(&home, written, namesakes);
        let mut misspelt = meanings.iter().filter_map(|meaning| self.with_close_name(meaning));
        let misspelt = misspelt.find(|path| path != file && self.may_be_meant(&home, written, path));
        match (moved, misspelt) {
            (Some(moved), Some(path)) if moved.path == path => Some(moved),
            (_, Some(path)) => Some(Guess { path, is_certain: false }),
            (moved, None) => moved.filter(|moved| moved.path != *file),
        }
    }

    /// The one namesake that shares the longest ending.
    fn moved(&self, home: &ScanPath, written: &str, namesakes: &Namesakes) -> Option<Guess> {
        let nearest = namesakes.nearest(written).iter();
        let candidates: Vec<&ScanPath> =
            nearest.filter(|path| self.may_be_meant(home, written, path)).collect();
        let longest = candidates.iter().map(|path| shared_ending(path, written)).max()?;
        let best: Vec<&ScanPath> =
            candidates.into_iter().filter(|path| shared_ending(path, written) == longest).collect();
        let [only] = best[..] else { return None };
        let shares_a_folder = longest > 1;
        if is_test_data(home, only, written) || (!shares_a_folder && is_in_many_folders(self.snapshot, only))
        {
            return None;
        }
        let count = namesakes.all(written).len();
        let is_unmistakable = count == 1 && !has_a_stock_name(only);
        let is_best_of_all = shares_a_folder && count == namesakes.nearest(written).len();
        Some(Guess { path: only.clone(), is_certain: is_unmistakable || is_best_of_all })
    }

    /// The real path that differs from `missing` by a slip in one name.
    pub fn with_close_name(&self, missing: &ScanPath) -> Option<ScanPath> {
        let folder = self.deepest_real_folder(missing)?;
        let rest = missing.below(&folder)?;
        let name = first_segment(rest);
        let siblings = self.snapshot.tree.listing(&folder)?.iter();
        if siblings.len() > MOST_SIBLINGS || self.snapshot.tree.has_entry(&folder, name) {
            return None;
        }
        let close: Vec<ScanPath> = siblings
            .filter(|(sibling, _)| is_close(name, sibling))
            .map(|(sibling, _)| folder.join(sibling).follow(&rest[name.len()..]))
            .filter(|path| self.snapshot.resolve(path, &Bound::Workspace).is_present())
            .collect();
        let [only] = <[ScanPath; 1]>::try_from(close).ok()?;
        Some(only)
    }

    pub fn deepest_real_folder(&self, missing: &ScanPath) -> Option<ScanPath> {
        missing.ancestors().skip(1).find(|folder| self.snapshot.tree.listing(folder).is_some())
    }

    /// The skill or package that holds a file, or else its workspace folder.
    fn home_of(&self, file: &ScanPath) -> Option<ScanPath> {
        let root = self.snapshot.layout.folder_of(file)?;
        file.ancestors().skip(1).find(|folder| folder == root || self.is_skill_or_package(folder))
    }

    fn is_skill(&self, folder: &ScanPath) -> bool {
        self.snapshot.tree.has_entry(folder, "SKILL.md")
    }

    fn is_skill_or_package(&self, folder: &ScanPath) -> bool {
        self.is_skill(folder)
            || self.snapshot.context_folders.contains(folder)
            || MANIFESTS
                .iter()
                .chain(&self.snapshot.registry.plugin_manifests)
                .any(|name| self.snapshot.tree.has_entry(folder, name))
    }

    /// Skills and packages are laid out alike, so a file in another one is meant only where the text names it.
    fn may_be_meant(&self, home: &ScanPath, written: &str, real: &ScanPath) -> bool {
        let layout = &self.snapshot.layout;
        if layout.folder_of(real) != layout.folder_of(home) {
            return false;
        }
        let is_named = |folder: &ScanPath| written.split('/').any(|name| name == folder.name());
        // From the file's folder up to where the two ways part.
        let way: Vec<ScanPath> = real.ancestors().skip(1).take_while(|folder| !home.is_in(folder)).collect();
        if way.iter().any(|folder| !is_named(folder) && self.is_skill_or_package(folder)) {
            return false;
        }
        if real.is_in(home) {
            return true;
        }
        let leaves_home = written.trim_start_matches("./").starts_with(['.', '/']);
        match way.last() {
            Some(top) => is_named(top) && (leaves_home || !self.is_skill(home)),
            None => leaves_home,
        }
    }
}

/// A typing slip, or another ending. Names that differ in a digit are members of a series.
fn is_close(written: &str, real: &str) -> bool {
    let stem = |name: &'_ str| name.rfind('.').filter(|&dot| dot > 0);
    if let (Some(a), Some(b)) = (stem(written), stem(real))
        && written[..a] == real[..b]
    {
        return true;
    }
    let stem_length = stem(written).unwrap_or(written.len());
    let most_edits = if stem_length >= 12 { 2 } else { 1 };
    stem_length >= 4
        && written.len().abs_diff(real.len()) <= most_edits
        && written.bytes().next() == real.bytes().next()
        && written.matches(char::is_numeric).eq(real.matches(char::is_numeric))
        && strsim::osa_distance(written, real) <= most_edits
}

/// A name that every folder may have is no sign of a move.
fn is_in_many_folders(snapshot: &Snapshot, path: &ScanPath) -> bool {
    snapshot.registry.begins_a_location(path.name())
        || crate::spec::names::is_readme(path)
        || path.name() == "SKILL.md"
}

/// A copy kept for tests or examples is not where the real thing went.
fn is_test_data(home: &ScanPath, real: &ScanPath, written: &str) -> bool {
    const SIGNS: &[&str] = &["test", "fixture", "example", "sample", "template", "mock", "snapshot"];
    let mut folders = real.ancestors().skip(1).take_while(|folder| !home.is_in(folder)).take(3);
    folders.any(|folder| SIGNS.iter().any(|sign| folder.name().contains(sign) && !written.contains(sign)))
}

/// Another folder's `config.ts` is not this one's.
fn has_a_stock_name(path: &ScanPath) -> bool {
    #[rustfmt::skip]
    const STEMS: &[&str] = &[
        "__init__", "api", "app", "client", "config", "constants", "helpers", "index", "lib", "main", "mod",
        "models", "package", "schema", "server", "settings", "setup", "src", "test", "tests", "types", "utils",
    ];
    !path.name().ends_with(".md") && STEMS.contains(&path.name().split('.').next().unwrap_or_default())
}

fn name_of(written: &str) -> &str {
    last_segment(written.trim_end_matches('/'))
}

fn backwards(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit('/').filter(|segment| !matches!(*segment, "" | "." | ".."))
}

fn shared_ending(path: &ScanPath, written: &str) -> usize {
    backwards(path.key()).zip(backwards(written)).take_while(|(a, b)| a == b).count()
}
