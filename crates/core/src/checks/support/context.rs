//! All that a check may look at, and the rule for whose troubles count.

use std::collections::BTreeMap;

use bloodstream_report::{Basis, Mode, Severity, Status, words};
use foldhash::HashSet;

use crate::base::parse::Document;
use crate::base::path::ScanPath;
use crate::model::usage::Usage;
use crate::predict::repetition::Repetition;
use crate::predict::{Fault, FaultyDecision, LoadDecision, Predictions};
use crate::snapshot::{Bound, CoverageGap, FileId, GapImpact, Import, Lookup, Snapshot, Via};
use crate::spec::{AgentSpec, Base, ImportSyntax, Location, Scope};

pub struct Context<'a> {
    pub snapshot: &'a Snapshot,
    pub predictions: &'a Predictions,
    pub repetition: &'a Repetition,
    pub usage: &'a Usage,
    /// Every folder in scope was listed, so "nowhere" can be said.
    pub saw_every_folder: bool,
}

/// Something that went wrong for one agent, started in one folder.
#[derive(Clone, Copy)]
pub struct Incident<'a> {
    pub agent: &'static AgentSpec,
    pub from: &'a ScanPath,
    pub decision: &'a LoadDecision,
}

#[derive(Clone, Copy)]
pub struct Imported<'a> {
    pub file: FileId,
    pub document: &'a Document,
    pub agent: &'static AgentSpec,
    pub syntax: &'static ImportSyntax,
    pub import: &'a Import,
    pub written: &'a str,
}

impl Imported<'_> {
    /// Without any text that is stuck to it.
    pub fn path_alone(&self) -> &str {
        self.written.split(['"', '[', '(', '<', '=']).next().unwrap_or(self.written)
    }

    /// The file that `@/docs/a.md` would be, if `/` meant the workspace folder.
    pub fn meant_from_root(&self, snapshot: &Snapshot) -> Option<ScanPath> {
        let is_candidate = self.import.lookup == Lookup::Outside
            && self.written.starts_with('/')
            && self.written.ends_with(".md");
        let path = snapshot
            .layout
            .folder_of(&snapshot[self.file].path)
            .filter(|_| is_candidate)?
            .follow(self.written);
        matches!(snapshot.resolve(&path, &Bound::Workspace), Lookup::File(_)).then_some(path)
    }

    /// Where its agent reports every import that leaves the repository, and this one does.
    pub fn is_refused_aloud(&self, snapshot: &Snapshot) -> bool {
        let root = snapshot.layout.folder_of(&snapshot[self.file].path);
        self.syntax.inserts_errors
            && self.import.lookup == Lookup::Outside
            && root.is_some_and(|root| snapshot.tree.has_entry(root, ".git"))
    }
}

/// The agents that a finding is about.
#[derive(Clone, Default)]
pub struct Affected {
    pub agents: Vec<&'static AgentSpec>,
    /// The most severe that it may be. None when nobody is affected.
    pub max_severity: Option<Severity>,
}

impl Affected {
    /// Agents with something at stake crowd out those without.
    pub fn add(&mut self, agent: &'static AgentSpec, severity_for: Severity) {
        if self.max_severity == Some(Severity::Info) && severity_for < Severity::Info {
            self.agents.clear();
        }
        self.max_severity =
            Some(self.max_severity.map_or(severity_for, |max_severity| max_severity.min(severity_for)));
        if (severity_for < Severity::Info || self.max_severity == Some(Severity::Info))
            && !self.agents.contains(&agent)
        {
            self.agents.push(agent);
        }
    }

    pub fn matters(&self) -> bool {
        self.max_severity.is_some_and(|max_severity| max_severity < Severity::Info)
    }

    /// The names as a subject, with the verb that agrees: `Codex drops`, `Codex and Cline drop`.
    pub fn subject_with_verb(&self, singular: &str, plural: &str) -> String {
        format!("{} {}", self.names(), if self.agents.len() == 1 { singular } else { plural })
    }

    pub fn names(&self) -> String {
        let names: Vec<&str> = self.agents.iter().map(|agent| agent.name).collect();
        words::list(&names)
    }
}

impl<'a> Context<'a> {
    /// How severe it can be that `agent` mishandles something at `path`, reached through `location`.
    pub fn severity_at(&self, agent: &AgentSpec, path: &ScanPath, location: Option<&Location>) -> Severity {
        let folder = self.snapshot.layout.folder_index(path);
        let is_set_up = self.usage.is_set_up(agent, folder);
        match location {
            Some(location) if location.is_neutral() && location.base != Base::Home && agent.predicts() => {
                Severity::Warning
            }
            Some(location) if location.base == Base::Home && location.is_own => Severity::Warning,
            _ if !is_set_up => Severity::Info,
            // An error fails a build, so it is kept for a workspace's own agent and its own files.
            Some(location) if location.is_own && folder.is_some() && agent.basis != Basis::SecondHand => {
                Severity::Error
            }
            _ => Severity::Warning,
        }
    }

    pub fn severity_for(&self, agent: &'static AgentSpec, id: FileId) -> Severity {
        let file = &self.snapshot[id];
        let own = file.readers().filter(|reader| reader.agent == agent);
        let stakes = own.map(|reader| self.severity_at(agent, reader.name, Some(reader.location)));
        stakes.min().unwrap_or_else(|| self.severity_at(agent, &file.path, None))
    }

