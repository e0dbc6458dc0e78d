//! All the evidence of one scan. It holds files' text, so it cannot be serialised, and it never
//! asks for more: what the scan did not see is unknown.

mod coverage_gap;
mod file;
mod layout;
mod reference;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use bloodstream_report::Status;
use foldhash::{HashMap, HashSet};

use crate::base::host::Editor;
use crate::base::parse::Document;
use crate::base::parse::data::{Node, Syntax};
use crate::base::parse::gitignore::Patterns;
use crate::base::path::ScanPath;
use crate::base::work_budget::WorkBudget;
use crate::config::Config;
use crate::spec::Location;
use crate::spec::Registry;
use crate::spec::{ImportSyntax, Kind};

pub use coverage_gap::{CoverageGap, GapImpact, Limit, Refusal};
pub use file::{File, FileId, FileOffset, FolderMember, Import, ONLY_AT_THE_TOP, Origin, Reader, Via};
pub use layout::{Bound, Layout};
pub use reference::{DeadReference, Target};
pub use tree::{Lookup, Tree};

pub struct Snapshot {
    pub registry: &'static Registry,
    pub layout: Layout,
    pub tree: Tree,
    pub editor: Option<Editor>,
    /// One for each workspace folder.
    pub configs: Vec<Config>,
    /// One for each workspace folder.
    pub config_files: Vec<ConfigFiles>,
    pub files: Vec<File>,
    pub by_path: HashMap<ScanPath, FileId>,
    /// What lies in each rules, skills or agents folder, by the folder's name before links.
    pub members: HashMap<ScanPath, Vec<FolderMember>>,
    /// The files that a settings file names.
    pub named_by: HashMap<FileId, Vec<FileId>>,
    /// Workspace folders' subfolders that have context of their own.
    pub context_folders: BTreeSet<ScanPath>,
    /// By importer and the id of the agent that reads the imports.
    pub imports: HashMap<(FileId, &'static str), Vec<Import>>,
    pub dead_references: Vec<DeadReference>,
    /// Files that a source links to or names.
    pub mentioned: HashSet<ScanPath>,
    /// By the folder that holds the `.gitignore`; None where it could not be read.
    pub gitignores: HashMap<ScanPath, Option<Patterns>>,
    pub coverage_gaps: BTreeMap<(Option<ScanPath>, CoverageGap), GapImpact>,
    /// What the configuration skips.
    pub skipped_paths: BTreeSet<ScanPath>,
    /// Folders passed over for their name.
    pub skipped_folders: Vec<ScanPath>,
    first_copies: OnceLock<Vec<FileId>>,
}

/// The files behind one workspace folder's configuration.
pub struct ConfigFiles {
    pub file: Option<FileId>,
    /// Files that look like a configuration and have a slightly different name.
    pub misnamed: Vec<FileId>,
}

impl std::ops::Index<FileId> for Snapshot {
    type Output = File;

