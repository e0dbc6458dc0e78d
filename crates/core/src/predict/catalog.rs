//! Skills, commands and subagents: which an agent offers by name, and what that list costs.

use bloodstream_report::{Mode, words};
use bloodstream_tokens as tokens;
use foldhash::{HashMap, HashSet};

use super::entry_rules::{EntryFlaw, Offer, read};
use super::{Clash, Detail, EntryRules, Fault, Hit, Item, LoadDecision, LoadState, Simulation, SkillLayout};
use crate::base::path::ScanPath;
use crate::base::path::is_plain_name;
use crate::snapshot::FileId;
use crate::spec::{Base, Kind};

pub const MANUAL_ONLY: &str = "disable-model-invocation";

/// One list, filled in the order in which entries win a clash of names.
pub struct Catalog<'s, 'a> {
    simulation: &'s Simulation<'a>,
    /// After so many characters, descriptions are left out; false where the figure is only observed.
    budget: Option<(usize, bool)>,
    spent: usize,
    seen: HashSet<FileId>,
    winners: HashMap<String, Hit<'a>>,
}

impl<'s, 'a> Catalog<'s, 'a> {
    pub fn new(simulation: &'s Simulation<'a>) -> Self {
        Self { simulation, budget: None, spent: 0, seen: HashSet::default(), winners: HashMap::default() }
    }

    pub fn with_budget(self, characters: usize, is_documented: bool) -> Self {
        Self { budget: Some((characters, is_documented)), ..self }
    }

    /// The agent's locations of this kind in `folders`, the nearest folder first.
    pub fn project(mut self, folders: &[ScanPath], entry_rules: &EntryRules) -> Self {
        for folder in folders.iter().rev() {
            self.offer_locations(folder, entry_rules, false);
        }
        self
    }

    pub fn personal(mut self, entry_rules: &EntryRules) -> Self {
        self.offer_locations(&self.simulation.start, entry_rules, true);
        self
    }

    fn offer_locations(&mut self, folder: &ScanPath, entry_rules: &EntryRules, personal: bool) {
        let locations = self.simulation.agent.locations.iter();
        for location in
            locations.filter(|it| it.kind() == Some(entry_rules.kind) && (it.base == Base::Home) == personal)
        {
            self.offer(&self.simulation.items(folder, location), entry_rules);
        }
    }

    pub fn offer(&mut self, items: &[Item<'a>], entry_rules: &EntryRules) {
        for item in items {
            if entry_rules.kind == Kind::Skill
                && let Some(decision) = out_of_layout(self.simulation, item, items, entry_rules.layout)
            {
                self.simulation.add(decision);
            } else if self.seen.insert(item.hit.id) {
                let decision = self.judge(item, entry_rules);
                self.simulation.add(decision);
            }
        }
    }

    fn judge(&mut self, item: &Item<'a>, entry_rules: &EntryRules) -> LoadDecision {
        let hit = &item.hit;
        let offer = match read(item, entry_rules) {
            Ok(offer) => offer,
            Err(flaw) => return dropped(hit, flaw),
        };
        if entry_rules.clash != Clash::AllStay {
            let winner = self.winners.entry(offer.name.clone()).or_insert_with(|| hit.clone());
            if winner.id != hit.id {
                let is_a_loss =
                    entry_rules.clash == Clash::FirstWins && winner.document.text != hit.document.text;
                let reason = match entry_rules.clash {
                    Clash::AnyWins => {
                        "another file has the same name, and either may be the one that is offered"
                    }
                    _ => "another file has the same name, and is offered in its place",
                };
                return hit
                    .ignored(reason)
                    .by(winner.key("name"))
                    .fault(is_a_loss.then_some(Fault::SameName));
            }
        }
        let frontmatter = hit.document.frontmatter();
        let hides = |key: &&str| {
            if *key == MANUAL_ONLY { frontmatter.is_true(key) } else { frontmatter.field(key).is_some() }
        };
        if let Some(key) = entry_rules
            .hidden_by
            .iter()
            .copied()
            .find(hides)
            .filter(|_| frontmatter.is_read_by(entry_rules.forgives))
        {
            let mode = if key == MANUAL_ONLY { Mode::Manual } else { Mode::Glob };
            return hit
                .decision(
                    LoadState::Later(mode),
                    format!("`{key}` keeps it out of the list that the model is given"),
                )
                .by(hit.key(key));
        }
        let (text, reason) = self.entry_text(hit, &offer, entry_rules);
        let listed = match offer.flaw {
            Some(flaw) => LoadDecision { state: LoadState::Listed, ..dropped(hit, flaw) },
            None => hit.decision(LoadState::Listed, reason),
        };
        listed.costing(tokens::count(&text) as u32)
    }

    fn entry_text(&mut self, hit: &Hit, offer: &Offer, entry_rules: &EntryRules) -> (String, &'static str) {
        if !entry_rules.sends_description {
            return (
                format!("{} {}", offer.name, self.simulation.snapshot.show(&hit.name)),
                "listed by name and path",
            );
        }
        let text = format!("{}: {}", offer.name, offer.description);
        let before = self.spent;
        self.spent += text.chars().count();
        match self.budget {
            Some((budget, is_documented)) if self.spent > budget => {
                if before <= budget && !is_documented {
                    let reason = "the list of skills is full at about this one, and it is not known which descriptions are kept";
                    self.simulation.add(hit.decision(LoadState::Unknown, reason));
                }
                (offer.name.clone(), "listed without its description, because the list is full")
            }
            _ => (text, "listed by name and description"),
        }
    }
}

fn dropped(hit: &Hit, flaw: EntryFlaw) -> LoadDecision {
    hit.ignored(flaw.reason).by(flaw.place).fault(flaw.fault)
}

/// For an entry that is not in any list: whether the agent would even accept it.
pub fn rejection(item: &Item, entry_rules: &EntryRules) -> Option<LoadDecision> {
    read(item, entry_rules).err().map(|flaw| dropped(&item.hit, flaw))
}

/// Why the agent does not find a `SKILL.md` where it lies, if it does not.
fn out_of_layout(
    simulation: &Simulation,
    item: &Item,
    all: &[Item],
    layout: SkillLayout,
) -> Option<LoadDecision> {
    let hit = &item.hit;
    let depth = item.relative.matches('/').count();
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

impl Simulation<'_> {
    /// Prompts and the like, which the model is not told about.
    pub fn offer_to_user(&self, items: &[Item]) {
        for item in items {
            self.add(item.hit.decision(LoadState::Later(Mode::Manual), "sent when the user calls it"));
        }
    }

    /// The same, for all the agent's locations of a kind.
    pub fn offer_all_to_user(&self, kind: Kind) {
        for location in self.agent.locations.iter().filter(|location| location.kind() == Some(kind)) {
            self.offer_to_user(&self.items(&self.start, location));
        }
    }
}
