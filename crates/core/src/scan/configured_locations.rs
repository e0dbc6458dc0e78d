//! Looks in the further places that agents' settings name.

use super::LocationFinder;
use super::locations::Search;
use super::walk::Walked;
use super::{Scanner, inactive};
use crate::base::host::EntryKind;
use crate::base::limits;
use crate::base::parse::glob::Glob;
use crate::base::path::ScanPath;
use crate::base::work_budget::WorkBudget;
use crate::model::{ConfiguredLocation, ConfiguredTarget};
use crate::snapshot::{Bound, CoverageGap, GapImpact, Limit, Lookup, Refusal};
use crate::spec::AgentSpec;

impl Scanner {
    pub(super) async fn resolve_configured_locations(&mut self, walked: &Walked) {
        for &LocationFinder { agent, find } in &self.knowledge.location_finders {
            let configured_locations = find(&self.snapshot);
            let (mut searches, mut named, work_budget) = (Vec::new(), Vec::new(), WorkBudget::default());
            for (index, configured) in configured_locations.iter().enumerate() {
                let is_in_reach = index < limits::SETTING_ENTRIES && !work_budget.is_spent();
                match is_in_reach.then(|| self.searches_for(agent, configured, walked, &work_budget)) {
                    Some(Ok(found)) if !work_budget.is_spent() => {
                        named.extend(
                            configured
                                .by
                                .iter()
                                .flat_map(|by| found.iter().map(move |it| (by.file, it.clone()))),
                        );
                        searches.extend(found);
                    }
                    Some(Err(refusal)) => self.refuse(configured, refusal),
                    _ => {
                        let path = configured.by.map(|by| self.snapshot[by.file].path.clone());
                        self.record_limit(Limit::SettingEntries, path.as_ref());
                    }
                }
            }
            self.search(searches).await;
            for (by, search) in named {
                let Lookup::File(real) = self.snapshot.resolve(&search.path, &search.bound) else { continue };
                self.snapshot.named_by.entry(by).or_default().extend(self.snapshot.by_path.get(&real));
            }
        }
    }

    fn searches_for(
        &self,
        agent: &'static AgentSpec,
        configured: &ConfiguredLocation,
        walked: &Walked,
        work_budget: &WorkBudget,
    ) -> Result<Vec<Search>, Refusal> {
        let snapshot = &self.snapshot;
        let search = |anchor: &ScanPath, path: ScanPath, bound: Bound| Search {
            agent,
            location: configured.location,
            anchor: anchor.clone(),
            path,
            bound,
            setting: Some(configured.key),
            inactive_reason: inactive::of(snapshot, anchor),
            right_path: None,
        };
        let bound = if configured.is_users && snapshot.layout.home.is_some() {
            Bound::Anywhere
        } else {
            Bound::Workspace
        };
        match &configured.target {
            ConfiguredTarget::Refused(refusal) => Err(*refusal),
            ConfiguredTarget::Path { path, .. } if snapshot.layout.base(path, &bound).is_none() => {
                Err(Refusal::Outside)
            }
            ConfiguredTarget::Path { anchor, path } => Ok(vec![search(anchor, path.clone(), bound)]),
            ConfiguredTarget::Name(name) => {
                let holders = walked.folders.iter().filter(|folder| snapshot.tree.has_entry(folder, name));
                let inside = holders.map(|folder| search(folder, folder.join(name), Bound::Workspace));
                // What the workspace configures is never looked up outside it.
                let parents = snapshot
                    .layout
                    .folders
                    .iter()
                    .filter(|it| configured.is_users && !snapshot.tree.has_entry(it, ".git"));
                let parents = parents.flat_map(|folder| snapshot.layout.parents(folder));
                Ok(inside
                    .chain(parents.map(|it| search(it, it.join(name), Bound::Folder(it.clone()))))
                    .collect())
            }
            ConfiguredTarget::Matching { anchor, pattern } => {
                let glob = Glob::new(pattern).ok_or(Refusal::GlobOrVariable)?;
                let folders = walked.folders.iter().filter(|folder| folder.is_in(anchor));
                let files = folders
                    .filter_map(|folder| Some((folder, snapshot.tree.listing(folder)?)))
                    .take_while(|(_, listing)| work_budget.spend(listing.iter().len() * glob.alternatives()))
                    .flat_map(|(folder, listing)| {
                        let names = listing
                            .iter()
                            .filter(|&(name, kind)| kind != EntryKind::Folder && glob.may_end_in(name));
                        names.map(|(name, _)| folder.join(name))
                    });
                let matching =
                    files.filter(|path| path.below(anchor).is_some_and(|relative| glob.matches(relative)));
                Ok(matching.map(|path| search(anchor, path, Bound::Workspace)).collect())
            }
        }
    }

    fn refuse(&mut self, configured: &ConfiguredLocation, refusal: Refusal) {
        let path = configured.by.map(|by| self.snapshot[by.file].path.clone());
        let line = configured.by.map(|by| self.snapshot.line(by.file, by.offset));
        self.snapshot.note(
            path.as_ref(),
            CoverageGap::Setting { key: configured.key, line, refusal },
            GapImpact::Context,
        );
    }
}