    fn index(&self, id: FileId) -> &File {
        &self.files[id.0 as usize]
    }
}

impl Snapshot {
    pub fn new(registry: &'static Registry, layout: Layout) -> Self {
        Self {
            registry,
            layout,
            tree: Tree::default(),
            editor: None,
            configs: Vec::new(),
            config_files: Vec::new(),
            files: Vec::new(),
            by_path: HashMap::default(),
            members: HashMap::default(),
            named_by: HashMap::default(),
            context_folders: BTreeSet::new(),
            imports: HashMap::default(),
            dead_references: Vec::new(),
            mentioned: HashSet::default(),
            gitignores: HashMap::default(),
            coverage_gaps: BTreeMap::new(),
            skipped_paths: BTreeSet::new(),
            skipped_folders: Vec::new(),
            first_copies: OnceLock::new(),
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    /// The readable files that are not inactive: all that checks may speak of.
    pub fn live(&self) -> impl Iterator<Item = (FileId, &File, &Document)> {
        let files = self.ids().zip(&self.files).filter(|(_, file)| file.status() != Status::Inactive);
        files.filter_map(|(id, file)| Some((id, file, file.document.as_deref()?)))
    }

    /// The active Markdown sources.
    pub fn prose(&self) -> impl Iterator<Item = (FileId, &File, &Document)> {
        self.live().filter(|(_, file, _)| {
            file.status() == Status::Active
                && file.kind.is_some_and(|kind| kind != Kind::Mcp)
                && file.is_markdown()
        })
    }

    pub fn resolve(&self, path: &ScanPath, bound: &Bound) -> Lookup {
        self.tree.resolve(path, bound, &self.layout)
    }

    /// The file that a name inside the workspace leads to, if the scan took it.
    pub fn file_at(&self, path: &ScanPath) -> Option<FileId> {
        match self.resolve(path, &Bound::Workspace) {
            Lookup::File(real) => self.by_path.get(&real).copied(),
            _ => None,
        }
    }

    /// A settings or MCP file's tree, if it could be read and parsed.
    pub fn data(&self, id: FileId) -> Option<&Node> {
        let file = &self[id];
        let data = file.document.as_deref()?.data(Syntax::of_name(file.path.name()));
        data.as_ref().ok().map(|data| &data.root)
    }

    /// The first file with the same text, outer whitespace aside. Only for a scan that has read all it will.
    pub fn first_copy(&self, id: FileId) -> FileId {
        let copies = self.first_copies.get_or_init(|| {
            let mut firsts = HashMap::default();
            let texts = self.files.iter().map(|file| file.document.as_deref().map(|it| it.text.trim()));
            self.ids().zip(texts).map(|(id, text)| *firsts.entry(text).or_insert(id)).collect()
        });
        copies[id.0 as usize]
    }

    pub fn imports(&self, id: FileId, syntax: &ImportSyntax) -> &[Import] {
        self.imports.get(&(id, syntax.agent().id)).map_or(&[], Vec::as_slice)
    }

    pub fn line(&self, id: FileId, offset: usize) -> u32 {
        self[id].document.as_deref().map_or(1, |document| document.line_at(offset))
    }

    pub fn config_for(&self, path: &ScanPath) -> Option<&Config> {
        self.configs.get(self.layout.folder_index(path)?)
    }

    /// A path as the report spells it.
    pub fn show(&self, path: &ScanPath) -> String {
        self.layout.show(path, self.by_path.get(path).map(|&id| self[id].scope))
    }

    /// It would lie in a submodule that is not checked out, or among dependencies that are not installed.
    pub fn may_be_unfetched(&self, path: &ScanPath) -> bool {
        let Some(root) = self.layout.folder_of(path) else { return false };
        let is_an_empty_submodule =
            |folder: ScanPath| self.tree.listing(&folder).is_some_and(|it| it.iter().len() == 0);
        path.below(root).unwrap_or_default().split('/').any(|name| name == "node_modules" || name == "vendor")
            || (self.tree.has_entry(root, ".gitmodules") && path.ancestors().any(is_an_empty_submodule))
    }

    /// None when a `.gitignore` that could decide was not read.
    pub fn is_git_ignored(&self, file: &ScanPath) -> Option<bool> {
        self.is_git_ignored_within(file, false, &WorkBudget::default())
    }

    /// For a caller with many paths. None, too, once the effort is spent.
    pub fn is_git_ignored_within(
        &self,
        path: &ScanPath,
        is_folder: bool,
        work_budget: &WorkBudget,
    ) -> Option<bool> {
        let (key, root) = (path.key(), self.layout.folder_of(path)?.key());
        let slashes = || key.rmatch_indices('/').map(|(at, _)| at).take_while(|&at| at >= root.len());
        let lists: Vec<_> = slashes().filter_map(|at| Some((at, self.gitignores.get(&key[..at])?))).collect();
        for end in [key.len()].into_iter().chain(slashes()) {
            for (folder, patterns) in lists.iter().filter(|(folder, _)| *folder < end) {
                let patterns = patterns.as_ref().filter(|patterns| work_budget.spend(2 * patterns.len()))?;
                match patterns.verdict(&key[folder + 1..end], is_folder || end < key.len()) {
                    Some(true) => return Some(true),
                    Some(false) => break,
                    None => {}
                }
            }
        }
        Some(false)
    }

    /// The location needs the user's consent, and the scan has not looked there.
    pub fn awaits_consent(&self, location: &Location) -> bool {
        let is_unasked = |home: &ScanPath| {
            matches!(self.resolve(&home.join(location.path), &Bound::Anywhere), Lookup::Unasked(..))
        };
        location.needs_consent && self.layout.home.as_ref().is_some_and(is_unasked)
    }

    pub fn saw_every_folder(&self) -> bool {
        !self.coverage_gaps.keys().any(|(_, cause)| {
            matches!(
                cause,
                CoverageGap::UnreadableFolder(_) | CoverageGap::Limit(Limit::Folders | Limit::Nesting)
            )
        })
    }

    /// Whether the scan declined to follow something that this settings file names.
    pub fn has_refused_setting(&self, path: &ScanPath) -> bool {
        // `CoverageGap::Setting` sorts after every limit.
        let first = (Some(path.clone()), CoverageGap::Limit(Limit::SettingEntries));
        let mut here = self.coverage_gaps.range(first..).take_while(|((at, _), _)| at.as_ref() == Some(path));
        here.any(|((_, cause), _)| {
            matches!(cause, CoverageGap::Setting { .. } | CoverageGap::Limit(Limit::SettingEntries))
        })
    }

    pub fn note(&mut self, path: Option<&ScanPath>, cause: CoverageGap, impact: GapImpact) {
        let known = self.coverage_gaps.entry((path.cloned(), cause)).or_insert(impact);
        *known = impact.min(*known);
    }
}
