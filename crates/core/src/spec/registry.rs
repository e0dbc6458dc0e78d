//! Look-ups over all agents. The walk asks some of them about each name it meets, so they are indexed once.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::names::{self, is_text, slip};
use super::{AgentSpec, DistinctiveName, Kind, Location};
use crate::base::parse::mentions::LinkSyntax;
use crate::base::path::{ends_with_any_case, first_segment, last_segment};

#[derive(Clone, Copy)]
pub struct AgentLocation {
    pub agent: &'static AgentSpec,
    pub location: &'static Location,
}

pub struct Registry {
    /// In the order in which they are shown.
    pub agents: Vec<&'static AgentSpec>,
    pub main_locations: Vec<&'static Location>,
    pub project_variables: Vec<&'static str>,
    pub plugin_variables: Vec<&'static str>,
    /// A folder with an entry of such a name is a plugin.
    pub plugin_manifests: Vec<&'static str>,
    /// The first segments of the paths of manifests and marketplaces.
    plugin_beginnings: Vec<&'static str>,
    pub link_syntax: LinkSyntax,
    by_first_segment: HashMap<&'static str, Vec<AgentLocation>>,
    distinctive_names: Vec<DistinctiveName>,
    /// Other names that people give a main file, such as `AGENT.md`.
    mistaken_main_names: Vec<&'static str>,
}

impl Registry {
    pub fn new(agents: Vec<&'static AgentSpec>) -> Self {
        let mut by_first_segment: HashMap<_, Vec<_>> = HashMap::default();
        let mut main_locations = Vec::new();
        let mut mistaken_main_names = Vec::new();
        for entry in locations_of(&agents) {
            let location = entry.location;
            if !location.is_personal() {
                by_first_segment.entry(first_segment(location.path)).or_default().push(entry);
            }
            if location.is_main {
                main_locations.push(location);
                let is_another_name =
                    |wrong: &&str| !wrong.contains('/') && *wrong != last_segment(location.path);
                mistaken_main_names.extend(location.wrong_places.iter().copied().filter(is_another_name));
            }
        }
        let mut distinctive_names = names::COMMON_NAMES.to_vec();
        distinctive_names.extend(of_all(&agents, |agent| agent.distinctive_names));
        let mut project_variables = of_all(&agents, |agent| agent.project_variables);
        project_variables.extend(of_all(&agents, |agent| agent.hooks.map_or(&[], |it| it.project_variables)));
        let formats = || agents.iter().filter_map(|agent| agent.plugins);
        let published =
            formats().flat_map(|format| [format.own_manifest].into_iter().chain(format.marketplace));
        Self {
            main_locations,
            project_variables,
            plugin_variables: of_all(&agents, AgentSpec::plugin_variables),
            plugin_manifests: formats().map(|format| first_segment(format.manifests[0])).collect(),
            plugin_beginnings: published.map(first_segment).collect(),
            link_syntax: LinkSyntax {
                schemes: of_all(&agents, |agent| agent.link_schemes),
                markers: of_all(&agents, |agent| agent.link_markers),
            },
            by_first_segment,
            distinctive_names,
            mistaken_main_names,
            agents,
        }
    }

