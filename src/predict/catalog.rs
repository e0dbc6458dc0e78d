//! Skills, commands and subagents: which an agent offers by name, and what that list costs.

use foldhash::{HashMap, HashSet};

use super::reading::{Flaw, Offer, read};
use super::{Clash, Detail, Fate, Fault, Hit, Item, Outcome, Reading, Session, SkillLayout};
use crate::agents::{Base, is_plain_name};
use crate::path::Path;
use crate::report::{Kind, Mode};
use crate::snapshot::FileId;
use crate::{tokens, words};

pub const MANUAL_ONLY: &str = "disable-model-invocation";

/// One list, filled in the order in which entries win a clash of names.
pub struct Catalog<'s, 'a> {
    session: &'s Session<'a>,
    /// After so many characters, descriptions are left out; false where the figure is only observed.
    budget: Option<(usize, bool)>,
    spent: usize,
    seen: HashSet<FileId>,
    winners: HashMap<String, Hit<'a>>,
}

impl<'s, 'a> Catalog<'s, 'a> {
    pub fn new(session: &'s Session<'a>) -> Self {
        Self { session, budget: None, spent: 0, seen: HashSet::default(), winners: HashMap::default() }
    }

    pub fn with_budget(self, characters: usize, is_documented: bool) -> Self {
        Self { budget: Some((characters, is_documented)), ..self }
    }

    /// The agent's locations of this kind in `folders`, the nearest folder first.
    pub fn project(mut self, folders: &[Path], reading: &Reading) -> Self {
        for folder in folders.iter().rev() {
            self.offer_locations(folder, reading, false);
        }
        self
    }

    pub fn personal(mut self, reading: &Reading) -> Self {
        self.offer_locations(&self.session.start, reading, true);
        self
    }

    fn offer_locations(&mut self, folder: &Path, reading: &Reading, personal: bool) {
        let locations = self.session.agent.locations.iter();
        for location in
            locations.filter(|it| it.kind() == Some(reading.kind) && (it.base == Base::Home) == personal)
        {
            self.offer(&self.session.items(folder, location), reading);
        }
    }

    pub fn offer(&mut self, items: &[Item<'a>], reading: &Reading) {
        for item in items {
            if reading.kind == Kind::Skill
                && let Some(outcome) = out_of_layout(self.session, item, items, reading.layout)
            {
                self.session.add(outcome);
            } else if self.seen.insert(item.hit.id) {
                let outcome = self.judge(item, reading);
                self.session.add(outcome);
            }
        }
    }

    fn judge(&mut self, item: &Item<'a>, reading: &Reading) -> Outcome {
        let hit = &item.hit;
        let offer = match read(item, reading) {
            Ok(offer) => offer,
            Err(flaw) => return dropped(hit, flaw),
        };
        if reading.clash != Clash::AllStay {
            let winner = self.winners.entry(offer.name.clone()).or_insert_with(|| hit.clone());
            if winner.id != hit.id {
                let is_a_loss =
                    reading.clash == Clash::FirstWins && winner.document.text != hit.document.text;
                let reason = match reading.clash {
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
        if let Some(key) =
            reading.hidden_by.iter().copied().find(hides).filter(|_| frontmatter.is_read_by(reading.forgives))
        {
            let mode = if key == MANUAL_ONLY { Mode::Manual } else { Mode::Glob };
            return hit
                .outcome(
                    Fate::Later(mode),
                    format!("`{key}` keeps it out of the list that the model is given"),
                )
                .by(hit.key(key));
        }
        let (text, reason) = self.entry_text(hit, &offer, reading);
        let listed = match offer.flaw {
            Some(flaw) => Outcome { fate: Fate::Listed, ..dropped(hit, flaw) },
            None => hit.outcome(Fate::Listed, reason),
        };
        listed.costing(tokens::count(&text) as u32)
    }

    fn entry_text(&mut self, hit: &Hit, offer: &Offer, reading: &Reading) -> (String, &'static str) {
        if !reading.sends_description {
            return (
                format!("{} {}", offer.name, self.session.snapshot.show(&hit.name)),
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
                    self.session.add(hit.outcome(Fate::Unknown, reason));
                }
                (offer.name.clone(), "listed without its description, because the list is full")
            }
            _ => (text, "listed by name and description"),
        }
    }
}

fn dropped(hit: &Hit, flaw: Flaw) -> Outcome {
    hit.ignored(flaw.reason).by(flaw.place).fault(flaw.fault)
}

/// For an entry that is not in any list: whether the agent would even accept it.
pub fn rejection(item: &Item, reading: &Reading) -> Option<Outcome> {
    read(item, reading).err().map(|flaw| dropped(&item.hit, flaw))
}

/// Why the agent does not find a `SKILL.md` where it lies, if it does not.
fn out_of_layout(session: &Session, item: &Item, all: &[Item], layout: SkillLayout) -> Option<Outcome> {
    let hit = &item.hit;
    let depth = item.relative.matches('/').count();
    if depth == 0 && !layout.at_top {
        return Some(at_the_wrong_depth(session, item, layout));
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
        return Some(hit.ignored(reason).by((top.hit.id, 0)).fault(Fault::SwitchedOff));
    }
    if !layout.dot_folders && item.relative.split('/').any(|name| name.starts_with('.')) {
        return Some(hit.ignored("it is in a folder whose name starts with a dot"));
    }
    if depth > layout.depth {
        return Some(at_the_wrong_depth(session, item, layout));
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

fn at_the_wrong_depth(session: &Session, item: &Item, layout: SkillLayout) -> Outcome {
    let hit = &item.hit;
    let depth = item.relative.matches('/').count();
    let searched = hit.name.ancestors().nth(depth + 1).unwrap_or_else(|| hit.name.folder());
    let shown = words::quote(&session.snapshot.show(&searched));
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

impl Session<'_> {
    /// Prompts and the like, which the model is not told about.
    pub fn offer_to_user(&self, items: &[Item]) {
        for item in items {
            self.add(item.hit.outcome(Fate::Later(Mode::Manual), "sent when the user calls it"));
        }
    }

    /// The same, for all the agent's locations of a kind.
    pub fn offer_all_to_user(&self, kind: Kind) {
        for location in self.agent.locations.iter().filter(|location| location.kind() == Some(kind)) {
            self.offer_to_user(&self.items(&self.start, location));
        }
    }
}
