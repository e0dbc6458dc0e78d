//! Looks in every agent's locations: in the home folder, the workspace and its parents.

use std::collections::BTreeSet;

use super::folders::FolderSearch;
use super::walk::Walked;
use super::{Scanner, case_slips, inactive};
use crate::base::path::ScanPath;
use crate::model::usage;
use crate::snapshot::{Bound, GapImpact, IN_PLUGIN, Lookup, ONLY_AT_THE_TOP, Origin, Snapshot, Via};
use crate::spec::names::SHARED_MCP_FILE;
use crate::spec::{AgentLocation, AgentSpec, Base, Kind, Location, Misplacement, Shape};

/// One location of one agent, relative to one folder.
#[derive(Clone)]
pub struct Search {
    pub agent: &'static AgentSpec,
    pub location: &'static Location,
    pub anchor: ScanPath,
    pub path: ScanPath,
    pub bound: Bound,
    /// The setting that asked for it.
    pub setting: Option<&'static str>,
    pub inactive_reason: Option<&'static str>,
    /// Where `path` has the wrong letter case: the path as the agent spells it.
    pub right_path: Option<ScanPath>,
}

impl Search {
    fn new(AgentLocation { agent, location }: AgentLocation, anchor: &ScanPath, bound: Bound) -> Self {
        let path = anchor.join(location.path);
        Self {
            agent,
            location,
            anchor: anchor.clone(),
            path,
            bound,
            setting: None,
            inactive_reason: None,
            right_path: None,
        }
    }

    /// How much it matters if something there cannot be read.
    pub fn impact(&self) -> GapImpact {
        if self.inactive_reason.is_some() { GapImpact::Inactive } else { GapImpact::Context }
    }

    pub fn origin(&self, name: ScanPath) -> Origin {
        let Self { agent, location, setting, inactive_reason, .. } = *self;
        let via = match &self.right_path {
            Some(right_path) => {
                let right = Some(right_path.follow(name.below(&self.path).unwrap_or_default()));
                Via::NearMiss { location, mistake: Misplacement::Case, right }
            }
            None => Via::Location { agent, location, anchor: self.anchor.clone(), setting },
        };
        Origin { name, via, inactive_reason }
    }
}

impl Scanner {
    pub(super) async fn search_locations(&mut self, walked: &Walked) {
        // Personal locations come first: where home is also a parent, its dot folders are still personal.
        let mut searches = Vec::new();
        self.add_personal_searches(&mut searches);
        for anchor in &walked.anchors {
            self.add_workspace_searches(anchor, &mut searches);
        }
        self.add_parent_searches(&mut searches).await;
        let searches = self.expand_wildcards(searches).await;
        let (held_back, searches): (Vec<_>, Vec<_>) =
            searches.into_iter().partition(|search| self.snapshot.awaits_consent(search.location));
        self.search(searches).await;
        // The first searches show which agents are in use. Only for those is the user asked for consent.
        let wanted = held_back.into_iter().filter(|search| usage::is_in_use(&self.snapshot, search.agent));
        self.search(wanted.collect()).await;
    }

    fn add_personal_searches(&self, searches: &mut Vec<Search>) {
        let layout = &self.snapshot.layout;
        let Some(home) = &layout.home else { return };
        for entry in self.snapshot.registry.locations() {
            if entry.location.base == Base::Home {
                let path = layout.personal(entry.agent, entry.location.path);
                searches
                    .extend(path.map(|path| Search { path, ..Search::new(entry, home, Bound::Anywhere) }));
            } else if entry.location.base == Base::Managed {
                let folders = layout.managed_folders(entry.agent);
                searches.extend(folders.map(|folder| Search::new(entry, &folder, Bound::Anywhere)));
            }
        }
    }

    fn add_workspace_searches(&self, anchor: &ScanPath, searches: &mut Vec<Search>) {
        let snapshot = &self.snapshot;
        let registry = snapshot.registry;
        let Some(listing) = snapshot.tree.listing(anchor) else { return };
        let folder_reason = inactive::reason(snapshot, anchor);
        let is_root = snapshot.layout.is_root(anchor);
        let ignores_case = snapshot.tree.ignores_case(anchor);
        let search_for = |entry: AgentLocation| {
            let location_reason =
                if is_root { None } else { inactive_in_subfolder(snapshot, entry.location, anchor) };
            Search {
                inactive_reason: folder_reason.or(location_reason),
                ..Search::new(entry, anchor, Bound::Workspace)
            }
        };
        for (name, _) in listing.iter() {
            for search in registry.locations_beginning(name).map(search_for) {
                searches.extend(case_slips::searches(snapshot, &search, name));
                searches.push(search);
            }
            if ignores_case && let Some(right) = registry.beginning_taken_for(name) {
                searches.extend(registry.locations_beginning(right).map(search_for));
            }
            if registry.begins_a_location_in_other_case(name) {
                for search in registry.locations_beginning(&name.to_ascii_lowercase()).map(search_for) {
                    searches.extend(case_slips::searches(snapshot, &search, name));
                }
            }
        }
    }

