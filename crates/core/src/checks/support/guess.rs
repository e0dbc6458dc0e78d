//! Guesses which real file a missing path was meant to name: one that moved, or one with a close name.

use super::Context;
use super::namesakes::{Namesakes, shared_ending};
use crate::base::path::{ScanPath, first_segment};
use crate::snapshot::{Bound, FileId, Snapshot};
use crate::spec::names::is_readme;

/// A folder with one of these is a package of its own.
#[rustfmt::skip]
const MANIFESTS: &[&str] = &[
    "package.json", "deno.json", "Cargo.toml", "go.mod", "pyproject.toml", "setup.py", "pom.xml", "build.gradle",
    "build.gradle.kts", "composer.json", "Gemfile", "mix.exs", "pubspec.yaml", "Package.swift",
];
/// In a larger folder, some name is always close.
const MOST_SIBLINGS: usize = 300;

pub struct Guess {
    pub path: ScanPath,
    /// Nothing else could be meant, so a fix may rely on it.
    pub is_certain: bool,
}

impl Context<'_> {
    /// What `written`, in `file`, probably means. `meanings` are the places where it was looked for.
    pub fn guess(
        &self,
        file: FileId,
        written: &str,
        meanings: &[ScanPath],
        namesakes: &Namesakes,
    ) -> Option<Guess> {
        let file = &self.snapshot[file].path;
        let package = self.package_of(file)?;
        let moved = self.moved(&package, written, namesakes);
        let mut misspelt = meanings.iter().filter_map(|meaning| self.with_close_name(meaning));
        let misspelt = misspelt.find(|path| path != file && self.may_be_meant(&package, written, path));
        match (moved, misspelt) {
            (Some(moved), Some(path)) if moved.path == path => Some(moved),
            (_, Some(path)) => Some(Guess { path, is_certain: false }),
            (moved, None) => moved.filter(|moved| moved.path != *file),
        }
    }

    /// The one namesake that shares the longest ending.
    fn moved(&self, package: &ScanPath, written: &str, namesakes: &Namesakes) -> Option<Guess> {
        let nearest = namesakes.nearest(written).iter();
        let candidates: Vec<&ScanPath> =
            nearest.filter(|path| self.may_be_meant(package, written, path)).collect();
        let longest = candidates.iter().map(|path| shared_ending(path, written)).max()?;
        let best: Vec<&ScanPath> =
            candidates.into_iter().filter(|path| shared_ending(path, written) == longest).collect();
        let [only] = best[..] else { return None };
        let shares_a_folder = longest > 1;
        if is_test_data(package, only, written)
            || (!shares_a_folder && is_in_many_folders(self.snapshot, only))
        {
            return None;
        }
        let count = namesakes.all(written).len();
        let is_unmistakable =
            count == 1 && !has_a_stock_name(only) && !is_an_agents_file(self.snapshot, only);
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
    fn package_of(&self, file: &ScanPath) -> Option<ScanPath> {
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
    fn may_be_meant(&self, package: &ScanPath, written: &str, real: &ScanPath) -> bool {
        let layout = &self.snapshot.layout;
        if layout.folder_of(real) != layout.folder_of(package) {
            return false;
        }
        let is_named = |folder: &ScanPath| written.split('/').any(|name| name == folder.name());
        // The folders above the real file, up to the first that holds the package too.
        let way: Vec<ScanPath> =
            real.ancestors().skip(1).take_while(|folder| !package.is_in(folder)).collect();
        if way.iter().any(|folder| !is_named(folder) && self.is_skill_or_package(folder)) {
            return false;
        }
        if real.is_in(package) {
            return true;
        }
        let leaves_package = written.trim_start_matches("./").starts_with(['.', '/']);
        match way.last() {
            Some(top) => is_named(top) && (leaves_package || !self.is_skill(package)),
            None => leaves_package,
        }
    }
}

/// Whether the names differ by a typing slip or in their extension. Names that differ in a digit are members of a series.
fn is_close(written: &str, real: &str) -> bool {
    let written_stem = stem(written);
    if written_stem.is_some() && written_stem == stem(real) {
        return true;
    }
    let stem_length = written_stem.unwrap_or(written).len();
    let most_edits = if stem_length >= 12 { 2 } else { 1 };
    stem_length >= 4
        && written.len().abs_diff(real.len()) <= most_edits
        && written.bytes().next() == real.bytes().next()
        && written.matches(char::is_numeric).eq(real.matches(char::is_numeric))
        && strsim::osa_distance(written, real) <= most_edits
}

/// The name without its extension. None if it has no extension.
fn stem(name: &str) -> Option<&str> {
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty())
}

/// A name that every folder may have is no sign of a move.
fn is_in_many_folders(snapshot: &Snapshot, path: &ScanPath) -> bool {
    snapshot.registry.begins_a_location(path.name()) || is_readme(path) || path.name() == "SKILL.md"
}

/// A rule, command or subagent is named after its topic, as a page of documentation on that topic would be.
fn is_an_agents_file(snapshot: &Snapshot, path: &ScanPath) -> bool {
    snapshot.file_at(path).is_some_and(|id| snapshot[id].readers().next().is_some())
}

/// A copy kept for tests or examples is not where the real thing went.
fn is_test_data(package: &ScanPath, real: &ScanPath, written: &str) -> bool {
    const SIGNS: &[&str] = &["test", "fixture", "example", "sample", "template", "mock", "snapshot"];
    let mut folders = real.ancestors().skip(1).take_while(|folder| !package.is_in(folder)).take(3);
    folders.any(|folder| SIGNS.iter().any(|sign| folder.name().contains(sign) && !written.contains(sign)))
}

/// A name such as `config.ts` is so common that a file of that name elsewhere may be an unrelated one.
fn has_a_stock_name(path: &ScanPath) -> bool {
    #[rustfmt::skip]
    const STEMS: &[&str] = &[
        "__init__", "api", "app", "client", "config", "constants", "helpers", "index", "lib", "main", "mod",
        "models", "package", "schema", "server", "settings", "setup", "src", "test", "tests", "types", "utils",
    ];
    !path.name().ends_with(".md") && STEMS.contains(&path.name().split('.').next().unwrap_or_default())
}
