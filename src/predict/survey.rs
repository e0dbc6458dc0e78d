//! Starts every agent in every folder that has context of its own, and keeps what the report and
//! the checks need.

use std::cell::LazyCell;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::{Fate, Fault, Outcome, Place, Session};
use crate::agents::{AGENTS, Agent, Base};
use crate::path::Path;
use crate::report::{Kind, Mode};
use crate::snapshot::{FileId, Snapshot};
use crate::{limits, parallel};

pub struct Survey {
    /// Each workspace folder, followed by its folders with context.
    pub folders: Vec<Path>,
    pub agents: Vec<AgentSurvey>,
    /// Later folders were left out, as there was too much to predict.
    pub is_cut_short: bool,
}

pub struct AgentSurvey {
    pub agent: &'static Agent,
    /// One for each of the survey's folders.
    pub starts: Vec<Start>,
    /// Everything about the start in each workspace folder.
    pub from_roots: Vec<Vec<Outcome>>,
    /// The most present that each file ever is.
    pub modes: HashMap<FileId, Mode>,
    /// The rules whose scope decides when they are sent. No setting or other file keeps them out first.
    pub scoped_rules: HashSet<FileId>,
    /// Each faulty outcome once, with the first folder from which it happens.
    pub incidents: Vec<(Path, Outcome)>,
    /// How many folders came before the limit. Of the later ones, only workspace folders are predicted.
    reach: usize,
    /// How many files were weighed, over all starts.
    weight: usize,
}

pub struct Start {
    pub tokens: u32,
    pub is_certain: bool,
    /// Shared between folders that load the same.
    pub loaded: Arc<[Sent]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sent {
    pub file: FileId,
    pub tokens: u32,
    pub cut: Option<usize>,
}

pub fn sent(outcomes: &[Outcome]) -> Vec<Sent> {
    let sent = outcomes.iter().filter_map(|outcome| match outcome.fate {
        Fate::Loaded { cut, .. } => Some(Sent { file: outcome.file?, tokens: outcome.tokens?, cut }),
        _ => None,
    });
    sent.collect()
}

pub fn start_tokens(outcomes: &[Outcome]) -> u32 {
    outcomes.iter().map(Outcome::start_tokens).fold(0, u32::saturating_add)
}

/// The files that these outcomes send, list or keep for later.
pub fn used_paths(outcomes: &[Outcome]) -> HashSet<&Path> {
    let used = outcomes.iter().filter(|outcome| !matches!(outcome.fate, Fate::Ignored | Fate::Unknown));
    used.map(|outcome| &outcome.path).collect()
}

fn is_certain(outcomes: &[Outcome]) -> bool {
    outcomes.iter().all(|outcome| outcome.fate != Fate::Unknown)
}

impl Survey {
    pub fn of(snapshot: &Snapshot) -> Self {
        let mut folders = Vec::new();
        for root in &snapshot.layout.folders {
            folders.push(root.clone());
            let own = snapshot
                .context_folders
                .iter()
                .filter(|folder| snapshot.layout.folder_of(folder) == Some(root));
            folders.extend(own.cloned());
        }
        let agents = AGENTS.iter().copied().filter(|agent| agent.predicts()).collect();
        let mut agents = parallel::map(agents, |agent| AgentSurvey::of(snapshot, agent, &folders));

        let reach = agents.iter().map(|agent| agent.reach).min().unwrap_or(folders.len());
        let is_kept = |(index, folder)| index < reach || snapshot.layout.is_root(folder);
        let kept: Vec<bool> = folders.iter().enumerate().map(is_kept).collect();
        for agent in &mut agents {
            keep(&mut agent.starts, &kept);
        }
        keep(&mut folders, &kept);
        Self { folders, agents, is_cut_short: kept.contains(&false) }
    }

    /// The work that went into it, in files weighed.
    pub fn weight(&self) -> usize {
        self.agents.iter().map(|agent| agent.weight).sum()
    }

