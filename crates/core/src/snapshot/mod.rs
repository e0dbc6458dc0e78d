//! All the evidence of one scan. It holds files' text, so it cannot be serialised, and it never
//! asks for more: what the scan did not see is unknown.

mod coverage_gap;
mod file;
mod folder_names;
mod git;
mod layout;
mod reference;
mod repository;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;
use std::sync::OnceLock;

use bloodstream_report::Narrowing;
use bloodstream_report::Status;
use foldhash::{HashMap, HashSet};

use crate::base::host::Editor;
use crate::base::parse::Document;
use crate::base::parse::data::{Node, Syntax};
use crate::base::parse::gitignore::Patterns;
use crate::base::path::ScanPath;
use crate::config::Config;
use crate::spec::{ImportSyntax, Kind, Location, Registry, Scope};

pub use coverage_gap::{CoverageGap, GapImpact, Limit, Refusal};
pub use file::{
    File, FileId, FileOffset, FolderMember, IN_PLUGIN, Import, ONLY_AT_THE_TOP, Origin, Reader, Via,
};
pub use folder_names::FolderNames;
pub use layout::{Bound, Layout};
pub use reference::{DeadReference, ScriptStart, Target};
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
    /// The workspace's folders that may hold the manifest of a plugin or of a marketplace.
    pub plugin_folders: Vec<ScanPath>,
    /// How many plugins were passed over as test data, examples or templates.
    pub sample_plugins: usize,
    /// By the real path of a script that a hook runs.
    pub script_starts: HashMap<ScanPath, ScriptStart>,
    /// By importer and the id of the agent that reads the imports.
    pub imports: HashMap<(FileId, &'static str), Vec<Import>>,
    pub dead_references: Vec<DeadReference>,
    /// Files that a source links to or names.
    pub mentioned: HashSet<ScanPath>,
    /// The same, by the source.
    pub mentions: HashMap<FileId, BTreeSet<ScanPath>>,
    /// By the folder that holds the `.gitignore`; None where it could not be read.
    pub gitignores: HashMap<ScanPath, Option<Patterns>>,
    /// By the root of each linked worktree. None where its main checkout is not a folder above it.
    pub main_checkouts: HashMap<ScanPath, Option<ScanPath>>,
    /// By the path that has the gap. It is None for a gap in the scan as a whole.
    pub coverage_gaps: BTreeMap<(Option<ScanPath>, CoverageGap), GapImpact>,
    /// What the configuration skips, and the agents' files that were left out because Git ignores them.
    pub skipped_paths: BTreeSet<ScanPath>,
    /// Folders passed over for their name.
    pub skipped_folders: Vec<ScanPath>,
    /// The files that the report has to be right about.
    pub only: Narrowing,
    first_copies: OnceLock<Vec<FileId>>,
}

/// The files behind one workspace folder's configuration.
pub struct ConfigFiles {
    pub file: Option<FileId>,
    /// Files that look like a configuration and have a slightly different name.
    pub misnamed: Vec<FileId>,
}

