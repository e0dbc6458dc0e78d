//! Looks in the further places that agents' settings name.

use super::locations::Search;
use super::walk::Walked;
use super::{Scanner, dormancy};
use crate::agents::{AGENTS, Agent, Wanted, Wish};
use crate::effort::Effort;
use crate::host::EntryKind;
use crate::limits;
use crate::parse::glob::Glob;
use crate::path::Path;
use crate::snapshot::{Bound, Cause, Concern, Limit, Lookup, Refusal};

impl Scanner {
    pub(super) async fn grant_wishes(&mut self, walked: &Walked) {
        for &agent in AGENTS {
            let wishes = agent.wishes.map(|wishes| wishes(&self.snapshot)).unwrap_or_default();
            let (mut searches, mut named, effort) = (Vec::new(), Vec::new(), Effort::default());
            for (index, wish) in wishes.iter().enumerate() {
                let is_in_reach = index < limits::SETTING_ENTRIES && !effort.is_spent();
                match is_in_reach.then(|| self.searches_for(agent, wish, walked, &effort)) {
                    Some(Ok(found)) if !effort.is_spent() => {
                        named.extend(
                            wish.by.iter().flat_map(|&(by, _)| found.iter().map(move |it| (by, it.clone()))),
                        );
                        searches.extend(found);
                    }
                    Some(Err(refusal)) => self.refuse(wish, refusal),
                    _ => {
                        let path = wish.by.map(|(id, _)| self.snapshot[id].path.clone());
                        self.reach(Limit::SettingEntries, path.as_ref());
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
        agent: &'static Agent,
        wish: &Wish,
        walked: &Walked,
        effort: &Effort,
    ) -> Result<Vec<Search>, Refusal> {
        let snapshot = &self.snapshot;
        let search = |anchor: &Path, path: Path, bound: Bound| Search {
            agent,
            location: wish.location,
            anchor: anchor.clone(),
            path,
            bound,
            setting: Some(wish.key),
            dormant: dormancy::of(snapshot, anchor),
            right_path: None,
        };
        let bound =
            if wish.is_users && snapshot.layout.home.is_some() { Bound::Anywhere } else { Bound::Workspace };
        match &wish.wanted {
            Wanted::Refused(refusal) => Err(*refusal),
            Wanted::Path { path, .. } if snapshot.layout.base(path, &bound).is_none() => {
                Err(Refusal::Outside)
            }
            Wanted::Path { anchor, path } => Ok(vec![search(anchor, path.clone(), bound)]),
            Wanted::Name(name) => {
                let holders = walked.folders.iter().filter(|folder| snapshot.tree.has_entry(folder, name));
                let inside = holders.map(|folder| search(folder, folder.join(name), Bound::Workspace));
                // What the workspace configures is never looked up outside it.
                let parents = snapshot
                    .layout
                    .folders
                    .iter()
                    .filter(|it| wish.is_users && !snapshot.tree.has_entry(it, ".git"));
                let parents = parents.flat_map(|folder| snapshot.layout.parents(folder));
                Ok(inside
                    .chain(parents.map(|it| search(it, it.join(name), Bound::Folder(it.clone()))))
                    .collect())
            }
            Wanted::Matching { anchor, pattern } => {
                let glob = Glob::new(pattern).ok_or(Refusal::GlobOrVariable)?;
                let folders = walked.folders.iter().filter(|folder| folder.is_in(anchor));
                let files = folders
                    .filter_map(|folder| Some((folder, snapshot.tree.listing(folder)?)))
                    .take_while(|(_, listing)| effort.affords(listing.iter().len() * glob.alternatives()))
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

    fn refuse(&mut self, wish: &Wish, refusal: Refusal) {
        let path = wish.by.map(|(id, _)| self.snapshot[id].path.clone());
        let line = wish.by.map(|(id, offset)| self.snapshot.line(id, offset));
        self.snapshot.note(path.as_ref(), Cause::Setting { key: wish.key, line, refusal }, Concern::Context);
    }
}