    pub fn affected(&self, id: FileId, agents: impl IntoIterator<Item = &'static AgentSpec>) -> Affected {
        let (mut affected, mut seen) = (Affected::default(), HashSet::default());
        for agent in agents.into_iter().filter(|agent| seen.insert(agent.id)) {
            affected.add(agent, self.severity_for(agent, id));
        }
        affected
    }

    /// Whoever reads the file, in its own place or through an import.
    pub fn readers(&self, id: FileId) -> Affected {
        let origins = self.snapshot[id].origins.iter().filter(|origin| origin.inactive_reason.is_none());
        let agents = origins.filter_map(|origin| match origin.via {
            Via::Location { agent, .. } => Some(agent),
            Via::Import { syntax, .. } => Some(syntax.agent()),
            _ => None,
        });
        self.narrowed(self.affected(id, agents))
    }

    /// Leaves out the agents that are not in use here, unless that is all of them.
    pub fn narrowed(&self, mut all: Affected) -> Affected {
        let in_use: Vec<_> =
            all.agents.iter().copied().filter(|agent| self.usage.is_set_up(agent, None)).collect();
        if !in_use.is_empty() {
            all.agents = in_use;
        }
        all
    }

    /// The most present that the prediction ever has the file for this agent. None if it never meets the file.
    pub fn mode(&self, agent: &AgentSpec, id: FileId) -> Option<Mode> {
        self.predictions.of_agent(agent)?.modes.get(&id).copied()
    }

    /// The agents that send, list or can be asked for the file.
    pub fn users(&self, id: FileId) -> impl Iterator<Item = &'static AgentSpec> {
        let agents = self.predictions.agents.iter().map(|predictions| predictions.agent);
        agents.filter(move |agent| self.mode(agent, id).is_some_and(Mode::is_reachable))
    }

    /// Whether the agent gets as far as the rule's scope. A setting or another file may keep it out first.
    pub fn follows_scope(&self, agent: &AgentSpec, id: FileId) -> bool {
        self.predictions.of_agent(agent).is_some_and(|predictions| predictions.scoped_rules.contains(&id))
    }

    /// Wherever it starts.
    pub fn always_ignores(&self, agent: &AgentSpec, id: FileId) -> bool {
        !self.predictions.is_cut_short && self.mode(agent, id) == Some(Mode::Ignored)
    }

    /// The incidents of one kind in files that are in use, grouped by whatever `key` makes of each.
    pub fn incidents<K: Ord>(
        &self,
        fault: Fault,
        mut key: impl FnMut(&Incident) -> Option<K>,
    ) -> BTreeMap<K, Vec<Incident<'a>>> {
        let mut groups: BTreeMap<K, Vec<Incident>> = BTreeMap::new();
        for predictions in &self.predictions.agents {
            for FaultyDecision { from, decision } in
                predictions.incidents.iter().filter(|it| it.decision.fault == Some(fault))
            {
                let incident = Incident { agent: predictions.agent, from, decision };
                let is_live = decision.file.is_none_or(|id| self.snapshot[id].status() == Status::Active);
                if let Some(key) = key(&incident).filter(|_| is_live) {
                    groups.entry(key).or_default().push(incident);
                }
            }
        }
        groups
    }

    /// Every at-word of a file in use, once for each agent that takes it for an import.
    pub fn imports(&self) -> impl Iterator<Item = Imported<'a>> + use<'a> {
        let snapshot = self.snapshot;
        let mut lists: Vec<_> = snapshot
            .imports
            .iter()
            .filter(|((id, _), _)| snapshot[*id].status() == Status::Active && snapshot[*id].is_markdown())
            .collect();
        lists.sort_by_key(|(key, _)| *key);
        let lists = lists.into_iter().filter_map(|(&(file, id), imports)| {
            let agent = snapshot.registry.by_id(id)?;
            Some((
                file,
                agent,
                agent.locations.iter().find_map(|it| it.imports)?,
                snapshot[file].document.as_deref()?,
                imports,
            ))
        });
        lists.flat_map(|(file, agent, syntax, document, imports)| {
            imports.iter().map(move |import| Imported {
                file,
                document,
                agent,
                syntax,
                import,
                written: &document.text[import.span.clone()],
            })
        })
    }

    pub fn coverage_gaps(
        &self,
    ) -> impl Iterator<Item = (Option<&'a ScanPath>, &'a CoverageGap, GapImpact)> + use<'a> {
        self.snapshot.coverage_gaps.iter().map(|((path, cause), impact)| (path.as_ref(), cause, *impact))
    }

    pub fn show(&self, id: FileId) -> String {
        words::quote(&self.snapshot.show(&self.snapshot[id].path))
    }

    /// The names of one or two files, or else their number and then a list, so it ends a sentence.
    pub fn show_all(&self, ids: &[FileId]) -> String {
        const MOST_NAMES: usize = 6;
        let mut names: Vec<String> = ids.iter().take(MOST_NAMES).map(|&id| self.show(id)).collect();
        if ids.len() <= 2 {
            return words::list(&names);
        }
        if ids.len() > MOST_NAMES {
            let rest = words::number(ids.len() - MOST_NAMES);
            names.push(format!("{rest} more, which the Markdown report lists"));
        }
        format!("{}: {}", words::count(ids.len(), "file"), words::list(&names))
    }

    pub fn show_path(&self, path: &ScanPath) -> String {
        words::quote(&self.snapshot.show(path))
    }

    pub fn is_in_workspace(&self, id: FileId) -> bool {
        self.snapshot[id].scope == Scope::Workspace
    }
}
