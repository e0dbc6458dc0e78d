//! How a simulated agent looks for files. Whatever the scan could not see is recorded as unknown.

use bloodstream_report::words;

use super::{Detail, Fault, Hit, LoadDecision, LoadState, Simulation};
use crate::base::path::{ScanPath, last_segment};
use crate::model::plugins::{self, Plugin};
use crate::snapshot::{Bound, Lookup};
use crate::spec::plugin::PluginPart;
use crate::spec::{Base, Location, Shape};

pub enum Found<'a> {
    Yes(Hit<'a>),
    No,
    /// Already recorded as unknown.
    Maybe,
}

impl<'a> Found<'a> {
    pub fn hit(self) -> Option<Hit<'a>> {
        if let Self::Yes(hit) = self { Some(hit) } else { None }
    }

    pub fn may_exist(&self) -> bool {
        !matches!(self, Self::No)
    }
}

/// A file in a rules, skills or agents folder.
pub struct Item<'a> {
    pub hit: Hit<'a>,
    pub relative: &'a str,
    pub is_link: bool,
}

impl<'a> Simulation<'a> {
    /// A fixed name in a folder of the walk.
    pub fn find(&self, folder: &ScanPath, name: &str) -> Found<'a> {
        if self.lacks(folder, name) {
            return Found::No;
        }
        self.find_path(folder.join(name), &self.snapshot.layout.bound_at(folder, name))
    }

    /// The exact name if it is there, else one that differs by letter case.
    pub fn find_in_any_case(&self, folder: &ScanPath, name: &str) -> Found<'a> {
        let exact = self.find(folder, name);
        if exact.may_exist() {
            return exact;
        }
        let holder = match name.rsplit_once('/') {
            Some(_) if self.lacks(folder, name) => return Found::No,
            Some((folders, _)) => folder.join(folders),
            None => folder.clone(),
        };
        let Some(listing) = self.snapshot.tree.listing(&holder) else { return Found::No };
        let wanted = last_segment(name);
        match listing.in_any_case(wanted).into_iter().rfind(|spelling| *spelling != wanted) {
            Some(spelling) => self.find(&holder, spelling),
            None => Found::No,
        }
    }

    pub fn find_personal(&self, name: &str) -> Found<'a> {
        self.personal(name).map_or(Found::No, |path| self.find_path(path, &Bound::Anywhere))
    }

    /// Where the agent looks for `~/name`. None where it is certain to find nothing.
    pub fn personal(&self, name: &str) -> Option<ScanPath> {
        let layout = &self.snapshot.layout;
        // Most people have few agents, and this is asked for each start.
        if !layout.has_variables() && self.snapshot.tree.lacks(self.home()?, name) {
            return None;
        }
        layout.personal(self.agent, name)
    }

    pub fn find_managed(&self, name: &str) -> Found<'a> {
        let folders = self.snapshot.layout.managed_folders(self.agent);
        let mut found = folders.map(|folder| self.find_path(folder.join(name), &Bound::Anywhere));
        found.find(Found::may_exist).unwrap_or(Found::No)
    }

    /// One of the agent's single files, relative to `anchor` unless it is personal.
    pub fn find_at(&self, anchor: &ScanPath, location: &Location) -> Found<'a> {
        match location.base {
            Base::Home => self.find_personal(location.path),
            Base::Managed => self.find_managed(location.path),
            _ => self.find(anchor, location.path),
        }
    }

    pub fn find_path(&self, name: ScanPath, bound: &Bound) -> Found<'a> {
        self.found_by(&self.snapshot.resolve(&name, bound), name)
    }

    /// What the agent gets from a lookup that it made under `name`.
    pub fn found_by(&self, lookup: &Lookup, name: ScanPath) -> Found<'a> {
        let reason = match lookup {
            Lookup::File(real) | Lookup::Special(real) => return self.read_file(real, name),
            Lookup::Absent | Lookup::Folder(_) => return Found::No,
            Lookup::Dangling(_) | Lookup::Loop(_) => {
                self.add(LoadDecision::of_name(&name, LoadState::Ignored, "it is a link that leads nowhere"));
                return Found::No;
            }
            Lookup::LinkOutside(_) | Lookup::Outside => {
                "it leads outside the workspace, where a scan does not follow"
            }
            Lookup::Failed(..) => "it could not be looked up",
            Lookup::Unasked(..) => "the scan did not look there",
        };
        self.miss_evidence(&name, reason);
        Found::Maybe
    }

    fn read_file(&self, real: &ScanPath, name: ScanPath) -> Found<'a> {
        let Some(&id) = self.snapshot.by_path.get(real) else {
            self.miss_evidence(&name, "the scan did not read it");
            return Found::Maybe;
        };
        let file = &self.snapshot[id];
        let Some(document) = &file.document else {
            self.miss_evidence(&name, "it could not be read");
            return Found::Maybe;
        };
        self.spend(document.bytes / 512);
        Found::Yes(Hit { id, path: &file.path, name, document })
    }

    /// The files that a folder location offers, relative to `anchor` unless it is personal.
    pub fn items(&self, anchor: &ScanPath, location: &Location) -> Vec<Item<'a>> {
        let layout = &self.snapshot.layout;
        let in_folder = |folder: ScanPath| self.items_in(&folder, &Bound::Anywhere, location);
        match location.base {
            Base::Home => self.personal(location.path).map(in_folder).unwrap_or_default(),
            Base::Managed => {
                layout.managed_folders(self.agent).flat_map(|it| in_folder(it.join(location.path))).collect()
            }
            _ if self.lacks(anchor, location.path) => Vec::new(),
            _ => {
                self.items_in(&anchor.join(location.path), &layout.bound_at(anchor, location.path), location)
            }
        }
    }

    /// The file or files of any location.
    pub fn hits(&self, anchor: &ScanPath, location: &Location) -> Vec<Hit<'a>> {
        match location.shape {
            Shape::File => Vec::from_iter(self.find_at(anchor, location).hit()),
            _ => self.items(anchor, location).into_iter().map(|item| item.hit).collect(),
        }
    }

    /// The files of one part of a plugin.
    pub fn plugin_items(&self, plugin: &Plugin, part: &PluginPart) -> Vec<Item<'a>> {
        let mut items = Vec::new();
        for place in plugin.places(self.snapshot, part) {
            if plugins::is_one_file(&place) {
                let hit = self.find_path(place, &plugin.bound()).hit();
                items.extend(hit.map(|hit| Item { relative: hit.path.name(), is_link: false, hit }));
            } else {
                items.extend(self.items_in(&place, &plugin.bound(), part.location));
            }
        }
        items
    }

    pub fn items_in(&self, folder: &ScanPath, bound: &Bound, location: &Location) -> Vec<Item<'a>> {
        self.note_unless_listed(folder, bound);
        let mut items = Vec::new();
        for member in self.snapshot.members.get(folder).into_iter().flatten() {
            let may_be_a_folder =
                !member.lookup.is_present() && !last_segment(&member.relative).contains('.');
            if !location.takes(&member.relative) && !may_be_a_folder {
                continue;
            }
            let Some(hit) = self.found_by(&member.lookup, folder.join(&member.relative)).hit() else {
                continue;
            };
            if let Shape::Files { depth, .. } = location.shape
                && member.relative.matches('/').count() > depth
            {
                self.add(self.too_deep(&hit, folder, depth));
            } else {
                items.push(Item { hit, relative: &member.relative, is_link: member.is_link });
            }
        }
        items
    }

    fn note_unless_listed(&self, folder: &ScanPath, bound: &Bound) {
        match &self.snapshot.resolve(folder, &self.snapshot.layout.tighten(bound, folder)) {
            Lookup::Folder(real) if self.snapshot.tree.listing(real).is_none() => {
                self.miss_evidence(folder, "it was not listed")
            }
            Lookup::Folder(_) | Lookup::File(_) => {}
            failed => {
                // Records why the lookup gave no folder.
                self.found_by(failed, folder.clone());
            }
        }
    }

    /// For a file that lies more than `depth` folders below the one that is searched.
    fn too_deep(&self, hit: &Hit, searched: &ScanPath, depth: usize) -> LoadDecision {
        let shown = words::quote(&self.snapshot.show(searched));
        let reason = match depth {
            0 => format!("it is in a subfolder of {shown}, and subfolders are not searched"),
            _ => format!("it is more than {depth} folders below {shown}, where the search stops"),
        };
        let detail = Detail::TooDeep { searched: searched.clone(), right: searched.join(hit.name.name()) };
        hit.ignored(reason).fault(Fault::TooDeep).with_detail(detail)
    }
}
