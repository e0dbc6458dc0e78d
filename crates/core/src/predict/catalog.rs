//! Skills, commands and subagents: which an agent offers by name, and what that list costs.

use bloodstream_report::Mode;
use bloodstream_tokens as tokens;
use foldhash::{HashMap, HashSet};

use super::entry::{Entry, EntryFlaw};
use super::skill_layout::out_of_layout;
use super::{Clash, EntryRules, Fault, Hit, Item, LoadDecision, LoadState, Simulation};
use crate::base::path::ScanPath;
use crate::snapshot::FileId;
use crate::spec::{Base, Kind};

pub const MANUAL_ONLY: &str = "disable-model-invocation";

/// One list, filled in the order in which entries win a clash of names.
pub struct Catalog<'s, 'a> {
    simulation: &'s Simulation<'a>,
    budget: Option<CatalogBudget>,
    characters_spent: usize,
    seen: HashSet<FileId>,
    winners: HashMap<String, Hit<'a>>,
}

/// After so many characters, the list leaves descriptions out.
#[derive(Clone, Copy)]
pub struct CatalogBudget {
    pub characters: usize,
    /// False where the figure is only observed, so that it is not known which descriptions are kept.
    pub is_documented: bool,
}

impl<'s, 'a> Catalog<'s, 'a> {
    pub fn new(simulation: &'s Simulation<'a>) -> Self {
        Self {
            simulation,
            budget: None,
            characters_spent: 0,
            seen: HashSet::default(),
            winners: HashMap::default(),
        }
    }

    pub fn with_budget(self, budget: CatalogBudget) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// The agent's locations of this kind in `folders`, the nearest folder first.
    pub fn project(mut self, folders: &[ScanPath], rules: &EntryRules) -> Self {
        for folder in folders.iter().rev() {
            self.offer_locations(folder, rules, |base| base != Base::Home);
        }
        self
    }

    pub fn personal(mut self, rules: &EntryRules) -> Self {
        self.offer_locations(&self.simulation.start, rules, |base| base == Base::Home);
        self
    }

    fn offer_locations(&mut self, folder: &ScanPath, rules: &EntryRules, has_base: fn(Base) -> bool) {
        for location in self.simulation.agent.locations {
            if location.kind() == Some(rules.kind) && has_base(location.base) {
                self.offer(&self.simulation.items(folder, location), rules);
            }
        }
    }

    pub fn offer(&mut self, items: &[Item<'a>], rules: &EntryRules) {
        for item in items {
            if rules.kind == Kind::Skill
                && let Some(decision) = out_of_layout(self.simulation, item, items, rules.layout)
            {
                self.simulation.add(decision);
            } else if self.seen.insert(item.hit.id) {
                let decision = self.decide(item, rules);
                self.simulation.add(decision);
            }
        }
    }

    fn decide(&mut self, item: &Item<'a>, rules: &EntryRules) -> LoadDecision {
        let hit = &item.hit;
        let entry = match Entry::read(item, rules) {
            Ok(entry) => entry,
            Err(flaw) => return dropped(hit, flaw),
        };
        if let Some(decision) = self.lost_clash(hit, &entry.name, rules.clash).or_else(|| hidden(hit, rules))
        {
            return decision;
        }
        let (text, reason) = self.entry_text(hit, &entry, rules);
        let listed = match entry.flaw {
            Some(flaw) => LoadDecision { state: LoadState::Listed, ..dropped(hit, flaw) },
            None => hit.decision(LoadState::Listed, reason),
        };
        listed.costing(tokens::count(&text) as u32)
    }

    /// Claims the name for this file, unless an earlier file has it.
    fn lost_clash(&mut self, hit: &Hit<'a>, name: &str, clash: Clash) -> Option<LoadDecision> {
        let reason = match clash {
            Clash::AllStay => return None,
            Clash::FirstWins => "another file has the same name, and is offered in its place",
            Clash::AnyWins => "another file has the same name, and either may be the one that is offered",
        };
        let winner = self.winners.entry(name.into()).or_insert_with(|| hit.clone());
        if winner.id == hit.id {
            return None;
        }
        let is_a_loss = clash == Clash::FirstWins && winner.document.text != hit.document.text;
        Some(hit.ignored(reason).by(winner.key("name")).fault(is_a_loss.then_some(Fault::SameName)))
    }

    /// The text that the list holds for an entry, and the reason to give for it.
    fn entry_text(&mut self, hit: &Hit, entry: &Entry, rules: &EntryRules) -> (String, &'static str) {
        if !rules.sends_description {
            let path = self.simulation.snapshot.show(&hit.name);
            return (format!("{} {path}", entry.name), "listed by name and path");
        }
        let text = format!("{}: {}", entry.name, entry.description);
        let spent_before = self.characters_spent;
        self.characters_spent += text.chars().count();
        if let Some(budget) = self.budget
            && self.characters_spent > budget.characters
        {
            if spent_before <= budget.characters && !budget.is_documented {
                let reason = "the list of skills is full at about this one, and it is not known which descriptions are kept";
                self.simulation.add(hit.decision(LoadState::Unknown, reason));
            }
            return (entry.name.clone(), "listed without its description, because the list is full");
        }
        (text, "listed by name and description")
    }
}

/// For an entry whose frontmatter keeps it out of the list.
fn hidden(hit: &Hit, rules: &EntryRules) -> Option<LoadDecision> {
    let frontmatter = hit.document.frontmatter();
    let hides = |key: &str| {
        if key == MANUAL_ONLY { frontmatter.is_true(key) } else { frontmatter.field(key).is_some() }
    };
    let key = rules.hidden_by.iter().copied().find(|key| hides(key))?;
    if !frontmatter.is_read_by(rules.forgives) {
        return None;
    }
    let mode = if key == MANUAL_ONLY { Mode::Manual } else { Mode::Glob };
    let reason = format!("`{key}` keeps it out of the list that the model is given");
    Some(hit.decision(LoadState::Later(mode), reason).by(hit.key(key)))
}

fn dropped(hit: &Hit, flaw: EntryFlaw) -> LoadDecision {
    hit.ignored(flaw.reason).by(flaw.place).fault(flaw.fault)
}

/// For an entry that is not in any list: whether the agent would even accept it.
pub fn rejection(item: &Item, rules: &EntryRules) -> Option<LoadDecision> {
    Entry::read(item, rules).err().map(|flaw| dropped(&item.hit, flaw))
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
