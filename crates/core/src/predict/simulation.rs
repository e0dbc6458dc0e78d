//! One agent started in one folder: what it can see, and a record of what it does.

use std::cell::{Cell, RefCell};

use bloodstream_report::words;
use foldhash::HashSet;

use super::{Detail, Fault, Hit, LoadDecision, LoadState};
use crate::base::parse::data::Node;
use crate::base::parse::glob::Glob;
use crate::base::path::{ScanPath, last_segment};
use crate::base::work_budget::WorkBudget;
use crate::snapshot::{Bound, CoverageGap, FileId, Lookup, Snapshot};
use crate::spec::StartingFolder;
use crate::spec::{AgentSpec, Base, Location, Shape};

/// Weighing an ordinary file takes about so many steps of an [`WorkBudget`].
const STEPS_FOR_A_FILE: usize = 40;

pub const PERSONAL: &str = "your personal file, sent in every workspace";
pub const ON_THE_WAY_TO_THE_WORK: &str = "in a folder that holds the file being worked on";

pub struct Simulation<'a> {
    pub snapshot: &'a Snapshot,
    pub agent: &'static AgentSpec,
    /// Where the agent starts.
    pub start: ScanPath,
    /// The file it works on.
    pub target: Option<ScanPath>,
    /// Every searched folder from the top down to `start`.
    pub walk: Vec<ScanPath>,
    /// The folders from just below `start` down to where the work is.
    pub below: Vec<ScanPath>,
    /// Where in `walk` the repository's root is.
    git_root: Option<usize>,
    decisions: RefCell<Vec<LoadDecision>>,
    sent: RefCell<HashSet<FileId>>,
    lacks_evidence: Cell<bool>,
    pub(super) imports_expanded: Cell<usize>,
    /// On large files and costly patterns, which each start meets again.
    work_budget: WorkBudget,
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

impl<'a> Simulation<'a> {
    /// `from` and `target` are real paths inside the workspace.
    pub fn new(
        snapshot: &'a Snapshot,
        agent: &'static AgentSpec,
        from: &ScanPath,
        target: Option<&ScanPath>,
    ) -> Self {
        let layout = &snapshot.layout;
        let workspace = layout.folder_of(from).unwrap_or(from);
        let start = if agent.starts_in == Some(StartingFolder::Any) { from } else { workspace }.clone();
        let mut walk: Vec<ScanPath> = start
            .ancestors()
            .take_while(|it| it.is_in(workspace))
            .chain(layout.parents(workspace).iter().cloned())
            .collect();
        walk.reverse();
        let work = target.map_or(from.clone(), ScanPath::folder);
        let mut below: Vec<ScanPath> =
            work.ancestors().take_while(|folder| folder.is_in(&start) && *folder != start).collect();
        below.reverse();
        let is_root = |folder: &ScanPath| match snapshot.tree.listing(folder) {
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
            decisions: RefCell::default(),
            sent: RefCell::default(),
            lacks_evidence: Cell::new(false),
            imports_expanded: Cell::new(0),
            work_budget: WorkBudget::default(),
        }
    }

    /// From the repository's root down to the start; outside a repository, the start alone.
    pub fn repository(&self) -> &[ScanPath] {
        &self.walk[self.git_root.unwrap_or(self.walk.len() - 1)..]
    }

    /// The same; outside a repository, every folder above too.
    pub fn repository_or_all(&self) -> &[ScanPath] {
        &self.walk[self.git_root.unwrap_or(0)..]
    }

