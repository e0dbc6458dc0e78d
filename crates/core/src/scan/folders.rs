//! Goes through rules, skills and agents folders, following links, and admits what fits.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::Scanner;
use super::locations::Search;
use crate::base::host::EntryKind;
use crate::base::limits;
use crate::base::path::ScanPath;
use crate::snapshot::{Bound, CoverageGap, FolderMember, GapImpact, Limit, Lookup};
use crate::spec::names;

/// A folder that one or more agents search.
struct Top {
    path: ScanPath,
    bound: Bound,
    impact: GapImpact,
    /// Each real folder is entered once, so links cannot loop or fan out.
    entered: HashSet<ScanPath>,
    members: Vec<FolderMember>,
}

struct Subfolder {
    top: usize,
    /// Empty, or ending in a slash.
    relative: String,
    real: ScanPath,
    in_skill: bool,
}

impl Scanner {
    pub(super) async fn search_folders(&mut self, searches: Vec<(Search, ScanPath)>) {
        let mut by_folder: BTreeMap<&ScanPath, Vec<&Search>> = BTreeMap::new();
        let (mut tops, mut steps) = (Vec::new(), Vec::new());
        for (search, real) in &searches {
            let sharers = by_folder.entry(&search.path).or_default();
            if sharers.is_empty() && !self.snapshot.members.contains_key(&search.path) {
                steps.push(Subfolder {
                    top: tops.len(),
                    relative: String::new(),
                    real: real.clone(),
                    in_skill: false,
                });
                tops.push(Top {
                    path: search.path.clone(),
                    bound: self.snapshot.layout.tighten(&search.bound, real),
                    impact: search.impact(),
                    entered: [real.clone()].into_iter().collect(),
                    members: Vec::new(),
                });
            }
            sharers.push(search);
        }
        while !steps.is_empty() {
            steps = self.go_one_level_down(steps, &mut tops).await;
        }
        for Top { path, mut members, .. } in tops {
            members.sort_by(|a, b| a.relative.cmp(&b.relative));
            self.snapshot.members.insert(path, members);
        }
        for (path, sharers) in by_folder {
            let members = self.snapshot.members.remove(path).unwrap_or_default();
            for member in &members {
                self.admit_member(path, member, &members, &sharers);
            }
            self.snapshot.members.insert(path.clone(), members);
        }
    }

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
            self.admit_misfit(owner, member, all);
        }
        for search in fitting {
            self.admit_found(search, &member.lookup, name.clone());
        }
    }

    async fn go_one_level_down(&mut self, mut steps: Vec<Subfolder>, tops: &mut [Top]) -> Vec<Subfolder> {
        steps.retain(|step| !self.skips(&step.real, true));
        self.list_all(steps.iter().map(|step| step.real.clone())).await;
        let (mut entries, mut queries) = (Vec::new(), Vec::new());
        for step in &steps {
            let Some(listing) = self.snapshot.tree.listing(&step.real) else { continue };
            let in_skill =
                step.in_skill || (!step.relative.is_empty() && listing.kind_of("SKILL.md").is_some());
            for (name, kind) in listing.iter().take(limits::FOLDER_ENTRIES) {
                let is_wanted = match kind {
                    EntryKind::BadName => false,
                    _ if in_skill => {
                        name == "SKILL.md" || (kind == EntryKind::Folder && !names::is_skipped(name))
                    }
                    _ => !names::is_dependency(name),
                };
                if is_wanted {
                    entries.push((step, kind, in_skill));
                    queries.push((step.real.join(name), tops[step.top].bound.clone()));
                }
            }
        }
        let lookups = self.resolve_all(&queries).await;
        let mut next = Vec::new();
        for (((step, kind, in_skill), (path, _)), lookup) in entries.into_iter().zip(queries).zip(lookups) {
            let (top, relative) = (&mut tops[step.top], format!("{}{}", step.relative, path.name()));
            match lookup {
                Lookup::Folder(_) if relative.matches('/').count() >= limits::NESTING => {
                    self.record_limit(Limit::Nesting, Some(&step.real));
                }
                Lookup::Folder(real) if top.entered.insert(real.clone()) => {
                    next.push(Subfolder { top: step.top, relative: relative + "/", real, in_skill });
                }
                Lookup::Folder(real) if path.is_in(&real) && kind == EntryKind::Link => {
                    self.snapshot.note(Some(&path), CoverageGap::LinkToAncestor, GapImpact::Incidental);
                }
                Lookup::Folder(_) => {}
                lookup => {
                    if !lookup.is_present()
                        && names::could_be_a_folder(path.name())
                        && !self.skips(&path, true)
                    {
                        self.note_refusal(&lookup, top.impact);
                    }
                    top.members.push(FolderMember { relative, lookup, is_link: kind == EntryKind::Link });
                }
            }
        }
        next
    }
}
