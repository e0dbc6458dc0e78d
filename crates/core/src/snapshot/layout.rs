//! Where the workspace and the home folder lie, how far a path may lead, and how paths are spelled.

use foldhash::HashMap;

use crate::base::host::{HomeAccess, Input, Place};
use crate::base::limits;
use crate::base::path::ScanPath;
use crate::base::path::has_drive;
use crate::spec::Scope;

#[derive(Default)]
pub struct Layout {
    authorities: Vec<String>,
    pub folders: Vec<ScanPath>,
    indexes: HashMap<ScanPath, usize>,
    parents: HashMap<ScanPath, Vec<ScanPath>>,
    /// Distinct, even where the editor's are not.
    pub names: Vec<String>,
    /// Present when personal and parent sources are searched.
    pub home: Option<ScanPath>,
    pub focus: Vec<ScanPath>,
    pub trusted: bool,
    pub windows: bool,
}

/// How far a link, an import or a setting may lead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bound {
    Workspace,
    /// A parent folder.
    Folder(ScanPath),
    /// Only for what the user keeps or set.
    Anywhere,
}

impl Layout {
    pub fn new(input: &Input) -> Self {
        let mut this = Self { trusted: input.trusted, windows: input.windows, ..Self::default() };
        for folder in input.folders.iter().take(limits::ROOTS) {
            let path = this.adopt(&folder.place);
            let numbered = (2..).map(|number| format!("{} ({number})", folder.name));
            let name =
                [folder.name.clone()].into_iter().chain(numbered).find(|name| !this.names.contains(name));
            this.names.extend(name);
            this.indexes.entry(path.clone()).or_insert(this.folders.len());
            this.folders.push(path);
        }
        if let (HomeAccess::Reachable { home }, true) = (&input.home_access, input.trusted) {
            this.home = Some(this.adopt(home));
        }
        this.parents = this.folders.iter().map(|it| (it.clone(), this.searched_above(it))).collect();
        this.focus = input.focus.iter().filter_map(|place| this.path(place)).collect();
        this
    }

    fn adopt(&mut self, place: &Place) -> ScanPath {
        let known = self.authorities.iter().position(|authority| *authority == place.authority);
        let volume = known.unwrap_or_else(|| {
            self.authorities.push(place.authority.clone());
            self.authorities.len() - 1
        });
        self.on_volume(volume, &place.path)
    }

    fn on_volume(&self, volume: usize, absolute: &str) -> ScanPath {
        let absolute = absolute.trim_start_matches('/');
        if self.windows && has_drive(absolute) {
            return ScanPath::new(volume, &(absolute[..1].to_ascii_lowercase() + &absolute[1..]));
        }
        ScanPath::new(volume, absolute)
    }

    pub fn path(&self, place: &Place) -> Option<ScanPath> {
        let volume = self.authorities.iter().position(|authority| *authority == place.authority)?;
        Some(self.on_volume(volume, &place.path))
    }

    pub fn place(&self, path: &ScanPath) -> Place {
        Place { authority: self.authorities[path.volume()].clone(), path: path.absolute().into() }
    }

    /// Where written text points, by the text alone. None for a network share, or `~` with no home.
    pub fn locate(&self, from: &ScanPath, text: &str) -> Option<ScanPath> {
        let text = if self.windows { text.replace('\\', "/") } else { text.into() };
        let text = text.strip_prefix("//?/").filter(|rest| has_drive(rest)).unwrap_or(&text);
        if text.starts_with("//") || text.starts_with("\\\\") || text.contains('\0') {
            None
        } else if text.starts_with('/') || (self.windows && has_drive(text)) {
            Some(self.on_volume(from.volume(), text))
        } else if let Some(rest) = text.strip_prefix("~/") {
            Some(self.home.as_ref()?.follow(rest))
        } else {
            Some(from.follow(text))
        }
    }

