//! How a simulated agent looks for files. Whatever the scan could not see is recorded as unknown.

use bloodstream_report::words;

use super::{Detail, Fault, Hit, LoadDecision, LoadState, Simulation};
use crate::base::parse::data::Node;
use crate::base::path::{ScanPath, last_segment};
use crate::snapshot::{Bound, FileId, FileOffset, Lookup};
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

/// A settings file that could be parsed.
#[derive(Clone, Copy)]
pub struct SettingsFile<'a> {
    pub id: FileId,
    pub root: &'a Node,
}

impl SettingsFile<'_> {
    pub fn place_of(self, value: &Node) -> FileOffset {
        self.id.at(value.span.start)
    }
}

impl<'a> Simulation<'a> {
    /// A fixed name in a folder of the walk.
    pub fn find(&self, folder: &ScanPath, name: &str) -> Found<'a> {
        if self.snapshot.tree.lacks(folder, name) {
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
            Some(_) if self.snapshot.tree.lacks(folder, name) => return Found::No,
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
        match self.home() {
            Some(home) if !self.snapshot.tree.lacks(home, name) => {
                self.find_path(home.join(name), &Bound::Anywhere)
            }
            _ => Found::No,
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

    pub fn settings(&self, found: Found<'a>) -> Option<SettingsFile<'a>> {
        let hit = found.hit()?;
        self.spend(hit.document.bytes / 16);
        let root = self.snapshot.data(hit.id);
        if root.is_none() && !hit.document.is_blank() {
            self.miss_evidence(&hit.name, "these settings could not be parsed");
        }
        Some(SettingsFile { id: hit.id, root: root? })
    }

    /// The files that a folder location offers, relative to `anchor` or, if personal, to home.
    pub fn items(&self, anchor: &ScanPath, location: &Location) -> Vec<Item<'a>> {
        let is_personal = location.base == Base::Home;
        let anchor = if is_personal { self.home() } else { Some(anchor) };
        let Some(anchor) = anchor else { return Vec::new() };
        if self.snapshot.tree.lacks(anchor, location.path) {
            return Vec::new();
        }
        let bound =
            if is_personal { Bound::Anywhere } else { self.snapshot.layout.bound_at(anchor, location.path) };
        self.items_in(&anchor.join(location.path), &bound, location)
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
