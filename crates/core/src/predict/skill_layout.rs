//! Where in a skills folder an agent finds `SKILL.md`, and why it misses one that lies elsewhere.

use bloodstream_report::words;

use super::{Detail, Fault, Item, LoadDecision, Simulation};
use crate::base::path::is_plain_name;

#[derive(Clone, Copy)]
pub struct SkillLayout {
    /// How many folders below the skills folder the search goes.
    pub depth: usize,
    pub inside_skills: bool,
    pub dot_folders: bool,
    /// Directly in the skills folder. Without `inside_skills`, and with depth to spare, it hides the rest.
    pub at_top: bool,
    pub linked_files: bool,
    /// It looks for the name in a folder's listing, so a disk that ignores letter case does not help.
    pub exact_name: bool,
}

impl SkillLayout {
    pub const FLAT: Self = Self {
        depth: 1,
        inside_skills: false,
        dot_folders: true,
        at_top: false,
        linked_files: true,
        exact_name: false,
    };
}

/// Why the agent does not find a `SKILL.md` where it lies, if it does not.
pub(super) fn out_of_layout(
    simulation: &Simulation,
    item: &Item,
    all: &[Item],
    layout: SkillLayout,
) -> Option<LoadDecision> {
    let hit = &item.hit;
    let depth = item.relative.matches('/').count();
    if layout.exact_name
        && hit.name.name() != hit.path.name()
        && hit.path.name().eq_ignore_ascii_case("SKILL.md")
        && !item.is_link
    {
        return Some(hit.ignored("its name has the wrong letter case"));
    }
    if depth == 0 && !layout.at_top {
        return Some(at_the_wrong_depth(simulation, item, layout));
    }
    if !layout.inside_skills && lies_inside_another_skill(item, all) {
        return Some(hit.ignored("it is inside another skill"));
    }
    let top_skill_hides_others = layout.at_top && layout.depth > 1 && !layout.inside_skills;
    if depth > 0
        && top_skill_hides_others
        && let Some(top) = skill_at(all, "SKILL.md")
    {
        let reason = "a `SKILL.md` directly in the skills folder hides it";
        return Some(hit.ignored(reason).by(top.hit.id.at(0)).fault(Fault::SwitchedOff));
    }
    if !layout.dot_folders && item.relative.split('/').any(|name| name.starts_with('.')) {
        return Some(hit.ignored("it is in a folder whose name starts with a dot"));
    }
    if depth > layout.depth {
        return Some(at_the_wrong_depth(simulation, item, layout));
    }
    if item.is_link && !layout.linked_files {
        let reason = "its `SKILL.md` is a symbolic link, and only links to whole folders are followed";
        return Some(hit.ignored(reason).fault(Fault::LinkNotFollowed));
    }
    None
}

fn skill_at<'i, 'a>(all: &'i [Item<'a>], relative: &str) -> Option<&'i Item<'a>> {
    all.binary_search_by(|item| item.relative.cmp(relative)).ok().map(|index| &all[index])
}

fn lies_inside_another_skill(item: &Item, all: &[Item]) -> bool {
    let own_folder = item.relative.rsplit_once('/').map_or("", |(folder, _)| folder);
    let mut folders_above = own_folder.match_indices('/').map(|(slash, _)| &own_folder[..slash]);
    folders_above.any(|folder| skill_at(all, &format!("{folder}/SKILL.md")).is_some())
}

fn at_the_wrong_depth(simulation: &Simulation, item: &Item, layout: SkillLayout) -> LoadDecision {
    let hit = &item.hit;
    let depth = item.relative.matches('/').count();
    let searched = hit.name.ancestors().nth(depth + 1).unwrap_or_else(|| hit.name.folder());
    let shown = words::quote(&simulation.snapshot.show(&searched));
    let (reason, right) = if depth == 0 {
        let name = hit.document.frontmatter().text("name").filter(|name| is_plain_name(name));
        (
            format!("it is directly in {shown}, not in a folder of its own"),
            searched.join(name.unwrap_or("NAME")),
        )
    } else {
        let limit = words::count(layout.depth, "folder");
        let reason = format!("it is {depth} folders below {shown}, and the search goes only {limit} down");
        (reason, searched.join(hit.name.folder().name()))
    };
    let detail = Detail::TooDeep { searched, right: right.join("SKILL.md") };
    hit.ignored(reason).fault(Fault::TooDeep).with_detail(detail)
}
