//! Starts every agent in every folder that has context of its own, and keeps what the report and
//! the checks need.

use std::cell::LazyCell;
use std::sync::Arc;

use bloodstream_report::Mode;
use foldhash::{HashMap, HashSet};

use super::{Fault, LoadDecision, LoadState, PublishedPlugin, Simulation, Tally};
use crate::base::path::ScanPath;
use crate::base::{limits, parallel};
use crate::model::plugins::Plugin;
use crate::snapshot::{FileId, FileOffset, Snapshot};
use crate::spec::names::SHARED_INSTRUCTIONS;
use crate::spec::{AgentSpec, Kind, Scoping};

/// One agent's loading rules.
#[derive(Clone, Copy)]
pub struct Loading {
    pub instructions: fn(&Simulation),
    /// Skills, commands and subagents. Folders that see the same such folders share one answer.
    pub catalog: fn(&Simulation),
    /// What the agent adds to the user's text. None if its requests have not been recorded.
    pub bill: Option<fn(&mut Tally)>,
    /// What it takes from plugins, apart from all else.
    pub plugins: Option<fn(&Simulation, &[Plugin])>,
}

impl Loading {
    pub const fn new(instructions: fn(&Simulation), catalog: fn(&Simulation)) -> Self {
        Self { instructions, catalog, bill: None, plugins: None }
    }

    pub const fn with_plugins(self, plugins: fn(&Simulation, &[Plugin])) -> Self {
        Self { plugins: Some(plugins), ..self }
    }

    pub const fn with_bill(self, bill: fn(&mut Tally)) -> Self {
        Self { bill: Some(bill), ..self }
    }
}

pub struct Predictor {
    pub agent: &'static AgentSpec,
    pub loading: Loading,
}

pub struct Predictions {
    /// Each workspace folder, followed by its folders with context.
    pub folders: Vec<ScanPath>,
    pub agents: Vec<AgentPredictions>,
    /// Later folders were left out, as there was too much to predict.
    pub is_cut_short: bool,
}

pub struct AgentPredictions {
    pub agent: &'static AgentSpec,
    /// One for each of [`Predictions::folders`].
    pub starts: Vec<Start>,
    /// Everything about the start in each workspace folder.
    pub from_roots: Vec<Vec<LoadDecision>>,
    /// The earliest that each file is sent, over all starts.
    pub modes: HashMap<FileId, Mode>,
    /// The rules whose scope decides when they are sent. No setting or other file keeps them out first.
    pub scoped_rules: HashMap<FileId, &'static Scoping>,
    pub published: Vec<PublishedPlugin>,
    /// As `modes`, for the files of those plugins once they are installed.
    pub modes_once_installed: HashMap<FileId, Mode>,
    /// Each fault once.
    pub incidents: Vec<FaultyDecision>,
    /// How many folders came before the limit. Of the later ones, only workspace folders are predicted.
    folders_predicted: usize,
    /// How many files were weighed, over all starts.
    weight: usize,
}

pub struct FaultyDecision {
    /// The first starting folder from which it happens.
    pub from: ScanPath,
    pub decision: LoadDecision,
}

