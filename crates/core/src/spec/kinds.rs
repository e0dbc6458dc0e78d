//! How the core sorts files. The report has types of its own for this, so a new kind here changes no JSON.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Instructions,
    Agent,
    Skill,
    Prompt,
    Mcp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scope {
    Workspace,
    Parent,
    Personal,
}

/// How a file misses the place where an agent looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misplacement {
    Case,
    Suffix,
    LooseSkill,
    Place,
    /// A file stands where a folder is expected.
    NotAFolder,
}
