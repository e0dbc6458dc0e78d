//! Where the workspace and the home folder lie, how far a path may lead, and how paths are spelled.

use std::iter;

use foldhash::HashMap;

use crate::base::host::{HomeAccess, Input, Place, Variable};
use crate::base::limits;
use crate::base::path::{ScanPath, first_segment, has_drive};
use crate::spec::{AgentSpec, Scope};

#[derive(Default)]
pub struct Layout {
    /// The hosts' names for file systems. A path's volume is an index into this list.
    authorities: Vec<String>,
    pub folders: Vec<ScanPath>,
    /// Each workspace folder's first place in `folders`.
    indexes: HashMap<ScanPath, usize>,
    parents: HashMap<ScanPath, Vec<ScanPath>>,
    /// The workspace folders' names. They are distinct, even where the editor's are not.
    pub names: Vec<String>,
    /// Present when personal and parent sources are searched.
    pub home: Option<ScanPath>,
    /// Each workspace folder whose real path is another, after that path.
    real_folders: Vec<(ScanPath, ScanPath)>,
    /// Empty without `home`.
    variables: Vec<Variable>,
    /// Starting folders and explained files. The way to them is searched even through skipped folders.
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
    /// Only for the user's own files and settings.
    Anywhere,
}

impl Layout {
    pub fn new(input: &Input) -> Self {
        let mut layout = Self { trusted: input.trusted, windows: input.windows, ..Self::default() };
        for folder in input.folders.iter().take(limits::ROOTS) {
            let path = layout.adopt(&folder.place);
            layout.names.push(layout.unused_name(&folder.name));
            let real = layout.real(input, &folder.place);
            layout.real_folders.extend((real != path).then(|| (real, path.clone())));
            layout.indexes.entry(path.clone()).or_insert(layout.folders.len());
            layout.folders.push(path);
        }
        if input.trusted
            && let HomeAccess::Reachable { home } = &input.home_access
        {
            let (given, real) = (layout.adopt(home), layout.real(input, home));
            layout.home = Some(layout.as_a_parent(&real).unwrap_or(given));
            layout.variables = input.variables.iter().filter(|it| !it.value.is_empty()).cloned().collect();
        }
        layout.parents =
            layout.folders.iter().map(|folder| (folder.clone(), layout.searched_above(folder))).collect();
        layout.focus = input.focus.iter().filter_map(|place| layout.path(place)).collect();
        layout
    }

    fn real(&mut self, input: &Input, place: &Place) -> ScanPath {
        self.adopt(
            input.aliases.iter().find(|alias| alias.given == *place).map_or(place, |alias| &alias.real),
        )
    }

    /// The spelling under which a search of the workspace's parents would come to this real folder.
    fn as_a_parent(&self, real: &ScanPath) -> Option<ScanPath> {
        self.folders.iter().find_map(|given| {
            let real_folder =
                self.real_folders.iter().find(|(_, it)| it == given).map_or(given, |(real, _)| real);
            let way = real_folder.below(real)?;
            let parent = given.ancestors().nth(way.split_terminator('/').count())?;
            given.below(&parent)?.eq_ignore_ascii_case(way).then_some(parent)
        })
    }

    /// A junction's target is always absolute, and in whatever spelling its maker used.
    fn as_the_workspace_spells(&self, path: ScanPath) -> ScanPath {
        let own = self.folders.iter().map(|folder| (folder, folder));
        let respelled = own.chain(self.real_folders.iter().map(|(real, given)| (real, given))).find_map(
            |(known, given)| {
                let (start, rest) = path.key().split_at_checked(known.key().len())?;
                let is_same =
                    start == known.key() || (self.windows && start.eq_ignore_ascii_case(known.key()));
                (is_same && (rest.is_empty() || rest.starts_with('/'))).then(|| given.follow(rest))
            },
        );
        respelled.unwrap_or(path)
    }

