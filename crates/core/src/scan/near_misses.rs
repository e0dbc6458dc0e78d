//! Takes the files that no location fits: those that nearly do, and those known only by their name.

use super::locations::Search;
use super::walk::Walked;
use super::{Scanner, inactive};
use crate::base::path::{ScanPath, ends_with_any_case, last_segment};
use crate::snapshot::{Bound, FolderMember, Lookup, Origin, Snapshot, Via};
use crate::spec::AgentLocation;
use crate::spec::Base;
use crate::spec::slip;
use crate::spec::{Kind, Location, Misplacement, Shape, names};

const ELSEWHERE: &str = "in a folder where no agent looks";

impl Scanner {
    /// A file in a rules, skills or agents folder whose name no reader of that folder takes.
    pub(super) fn admit_misfit(&mut self, search: &Search, member: &FolderMember, all: &[FolderMember]) {
        let (location, name) = (search.location, search.path.join(&member.relative));
        if matches!(location.shape, Shape::Skills)
            && !member.relative.contains(['.', '/'])
            && member.lookup.is_present()
        {
            return self.admit_in_place_of_folder(search, &member.lookup, name);
        }
        if location.excepts(&member.relative) {
            return self.admit_excepted(search, member, name);
        }
        let is_candidate = names::is_text(name.name())
            && !names::is_readme(&name)
            && !self.snapshot.registry.begins_a_location(name.name())
            && !self.snapshot.registry.is_a_main_name(name.name());
        if !is_candidate || location.kind() == Some(Kind::Mcp) {
            return;
        }
        let (mistake, right) = match location.shape {
            Shape::Skills
                if names::is_one_of(name.name(), &["SKILL.md", "SKILLS.md", "SKILL.mdc", "SKILL.md.txt"]) =>
            {
                let mistake = if name.name().eq_ignore_ascii_case("SKILL.md") {
                    Misplacement::Case
                } else {
                    Misplacement::Suffix
                };
                (mistake, Some(name.folder().join("SKILL.md")).filter(|_| member.relative.contains('/')))
            }
            Shape::Skills => match member.relative.split_once('/') {
                None => {
                    (Misplacement::LooseSkill, Some(search.path.join(stem(name.name())).join("SKILL.md")))
                }
                // The only file of a folder that has no SKILL.md, named after it.
                Some((folder, file)) if stem(file) == folder && !has_skill(all, folder) => {
                    (Misplacement::Suffix, Some(name.folder().join("SKILL.md")))
                }
                Some(_) => return,
            },
            Shape::Files { endings, .. } => {
                let mistake = if ends_with_any_case(name.name(), endings[0]) {
                    Misplacement::Case
                } else {
                    Misplacement::Suffix
                };
                (mistake, Some(name.folder().join(&format!("{}{}", stem(name.name()), endings[0]))))
            }
            Shape::File => return,
        };
        let origin = Origin {
            name,
            via: Via::NearMiss { location, mistake, right },
            inactive_reason: search.inactive_reason,
        };
        self.admit(&member.lookup, &search.bound, location.kind(), origin);
    }

    /// Markdown in a part of a rules folder that holds no rules, unless another location covers that part.
    fn admit_excepted(&mut self, search: &Search, member: &FolderMember, name: ScanPath) {
        let part =
            format!("{}/{}", search.location.path, member.relative.split('/').next().unwrap_or_default());
        if name.name().ends_with(".md")
            && !search.agent.locations.iter().any(|location| location.path == part)
        {
            let origin = Origin {
                name,
                via: Via::Name,
                inactive_reason: Some("in a subfolder that the agent does not search for rules"),
            };
            self.admit(&member.lookup, &search.bound, search.location.kind(), origin);
        }
    }

    /// Read as evidence: where links are checked out as text, a linked folder becomes such a file.
    pub(super) fn admit_in_place_of_folder(&mut self, search: &Search, lookup: &Lookup, name: ScanPath) {
        if search.location.is_own && search.location.path.contains('/') {
            let via =
                Via::NearMiss { location: search.location, mistake: Misplacement::NotAFolder, right: None };
            self.admit(
                lookup,
                &search.bound,
                None,
                Origin { name, via, inactive_reason: search.inactive_reason },
            );
        }
    }

