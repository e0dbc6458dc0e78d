//! An agent's names for its tools or its events, and what a name that it lacks may have been meant as.

use super::{AgentSpec, Registry};

pub struct Vocabulary {
    /// The first name with a meaning is the one to suggest.
    pub common: &'static [(&'static str, Meaning)],
    /// Names that have no counterpart in other agents.
    pub special: &'static [&'static str],
}

/// What several agents have, each under its own name.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Shell,
    Read,
    Write,
    Edit,
    Search,
    FindFiles,
    Fetch,
    SearchWeb,
    Delegate,
    SessionStart,
    SessionEnd,
    Prompt,
    BeforeTool,
    AfterTool,
    ToolFailure,
    EndOfTurn,
    SubagentStart,
    SubagentStop,
    BeforeCompacting,
}

/// What shows that a name is a mistake, and not one that the agent has gained since it was checked.
#[derive(Clone, Copy)]
pub struct NameMistake {
    /// The program that does have this name.
    pub owner: Option<&'static str>,
    pub right: Option<&'static str>,
}

impl Vocabulary {
    pub const UNKNOWN: Self = Self { common: &[], special: &[] };

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.common.iter().map(|(name, _)| *name).chain(self.special.iter().copied())
    }

    pub fn has(&self, name: &str) -> bool {
        self.names().any(|known| known == name)
    }

    pub fn meaning_of(&self, name: &str) -> Option<Meaning> {
        self.common.iter().find(|(known, _)| *known == name).map(|&(_, meaning)| meaning)
    }

    pub fn name_for(&self, meaning: Meaning) -> Option<&'static str> {
        self.common.iter().find(|(_, known)| *known == meaning).map(|&(name, _)| name)
    }
}

impl Registry {
    /// For a name that `own` lacks. `theirs` gives the same vocabulary of another agent.
    pub fn mistake(
        &self,
        name: &str,
        own: &Vocabulary,
        theirs: fn(&AgentSpec) -> &Vocabulary,
    ) -> Option<NameMistake> {
        if let Some(right) = own.names().find(|known| is_respelling(name, known)) {
            return Some(NameMistake { owner: None, right: Some(right) });
        }
        for agent in &self.agents {
            let Some(their_name) = theirs(agent).names().find(|known| is_respelling(name, known)) else {
                continue;
            };
            let right = theirs(agent).meaning_of(their_name).and_then(|meaning| own.name_for(meaning));
            return Some(NameMistake { owner: (their_name == name).then_some(agent.name), right });
        }
        let right = own.names().find(|known| is_slip(name, known))?;
        Some(NameMistake { owner: None, right: Some(right) })
    }
}

/// The same letters, whatever their case and whatever stands between the words.
pub fn is_respelling(written: &str, known: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !matches!(byte, b'-' | b'_' | b' ')).map(|byte| byte.to_ascii_lowercase())
    }
    letters(written).eq(letters(known))
}

/// A respelling, or one wrong letter in a name so long that a real name is unlikely to be that close.
pub fn is_slip(written: &str, known: &str) -> bool {
    let may_be_close = known.len() >= 8 && written.len().abs_diff(known.len()) <= 1;
    is_respelling(written, known) || (may_be_close && strsim::osa_distance(written, known) == 1)
}