/// What an agent sends when it is started in one folder.
#[derive(Default)]
pub struct Start {
    pub tokens: u32,
    pub is_certain: bool,
    /// Shared between folders that load the same.
    pub loaded: Arc<[Sent]>,
    /// The skills, commands and subagents that can be used there. Shared in the same way.
    pub offered: Arc<HashSet<ScanPath>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sent {
    pub file: FileId,
    pub tokens: u32,
    pub cut: Option<usize>,
}

pub fn sent(decisions: &[LoadDecision]) -> Vec<Sent> {
    let sent = decisions.iter().filter_map(|decision| match decision.state {
        LoadState::Loaded { cut, .. } => Some(Sent { file: decision.file?, tokens: decision.tokens?, cut }),
        _ => None,
    });
    sent.collect()
}

pub fn start_tokens(decisions: &[LoadDecision]) -> u32 {
    decisions.iter().map(LoadDecision::start_tokens).fold(0, u32::saturating_add)
}

/// The files that these decisions send, list or keep for later.
pub fn used_paths(decisions: &[LoadDecision]) -> HashSet<&ScanPath> {
    let used = decisions
        .iter()
        .filter(|decision| !matches!(decision.state, LoadState::Ignored | LoadState::Unknown));
    used.map(|decision| &decision.path).collect()
}

fn is_certain(decisions: &[LoadDecision]) -> bool {
    decisions.iter().all(|decision| decision.state != LoadState::Unknown)
}

impl Predictions {
    pub fn of(snapshot: &Snapshot, predictors: Vec<Predictor>) -> Self {
        let mut folders = Vec::new();
        for root in &snapshot.layout.folders {
            folders.push(root.clone());
            let own = snapshot
                .context_folders
                .iter()
                .filter(|folder| snapshot.layout.folder_of(folder) == Some(root));
            folders.extend(own.cloned());
        }
        let mut agents =
            parallel::map(predictors, |predictor| AgentPredictions::of(snapshot, predictor, &folders));

        let folders_predicted =
            agents.iter().map(|agent| agent.folders_predicted).min().unwrap_or(folders.len());
        let is_kept = |(index, folder)| index < folders_predicted || snapshot.layout.is_root(folder);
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

    pub fn of_agent(&self, agent: &AgentSpec) -> Option<&AgentPredictions> {
        self.agents.iter().find(|predictions| predictions.agent == agent)
    }
}

fn keep<T>(items: &mut Vec<T>, kept: &[bool]) {
    let mut kept = kept.iter();
    items.retain(|_| kept.next() == Some(&true));
}

/// The skills, commands and subagents that all folders with one [`CatalogKey`] share.
struct SharedCatalog {
    tokens: u32,
    is_certain: bool,
    used: Arc<HashSet<ScanPath>>,
}

impl SharedCatalog {
    fn of(entries: &[LoadDecision]) -> Self {
        let used = Arc::new(used_paths(entries).into_iter().cloned().collect());
        Self { tokens: start_tokens(entries), is_certain: is_certain(entries), used }
    }
}

impl AgentPredictions {
    fn of(snapshot: &Snapshot, Predictor { agent, loading }: Predictor, folders: &[ScanPath]) -> Self {
        let mut predictions = Self {
            agent,
            starts: Vec::new(),
            from_roots: Vec::new(),
            modes: HashMap::default(),
            scoped_rules: HashMap::default(),
            published: Vec::new(),
            modes_once_installed: HashMap::default(),
            incidents: Vec::new(),
            folders_predicted: folders.len(),
            weight: 0,
        };
        let mut catalogs = HashMap::default();
        let mut lists = HashSet::<Arc<[Sent]>>::default();
        let mut known_faults = HashSet::default();
        let mut weight_below_roots = 0;
        for (index, folder) in folders.iter().enumerate() {
            let is_root = snapshot.layout.is_root(folder);
            if !is_root && weight_below_roots > limits::PREDICTIONS {
                predictions.folders_predicted = predictions.folders_predicted.min(index);
                predictions.starts.push(Start::default());
                continue;
            }
            let simulation = Simulation::new(snapshot, agent, folder, None);
            let mut decisions = simulation.run(loading.instructions);
            let instruction_tokens = start_tokens(&decisions);
            let are_instructions_certain = is_certain(&decisions);
            let key = CatalogKey::of(&simulation);
            if is_root || !catalogs.contains_key(&key) {
                let entries = simulation.run(loading.catalog);
                catalogs.insert(key.clone(), SharedCatalog::of(&entries));
                decisions.extend(entries);
            }
            let catalog = &catalogs[&key];
            note_modes(&mut predictions.modes, &decisions, is_root);
            if let Some(from_root) = named_by_the_roots_setting(snapshot, agent, folder) {
                let reached = from_root.run(loading.instructions);
                weight_below_roots += from_root.weight(&reached);
                note_modes(&mut predictions.modes, &reached, true);
            }
            predictions.scoped_rules.extend(decisions.iter().filter_map(|it| it.file.zip(it.scoping)));
            predictions.note_incidents(folder, &decisions, catalog, &mut known_faults);

            let loaded: Arc<[Sent]> = sent(&decisions).into();
            let loaded = lists.get(&loaded).cloned().unwrap_or(loaded);
            lists.insert(loaded.clone());
            predictions.starts.push(Start {
                tokens: instruction_tokens.saturating_add(catalog.tokens),
                is_certain: are_instructions_certain
                    && catalog.is_certain
                    && !simulation.is_blind_beyond_workspace(),
                loaded,
                offered: catalog.used.clone(),
            });
            predictions.weight += simulation.weight(&decisions);
            if is_root {
                predictions.from_roots.push(decisions);
            } else {
                weight_below_roots += simulation.weight(&decisions);
            }
        }
        for plugin in PublishedPlugin::all(snapshot, agent, loading) {
            let decisions = &plugin.decisions;
            predictions.note_incidents(&plugin.root, decisions, &SharedCatalog::of(&[]), &mut known_faults);
            note_modes(&mut predictions.modes_once_installed, decisions, true);
            predictions.weight += decisions.len();
            predictions.published.push(plugin);
        }
        predictions
    }

