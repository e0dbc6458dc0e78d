//! What one agent requires of a skill, a command or a subagent. Each of these is an entry of its catalog.

use super::SkillLayout;
use crate::base::parse::encoding::Encoding;
use crate::base::parse::frontmatter::Laxity;
use crate::spec::Kind;

/// How one agent reads one kind of entry.
#[derive(Clone, Copy)]
pub struct EntryRules {
    pub kind: Kind,
    pub layout: SkillLayout,
    pub forgives: Laxity,
    /// What it does without frontmatter that it can read.
    pub no_frontmatter: OnMissing,
    pub no_name: OnMissing,
    pub no_description: OnMissing,
    pub empty_description: OnMissing,
    pub longest_name: usize,
    /// Why it refuses a name, if it does. The name itself is never shown, as it may run on into other text.
    pub name_fault: fn(&str) -> Option<&'static str>,
    pub longest_description: Option<DescriptionLimit>,
    pub rejects_bom: bool,
    /// The encoding furthest from UTF-8 that it still reads.
    pub decodes: Option<Encoding>,
    /// The folder or file, not the `name` field, says what it is called.
    pub named_by_place: bool,
    /// Frontmatter keys that keep it out of the list.
    pub hidden_by: &'static [&'static str],
    pub sends_description: bool,
    pub clash: Clash,
}

#[derive(Clone, Copy, PartialEq)]
pub enum OnMissing {
    Drops,
    /// It lists the entry, but with something the author did not write for that.
    Improvises,
    Tolerates,
}

/// The most characters that a description may have, by what the agent does with a longer one.
#[derive(Clone, Copy)]
pub enum DescriptionLimit {
    DropsOver(usize),
    CutsAt(usize),
}

/// What the agent does when two entries have the same name.
#[derive(Clone, Copy, PartialEq)]
pub enum Clash {
    AllStay,
    FirstWins,
    /// One is listed, and which one is not fixed.
    AnyWins,
}

impl EntryRules {
    /// What the Agent Skills specification advises.
    pub const SKILL: Self = Self {
        kind: Kind::Skill,
        layout: SkillLayout::FLAT,
        forgives: Laxity::Colons,
        no_frontmatter: OnMissing::Drops,
        no_name: OnMissing::Tolerates,
        no_description: OnMissing::Drops,
        empty_description: OnMissing::Drops,
        longest_name: usize::MAX,
        name_fault: |_| None,
        longest_description: None,
        rejects_bom: false,
        decodes: Some(Encoding::Legacy),
        named_by_place: false,
        hidden_by: &[],
        sends_description: true,
        clash: Clash::FirstWins,
    };
    pub const SUBAGENT: Self = Self { kind: Kind::Agent, ..Self::SKILL };
}