    pub fn by_id(&self, id: &str) -> Option<&'static AgentSpec> {
        self.agents.iter().copied().find(|agent| agent.id == id)
    }

    pub fn editor_settings(&self) -> Vec<&'static str> {
        of_all(&self.agents, |agent| agent.editor_settings)
    }

    /// The environment variables that belong in a scan's input.
    pub fn variables(&self) -> Vec<&'static str> {
        let moving = self.agents.iter().flat_map(|agent| agent.moves).map(|moved| moved.variable);
        let all: BTreeSet<_> = moving.chain(of_all(&self.agents, |agent| agent.variables)).collect();
        all.into_iter().collect()
    }

    pub fn chat_extensions(&self) -> Vec<&'static str> {
        of_all(&self.agents, |agent| agent.chat_extensions.unwrap_or(agent.extensions))
    }

    pub fn editors(&self) -> Vec<&'static str> {
        of_all(&self.agents, |agent| agent.editors)
    }

    pub fn locations(&self) -> impl Iterator<Item = AgentLocation> {
        locations_of(&self.agents)
    }

    /// The workspace locations whose path begins with this name.
    pub fn locations_beginning<'a>(&'a self, name: &str) -> impl Iterator<Item = AgentLocation> + use<'a> {
        self.by_first_segment.get(name).into_iter().flatten().copied()
    }

    pub fn begins_a_location(&self, name: &str) -> bool {
        self.by_first_segment.contains_key(name)
    }

    pub fn may_begin_a_plugin(&self, name: &str) -> bool {
        (name.starts_with('.') || name.ends_with(".json")) && self.plugin_beginnings.contains(&name)
    }

    /// `.Claude` or `OpenCode.json`. The cheap tests come first, because the walk asks about every name.
    pub fn begins_a_location_in_other_case(&self, name: &str) -> bool {
        let could_be_one =
            name.starts_with('.') || ends_with_any_case(name, ".json") || ends_with_any_case(name, ".jsonc");
        could_be_one
            && name.bytes().any(|byte| byte.is_ascii_uppercase())
            && self.begins_a_location(&name.to_ascii_lowercase())
    }

    /// The beginning of a location that a disk which ignores letter case takes this other name for.
    pub fn beginning_taken_for(&self, name: &str) -> Option<&'static str> {
        let could_be_one =
            name.starts_with('.') || [".md", ".json", ".jsonc"].iter().any(|it| ends_with_any_case(name, it));
        if !could_be_one || self.begins_a_location(name) {
            return None;
        }
        self.by_first_segment.keys().copied().filter(|beginning| beginning.eq_ignore_ascii_case(name)).min()
    }

    /// `.claude`, `.codex` and the like. People work in `.github`, so it is not one.
    pub fn is_agent_folder(&self, name: &str) -> bool {
        name.starts_with('.')
            && !name.eq_ignore_ascii_case(".github")
            && (self.begins_a_location(name) || self.begins_a_location_in_other_case(name))
    }

    /// The agents that look in a location with this path, its owners first.
    pub fn readers_of(&self, location: &Location) -> Vec<AgentLocation> {
        let is_same =
            |other: &Location| other.path == location.path && other.is_personal() == location.is_personal();
        let mut readers: Vec<_> = self.locations().filter(|other| is_same(other.location)).collect();
        readers.sort_by_key(|reader| !reader.location.is_own);
        readers
    }

    pub fn is_a_main_name(&self, name: &str) -> bool {
        self.main_locations.iter().any(|location| last_segment(location.path) == name)
    }

    pub fn is_near_a_main_name(&self, name: &str) -> bool {
        self.main_locations.iter().any(|location| slip(name, last_segment(location.path)).is_some())
            || self.mistaken_main_names.contains(&name)
    }

    /// For names that mean one thing wherever they lie.
    pub fn kind_by_name(&self, name: &str) -> Option<Kind> {
        self.distinctive_names.iter().find_map(|distinctive| distinctive.kind_of(name))
    }

    /// Whether a file of this name, in a folder of that name, is worth a closer look after the walk.
    pub fn suggests_context(&self, name: &str, folder: &str) -> bool {
        let is_candidate = is_text(name) || name.ends_with("mcp.json");
        is_candidate
            && (folder.starts_with('.')
                || name.starts_with('.')
                || self.kind_by_name(name).is_some()
                || names::kind_by_folder(folder).is_some()
                || self.is_near_a_main_name(name))
    }
}

fn locations_of(agents: &[&'static AgentSpec]) -> impl Iterator<Item = AgentLocation> {
    agents
        .iter()
        .flat_map(|&agent| agent.locations.iter().map(move |location| AgentLocation { agent, location }))
}

/// One of the lists that each agent has, for all agents together.
fn of_all<T: Copy>(agents: &[&'static AgentSpec], list: fn(&AgentSpec) -> &'static [T]) -> Vec<T> {
    agents.iter().flat_map(|agent| list(agent)).copied().collect()
}