    /// `app`, or else `app (2)`, `app (3)` and so on.
    fn unused_name(&self, wanted: &str) -> String {
        let mut name = wanted.to_string();
        let mut number = 1;
        while self.names.contains(&name) {
            number += 1;
            name = format!("{wanted} ({number})");
        }
        name
    }

    /// The place's path. Its file system is given a number if it has none yet.
    fn adopt(&mut self, place: &Place) -> ScanPath {
        if let Some(path) = self.path(place) {
            return path;
        }
        self.authorities.push(place.authority.clone());
        self.on_volume(self.authorities.len() - 1, &place.path)
    }

    fn on_volume(&self, volume: usize, absolute: &str) -> ScanPath {
        let absolute = absolute.trim_start_matches('/');
        if self.windows && has_drive(absolute) {
            return ScanPath::new(volume, &(absolute[..1].to_ascii_lowercase() + &absolute[1..]));
        }
        ScanPath::new(volume, absolute)
    }

    /// None for a place on a file system that holds neither a workspace folder nor home.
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
        let drive = first_segment(from.absolute().trim_start_matches('/'));
        if text.starts_with("//") || text.starts_with("\\\\") || text.contains('\0') {
            None
        } else if self.windows && text.starts_with('/') && !has_drive(&text[1..]) && has_drive(drive) {
            // Without a drive, Windows stays on the current one.
            self.locate(from, &format!("{drive}{text}"))
        } else if text.starts_with('/') || (self.windows && has_drive(text)) {
            Some(self.as_the_workspace_spells(self.on_volume(from.volume(), text)))
        } else if let Some(rest) = text.strip_prefix("~/") {
            Some(self.home.as_ref()?.follow(rest))
        } else {
            Some(from.follow(text))
        }
    }

    pub fn has_variables(&self) -> bool {
        !self.variables.is_empty()
    }

    pub fn variable(&self, name: &str) -> Option<&str> {
        self.variables.iter().find(|variable| variable.name == name).map(|variable| variable.value.as_str())
    }

    /// Where a path in a variable points. An agent takes a relative one from where it starts.
    pub fn locate_for_user(&self, text: &str) -> Option<ScanPath> {
        self.locate(self.folders.first().or(self.home.as_ref())?, text)
    }

    pub fn variable_path(&self, name: &str) -> Option<ScanPath> {
        self.locate_for_user(self.variable(name)?)
    }

    /// Where the agent looks for what lies at `~/name` unless a variable moves it.
    pub fn personal(&self, agent: &AgentSpec, name: &str) -> Option<ScanPath> {
        let moved = agent.moves.iter().find_map(|moved| {
            let rest = name.strip_prefix(moved.from)?;
            let is_inside = moved.from.is_empty() || rest.is_empty() || rest.starts_with('/');
            let folder = self.variable_path(moved.variable).filter(|_| is_inside)?;
            Some(folder.follow(moved.to).follow(rest))
        });
        moved.or_else(|| Some(self.home.as_ref()?.join(name)))
    }

    /// Where a name lies in each workspace folder or, if it begins with `~/`, among the agent's personal files.
    pub fn places_of(&self, agent: &AgentSpec, name: &str) -> Vec<(ScanPath, Bound)> {
        match name.strip_prefix("~/") {
            Some(name) => Vec::from_iter(self.personal(agent, name).map(|path| (path, Bound::Anywhere))),
            None => self.folders.iter().map(|folder| (folder.join(name), Bound::Workspace)).collect(),
        }
    }

    pub fn managed_folders(&self, agent: &AgentSpec) -> impl Iterator<Item = ScanPath> {
        let on_this_system = agent.managed_folders.iter().filter(|folder| has_drive(folder) == self.windows);
        on_this_system.filter_map(|folder| Some(self.on_volume(self.home.as_ref()?.volume(), folder)))
    }

    /// A path as a program on this system would write it.
    pub fn native(&self, path: &ScanPath) -> String {
        match path.absolute().strip_prefix('/').filter(|rest| self.windows && has_drive(rest)) {
            Some(rest) => rest[..1].to_ascii_uppercase() + &rest[1..].replace('/', "\\"),
            None => path.absolute().into(),
        }
    }

    /// The innermost workspace folder that holds the path.
    pub fn folder_index(&self, path: &ScanPath) -> Option<usize> {
        if let [only] = &self.folders[..] {
            return if path.is_in(only) { Some(0) } else { None };
        }
        // Going up by keys, not by paths, allocates nothing.
        let mut upwards =
            iter::successors(Some(path.key()), |key| key.rsplit_once('/').map(|(parent, _)| parent));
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
        let is_beside_home = self.home.as_ref().is_some_and(|home| home.volume() == folder.volume());
        if !is_beside_home {
            return Vec::new();
        }
        // On Windows, there is no folder above a drive.
        let exists = |parent: &ScanPath| !self.windows || parent.parent().is_some();
        folder.ancestors().skip(1).filter(exists).collect()
    }

    /// The folder, known to be real, from which `path` is looked up. None when it is out of bounds.
    pub fn base(&self, path: &ScanPath, bound: &Bound) -> Option<ScanPath> {
        if let Some(folder) = self.folder_of(path) {
            return Some(folder.clone());
        }
        match bound {
            Bound::Folder(folder) if path.is_in(folder) => Some(folder.clone()),
            Bound::Folder(_) | Bound::Workspace => None,
            Bound::Anywhere => match &self.home {
                Some(home) if path.is_in(home) => Some(home.clone()),
                _ => Some(path.top()),
            },
        }
    }

    /// The bound for a fixed name in a folder on an agent's way. Home's dot folders are personal even
    /// where home is also a parent.
    pub fn bound_at(&self, folder: &ScanPath, name: &str) -> Bound {
        let is_personal = self.home.as_ref() == Some(folder) && name.starts_with('.');
        let bound = if is_personal { Bound::Anywhere } else { Bound::Folder(folder.clone()) };
        self.tighten(&bound, folder)
    }

    /// Whatever lies in the workspace leads no further, however it was reached.
    pub fn tighten(&self, bound: &Bound, at: &ScanPath) -> Bound {
        if self.folder_of(at).is_some() { Bound::Workspace } else { bound.clone() }
    }

    /// A path as the report spells it. `scope` is that of the file there, if the scan has one.
    pub fn show(&self, path: &ScanPath, scope: Option<Scope>) -> String {
        if let Some(index) = self.folder_index(path) {
            return self.show_from_folder(path, index);
        }
        if let Some(home) = &self.home {
            let is_personal = match scope {
                Some(scope) => scope == Scope::Personal,
                None => path.is_in(home),
            };
            if is_personal {
                return format!("~/{}", path.seen_from(home));
            }
        }
        let nearest =
            path.ancestors().find_map(|above| self.folders.iter().position(|folder| folder.is_in(&above)));
        match nearest {
            Some(index) => self.show_from_folder(path, index),
            None => path.absolute().into(),
        }
    }

    /// With several workspace folders, a path begins with its folder's name.
    fn show_from_folder(&self, path: &ScanPath, index: usize) -> String {
        let relative = path.seen_from(&self.folders[index]);
        if self.folders.len() == 1 {
            relative
        } else if relative == "." {
            self.names[index].clone()
        } else {
            format!("{}/{relative}", self.names[index])
        }
    }

    /// The inverse of [`Self::show`].
    pub fn read_back(&self, shown: &str) -> Option<ScanPath> {
        if let (Some(rest), Some(home)) = (shown.strip_prefix("~/"), &self.home) {
            return Some(home.follow(rest));
        }
        if let Some(home) = self.home.as_ref().filter(|_| shown.starts_with('/')) {
            return Some(home.top().follow(shown));
        }
        if let [only] = &self.folders[..] {
            return Some(only.follow(shown));
        }
        for (name, folder) in self.names.iter().zip(&self.folders) {
            if let Some(rest) = shown.strip_prefix(name.as_str())
                && (rest.is_empty() || rest.starts_with('/'))
            {
                return Some(folder.follow(rest));
            }
        }
        None
    }
}
