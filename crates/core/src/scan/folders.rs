//! Goes through rules, skills and agents folders, following links, and admits what fits.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::Scanner;
use super::locations::Search;
use crate::base::host::EntryKind;
use crate::base::limits;
use crate::base::path::ScanPath;
use crate::snapshot::{Bound, CoverageGap, FolderMember, GapImpact, Limit, Lookup};
use crate::spec::Kind;
use crate::spec::names::{self, SKILL_FILE};

/// A search whose path turned out to be a folder.
pub struct FolderSearch {
    pub search: Search,
    /// The folder's path after links.
    pub real: ScanPath,
}

/// A folder that one or more agents search.
struct SearchedFolder {
    path: ScanPath,
    bound: Bound,
    impact: GapImpact,
    /// Each real folder is entered once, so links cannot loop or fan out.
    entered: HashSet<ScanPath>,
    members: Vec<FolderMember>,
}

/// A searched folder, or a folder below one, that is still to be listed.
struct Subfolder {
    /// The index of its [`SearchedFolder`].
    top: usize,
    /// The way down from that folder: empty, or ending in a slash.
    relative: String,
    real: ScanPath,
    in_skill: bool,
}

/// An entry of a subfolder that is being looked up.
struct Child<'a> {
    parent: &'a Subfolder,
    is_link: bool,
    in_skill: bool,
}

impl Scanner {
    pub(super) async fn search_folders(&mut self, searches: Vec<FolderSearch>) {
        let mut by_folder: BTreeMap<&ScanPath, Vec<&Search>> = BTreeMap::new();
        let mut tops = Vec::new();
        let mut level = Vec::new();
        for FolderSearch { search, real } in &searches {
            let sharers = by_folder.entry(&search.path).or_default();
            if sharers.is_empty() && !self.snapshot.members.contains_key(&search.path) {
                level.push(Subfolder {
                    top: tops.len(),
                    relative: String::new(),
                    real: real.clone(),
                    in_skill: false,
                });
                tops.push(SearchedFolder {
                    path: search.path.clone(),
                    bound: self.snapshot.layout.tighten(&search.bound, real),
                    impact: search.impact(),
                    entered: [real.clone()].into_iter().collect(),
                    members: Vec::new(),
                });
            }
            sharers.push(search);
        }
        while !level.is_empty() {
            level = self.go_one_level_down(level, &mut tops).await;
        }
        for SearchedFolder { path, mut members, .. } in tops {
            members.sort_by(|a, b| a.relative.cmp(&b.relative));
            self.snapshot.members.insert(path, members);
        }
        for (path, sharers) in by_folder {
            // The members are taken out for a moment, because admitting them changes the snapshot.
            let members = self.snapshot.members.remove(path).unwrap_or_default();
            for member in &members {
                self.admit_member(path, member, &members, &sharers);
            }
            self.snapshot.members.insert(path.clone(), members);
        }
    }

    /// `sharers` are all the searches of this folder, and `all` are all its members.
    fn admit_member(
        &mut self,
        folder: &ScanPath,
        member: &FolderMember,
        all: &[FolderMember],
        sharers: &[&Search],
    ) {
        let name = folder.join(&member.relative);
        let fitting = sharers.iter().filter(|search| search.location.takes(&member.relative));
        let is_meant = fitting.clone().any(|search| search.location.is_own || search.setting.is_some());
        // In a folder whose own name is wrong, no new name would help the file.
        if !is_meant && sharers[0].right_path.is_none() {
            let owner = sharers.iter().find(|search| search.location.is_own).unwrap_or(&sharers[0]);
            if is_searched_for_slips(owner) {
                self.admit_misfit(owner, member, all);
            }
        }
        for search in fitting {
            self.admit_found(search, &member.lookup, name.clone());
        }
    }

    /// Lists one level of subfolders, adds their files to `tops`, and returns the next level.
    async fn go_one_level_down(
        &mut self,
        mut level: Vec<Subfolder>,
        tops: &mut [SearchedFolder],
    ) -> Vec<Subfolder> {
        level.retain(|folder| !self.skip_if_configured(&folder.real, true));
        self.list_all(level.iter().map(|folder| folder.real.clone())).await;
        let mut children = Vec::new();
        let mut queries = Vec::new();
        for parent in &level {
            let Some(listing) = self.snapshot.tree.listing(&parent.real) else { continue };
            let in_skill =
                parent.in_skill || (!parent.relative.is_empty() && listing.kind_of(SKILL_FILE).is_some());
            for (name, kind) in listing.iter().take(limits::FOLDER_ENTRIES) {
                if is_wanted(name, kind, in_skill) {
                    children.push(Child { parent, is_link: kind == EntryKind::Link, in_skill });
                    queries.push((parent.real.join(name), tops[parent.top].bound.clone()));
                }
            }
        }
        let lookups = self.resolve_all(&queries).await;
        let mut next_level = Vec::new();
        for ((child, (path, _)), lookup) in children.into_iter().zip(queries).zip(lookups) {
            let top = &mut tops[child.parent.top];
            next_level.extend(self.take_child(child, &path, lookup, top));
        }
        next_level
    }

    /// Returns the child if it is a folder to enter. Anything but a folder becomes a member of `top`.
    fn take_child(
        &mut self,
        child: Child,
        path: &ScanPath,
        lookup: Lookup,
        top: &mut SearchedFolder,
    ) -> Option<Subfolder> {
        let Child { parent, is_link, in_skill } = child;
        let relative = format!("{}{}", parent.relative, path.name());
        let Lookup::Folder(real) = lookup else {
            if !lookup.is_present()
                && names::could_be_a_folder(path.name())
                && !self.skip_if_configured(path, true)
            {
                self.record_failed_lookup(&lookup, top.impact);
            }
            let is_miscased_skill = path.name() != SKILL_FILE && path.name().eq_ignore_ascii_case(SKILL_FILE);
            if is_miscased_skill && self.snapshot.tree.ignores_case(path) {
                let relative = format!("{}{SKILL_FILE}", parent.relative);
                top.members.push(FolderMember { relative, lookup: lookup.clone(), is_link });
            }
            top.members.push(FolderMember { relative, lookup, is_link });
            return None;
        };
        if relative.matches('/').count() >= limits::NESTING {
            self.record_limit(Limit::Nesting, Some(&parent.real));
            return None;
        }
        let is_new = top.entered.insert(real.clone());
        if is_new {
            return Some(Subfolder { top: parent.top, relative: relative + "/", real, in_skill });
        }
        if is_link && path.is_in(&real) {
            self.snapshot.record_gap(Some(path), CoverageGap::LinkToAncestor, GapImpact::Incidental);
        }
        None
    }
}

/// A plugin's other folders often hold several agents' files side by side.
fn is_searched_for_slips(search: &Search) -> bool {
    match search.location.kind() {
        Some(Kind::Skill) if search.location.is_in_plugin() => {
            search.bound == Bound::Workspace && search.path.name() == "skills"
        }
        kind => kind.is_some() && !search.location.is_indirect(),
    }
}

/// Inside a skill only further skills matter, since its other files are its own material.
fn is_wanted(name: &str, kind: EntryKind, in_skill: bool) -> bool {
    if kind == EntryKind::BadName {
        false
    } else if in_skill {
        name == SKILL_FILE || (kind == EntryKind::Folder && !names::is_skipped(name))
    } else {
        !names::is_dependency(name)
    }
}