    /// As in an explanation, a file that gets through one way is not ignored for failing another.
    fn note_incidents(
        &mut self,
        from: &ScanPath,
        decisions: &[LoadDecision],
        catalog: &SharedCatalog,
        known: &mut HashSet<(ScanPath, Fault, Option<FileOffset>)>,
    ) {
        let used = LazyCell::new(|| used_paths(decisions));
        for decision in decisions {
            let Some(fault) = decision.fault else { continue };
            let key = (decision.path.clone(), fault, decision.decided_by);
            if known.contains(&key) {
                continue;
            }
            // A cycle is a fault of the import, whose target is always sent.
            let claims_a_loss = decision.state == LoadState::Ignored && fault != Fault::Cycle;
            if claims_a_loss && (used.contains(&decision.path) || catalog.used.contains(&decision.path)) {
                continue;
            }
            known.insert(key);
            self.incidents.push(FaultyDecision { from: from.clone(), decision: decision.clone() });
        }
    }
}

/// A setting that names further files holds only for a start beside it, so no start in `folder` shows that they
/// are reached. This is a start in the workspace folder that goes on to work there.
fn named_by_the_roots_setting<'a>(
    snapshot: &'a Snapshot,
    agent: &'static AgentSpec,
    folder: &ScanPath,
) -> Option<Simulation<'a>> {
    let (settings, _) = agent.names_setting?;
    let root = snapshot.layout.folder_of(folder).filter(|root| *root != folder)?;
    snapshot.file_at(&root.join(settings))?;
    Some(Simulation::new(snapshot, agent, root, Some(&folder.join(SHARED_INSTRUCTIONS))))
}

fn note_modes(modes: &mut HashMap<FileId, Mode>, decisions: &[LoadDecision], from_root: bool) {
    for decision in decisions {
        let mode = match decision.state {
            LoadState::Loaded { .. } if from_root => Mode::Start,
            LoadState::Loaded { .. } | LoadState::Attached => Mode::Folder,
            LoadState::Listed => Mode::Listed,
            LoadState::Later(mode) => mode,
            LoadState::Ignored => Mode::Ignored,
            LoadState::Unknown => Mode::Unknown,
        };
        if let Some(file) = decision.file {
            modes.entry(file).and_modify(|best| *best = mode.min(*best)).or_insert(mode);
        }
    }
}

/// All that a catalog can depend on: which folders in sight have one, and where those stand.
#[derive(Clone, PartialEq, Eq, Hash)]
struct CatalogKey {
    holders: Vec<ScanPath>,
    in_start: usize,
    in_repository: usize,
    in_repository_or_all: usize,
}

impl CatalogKey {
    fn of(simulation: &Simulation) -> Self {
        let has_catalog = |folder: &&ScanPath| {
            simulation.agent.locations.iter().any(|location| {
                !location.is_personal()
                    && matches!(location.kind(), Some(Kind::Skill | Kind::Agent | Kind::Prompt))
                    && !simulation.lacks(folder, location.path)
            })
        };
        let holders: Vec<ScanPath> = simulation.walk.iter().filter(has_catalog).cloned().collect();
        let count_in = |top: &ScanPath| holders.iter().filter(|holder| holder.is_in(top)).count();
        Self {
            in_start: count_in(&simulation.start),
            in_repository: count_in(&simulation.repository()[0]),
            in_repository_or_all: count_in(&simulation.repository_or_all()[0]),
            holders,
        }
    }
}
