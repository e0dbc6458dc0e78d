//! What the checks on dead references share: excuses for a missing path, and where it may have gone.

use foldhash::HashMap;

use super::Context;
use crate::host::{EntryKind, Listing};
use crate::parse::Document;
use crate::parse::mentions::Form;
use crate::path::{Path, last_segment};
use crate::snapshot::{DeadReference, Target};

pub struct DeadPath<'a> {
    pub reference: &'a DeadReference,
    pub document: &'a Document,
    pub form: Form,
    pub written: &'a str,
    /// What it would mean if letter case did not matter.
    pub other_case: Option<Path>,
}

/// For each of a few names, the workspace's files and then its folders, sorted by their endings.
pub struct Namesakes(HashMap<String, [Vec<Path>; 2]>);

impl<'a> Context<'a> {
    /// The mentioned paths that do not exist, and that git does not ignore.
    pub fn dead_paths(&self) -> impl Iterator<Item = DeadPath<'a>> {
        let snapshot = self.snapshot;
        snapshot.dead_references.iter().filter_map(move |reference| {
            let Target::Path { form, meanings } = &reference.target else { return None };
            let document = snapshot[reference.file].document.as_deref()?;
            let other_case = meanings.iter().find_map(|meaning| self.other_case(meaning));
            let written = &document.text[reference.span.clone()];
            // Dependencies and build output are often absent from a checkout, ignored or not.
            let is_built = written
                .split('/')
                .any(|name| name != "bin" && (crate::scan::is_skipped(name) || name == "generated"));
            (!is_built).then_some(DeadPath { reference, document, form: *form, written, other_case })
        })
    }

    pub fn other_case(&self, path: &Path) -> Option<Path> {
        self.snapshot.tree.other_case(path, self.snapshot.layout.folder_of(path)?)
    }

    pub fn namesakes<'p>(&self, paths: impl Iterator<Item = &'p str>) -> Namesakes {
        let mut found: HashMap<String, [Vec<Path>; 2]> =
            paths.map(|path| (name_of(path).into(), Default::default())).collect();
        let (tree, layout) = (&self.snapshot.tree, &self.snapshot.layout);
        let is_wanted = !found.is_empty();
        for folder in tree.listings.keys().filter(|folder| is_wanted && layout.folder_of(folder).is_some()) {
            for (name, kind) in tree.listing(folder).into_iter().flat_map(Listing::iter) {
                if let Some(by_kind) = found.get_mut(name) {
                    by_kind[usize::from(kind == EntryKind::Folder)].push(folder.join(name));
                }
            }
        }
        for paths in found.values_mut().flatten() {
            paths.sort_unstable_by(|a, b| backwards(a.key()).cmp(backwards(b.key())));
        }
        Namesakes(found)
    }
}

/// A copy kept for tests or examples is not where the real thing went.
fn is_test_data(real: &Path, written: &str) -> bool {
    const SIGNS: &[&str] = &["test", "fixture", "example", "template", "mock", "snapshot"];
    let mut folders = real.key().rsplit('/').skip(1).take(3);
    folders.any(|name| SIGNS.iter().any(|sign| name.contains(sign) && !written.contains(sign)))
}

/// Another package's `config.ts` is not this one's.
fn has_a_stock_name(path: &Path) -> bool {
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

fn shared_ending(path: &Path, written: &str) -> usize {
    backwards(path.key()).zip(backwards(written)).take_while(|(a, b)| a == b).count()
}

impl Namesakes {
    /// The few whose endings are most like it.
    fn of(&self, written: &str) -> impl Iterator<Item = &Path> {
        let wants_folder = written.ends_with('/') || !name_of(written).contains('.');
        let all = self.0.get(name_of(written)).map_or(&[][..], |by_kind| &by_kind[usize::from(wants_folder)]);
        let place = all.partition_point(|path| backwards(path.key()).lt(backwards(written)));
        all[place.saturating_sub(2)..all.len().min(place + 2)].iter()
    }

    /// Whether some real path ends in what was written.
    pub fn has_ending(&self, written: &str) -> bool {
        self.of(written).any(|path| shared_ending(path, written) == backwards(written).count())
    }

    /// Where it probably is: the one namesake that shares the longest ending. With it, whether that is certain.
    pub fn likeliest(&self, written: &str) -> Option<(&Path, bool)> {
        let shared = |path| shared_ending(path, written);
        let most = self.of(written).map(shared).max()?;
        let mut best = self.of(written).filter(|&path| shared(path) == most);
        let only = best.next().filter(|_| best.next().is_none())?;
        // A name that every folder may have is no sign of a move.
        let is_common = crate::agents::begins_a_location(only.name())
            || crate::scan::is_readme(only)
            || only.name() == "SKILL.md";
        let is_unmistakable = self.of(written).count() == 1 && !has_a_stock_name(only);
        (most > 1 || !is_common)
            .then(|| (only, (most > 1 || is_unmistakable) && !is_test_data(only, written)))
    }
}

/// `written`, with each name spelled as in `real`.
pub fn respelled(written: &str, real: &Path) -> String {
    let mut real_names = real.key().rsplit('/');
    let respell = |name| match name {
        "" | "." | ".." => name,
        _ => real_names.next().filter(|real| real.eq_ignore_ascii_case(name)).unwrap_or(name),
    };
    let mut names: Vec<&str> = written.rsplit('/').map(respell).collect();
    names.reverse();
    names.join("/")
}