    async fn add_parent_searches(&mut self, searches: &mut Vec<Search>) {
        let mut seen = BTreeSet::new();
        for folder in self.snapshot.layout.folders.clone() {
            let parents = self.snapshot.layout.parents(&folder).to_vec();
            let parents_in_repository = self.count_parents_in_repository(&folder, &parents).await;
            let Snapshot { layout, registry, .. } = &self.snapshot;
            for (index, parent) in parents.iter().enumerate() {
                let is_in_repository = index < parents_in_repository;
                if layout.folder_of(parent).is_some() || !seen.insert((parent.clone(), is_in_repository)) {
                    continue;
                }
                for entry in registry.locations() {
                    let Location { base, path, .. } = *entry.location;
                    if base == Base::AllParents || (base == Base::Repository && is_in_repository) {
                        searches.push(Search::new(entry, parent, layout.bound_at(parent, path)));
                    }
                }
            }
        }
    }

    /// How many of the parents, nearest first, lie in the folder's repository. Without a repository, all do.
    async fn count_parents_in_repository(&mut self, folder: &ScanPath, parents: &[ScanPath]) -> usize {
        let queries: Vec<_> =
            parents.iter().map(|parent| (parent.join(".git"), Bound::Folder(parent.clone()))).collect();
        let markers = self.resolve_all(&queries).await;
        if self.snapshot.tree.has_entry(folder, ".git") {
            return 0;
        }
        markers.iter().position(Lookup::is_present).map_or(parents.len(), |index| index + 1)
    }

    /// Turns `.roo/rules-*` into the folders that are there.
    async fn expand_wildcards(&mut self, searches: Vec<Search>) -> Vec<Search> {
        let has_wildcard =
            |search: &Search| search.location.path.ends_with('*') && search.right_path.is_none();
        let (wild, mut searches): (Vec<_>, Vec<_>) = searches.into_iter().partition(has_wildcard);
        for search in wild {
            let folder = search.path.folder();
            let Lookup::Folder(real) = self.snapshot.resolve(&folder, &search.bound) else { continue };
            self.list_all([real.clone()].into_iter()).await;
            let Some(listing) = self.snapshot.tree.listing(&real) else { continue };
            let prefix = search.path.name().trim_end_matches('*');
            for (name, _) in listing.iter().filter(|(name, _)| name.starts_with(prefix)) {
                searches.push(Search { path: folder.join(name), ..search.clone() });
            }
        }
        searches
    }

    pub(super) async fn search(&mut self, searches: Vec<Search>) {
        let queries: Vec<_> =
            searches.iter().map(|search| (search.path.clone(), search.bound.clone())).collect();
        let lookups = self.resolve_all(&queries).await;
        let mut in_folders = Vec::new();
        for (search, lookup) in searches.into_iter().zip(lookups) {
            match (lookup, search.location.shape) {
                (Lookup::Absent, _) => {}
                (lookup, Shape::File) => self.admit_found(&search, &lookup, search.path.clone()),
                (Lookup::Folder(real), _) => in_folders.push(FolderSearch { search, real }),
                (lookup @ Lookup::File(_), _) => {
                    self.admit_in_place_of_folder(&search, &lookup, search.path.clone())
                }
                (other, _) => {
                    if !self.skip_if_configured(&search.path, true) {
                        self.record_failed_lookup(&other, search.impact());
                    }
                }
            }
        }
        self.search_folders(in_folders).await;
    }

    pub(super) fn admit_found(&mut self, search: &Search, lookup: &Lookup, name: ScanPath) {
        let admitted = self.admit(lookup, &search.bound, search.location.kind(), search.origin(name));
        if admitted.is_some()
            && search.right_path.is_none()
            && gives_subfolder_context(&self.snapshot, search)
        {
            self.snapshot.context_folders.insert(search.anchor.clone());
        }
    }
}

/// Why a location is out of ordinary use in a folder that is not a workspace folder.
fn inactive_in_subfolder(
    snapshot: &Snapshot,
    location: &Location,
    folder: &ScanPath,
) -> Option<&'static str> {
    if location.path == SHARED_MCP_FILE && inactive::is_in_plugin(snapshot, folder) {
        Some(IN_PLUGIN)
    } else if location.base == Base::Root {
        Some(ONLY_AT_THE_TOP)
    } else {
        None
    }
}

/// Whether a file that this search finds changes what an agent loads when it starts in the search's subfolder.
fn gives_subfolder_context(snapshot: &Snapshot, search: &Search) -> bool {
    let Search { agent, location, anchor, inactive_reason, .. } = search;
    let kind = location.kind();
    let affects_a_prediction =
        kind != Some(Kind::Mcp) && agent.predicts() && !location.is_common_name && !location.is_in_plugin();
    let is_below_root = snapshot.layout.folder_of(anchor).is_some_and(|root| root != anchor);
    let is_tool_settings = kind.is_none() && anchor.name().starts_with('.');
    affects_a_prediction && is_below_root && !is_tool_settings && inactive_reason.is_none()
}