    pub(super) async fn take_other_names(&mut self, walked: &Walked) {
        let mut candidates = Vec::new();
        for path in &walked.named {
            let snapshot = &self.snapshot;
            let found = near_miss(snapshot, path);
            candidates.extend(
                found.or_else(|| by_name(snapshot, path).filter(|_| !snapshot.by_path.contains_key(path))),
            );
        }
        let queries: Vec<_> =
            candidates.iter().map(|(_, origin)| (origin.name.clone(), Bound::Workspace)).collect();
        for (lookup, (kind, origin)) in self.resolve_all(&queries).await.into_iter().zip(candidates) {
            self.admit(&lookup, &Bound::Workspace, kind, origin);
        }
    }
}

fn has_skill(all: &[FolderMember], folder: &str) -> bool {
    let skill = format!("{folder}/SKILL.md");
    all.binary_search_by(|member| member.relative.cmp(&skill)).is_ok()
}

/// A name without its ending, or its attempt at a suffix such as `.instruction`.
fn stem(name: &str) -> &str {
    let strip = |name: &'_ str, endings: &[&str]| {
        endings
            .iter()
            .find(|ending| ends_with_any_case(name, ending))
            .map_or(name.len(), |ending| name.len() - ending.len())
    };
    let name = &name[..strip(name, &[".md.txt", ".mdc.md", ".md", ".mdc", ".markdown", ".txt"])];
    &name[..strip(
        name,
        &[".instructions", ".instruction", "-instructions", "_instructions", ".prompts", ".prompt"],
    )]
}

fn near_miss(snapshot: &Snapshot, path: &ScanPath) -> Option<(Option<Kind>, Origin)> {
    let (anchor, location, mistake, right) =
        misspelled(snapshot, path).or_else(|| misplaced(snapshot, path))?;
    let is_root = snapshot.layout.is_root(&anchor);
    let inactive_reason =
        inactive::of(snapshot, &anchor).or((!is_root && location.base == Base::Root).then_some(ELSEWHERE));
    let origin = Origin {
        name: path.clone(),
        via: Via::NearMiss { location, mistake, right: Some(right) },
        inactive_reason,
    };
    let is_document = !is_root && anchor == path.folder() && is_among_documents(snapshot, path);
    if !is_document {
        return Some((location.kind(), origin));
    }
    // Copilot CLI overlooks letter case, so even a page of the docs is read where an agent may start.
    let mut starts =
        snapshot.layout.focus.iter().chain(snapshot.context_folders.range(anchor.clone()..).take(64));
    (mistake == Misplacement::Case && starts.any(|start| start.is_in(&anchor))).then_some((
        location.kind(),
        Origin {
            inactive_reason: Some("among ordinary documents, where a similar name is likely to be chance"),
            ..origin
        },
    ))
}

