//! Which agents a workspace is set up for, and which are installed.

use foldhash::HashMap;

use crate::base::path::first_segment;
use crate::snapshot::{Bound, Snapshot, Via};
use crate::spec::AgentLocation;
use crate::spec::{AgentSpec, Base, Scope};

pub struct Usage {
    /// By workspace folder and agent id. False where only a vendor-neutral file speaks for it.
    set_up: HashMap<(usize, &'static str), bool>,
}

impl Usage {
    pub fn of(snapshot: &Snapshot) -> Self {
        let mut set_up = HashMap::default();
        for (folder, config) in snapshot.configs.iter().enumerate() {
            set_up.extend(config.agents.iter().flatten().map(|agent| ((folder, agent.id), true)));
        }
        for file in snapshot.files.iter().filter(|file| file.scope == Scope::Workspace) {
            for origin in file.origins.iter().filter(|origin| origin.inactive_reason.is_none()) {
                let Some(folder) = snapshot.layout.folder_index(&origin.name) else { continue };
                let readers = match origin.via {
                    // In Restricted Mode, naming agents must not become a third way of hiding findings.
                    _ if snapshot.configs[folder].agents.is_some() && snapshot.layout.trusted => continue,
                    Via::Location { agent, location, .. } => vec![AgentLocation { agent, location }],
                    Via::NearMiss { location, .. } => snapshot.registry.readers_of(location),
                    _ => continue,
                };
                for AgentLocation { agent, location } in readers.into_iter().filter(|it| it.location.is_own) {
                    *set_up.entry((folder, agent.id)).or_default() |= !location.is_neutral();
                }
            }
        }
        Self { set_up }
    }

    /// In that workspace folder or, without one, in any.
    pub fn is_set_up(&self, agent: &AgentSpec, folder: Option<usize>) -> bool {
        match folder {
            Some(folder) => self.set_up.contains_key(&(folder, agent.id)),
            None => self.set_up.keys().any(|(_, id)| *id == agent.id),
        }
    }

    /// By more than an `AGENTS.md` that any agent could be meant to read.
    pub fn is_plainly_set_up(&self, agent: &AgentSpec) -> bool {
        self.set_up.iter().any(|((_, id), is_plain)| *id == agent.id && *is_plain)
    }
}

/// Installed in the editor, set up in the home folder, or set up in the workspace.
pub fn is_in_use(snapshot: &Snapshot, agent: &AgentSpec) -> bool {
    is_installed(snapshot, agent)
        || has_personal_folder(snapshot, agent)
        || Usage::of(snapshot).is_set_up(agent, None)
}

fn has_personal_folder(snapshot: &Snapshot, agent: &AgentSpec) -> bool {
    let Some(home) = &snapshot.layout.home else { return false };
    let mut own = agent.locations.iter().filter(|it| it.base == Base::Home && it.is_own && !it.needs_consent);
    own.any(|it| snapshot.resolve(&home.join(first_segment(it.path)), &Bound::Anywhere).is_present())
}

pub fn is_installed(snapshot: &Snapshot, agent: &AgentSpec) -> bool {
    let Some(editor) = &snapshot.editor else { return false };
    let added =
        editor.agent_extensions.iter().filter(|it| it.agent == agent.id).map(|it| it.extension.as_str());
    let mut ids = agent.extensions.iter().copied().chain(added);
    let name = editor.app_name.to_lowercase();
    agent.editors.iter().any(|word| name.contains(word))
        || ids.any(|id| {
            editor.extensions.iter().flatten().any(|extension| extension.id.eq_ignore_ascii_case(id))
        })
}