    pub fn home(&self) -> Option<&'a ScanPath> {
        self.snapshot.layout.home.as_ref()
    }

    pub fn add(&self, mut decision: LoadDecision) {
        if let (LoadState::Loaded { again, .. }, Some(id)) = (&mut decision.state, decision.file) {
            *again = !self.sent.borrow_mut().insert(id);
            decision.fault = decision.fault.or(again.then_some(Fault::SentTwice));
        }
        self.decisions.borrow_mut().push(decision);
    }

    pub fn has_sent(&self, id: FileId) -> bool {
        self.sent.borrow().contains(&id)
    }

    pub fn spend(&self, steps: usize) -> bool {
        self.work_budget.spend(steps)
    }

    /// What it took to give these outcomes, in files weighed.
    pub fn weight(&self, decisions: &[LoadDecision]) -> usize {
        decisions.len() + self.work_budget.steps() / STEPS_FOR_A_FILE
    }

    /// None, for a pattern that is too costly and for all that come after too many.
    pub fn compile(&self, pattern: &str, compile: fn(&str) -> Option<Glob>) -> Option<Glob> {
        let glob = self.spend(1).then(|| compile(pattern))?;
        self.spend(Glob::steps_to_compile(glob.as_ref()));
        glob
    }

    pub fn matches(&self, glob: &Glob, path: &str) -> bool {
        self.spend(glob.alternatives()) && glob.matches(path)
    }

    fn miss_evidence(&self, name: &ScanPath, reason: &'static str) {
        self.lacks_evidence.set(true);
        self.add(LoadDecision::of_name(name, LoadState::Unknown, reason));
    }

    /// Runs one part of the agent's rules.
    pub fn run(&self, part: fn(&Simulation)) -> Vec<LoadDecision> {
        part(self);
        if self.work_budget.is_spent() {
            self.lacks_evidence.set(true);
            let reason = "there are too many patterns or settings here to try them all";
            self.add(
                LoadDecision::of_name(&self.start, LoadState::Unknown, reason).fault(Fault::TooMuchWork),
            );
        }
        let mut decisions = self.decisions.take();
        // A setting that could not be followed may name the very folder that seems too deep.
        if decisions
            .iter()
            .any(|decision| decision.state == LoadState::Unknown && self.is_about_settings(decision))
        {
            for decision in decisions.iter_mut().filter(|decision| decision.fault == Some(Fault::TooDeep)) {
                decision.fault = None;
            }
        }
        if self.lacks_evidence.take() {
            decisions.iter_mut().for_each(|decision| {
                decision.fault = decision.fault.filter(|fault| !fault.needs_all_evidence())
            });
        }
        decisions
    }

    /// It is about the start as a whole, or about a settings file.
    fn is_about_settings(&self, decision: &LoadDecision) -> bool {
        let file = self.snapshot.by_path.get(&decision.path);
        decision.path == self.start || file.is_some_and(|&id| self.snapshot[id].holds_settings())
    }

    /// Whether personal and parent files should count but could not be searched.
    pub fn is_blind_beyond_workspace(&self) -> bool {
        let has_personal_files = self.agent.locations.iter().any(|location| location.base == Base::Home);
        has_personal_files
            && [CoverageGap::Untrusted, CoverageGap::HomeUnreachable]
                .into_iter()
                .any(|it| self.snapshot.coverage_gaps.contains_key(&(None, it)))
    }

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

    pub fn find_path(&self, name: ScanPath, bound: &Bound) -> Found<'a> {
        self.take(&self.snapshot.resolve(&name, bound), name)
    }

    pub fn take(&self, lookup: &Lookup, name: ScanPath) -> Found<'a> {
        let reason = match lookup {
            Lookup::Absent | Lookup::Folder(_) => return Found::No,
            Lookup::Dangling(_) | Lookup::Loop(_) => {
                self.add(LoadDecision::of_name(&name, LoadState::Ignored, "it is a link that leads nowhere"));
                return Found::No;
            }
            Lookup::File(real) | Lookup::Special(real) => match self.snapshot.by_path.get(real) {
                Some(&id) => match &self.snapshot[id].document {
                    Some(document) => {
                        self.spend(document.bytes / 512);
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
        self.spend(hit.document.bytes / 16);
        let root = self.snapshot.data(hit.id);
        if root.is_none() && !hit.document.is_blank() {
            self.miss_evidence(&hit.name, "these settings could not be parsed");
        }
        Some((hit.id, root?))
    }

    /// The files that a folder location offers, relative to `anchor` or, if personal, to home.
    pub fn items(&self, anchor: &ScanPath, location: &Location) -> Vec<Item<'a>> {
        let is_personal = location.base == Base::Home;
        let anchor = if is_personal { self.home() } else { Some(anchor) };
        let Some(anchor) = anchor.filter(|it| !self.snapshot.tree.lacks(it, location.path)) else {
            return Vec::new();
        };
        let bound =
            if is_personal { Bound::Anywhere } else { self.snapshot.layout.bound_at(anchor, location.path) };
        self.items_in(&anchor.join(location.path), &bound, location)
    }

    pub fn items_in(&self, folder: &ScanPath, bound: &Bound, location: &Location) -> Vec<Item<'a>> {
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
    fn too_deep(&self, hit: &Hit, searched: &ScanPath, depth: usize) -> LoadDecision {
        let shown = words::quote(&self.snapshot.show(searched));
        let reason = match depth {
            0 => format!("it is in a subfolder of {shown}, and subfolders are not searched"),
            _ => format!("it is more than {depth} folders below {shown}, where the search stops"),
        };
        let detail = Detail::TooDeep { searched: searched.clone(), right: searched.join(hit.name.name()) };
        hit.ignored(reason).fault(Fault::TooDeep).with_detail(detail)
    }

    /// Sends a file whole, unless it went already under another name.
    pub fn send_once(&self, hit: &Hit, state: LoadState, reason: &'static str) {
        if !self.has_sent(hit.id) {
            self.add(hit.whole(state, reason));
        }
    }

    /// For an agent that sent 100 kB whole and stopped at 5 MB.
    pub fn doubt_if_huge(&self, hit: &Hit) {
        if hit.document.bytes > 256 << 10 {
            self.add(hit.decision(
                LoadState::Unknown,
                "somewhere between 100 kB and 5 MB a file stops the agent from starting",
            ));
        }
    }

    /// For an agent that picks up one name in each folder it works in.
    pub fn attach_nested(&self, name: &str) {
        for hit in self.below.iter().filter_map(|folder| self.find(folder, name).hit()) {
            self.send_once(&hit, LoadState::Attached, ON_THE_WAY_TO_THE_WORK);
        }
    }

    /// Says why a folder of the walk counts.
    pub fn place_of(&self, folder: &ScanPath) -> &'static str {
        match self.git_root.map(|index| &self.walk[index]) {
            _ if *folder == self.start => "in the starting folder",
            Some(root) if root == folder => "at the repository's root",
            Some(root) if root.is_in(folder) => "above the repository's root",
            _ => "above the starting folder",
        }
    }
}
