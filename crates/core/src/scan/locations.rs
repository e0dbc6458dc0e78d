//! Looks in every agent's locations: in the home folder, the workspace and its parents.

use super::walk::Walked;
use super::{Scanner, case_slips, inactive};
use crate::base::path::ScanPath;
use crate::model::usage;
use crate::snapshot::{Bound, GapImpact, Lookup, ONLY_AT_THE_TOP, Origin, Via};
use crate::spec::AgentLocation;
use crate::spec::{AgentSpec, Base, Kind, Location, Misplacement, Shape};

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
        if let Some(right_path) = &self.right_path {
            let right = Some(right_path.follow(name.below(&self.path).unwrap_or_default()));
            return Origin {
                name,
                via: Via::NearMiss { location, mistake: Misplacement::Case, right },
                inactive_reason,
            };
        }
        Origin {
            name,
            via: Via::Location { agent, location, anchor: self.anchor.clone(), setting },
            inactive_reason,
        }
    }
}

impl Scanner {
    pub(super) async fn search_locations(&mut self, walked: &Walked) {
        // Personal first: where home is also a parent, its dot folders are still personal.
        let mut searches = Vec::new();
        if let Some(home) = &self.snapshot.layout.home {
            let personal = self
                .snapshot
                .registry
                .locations()
                .filter(|AgentLocation { location, .. }| location.base == Base::Home);
            searches.extend(personal.map(|entry| Search::new(entry, home, Bound::Anywhere)));
        }
        for anchor in &walked.anchors {
            self.add_workspace_searches(anchor, &mut searches);
        }
        self.add_parent_searches(&mut searches).await;
        let searches = self.expand_wildcards(searches).await;
        let (held_back, searches): (Vec<_>, Vec<_>) =
            searches.into_iter().partition(|search| self.snapshot.awaits_consent(search.location));
        self.search(searches).await;
        let wanted = held_back.into_iter().filter(|search| usage::is_in_use(&self.snapshot, search.agent));
        self.search(wanted.collect()).await;
    }

    fn add_workspace_searches(&self, anchor: &ScanPath, searches: &mut Vec<Search>) {
        let snapshot = &self.snapshot;
        let (inactive_reason, is_root) = (inactive::of(snapshot, anchor), snapshot.layout.is_root(anchor));
        let Some(listing) = snapshot.tree.listing(anchor) else { return };
        let search_for = |entry @ AgentLocation { location, .. }| {
            let own_reason = match location.base {
                _ if is_root => None,
                _ if location.path == ".mcp.json" && inactive::is_in_plugin(snapshot, anchor) => {
                    Some(inactive::IN_PLUGIN)
                }
                Base::Root => Some(ONLY_AT_THE_TOP),
                _ => None,
            };
            Search {
                inactive_reason: inactive_reason.or(own_reason),
                ..Search::new(entry, anchor, Bound::Workspace)
            }
        };
        for (name, _) in listing.iter() {
            for search in self.snapshot.registry.locations_beginning(name).map(search_for) {
                searches.extend(case_slips::of(snapshot, &search, name));
                searches.push(search);
            }
            if self.snapshot.registry.begins_a_location_in_other_case(name) {
                for search in
                    self.snapshot.registry.locations_beginning(&name.to_ascii_lowercase()).map(search_for)
                {
                    searches.extend(case_slips::of(snapshot, &search, name));
                }
            }
        }
    }

    async fn add_parent_searches(&mut self, searches: &mut Vec<Search>) {
        let mut seen = std::collections::BTreeSet::new();
        for folder in self.snapshot.layout.folders.clone() {
            let parents = self.snapshot.layout.parents(&folder).to_vec();
            let markers: Vec<_> =
                parents.iter().map(|it| (it.join(".git"), Bound::Folder(it.clone()))).collect();
            let markers = self.resolve_all(&markers).await;
            let in_repository = match markers.iter().position(Lookup::is_present) {
                _ if self.snapshot.tree.has_entry(&folder, ".git") => 0,
                found => found.map_or(parents.len(), |index| index + 1),
            };
            for (index, parent) in parents.iter().enumerate() {
                let is_searched = |location: &Location| match location.base {
                    Base::AllParents => true,
                    Base::Repository => index < in_repository,
                    _ => false,
                };
                if self.snapshot.layout.folder_of(parent).is_none()
                    && seen.insert((parent.clone(), index < in_repository))
                {
                    let locations = self
                        .snapshot
                        .registry
                        .locations()
                        .filter(|AgentLocation { location, .. }| is_searched(location));
                    searches.extend(locations.map(|entry @ AgentLocation { location, .. }| {
                        Search::new(entry, parent, self.snapshot.layout.bound_at(parent, location.path))
                    }));
                }
            }
        }
    }

    /// Turns `.roo/rules-*` into the folders that are there.
    async fn expand_wildcards(&mut self, searches: Vec<Search>) -> Vec<Search> {
        let (wild, mut searches): (Vec<_>, Vec<_>) =
            searches.into_iter().partition(|it| it.location.path.ends_with('*') && it.right_path.is_none());
        for search in wild {
            let Lookup::Folder(real) = self.snapshot.resolve(&search.path.folder(), &search.bound) else {
                continue;
            };
            self.list_all([real.clone()].into_iter()).await;
            let names = self.snapshot.tree.listing(&real).into_iter().flat_map(|listing| listing.iter());
            let names = names.filter(|(name, _)| name.starts_with(search.path.name().trim_end_matches('*')));
            searches.extend(
                names.map(|(name, _)| Search { path: search.path.folder().join(name), ..search.clone() }),
            );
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
                (Lookup::Folder(real), _) => in_folders.push((search, real)),
                (lookup @ Lookup::File(_), _) => {
                    self.admit_in_place_of_folder(&search, &lookup, search.path.clone())
                }
                (_, _) if self.skips(&search.path, true) => {}
                (other, _) => self.note_refusal(&other, search.impact()),
            }
        }
        self.search_folders(in_folders).await;
    }

    pub(super) fn admit_found(&mut self, search: &Search, lookup: &Lookup, name: ScanPath) {
        let kind = search.location.kind();
        if self.admit(lookup, &search.bound, kind, search.origin(name)).is_none()
            || search.right_path.is_some()
        {
            return;
        }
        let shapes_a_start =
            kind != Some(Kind::Mcp) && search.agent.predicts() && !search.location.is_common_name;
        let is_below_root =
            self.snapshot.layout.folder_of(&search.anchor).is_some_and(|root| *root != search.anchor);
        let is_tool_settings = kind.is_none() && search.anchor.name().starts_with('.');
        if shapes_a_start && is_below_root && !is_tool_settings && search.inactive_reason.is_none() {
            self.snapshot.context_folders.insert(search.anchor.clone());
        }
    }
}
