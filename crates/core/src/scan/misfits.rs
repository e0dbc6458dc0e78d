//! Takes the files in a rules, skills or agents folder whose names no reader of that folder takes.

use super::Scanner;
use super::locations::Search;
use crate::base::path::{ScanPath, ends_with_any_case, first_segment};
use crate::snapshot::{FolderMember, Lookup, Origin, Via};
use crate::spec::names::{self, SKILL_FILE};
use crate::spec::{Kind, Misplacement, Shape};

const NEAR_SKILL_FILES: &[&str] = &[SKILL_FILE, "SKILLS.md", "SKILL.mdc", "SKILL.md.txt"];
const TEXT_ENDINGS: &[&str] = &[".md.txt", ".mdc.md", ".md", ".mdc", ".markdown", ".txt"];
/// What people write before the ending when they aim for a name such as `a.instructions.md`.
const ATTEMPTED_SUFFIXES: &[&str] =
    &[".instructions", ".instruction", "-instructions", "_instructions", ".prompts", ".prompt"];

/// What is wrong with a file's name.
struct Misfit {
    mistake: Misplacement,
    /// Where the file belongs, if that is certain.
    right: Option<ScanPath>,
}

impl Scanner {
    /// `all` are the members of the searched folder, in order.
    pub(super) fn admit_misfit(&mut self, search: &Search, member: &FolderMember, all: &[FolderMember]) {
        let location = search.location;
        let name = search.path.join(&member.relative);
        let is_named_like_a_skill_folder =
            matches!(location.shape, Shape::Skills) && !member.relative.contains(['.', '/']);
        if is_named_like_a_skill_folder && member.lookup.is_present() {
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
        let misfit = match location.shape {
            Shape::Skills => among_skills(&search.path, &member.relative, &name, all),
            Shape::Files { endings, .. } => Some(with_wrong_ending(&name, endings[0])),
            Shape::File => None,
        };
        let Some(Misfit { mistake, right }) = misfit else { return };
        let via = Via::NearMiss { location, mistake, right };
        let origin = Origin { name, via, inactive_reason: search.inactive_reason };
        self.admit(&member.lookup, &search.bound, location.kind(), origin);
    }

    /// Markdown in a part of a rules folder that holds no rules, unless another location covers that part.
    fn admit_excepted(&mut self, search: &Search, member: &FolderMember, name: ScanPath) {
        let part = format!("{}/{}", search.location.path, first_segment(&member.relative));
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

    /// Reads a file that stands where a folder is expected. Where links are checked out as text, a linked
    /// folder becomes such a file.
    pub(super) fn admit_in_place_of_folder(&mut self, search: &Search, lookup: &Lookup, name: ScanPath) {
        if search.location.is_own && search.location.path.contains('/') {
            let via =
                Via::NearMiss { location: search.location, mistake: Misplacement::NotAFolder, right: None };
            let origin = Origin { name, via, inactive_reason: search.inactive_reason };
            self.admit(lookup, &search.bound, None, origin);
        }
    }
}

/// `path` lies at `relative` in the folder `skills`. None if it does not seem to be meant as a skill.
fn among_skills(skills: &ScanPath, relative: &str, path: &ScanPath, all: &[FolderMember]) -> Option<Misfit> {
    let name = path.name();
    let skill_file_beside = || path.folder().join(SKILL_FILE);
    if names::is_one_of(name, NEAR_SKILL_FILES) {
        let mistake =
            if name.eq_ignore_ascii_case(SKILL_FILE) { Misplacement::Case } else { Misplacement::Suffix };
        let right = if relative.contains('/') { Some(skill_file_beside()) } else { None };
        return Some(Misfit { mistake, right });
    }
    let Some((folder, file)) = relative.split_once('/') else {
        let right = Some(skills.join(stem(name)).join(SKILL_FILE));
        return Some(Misfit { mistake: Misplacement::LooseSkill, right });
    };
    // The file is named after its folder, which has no SKILL.md.
    if stem(file) == folder && !has_skill(all, folder) {
        return Some(Misfit { mistake: Misplacement::Suffix, right: Some(skill_file_beside()) });
    }
    None
}

fn with_wrong_ending(path: &ScanPath, right_ending: &str) -> Misfit {
    let name = path.name();
    let mistake =
        if ends_with_any_case(name, right_ending) { Misplacement::Case } else { Misplacement::Suffix };
    Misfit { mistake, right: Some(path.folder().join(&format!("{}{right_ending}", stem(name)))) }
}

fn has_skill(all: &[FolderMember], folder: &str) -> bool {
    let skill = format!("{folder}/{SKILL_FILE}");
    all.binary_search_by(|member| member.relative.cmp(&skill)).is_ok()
}

fn stem(name: &str) -> &str {
    without_ending(without_ending(name, TEXT_ENDINGS), ATTEMPTED_SUFFIXES)
}

/// Takes off the first of the endings that the name has, in any letter case.
fn without_ending<'a>(name: &'a str, endings: &[&str]) -> &'a str {
    match endings.iter().find(|ending| ends_with_any_case(name, ending)) {
        Some(ending) => &name[..name.len() - ending.len()],
        None => name,
    }
}
