//! One agent started in one folder: what it can see, and a record of what it does.

use std::cell::{Cell, RefCell};

use foldhash::HashSet;

use super::{Detail, Fate, Fault, Hit, Outcome};
use crate::agents::{Agent, Base, Location, Shape};
use crate::effort::Effort;
use crate::parse::data::Node;
use crate::parse::glob::Glob;
use crate::path::{Path, last_segment};
use crate::snapshot::{Bound, Cause, FileId, Lookup, Snapshot};
use crate::words;

/// Weighing an ordinary file takes about so many steps of an [`Effort`].
const STEPS_FOR_A_FILE: usize = 40;

pub const PERSONAL: &str = "your personal file, sent in every workspace";
pub const ON_THE_WAY_TO_THE_WORK: &str = "in a folder that holds the file being worked on";

pub struct Session<'a> {
    pub snapshot: &'a Snapshot,
    pub agent: &'static Agent,
    /// Where the agent starts.
    pub start: Path,
    /// The file it works on.
    pub target: Option<Path>,
    /// Every searched folder from the top down to `start`.
    pub walk: Vec<Path>,
    /// The folders from just below `start` down to where the work is.
    pub below: Vec<Path>,
    /// Where in `walk` the repository's root is.
    git_root: Option<usize>,
    outcomes: RefCell<Vec<Outcome>>,
    sent: RefCell<HashSet<FileId>>,
    lacks_evidence: Cell<bool>,
    pub(super) imports_expanded: Cell<usize>,
    /// On large files and costly patterns, which each start meets again.
    effort: Effort,
}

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
}

/// A file in a rules, skills or agents folder.
pub struct Item<'a> {
    pub hit: Hit<'a>,
    pub relative: &'a str,
    pub is_link: bool,
}

impl<'a> Session<'a> {
    /// `from` and `target` are real paths inside the workspace.
    pub fn new(snapshot: &'a Snapshot, agent: &'static Agent, from: &Path, target: Option<&Path>) -> Self {
        let layout = &snapshot.layout;
        let workspace = layout.folder_of(from).unwrap_or(from);
        let start =
            if agent.loading.as_ref().is_some_and(|it| it.starts_anywhere) { from } else { workspace }
                .clone();
        let mut walk: Vec<Path> = start
            .ancestors()
            .take_while(|it| it.is_in(workspace))
            .chain(layout.parents(workspace).iter().cloned())
            .collect();
        walk.reverse();
        let work = target.map_or(from.clone(), Path::folder);
        let mut below: Vec<Path> =
            work.ancestors().take_while(|folder| folder.is_in(&start) && *folder != start).collect();
        below.reverse();
        let is_root = |folder: &Path| match snapshot.tree.listing(folder) {
            Some(listing) => listing.kind_of(".git").is_some(),
            None if snapshot.tree.lacks(folder, ".git") => false,
            None => snapshot.resolve(&folder.join(".git"), &Bound::Folder(folder.clone())).is_present(),
        };
        // With the parents out of sight, the workspace folder is taken for the repository's root.
        let git_root = walk.iter().rposition(is_root).or(layout.home.is_none().then_some(0));
        Self {
            snapshot,
            agent,
            start,
            target: target.cloned(),
            walk,
            below,
            git_root,
            outcomes: RefCell::default(),
            sent: RefCell::default(),
            lacks_evidence: Cell::new(false),
            imports_expanded: Cell::new(0),
            effort: Effort::default(),
        }
    }

    /// From the repository's root down to the start; outside a repository, the start alone.
    pub fn repository(&self) -> &[Path] {
        &self.walk[self.git_root.unwrap_or(self.walk.len() - 1)..]
    }

    /// The same; outside a repository, every folder above too.
    pub fn repository_or_all(&self) -> &[Path] {
        &self.walk[self.git_root.unwrap_or(0)..]
    }