    pub fn of_agent(&self, agent: &Agent) -> Option<&AgentSurvey> {
        self.agents.iter().find(|survey| survey.agent == agent)
    }
}

fn keep<T>(items: &mut Vec<T>, kept: &[bool]) {
    let mut kept = kept.iter();
    items.retain(|_| kept.next() == Some(&true));
}

/// The skills, commands and subagents that all folders with one [`catalog_key`] share.
struct SharedCatalog {
    tokens: u32,
    is_certain: bool,
    used: HashSet<Path>,
}

impl AgentSurvey {
    fn of(snapshot: &Snapshot, agent: &'static Agent, folders: &[Path]) -> Self {
        let mut this = Self {
            agent,
            starts: Vec::new(),
            from_roots: Vec::new(),
            modes: HashMap::default(),
            scoped_rules: HashSet::default(),
            incidents: Vec::new(),
            reach: folders.len(),
            weight: 0,
        };
        let Some(loading) = &agent.loading else { return this };
        let mut catalogs = HashMap::default();
        let mut lists = HashSet::<Arc<[Sent]>>::default();
        let mut known_faults = HashSet::default();
        let mut weight_below_roots = 0;
        for (index, folder) in folders.iter().enumerate() {
            let is_root = snapshot.layout.is_root(folder);
            if !is_root && weight_below_roots > limits::PREDICTIONS {
                this.reach = this.reach.min(index);
                this.starts.push(Start { tokens: 0, is_certain: false, loaded: Arc::default() });
                continue;
            }
            let session = Session::new(snapshot, agent, folder, None);
            let mut outcomes = session.run(loading.instructions);
            let (own_tokens, is_own_certain) = (start_tokens(&outcomes), is_certain(&outcomes));
            let key = catalog_key(&session);
            if is_root || !catalogs.contains_key(&key) {
                let entries = session.run(loading.catalog);
                let used = used_paths(&entries).into_iter().cloned().collect();
                let catalog =
                    SharedCatalog { tokens: start_tokens(&entries), is_certain: is_certain(&entries), used };
                catalogs.insert(key.clone(), catalog);
                outcomes.extend(entries);
            }
            let catalog = &catalogs[&key];
            this.note_modes(&outcomes, is_root);
            this.note_incidents(folder, &outcomes, catalog, &mut known_faults);

            let loaded: Arc<[Sent]> = sent(&outcomes).into();
            let loaded = lists.get(&loaded).cloned().unwrap_or(loaded);
            lists.insert(loaded.clone());
            this.starts.push(Start {
                tokens: own_tokens.saturating_add(catalog.tokens),
                is_certain: is_own_certain && catalog.is_certain && !session.is_blind_beyond_workspace(),
                loaded,
            });
            this.weight += session.weight(&outcomes);
            if is_root {
                this.from_roots.push(outcomes);
            } else {
                weight_below_roots += session.weight(&outcomes);
            }
        }
        this
    }

    /// As in an explanation, a file that gets through one way is not ignored for failing another.
    fn note_incidents(
        &mut self,
        from: &Path,
        outcomes: &[Outcome],
        catalog: &SharedCatalog,
        known: &mut HashSet<(Path, Fault, Option<Place>)>,
    ) {
        let used = LazyCell::new(|| used_paths(outcomes));
        for outcome in outcomes {
            let Some(fault) = outcome.fault else { continue };
            let key = (outcome.path.clone(), fault, outcome.decided_by);
            if known.contains(&key) {
                continue;
            }
            // A cycle is a fault of the import, whose target is always sent.
            let claims_a_loss = outcome.fate == Fate::Ignored && fault != Fault::Cycle;
            if claims_a_loss && (used.contains(&outcome.path) || catalog.used.contains(&outcome.path)) {
                continue;
            }
            known.insert(key);
            self.incidents.push((from.clone(), outcome.clone()));
        }
    }

    fn note_modes(&mut self, outcomes: &[Outcome], from_root: bool) {
        for outcome in outcomes {
            let mode = match outcome.fate {
                Fate::Loaded { .. } if from_root => Mode::Start,
                Fate::Loaded { .. } | Fate::Attached => Mode::Folder,
                Fate::Listed => Mode::Listed,
                Fate::Later(mode) => mode,
                Fate::Ignored => Mode::Ignored,
                Fate::Unknown => Mode::Unknown,
            };
            if let Some(file) = outcome.file {
                self.modes.entry(file).and_modify(|best| *best = mode.min(*best)).or_insert(mode);
                if outcome.follows_scope {
                    self.scoped_rules.insert(file);
                }
            }
        }
    }
}

/// All that a catalog can depend on: which folders in sight have one, and where those stand.
fn catalog_key(session: &Session) -> (Vec<Path>, [usize; 3]) {
    let has_catalog = |folder: &&Path| {
        session.agent.locations.iter().any(|location| {
            location.base != Base::Home
                && matches!(location.kind(), Some(Kind::Skill | Kind::Agent | Kind::Prompt))
                && !session.snapshot.tree.lacks(folder, location.path)
        })
    };
    let holders: Vec<Path> = session.walk.iter().filter(has_catalog).cloned().collect();
    let stretches = [std::slice::from_ref(&session.start), session.repository(), session.repository_or_all()];
    let counts = stretches.map(|folders| holders.iter().filter(|it| it.is_in(&folders[0])).count());
    (holders, counts)
}