    /// The innermost workspace folder that holds the path.
    pub fn folder_index(&self, path: &ScanPath) -> Option<usize> {
        if let [only] = &self.folders[..] {
            return path.is_in(only).then_some(0);
        }
        let mut upwards =
            std::iter::successors(Some(path.key()), |key| key.rsplit_once('/').map(|(parent, _)| parent));
        upwards.find_map(|key| self.indexes.get(key).copied())
    }

    pub fn is_root(&self, path: &ScanPath) -> bool {
        self.indexes.contains_key(path)
    }

    pub fn folder_of(&self, path: &ScanPath) -> Option<&ScanPath> {
        self.folder_index(path).map(|index| &self.folders[index])
    }

    /// The folders above a workspace folder that are searched, nearest first.
    pub fn parents(&self, folder: &ScanPath) -> &[ScanPath] {
        self.parents.get(folder).map_or(&[], Vec::as_slice)
    }

    fn searched_above(&self, folder: &ScanPath) -> Vec<ScanPath> {
        let searched = self.home.as_ref().is_some_and(|home| home.volume() == folder.volume());
        // Above a drive there is nothing.
        let exists = |parent: &ScanPath| !(self.windows && parent.parent().is_none());
        folder.ancestors().skip(1).filter(|parent| searched && exists(parent)).collect()
    }

    /// The folder, known to be real, from which `path` is looked up. None when it is out of bounds.
    pub fn base(&self, path: &ScanPath, bound: &Bound) -> Option<ScanPath> {
        match (self.folder_of(path), bound) {
            (Some(folder), _) => Some(folder.clone()),
            (None, Bound::Workspace) => None,
            (None, Bound::Folder(folder)) => path.is_in(folder).then(|| folder.clone()),
            (None, Bound::Anywhere) => {
                self.home.clone().filter(|home| path.is_in(home)).or_else(|| Some(path.top()))
            }
        }
    }

    /// The bound for a fixed name in a folder on an agent's way. Home's dot folders are personal even
    /// where home is also a parent.
    pub fn bound_at(&self, folder: &ScanPath, name: &str) -> Bound {
        let is_personal = self.home.as_ref() == Some(folder) && name.starts_with('.');
        self.tighten(&if is_personal { Bound::Anywhere } else { Bound::Folder(folder.clone()) }, folder)
    }

    /// Whatever lies in the workspace leads no further, however it was reached.
    pub fn tighten(&self, bound: &Bound, at: &ScanPath) -> Bound {
        if self.folder_of(at).is_some() { Bound::Workspace } else { bound.clone() }
    }

    pub fn show(&self, path: &ScanPath, scope: Option<Scope>) -> String {
        let in_folder = |index: usize| match (self.folders.len(), path.seen_from(&self.folders[index])) {
            (1, relative) => relative,
            (_, relative) if relative == "." => self.names[index].clone(),
            (_, relative) => format!("{}/{relative}", self.names[index]),
        };
        if let Some(index) = self.folder_index(path) {
            return in_folder(index);
        }
        let is_personal = |home: &&ScanPath| scope.map_or(path.is_in(home), |scope| scope == Scope::Personal);
        if let Some(home) = self.home.as_ref().filter(is_personal) {
            return format!("~/{}", path.seen_from(home));
        }
        let nearest =
            path.ancestors().find_map(|above| self.folders.iter().position(|folder| folder.is_in(&above)));
        nearest.map_or_else(|| path.absolute().into(), in_folder)
    }

    /// The inverse of [`Self::show`].
    pub fn read_back(&self, shown: &str) -> Option<ScanPath> {
        if let (Some(rest), Some(home)) = (shown.strip_prefix("~/"), &self.home) {
            return Some(home.follow(rest));
        }
        if let [only] = &self.folders[..] {
            return Some(only.follow(shown));
        }
        let below = |name: &String| {
            shown.strip_prefix(name.as_str()).filter(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        self.names.iter().zip(&self.folders).find_map(|(name, folder)| Some(folder.follow(below(name)?)))
    }
}
