//! Answers "why not that file?" for the workspace's files that an agent's rules never touched.

use bloodstream_report::Mode;
use foldhash::{HashMap, HashSet};

use crate::agents;
use crate::base::limits;
use crate::base::path::ScanPath;
use crate::predict::{LoadDecision, LoadState, Simulation};
use crate::snapshot::{File, ONLY_AT_THE_TOP, Origin, Reader, Via};
use crate::spec::{Kind, Scope, StartingFolder};

#[derive(Default)]
pub struct Unmentioned {
    /// Meant for this agent, but further down or out of its reach.
    pub own: Vec<LoadDecision>,
    /// On the agent's way, in a place where only others look.
    pub for_other_agents: Vec<LoadDecision>,
}

impl Unmentioned {
    pub fn among(simulation: &Simulation, decisions: &[LoadDecision]) -> Self {
        let mentioned: HashSet<&ScanPath> = decisions.iter().map(|decision| &decision.path).collect();
        let files = simulation.snapshot.files.iter().filter(|file| {
            let is_context = file.kind.is_some_and(|kind| kind != Kind::Mcp);
            is_context && file.scope == Scope::Workspace && !mentioned.contains(&file.path)
        });
        let mut unmentioned = Self::default();
        let mut subfolders = SubfolderDecisions::default();
        for file in files {
            if let Some(reader) = readers(file).find(|reader| reader.agent == simulation.agent) {
                unmentioned.own.extend(subfolders.decide(simulation, file, reader.anchor));
            } else if let Some(nested) = out_of_reach(simulation, file) {
                let reason = format!(
                    "{} reads `{}` only in the workspace folder",
                    simulation.agent.name, nested.location.path
                );
                if is_relevant(simulation, nested.anchor) {
                    unmentioned.own.push(ignored(file, reason));
                }
            } else if nearly_fits(simulation, file) {
                let reason = format!("its name or place is not one that {} looks for", simulation.agent.name);
                unmentioned.own.push(ignored(file, reason));
            } else {
                unmentioned.for_other_agents.extend(for_another_agent(simulation, file));
            }
        }
        for decisions in [&mut unmentioned.own, &mut unmentioned.for_other_agents] {
            decisions.sort_by(|a, b| a.path.cmp(&b.path));
        }
        unmentioned
    }
}

fn readers(file: &File) -> impl Iterator<Item = Reader<'_>> {
    file.readers().filter(|reader| !reader.location.is_common_name && !reader.location.is_in_plugin())
}

fn ignored(file: &File, reason: String) -> LoadDecision {
    LoadDecision::of_name(&file.path, LoadState::Ignored, reason)
}

/// A question about one file leaves out the folders that are not on the way to it.
fn is_relevant(simulation: &Simulation, folder: &ScanPath) -> bool {
    simulation.below.contains(folder) || (folder.is_in(&simulation.start) && simulation.target.is_none())
}

fn out_of_reach<'a>(simulation: &Simulation, file: &'a File) -> Option<Reader<'a>> {
    let nested = file.origins.iter().filter(|origin| origin.inactive_reason == Some(ONLY_AT_THE_TOP));
    nested.filter_map(Origin::reader).find(|reader| reader.agent == simulation.agent)
}

fn nearly_fits(simulation: &Simulation, file: &File) -> bool {
    file.origins.iter().filter(|origin| origin.inactive_reason.is_none()).any(|origin| match origin.via {
        Via::NearMiss { location, .. } => {
            simulation.agent.locations.iter().any(|own| own.path == location.path)
        }
        _ => false,
    })
}

fn for_another_agent(simulation: &Simulation, file: &File) -> Option<LoadDecision> {
    let on_the_way = readers(file)
        .filter(|reader| simulation.start.is_in(reader.anchor) || simulation.below.contains(reader.anchor));
    // The place where the file really lies says more than that of a link to it.
    let reason = match on_the_way.min_by_key(|reader| *reader.name != file.path)?.location.path {
        "" => "only another agent's settings name it".into(),
        path => format!("{} does not read `{path}`", simulation.agent.name),
    };
    Some(ignored(file, reason))
}

/// For each folder below the start, what becomes of its files when the agent works there.
#[derive(Default)]
struct SubfolderDecisions {
    folders: HashMap<ScanPath, HashMap<ScanPath, LoadDecision>>,
    weighed: usize,
}

impl SubfolderDecisions {
    /// For a file that lies in one of the agent's own locations in `folder`.
    fn decide(&mut self, simulation: &Simulation, file: &File, folder: &ScanPath) -> Option<LoadDecision> {
        let (agent, start) = (simulation.agent, &simulation.start);
        if start.is_in(folder) {
            let reason = format!("started here, {} does not look for it in that folder", agent.name);
            return Some(ignored(file, reason));
        }
        if !is_relevant(simulation, folder) {
            return None;
        }
        let loading = agents::loading_of(agent)?;
        let later =
            |reason: &'static str| LoadDecision::of_name(&file.path, LoadState::Later(Mode::Folder), reason);
        let is_spent = self.weighed > limits::PREDICTIONS || self.folders.len() == limits::EXPLAINED_FOLDERS;
        if is_spent && !self.folders.contains_key(folder) {
            return Some(later(
                "not sent at start; there were too many files to say whether it is sent later",
            ));
        }
        let there = self.folders.entry(folder.clone()).or_insert_with(|| {
            let working_there =
                Simulation::new(simulation.snapshot, agent, start, Some(&folder.join("file")));
            let decisions = working_there.run(loading.instructions);
            self.weighed += working_there.weight(&decisions);
            decisions.into_iter().filter(|it| it.name.is_in(folder)).map(|it| (it.path.clone(), it)).collect()
        });
        Some(match there.get(&file.path) {
            Some(decision) if decision.state == LoadState::Attached => {
                LoadDecision { tokens: decision.tokens, ..later("sent when the agent works in its folder") }
            }
            Some(decision) if !decision.state.is_loaded() => decision.clone(),
            _ if agent.starts_in == Some(StartingFolder::Any) => {
                later("used only when the agent starts in or below its folder")
            }
            _ => ignored(file, format!("{} does not read it in a subfolder", agent.name)),
        })
    }
}
