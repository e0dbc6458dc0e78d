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
    /// Its name or path has the wrong letter case.
    Case,
    /// Its name has the wrong ending.
    Suffix,
    /// A skill lies directly in the skills folder, not in a folder of its own.
    LooseSkill,
    /// It lies in one of the location's known wrong places.
    Place,
    /// A file stands where a folder is expected.
    NotAFolder,
}
