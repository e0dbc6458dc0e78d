//! One agent started in one folder: what it can see, and a record of what it does.

use std::cell::{Cell, OnceCell, RefCell};
use std::iter;

use foldhash::HashSet;

use super::{Fault, Found, Hit, Layers, LoadDecision, LoadState};
use crate::base::parse::glob::Glob;
use crate::base::parse::text;
use crate::base::path::ScanPath;
use crate::base::work_budget::WorkBudget;
use crate::snapshot::{CoverageGap, FileId, FolderNames, Snapshot};
use crate::spec::{AgentSpec, Base, StartingFolder};

/// Weighing an ordinary file takes about so many steps of a [`WorkBudget`].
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
    /// For each folder of `walk`, which is asked for dozens of names.
    names_on_walk: Vec<FolderNames<'a>>,
    /// The folders from just below `start` down to where the work is.
    pub below: Vec<ScanPath>,
    /// Where in `walk` the repository's root is.
    git_root: Option<usize>,
    pub(super) layers: OnceCell<Layers<'a>>,
    decisions: RefCell<Vec<LoadDecision>>,
    sent: RefCell<HashSet<FileId>>,
    lacks_evidence: Cell<bool>,
    pub(super) imports_followed: Cell<usize>,
    /// Bounds the work on large files and costly patterns, which each start meets again.
    work_budget: WorkBudget,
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
        let work_folder = target.map_or(from.clone(), ScanPath::folder);
        let mut below: Vec<ScanPath> =
            work_folder.ancestors().take_while(|folder| folder.is_in(&start) && *folder != start).collect();
        below.reverse();
        let names_on_walk: Vec<_> = walk.iter().map(|folder| snapshot.tree.names_in(folder)).collect();
        let mut git_root = iter::zip(&walk, &names_on_walk)
            .rposition(|(folder, names)| !names.lack(".git") && snapshot.is_git_root(folder));
        // With the parents out of sight, the workspace folder is taken for the repository's root.
        if git_root.is_none() && layout.home.is_none() {
            git_root = Some(0);
        }
        Self {
            snapshot,
            agent,
            start,
            target: target.cloned(),
            walk,
            names_on_walk,
            below,
            git_root,
            layers: OnceCell::new(),
            decisions: RefCell::default(),
            sent: RefCell::default(),
            lacks_evidence: Cell::new(false),
            imports_followed: Cell::new(0),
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

    /// True only when the scan has ruled out the first segment of `relative` there.
    pub fn lacks(&self, folder: &ScanPath, relative: &str) -> bool {
        match self.walk.iter().position(|on_walk| on_walk.is_clone_of(folder)) {
            Some(index) => self.names_on_walk[index].lack(relative),
            None => self.snapshot.tree.lacks(folder, relative),
        }
    }

    pub fn git_root(&self) -> Option<&ScanPath> {
        self.git_root.map(|index| &self.walk[index])
    }

    /// For a start in a linked worktree that lies inside its main checkout.
    pub fn main_checkout(&self) -> Option<&'a ScanPath> {
        self.snapshot.main_checkouts.get(self.git_root()?)?.as_ref()
    }

    /// For an agent that has another one built in: runs a part of that one's rules, from the same folder.
    pub fn borrow_rules(&self, other: &'static AgentSpec, part: fn(&Simulation)) {
        let built_in = Self {
            below: self.below.clone(),
            ..Self::new(self.snapshot, other, &self.start, self.target.as_ref())
        };
        self.decisions.borrow_mut().extend(built_in.run(part));
        self.spend(built_in.work_budget.steps());
    }

    pub fn home(&self) -> Option<&'a ScanPath> {
        self.snapshot.layout.home.as_ref()
    }

    pub fn add(&self, mut decision: LoadDecision) {
        if let (LoadState::Loaded { again, .. }, Some(id)) = (&mut decision.state, decision.file) {
            *again = !self.sent.borrow_mut().insert(id);
            if *again && decision.fault.is_none() {
                decision.fault = Some(Fault::SentTwice);
            }
        }
        self.decisions.borrow_mut().push(decision);
    }

    /// Applies `amend` to each decision that `decide` adds.
    pub fn amending(&self, amend: impl Fn(&mut LoadDecision), decide: impl FnOnce()) {
        let first = self.decisions.borrow().len();
        decide();
        self.decisions.borrow_mut()[first..].iter_mut().for_each(amend);
    }

    pub fn has_sent(&self, id: FileId) -> bool {
        self.sent.borrow().contains(&id)
    }

    pub fn spend(&self, steps: usize) -> bool {
        self.work_budget.spend(steps)
    }

    /// What it took to give these decisions, in files weighed.
    pub fn weight(&self, decisions: &[LoadDecision]) -> usize {
        decisions.len() + self.work_budget.steps() / STEPS_FOR_A_FILE
    }

    /// None, for a pattern that is too costly and for all that come after too many.
    pub fn compile(&self, pattern: &str, compile: fn(&str) -> Option<Glob>) -> Option<Glob> {
        if !self.spend(1) {
            return None;
        }
        let glob = compile(pattern);
        self.spend(Glob::steps_to_compile(glob.as_ref()));
        glob
    }

    pub fn matches(&self, glob: &Glob, path: &str) -> bool {
        self.spend(glob.alternatives()) && glob.matches(path)
    }

    pub(super) fn miss_evidence(&self, name: &ScanPath, reason: &'static str) {
        self.lacks_evidence.set(true);
        self.add(LoadDecision::of_name(name, LoadState::Unknown, reason));
    }

    /// Since the last part of its rules was run.
    pub(super) fn has_missed_evidence(&self) -> bool {
        self.lacks_evidence.get()
    }

    /// Runs one part of the agent's rules.
    pub fn run(&self, part: impl FnOnce(&Simulation)) -> Vec<LoadDecision> {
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
        let has_unknown_settings = decisions
            .iter()
            .any(|decision| decision.state == LoadState::Unknown && self.is_about_settings(decision));
        let lacks_evidence = self.lacks_evidence.take();
        for decision in &mut decisions {
            let Some(fault) = decision.fault else { continue };
            if (has_unknown_settings && fault == Fault::TooDeep)
                || (lacks_evidence && fault.needs_all_evidence())
            {
                decision.fault = None;
            }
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
        let has_gap = |gap: CoverageGap| self.snapshot.coverage_gaps.contains_key(&(None, gap));
        has_personal_files && (has_gap(CoverageGap::Untrusted) || has_gap(CoverageGap::HomeUnreachable))
    }

    /// Sends a file whole, unless it went already under another name.
    pub fn send_once(&self, hit: &Hit, state: LoadState, reason: &'static str) {
        if !self.has_sent(hit.id) {
            self.add(hit.whole(state, reason));
        }
    }

    pub fn send_found(&self, found: Found, state: LoadState, reason: &'static str) {
        if let Some(hit) = found.hit() {
            self.send_once(&hit, state, reason);
        }
    }

    /// For an agent that takes only the first of several files. An empty one counts too. `is_a_loss` says
    /// of each later one whether its author would mind.
    pub fn first_of(
        &self,
        candidates: impl IntoIterator<Item = Found<'a>>,
        is_a_loss: impl Fn(&Hit, &Hit) -> bool,
    ) -> Option<Hit<'a>> {
        let mut existing = candidates.into_iter().filter(Found::may_exist);
        let first = existing.next()?.hit()?;
        for loser in existing.filter_map(Found::hit).filter(|it| it.id != first.id && !it.document.is_blank())
        {
            self.add(loser.hidden_by(&first).fault(is_a_loss(&first, &loser).then_some(Fault::SwitchedOff)));
        }
        Some(first)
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

    /// For an agent with a way of including files that a scan does not follow, which begins with `marker`.
    pub fn doubt_includes(&self, marker: &str) {
        let mut sent: Vec<FileId> = self.sent.borrow().iter().copied().collect();
        sent.sort();
        for id in sent {
            let file = &self.snapshot[id];
            let Some(document) = &file.document else { continue };
            if let Some(offset) = text::find(&document.text, marker) {
                let reason = "it includes another file, which is not counted";
                self.add(LoadDecision::of_name(&file.path, LoadState::Unknown, reason).by(id.at(offset)));
            }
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
        if *folder == self.start {
            return "in the starting folder";
        }
        match self.git_root() {
            Some(root) if root == folder => "at the repository's root",
            Some(root) if root.is_in(folder) => "above the repository's root",
            _ => "above the starting folder",
        }
    }
}