type Miss = (ScanPath, &'static Location, Misplacement, ScanPath);

/// `claude.md`, `AGENTS.md.txt`, `.github/Copilot-Instructions.md`.
fn misspelled(snapshot: &Snapshot, path: &ScanPath) -> Option<Miss> {
    snapshot.registry.main_locations.iter().copied().find_map(|location| {
        let right = last_segment(location.path);
        let mistake = slip(path.name(), right)?;
        let anchor = anchor_of(snapshot, path, location.path.strip_suffix(right)?)?;
        Some((anchor, location, mistake, path.folder().join(right)))
    })
}

/// The wrong places that agents' files list.
fn misplaced(snapshot: &Snapshot, path: &ScanPath) -> Option<Miss> {
    snapshot.registry.locations().find_map(|AgentLocation { location, .. }| {
        let mut anchors = location
            .wrong_places
            .iter()
            .filter_map(|wrong| anchor_of_wrong_place(snapshot, path, location, wrong));
        let anchor = anchors.find(|anchor| snapshot.layout.is_root(anchor))?;
        let right = match location.shape {
            Shape::File => anchor.join(location.path),
            Shape::Skills => anchor.join(location.path).join(path.folder().name()).join(path.name()),
            Shape::Files { .. } => anchor.join(location.path).join(path.name()),
        };
        // `.github/AGENTS.md` beside a real `AGENTS.md` is guidance for that folder.
        let is_nested = path.name() == location.path && anchor.join(".github") == path.folder();
        let is_meant = is_nested && snapshot.resolve(&right, &Bound::Workspace).is_present();
        (!is_meant).then_some((anchor, location, Misplacement::Place, right))
    })
}

fn anchor_of_wrong_place(
    snapshot: &Snapshot,
    path: &ScanPath,
    location: &Location,
    wrong: &str,
) -> Option<ScanPath> {
    if matches!(location.shape, Shape::Skills) {
        let skill =
            Some(path.folder()).filter(|folder| path.name() == "SKILL.md" && folder.name() != "skills")?;
        return anchor_of(snapshot, &skill, &format!("{wrong}/"));
    }
    let name = last_segment(wrong);
    let fits = name.strip_prefix('*').map_or(path.name() == name, |ending| path.name().ends_with(ending));
    anchor_of(snapshot, path, wrong.strip_suffix(name).filter(|_| fits)?)
}

/// The workspace folder from which `folders`, such as `.github/`, lead to the file.
fn anchor_of(snapshot: &Snapshot, path: &ScanPath, folders: &str) -> Option<ScanPath> {
    let mut anchor = path.folder();
    for name in folders.rsplit_terminator('/') {
        anchor = anchor.parent().filter(|_| anchor.name() == name)?;
    }
    snapshot.layout.folder_of(&anchor).map(|_| anchor.clone())
}

/// `docs/agents.md` is a page about agents.
fn is_among_documents(snapshot: &Snapshot, path: &ScanPath) -> bool {
    const DOCUMENT_FOLDERS: &[&str] = &[
        "docs",
        "doc",
        "documentation",
        "content",
        "pages",
        "blog",
        "wiki",
        "guides",
        "prompts",
        "references",
        "reference",
    ];
    let folder = path.folder();
    let relative = snapshot.layout.folder_of(path).and_then(|root| folder.below(root)).unwrap_or_default();
    let is_other_page = |name: &str| {
        let is_page = name.ends_with(".md") || name.ends_with(".mdx");
        is_page && !name.starts_with(char::is_uppercase) && !snapshot.registry.is_near_a_main_name(name)
    };
    !ends_with_any_case(path.name(), ".md")
        || relative.split('/').any(|name| names::is_one_of(name, DOCUMENT_FOLDERS))
        || snapshot
            .tree
            .listing(&folder)
            .is_some_and(|listing| listing.iter().any(|(name, _)| is_other_page(name)))
}

fn by_name(snapshot: &Snapshot, path: &ScanPath) -> Option<(Option<Kind>, Origin)> {
    let folder = path.folder();
    let in_plugin =
        || inactive::is_in_plugin(snapshot, &folder) || inactive::is_plugin(snapshot, &folder.folder());
    let of_plugin = || {
        names::kind_by_folder(folder.name())
            .filter(|_| path.name().ends_with(".md") && !names::is_readme(path) && in_plugin())
    };
    let kind = snapshot.registry.kind_by_name(path.name()).or_else(of_plugin)?;
    // Deep in a tree, `mcp.json` is as likely a translation or test data.
    if kind == Kind::Mcp && !snapshot.layout.is_root(&folder) && !in_plugin() {
        return None;
    }
    let owner = if kind == Kind::Skill { folder.folder() } else { folder.clone() };
    let reason = inactive::of(snapshot, &owner)
        .unwrap_or_else(|| if in_plugin() { inactive::IN_PLUGIN } else { ELSEWHERE });
    Some((Some(kind), Origin { name: path.clone(), via: Via::Name, inactive_reason: Some(reason) }))
}
