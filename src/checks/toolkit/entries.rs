//! Words for a skill, command or subagent that an agent drops or lists badly.

use super::{Affected, At, Context, Draft};
use crate::fix::Fix;
use crate::parse::Document;
use crate::parse::frontmatter::Block;
use crate::predict::{Fate, Fault};
use crate::report::{Kind, Severity};
use crate::snapshot::{File, FileId};

pub struct Entry<'a> {
    pub id: FileId,
    pub document: &'a Document,
    at: At,
    message: String,
    affected: Affected,
    is_dropped: bool,
}

impl Entry<'_> {
    pub fn draft(&self, remedy: impl Into<String>) -> Draft {
        let draft = Draft::new(self.at.clone(), &self.message, remedy).affecting(self.affected.clone());
        if self.is_dropped { draft } else { draft.at_most(Severity::Warning) }
    }
}

impl<'a> Context<'a> {
    /// For each file with this fault, the worst that an agent with something at stake does about it.
    pub fn faulty_entries(&self, fault: Fault) -> Vec<Entry<'a>> {
        let entries =
            self.incidents(fault, |it| it.outcome.file).into_iter().filter_map(|(id, incidents)| {
                let file = &self.snapshot[id];
                let document = file.document.as_deref()?;
                // Notes kept beside subagents are not meant to be one.
                let is_a_note = crate::scan::is_readme(&file.path)
                    || self.snapshot.mentioned.contains(&file.path)
                    || (fault == Fault::Frontmatter
                        && document.frontmatter().block == Block::Absent
                        && is_in_a_subfolder(file));
                if is_a_note && file.kind != Some(Kind::Skill) && document.frontmatter().fields.is_empty() {
                    return None;
                }
                let at_stake = || incidents.iter().filter(|it| self.stake(it.agent, id) < Severity::Info);
                let worst = at_stake().min_by_key(|it| it.outcome.fate != Fate::Ignored)?.outcome;
                let alike = at_stake()
                    .filter(|it| it.outcome.fate == worst.fate && it.outcome.reason == worst.reason);
                let affected = self.affected(id, alike.map(|it| it.agent));
                let noun = match file.kind? {
                    Kind::Skill => "skill",
                    Kind::Agent => "agent",
                    Kind::Prompt => "command",
                    _ => "file",
                };
                let effect = match worst.fate {
                    Fate::Ignored => format!("{} this {noun}", affected.they("ignores", "ignore")),
                    _ => {
                        format!("{} this {noun} without its full description", affected.they("lists", "list"))
                    }
                };
                let (offset, is_dropped) =
                    (worst.decided_by.map_or(0, |(_, offset)| offset), worst.fate == Fate::Ignored);
                // Where the fault is in how the file is reached, the link is what to change.
                let at = if matches!(fault, Fault::TooDeep | Fault::LinkNotFollowed) {
                    At::Path(worst.name.clone(), Some(1))
                } else {
                    At::Text(id, offset)
                };
                Some(Entry {
                    id,
                    document,
                    at,
                    message: format!("{effect}: {}.", worst.reason),
                    affected,
                    is_dropped,
                })
            });
        entries.collect()
    }
}

fn is_in_a_subfolder(file: &File) -> bool {
    file.readers()
        .all(|it| !it.location.path.is_empty() && it.name.folder() != it.anchor.join(it.location.path))
}

/// A YAML string in double quotes. JSON's escapes are YAML's too.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// For `Name:` where `name:` is wanted.
pub fn respell_key(id: FileId, document: &Document, key: &str) -> Option<Fix> {
    let frontmatter = Some(document.frontmatter()).filter(|it| it.field(key).is_none())?;
    let field = frontmatter.fields.iter().find(|field| field.key.eq_ignore_ascii_case(key))?;
    Some(Fix::replace(id, format!("Write {key} in lower case"), field.key_span.clone(), key))
}