impl Index<FileId> for Snapshot {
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
            only: Narrowing::default(),
            configs: Vec::new(),
            config_files: Vec::new(),
            files: Vec::new(),
            by_path: HashMap::default(),
            members: HashMap::default(),
            named_by: HashMap::default(),
            context_folders: BTreeSet::new(),
            plugin_folders: Vec::new(),
            sample_plugins: 0,
            script_starts: HashMap::default(),
            imports: HashMap::default(),
            dead_references: Vec::new(),
            mentioned: HashSet::default(),
            mentions: HashMap::default(),
            gitignores: HashMap::default(),
            main_checkouts: HashMap::default(),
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
            Lookup::File(real) if !self.tree.is_miscased(path) => self.by_path.get(&real).copied(),
            _ => None,
        }
    }

    pub fn is_reported(&self, file: &File) -> bool {
        self.only.keeps_everything() || self.only.keeps_path(&self.show(&file.path))
    }

    /// A settings or MCP file's tree, if it could be read and parsed.
    pub fn data(&self, id: FileId) -> Option<&Node> {
        let file = &self[id];
        let data = file.document.as_deref()?.data(Syntax::of_name(file.path.name()));
        data.as_ref().ok().map(|data| &data.root)
    }

    /// The first file with the same text, outer whitespace aside. The answers are worked out once, so this
    /// must not be called while the scan is still reading.
    pub fn first_copy(&self, id: FileId) -> FileId {
        let copies = self.first_copies.get_or_init(|| {
            let mut first_by_text = HashMap::default();
            let mut copies = Vec::with_capacity(self.files.len());
            for (id, file) in self.ids().zip(&self.files) {
                let text = file.document.as_deref().map(|document| document.text.trim());
                copies.push(*first_by_text.entry(text).or_insert(id));
            }
            copies
        });
        copies[id.0 as usize]
    }

    pub fn imports(&self, id: FileId, syntax: &ImportSyntax) -> &[Import] {
        self.imports.get(&(id, syntax.agent().id)).map_or(&[], Vec::as_slice)
    }

    /// The other sources that the file links to or names.
    pub fn sources_named_by(&self, id: FileId) -> impl Iterator<Item = FileId> {
        let named = self.mentions.get(&id).into_iter().flatten().filter_map(|path| self.by_path.get(path));
        named.copied().filter(move |&other| other != id && self[other].kind.is_some())
    }

    /// Whether the file is short and imports or names another source, as "See AGENTS.md" does.
    pub fn only_points_elsewhere(&self, id: FileId) -> bool {
        const LONGEST_POINTER: usize = 400;
        let Some(body) = self[id].document.as_deref().map(Document::body) else { return false };
        let mut names = self.registry.main_locations.iter().map(|location| location.path);
        body.len() < LONGEST_POINTER
            && (self.sources_named_by(id).next().is_some()
                || names.any(|name| name != self[id].path.name() && body.contains(name)))
    }

    /// The skill that this one only passes on to: it has the same name, and names the other's file.
    pub fn original_of_skill(&self, id: FileId) -> Option<FileId> {
        let name = |id: FileId| (self[id].kind == Some(Kind::Skill)).then(|| self[id].path.folder());
        let own = name(id)?;
        self.sources_named_by(id).find(|&other| name(other).is_some_and(|it| it.name() == own.name()))
    }

    /// The file that holds a skill's text: its original, or else itself.
    pub fn skill_source(&self, id: FileId) -> FileId {
        self.original_of_skill(id).unwrap_or(id)
    }

    pub fn line(&self, id: FileId, offset: usize) -> u32 {
        self[id].document.as_deref().map_or(1, |document| document.line_at(offset))
    }

    pub fn config_for(&self, path: &ScanPath) -> Option<&Config> {
        self.configs.get(self.layout.folder_index(path)?)
    }

    /// A path as the report spells it.
    pub fn show(&self, path: &ScanPath) -> String {
        let file = self.by_path.get(path).map(|&id| &self[id]);
        if file.is_some_and(|file| file.scope == Scope::Personal && file.is_managed()) {
            return path.absolute().into();
        }
        self.layout.show(path, file.map(|file| file.scope))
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
        self.coverage_gaps
            .range(first..)
            .map(|(key, _)| key)
            .take_while(|(at, _)| at.as_ref() == Some(path))
            .any(|(_, gap)| {
                matches!(gap, CoverageGap::Setting { .. } | CoverageGap::Limit(Limit::SettingEntries))
            })
    }

    /// A gap that is recorded twice keeps the greater impact, which sorts first.
    pub fn record_gap(&mut self, path: Option<&ScanPath>, cause: CoverageGap, impact: GapImpact) {
        let known = self.coverage_gaps.entry((path.cloned(), cause)).or_insert(impact);
        *known = impact.min(*known);
    }
}
