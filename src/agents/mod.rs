//! The agents Bloodstream knows. Each has one file, which says where it looks and how it loads, and
//! drives both discovery and prediction.

mod vocabulary;

pub use vocabulary::*;

use crate::predict::Session;
use crate::report::Basis;
use crate::snapshot::Snapshot;

// In the order of the view.
register!(AGENTS: Agent = AGENT in
    claude,
    codex,
    copilot_cli,
    copilot_vscode,
    copilot_github,
    gemini,
    opencode,
    cursor,
    windsurf,
    cline,
    roo,
    continue_dev,
    zed,
    kilo,
    kiro,
    junie,
    amazon_q,
    antigravity,
);

pub struct Agent {
    pub id: &'static str,
    pub name: &'static str,
    pub basis: Basis,
    /// The release, or the date of the documentation, that the rules were checked against.
    pub version: &'static str,
    pub source: &'static str,
    pub extensions: &'static [&'static str],
    /// Words in the name of an editor that has it built in.
    pub editors: &'static [&'static str],
    pub locations: &'static [Location],
    /// The further places that its settings name.
    pub wishes: Option<fn(&Snapshot) -> Vec<Wish>>,
    pub validate_settings: Option<ValidateSettings>,
    /// None for an agent that only gets an inventory.
    pub loading: Option<Loading>,
}

/// Finds the mistakes in one of the agent's settings files.
pub type ValidateSettings = fn(&Snapshot, &Settings) -> Vec<SettingMistake>;

pub struct Loading {
    /// An editor's agent starts in the workspace folder, wherever the work is.
    pub starts_anywhere: bool,
    pub instructions: fn(&Session),
    /// Skills, commands and subagents. Folders that see the same such folders share one answer.
    pub catalog: fn(&Session),
}

impl Agent {
    /// What an agent's file starts from.
    const INVENTORY: Self = Self {
        id: "",
        name: "",
        basis: Basis::SecondHand,
        version: "",
        source: "",
        extensions: &[],
        editors: &[],
        locations: &[],
        wishes: None,
        validate_settings: None,
        loading: None,
    };

    pub fn predicts(&self) -> bool {
        self.loading.is_some()
    }
}

impl PartialEq for Agent {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

pub fn by_id(id: &str) -> Option<&'static Agent> {
    AGENTS.iter().copied().find(|agent| agent.id == id)
}