    pub fn home(&self) -> Option<&'a Path> {
        self.snapshot.layout.home.as_ref()
    }

    pub fn add(&self, mut outcome: Outcome) {
        if let (Fate::Loaded { again, .. }, Some(id)) = (&mut outcome.fate, outcome.file) {
            *again = !self.sent.borrow_mut().insert(id);
            outcome.fault = outcome.fault.or(again.then_some(Fault::SentTwice));
        }
        self.outcomes.borrow_mut().push(outcome);
    }

    pub fn has_sent(&self, id: FileId) -> bool {
        self.sent.borrow().contains(&id)
    }

    pub fn affords(&self, steps: usize) -> bool {
        self.effort.affords(steps)
    }

    /// What it took to give these outcomes, in files weighed.
    pub fn weight(&self, outcomes: &[Outcome]) -> usize {
        outcomes.len() + self.effort.steps() / STEPS_FOR_A_FILE
    }

    /// None, for a pattern that is too costly and for all that come after too many.
    pub fn compile(&self, pattern: &str, compile: fn(&str) -> Option<Glob>) -> Option<Glob> {
        let glob = self.affords(1).then(|| compile(pattern))?;
        self.affords(Glob::steps_to_compile(glob.as_ref()));
        glob
    }

    pub fn matches(&self, glob: &Glob, path: &str) -> bool {
        self.affords(glob.alternatives()) && glob.matches(path)
    }

    fn miss_evidence(&self, name: &Path, reason: &'static str) {
        self.lacks_evidence.set(true);
        self.add(Outcome::of_name(name, Fate::Unknown, reason));
    }

    /// Runs one part of the agent's rules.
    pub fn run(&self, part: fn(&Session)) -> Vec<Outcome> {
        part(self);
        if self.effort.is_spent() {
            self.lacks_evidence.set(true);
            let reason = "there are too many patterns or settings here to try them all";
            self.add(Outcome::of_name(&self.start, Fate::Unknown, reason).fault(Fault::TooMuchWork));
        }
        let mut outcomes = self.outcomes.take();
        // A setting that could not be followed may name the very folder that seems too deep.
        if outcomes.iter().any(|outcome| outcome.fate == Fate::Unknown && self.is_about_settings(outcome)) {
            for outcome in outcomes.iter_mut().filter(|outcome| outcome.fault == Some(Fault::TooDeep)) {
                outcome.fault = None;
            }
        }
        if self.lacks_evidence.take() {
            outcomes.iter_mut().for_each(|outcome| {
                outcome.fault = outcome.fault.filter(|fault| !fault.needs_all_evidence())
            });
        }
        outcomes
    }

    /// It is about the start as a whole, or about a settings file.
    fn is_about_settings(&self, outcome: &Outcome) -> bool {
        let file = self.snapshot.by_path.get(&outcome.path);
        outcome.path == self.start || file.is_some_and(|&id| self.snapshot[id].holds_settings())
    }

    /// Whether personal and parent files should count but could not be searched.
    pub fn is_blind_beyond_workspace(&self) -> bool {
        let has_personal_files = self.agent.locations.iter().any(|location| location.base == Base::Home);
        has_personal_files
            && [Cause::Untrusted, Cause::HomeUnreachable]
                .into_iter()
                .any(|it| self.snapshot.obstacles.contains_key(&(None, it)))
    }

    /// A fixed name in a folder of the walk.
    pub fn find(&self, folder: &Path, name: &str) -> Found<'a> {
        if self.snapshot.tree.lacks(folder, name) {
            return Found::No;
        }
        self.find_path(folder.join(name), &self.snapshot.layout.bound_at(folder, name))
    }

    /// The exact name if it is there, else one that differs by letter case.
    pub fn find_in_any_case(&self, folder: &Path, name: &str) -> Found<'a> {
        let exact = self.find(folder, name);
        if !matches!(exact, Found::No) {
            return exact;
        }
        let holder = match name.rsplit_once('/') {
            Some(_) if self.snapshot.tree.lacks(folder, name) => return exact,
            Some((folders, _)) => folder.join(folders),
            None => folder.clone(),
        };
        let wanted = last_segment(name);
        let names = self.snapshot.tree.listing(&holder).map(|it| it.in_any_case(wanted)).unwrap_or_default();
        names.into_iter().rfind(|name| *name != wanted).map_or(exact, |name| self.find(&holder, name))
    }

    pub fn find_personal(&self, name: &str) -> Found<'a> {
        let home = self.home().filter(|home| !self.snapshot.tree.lacks(home, name));
        home.map_or(Found::No, |home| self.find_path(home.join(name), &Bound::Anywhere))
    }

    pub fn find_path(&self, name: Path, bound: &Bound) -> Found<'a> {
        self.take(&self.snapshot.resolve(&name, bound), name)
    }

    pub fn take(&self, lookup: &Lookup, name: Path) -> Found<'a> {
        let reason = match lookup {
            Lookup::Absent | Lookup::Folder(_) => return Found::No,
            Lookup::Dangling(_) | Lookup::Loop(_) => {
                self.add(Outcome::of_name(&name, Fate::Ignored, "it is a link that leads nowhere"));
                return Found::No;
            }
            Lookup::File(real) | Lookup::Special(real) => match self.snapshot.by_path.get(real) {
                Some(&id) => match &self.snapshot[id].document {
                    Some(document) => {
                        self.affords(document.bytes / 512);
                        return Found::Yes(Hit { id, path: &self.snapshot[id].path, name, document });
                    }
                    None => "it could not be read",
                },
                None => "the scan did not read it",
            },
            Lookup::LinkOutside(_) | Lookup::Outside => {
                "it leads outside the workspace, where a scan does not follow"
            }
            Lookup::Failed(..) => "it could not be looked up",
            Lookup::Unasked(..) => "the scan did not look there",
        };
        self.miss_evidence(&name, reason);
        Found::Maybe
    }

    /// A settings file's id and tree.
    pub fn settings(&self, found: Found<'a>) -> Option<(FileId, &'a Node)> {
        let hit = found.hit()?;
        self.affords(hit.document.bytes / 16);
        let root = self.snapshot.data(hit.id);
        if root.is_none() && !hit.document.is_blank() {
            self.miss_evidence(&hit.name, "these settings could not be parsed");
        }
        Some((hit.id, root?))
    }

    /// The files that a folder location offers, relative to `anchor` or, if personal, to home.
    pub fn items(&self, anchor: &Path, location: &Location) -> Vec<Item<'a>> {
        let is_personal = location.base == Base::Home;
        let anchor = if is_personal { self.home() } else { Some(anchor) };
        let Some(anchor) = anchor.filter(|it| !self.snapshot.tree.lacks(it, location.path)) else {
            return Vec::new();
        };
        let bound =
            if is_personal { Bound::Anywhere } else { self.snapshot.layout.bound_at(anchor, location.path) };
        self.items_in(&anchor.join(location.path), &bound, location)
    }

    pub fn items_in(&self, folder: &Path, bound: &Bound, location: &Location) -> Vec<Item<'a>> {
        match &self.snapshot.resolve(folder, &self.snapshot.layout.tighten(bound, folder)) {
            Lookup::Folder(real) if self.snapshot.tree.listing(real).is_none() => {
                self.miss_evidence(folder, "it was not listed")
            }
            Lookup::Folder(_) | Lookup::File(_) => {}
            other => drop(self.take(other, folder.clone())),
        }
        let mut items = Vec::new();
        for member in self.snapshot.members.get(folder).into_iter().flatten() {
            let may_be_a_folder =
                !member.lookup.is_present() && !last_segment(&member.relative).contains('.');
            if !location.takes(&member.relative) && !may_be_a_folder {
                continue;
            }
            let Some(hit) = self.take(&member.lookup, folder.join(&member.relative)).hit() else { continue };
            match location.shape {
                Shape::Files { depth, .. } if member.relative.matches('/').count() > depth => {
                    self.add(self.too_deep(&hit, folder, depth));
                }
                _ => items.push(Item { hit, relative: &member.relative, is_link: member.is_link }),
            }
        }
        items
    }

    /// For a file that lies more than `depth` folders below the one that is searched.
    fn too_deep(&self, hit: &Hit, searched: &Path, depth: usize) -> Outcome {
        let shown = words::quote(&self.snapshot.show(searched));
        let reason = match depth {
            0 => format!("it is in a subfolder of {shown}, and subfolders are not searched"),
            _ => format!("it is more than {depth} folders below {shown}, where the search stops"),
        };
        let detail = Detail::TooDeep { searched: searched.clone(), right: searched.join(hit.name.name()) };
        hit.ignored(reason).fault(Fault::TooDeep).with_detail(detail)
    }

    /// Sends a file whole, unless it went already under another name.
    pub fn send_once(&self, hit: &Hit, fate: Fate, reason: &'static str) {
        if !self.has_sent(hit.id) {
            self.add(hit.whole(fate, reason));
        }
    }

    /// For an agent that sent 100 kB whole and stopped at 5 MB.
    pub fn doubt_if_huge(&self, hit: &Hit) {
        if hit.document.bytes > 256 << 10 {
            self.add(hit.outcome(
                Fate::Unknown,
                "somewhere between 100 kB and 5 MB a file stops the agent from starting",
            ));
        }
    }

    /// For an agent that picks up one name in each folder it works in.
    pub fn attach_nested(&self, name: &str) {
        for hit in self.below.iter().filter_map(|folder| self.find(folder, name).hit()) {
            self.send_once(&hit, Fate::Attached, ON_THE_WAY_TO_THE_WORK);
        }
    }

    /// Says why a folder of the walk counts.
    pub fn place_of(&self, folder: &Path) -> &'static str {
        match self.git_root.map(|index| &self.walk[index]) {
            _ if *folder == self.start => "in the starting folder",
            Some(root) if root == folder => "at the repository's root",
            Some(root) if root.is_in(folder) => "above the repository's root",
            _ => "above the starting folder",
        }
    }
}
