//! Files that nearly lie where an agent looks.

use bloodstream_report::{Mode, Severity};

use super::{Affected, At, Context, Draft, foreign_scope_key};
use crate::base::parse::Document;
use crate::base::parse::mentions::{self, Form};
use crate::base::path::ScanPath;
use crate::fix::{Change, Fix};
use crate::snapshot::{FileId, Snapshot, Via};
use crate::spec::{Activation, AgentLocation, Kind, Location, Misplacement};

pub struct NearMiss<'a> {
    pub id: FileId,
    /// The path under which the file was found, which may be a link.
    pub name: &'a ScanPath,
    /// The location that it misses.
    pub location: &'static Location,
    /// Where it would be read. None if that cannot be told.
    pub right: Option<&'a ScanPath>,
    pub affected: Affected,
    document: &'a Document,
    is_doubtful: bool,
    is_read_in_its_folder: bool,
}

impl<'a> Context<'a> {
    /// The files that an agent misses because of one of these mistakes.
    pub fn near_misses(&self, mistakes: &[Misplacement]) -> Vec<NearMiss<'a>> {
        self.snapshot.live().filter_map(|(id, _, document)| self.near_miss(id, document, mistakes)).collect()
    }

    fn near_miss(
        &self,
        id: FileId,
        document: &'a Document,
        mistakes: &[Misplacement],
    ) -> Option<NearMiss<'a>> {
        let snapshot = self.snapshot;
        let file = &snapshot[id];
        let origin = file.origins.iter().find(|origin| {
            origin.inactive_reason.is_none()
                && matches!(&origin.via, Via::NearMiss { mistake, .. } if mistakes.contains(mistake))
        })?;
        let Via::NearMiss { location, ref right, .. } = origin.via else { return None };
        let name = &origin.name;
        let right = right.as_ref();

        let file_in_right_place = right.and_then(|right| snapshot.file_at(right));
        let real = file_in_right_place.and_then(|id| snapshot[id].document.as_deref());
        if self.is_reached_another_way(id, name) || real.is_some_and(|real| real.text == document.text) {
            return None;
        }
        // Without frontmatter, a file among skills, prompts or subagents is as likely a note.
        let is_a_note = matches!(file.kind, Some(Kind::Skill | Kind::Prompt | Kind::Agent))
            && document.frontmatter().fields.is_empty()
            && !name.name().eq_ignore_ascii_case("SKILL.md");
        if is_a_note && right.is_some_and(|right| right.name().ends_with(".toml")) {
            return None;
        }

        let mut affected = Affected::default();
        let mut is_read_by_an_owner = false;
        let mut is_read_in_its_folder = false;
        for AgentLocation { agent, location } in self.readers_of(location, name) {
            match self.mode(agent, id) {
                // `.github/AGENTS.md` is read as the file of that folder, which is hardly what was meant.
                Some(Mode::Folder) if mistakes.contains(&Misplacement::Place) => is_read_in_its_folder = true,
                None | Some(Mode::Ignored) => {}
                Some(_) if is_forgiven_here(snapshot, right) => {}
                Some(_) => {
                    is_read_by_an_owner |= location.is_own;
                    continue;
                }
            }
            affected.add(agent, self.severity_at(agent, name, Some(location)));
        }
        if affected.is_empty() {
            return None;
        }
        let affected = self.narrowed(affected);
        let is_a_spare = real.is_some() && file.kind != Some(Kind::Mcp) && !is_local(name);
        let is_doubtful =
            is_read_by_an_owner || is_a_note || is_a_spare || snapshot.mentioned.contains(&file.path);
        Some(NearMiss { id, name, location, right, affected, document, is_doubtful, is_read_in_its_folder })
    }

    /// The agents that would have read a file in this location.
    fn readers_of(&self, location: &'static Location, path: &ScanPath) -> Vec<AgentLocation> {
        if !location.is_in_plugin() {
            return self.snapshot.registry.readers_of(location);
        }
        let agents = self.predictions.agents.iter();
        let publishing = agents.filter(|it| it.published.iter().any(|plugin| path.is_in(&plugin.root)));
        publishing.map(|it| AgentLocation { agent: it.agent, location }).collect()
    }

    /// Whether a setting, an import or a link leads to the file, or an agent in use may read it as `name`.
    fn is_reached_another_way(&self, id: FileId, name: &ScanPath) -> bool {
        self.snapshot[id].origins.iter().any(|origin| match origin.via {
            _ if self.snapshot.tree.is_miscased(&origin.name) => false,
            Via::Location { setting: Some(_), .. } | Via::Import { .. } => true,
            Via::Location { agent, .. } => {
                let has_its_own_names = !agent.is_widespread && self.usage.is_set_up(agent, None);
                origin.name != *name || (has_its_own_names && !self.always_ignores(agent, id))
            }
            _ => false,
        })
    }
}

/// The right name finds the file on this disk, and would not on Linux.
fn is_forgiven_here(snapshot: &Snapshot, right: Option<&ScanPath>) -> bool {
    right.is_some_and(|right| snapshot.tree.is_miscased(right))
}

/// Whether it is named like `CLAUDE.local.md`, which is meant for one person.
fn is_local(path: &ScanPath) -> bool {
    path.name().contains(".local")
}

impl NearMiss<'_> {
    pub fn draft(&self, context: &Context, why: &str) -> Draft {
        let agents = if is_forgiven_here(context.snapshot, self.right) {
            format!("On another disk, {}", self.affected.subject_with_verb("does not load", "do not load"))
        } else {
            self.affected.subject_with_verb("does not load", "do not load")
        };
        let message = if self.is_read_in_its_folder {
            format!("{agents} this file for work outside {}: {why}.", context.show_path(&self.name.folder()))
        } else {
            format!("{agents} this file: {why}.")
        };
        let remedy = match self.right {
            Some(right) if context.snapshot.file_at(right).is_some() => {
                format!("Move what is still wanted into {}.", context.show_path(right))
            }
            Some(right) => format!("Move it to {}.", context.show_path(right)),
            None => "Put it in a folder of its own, as `SKILL.md`.".into(),
        };
        Draft::new(At::first_line_of(self.name), message, remedy)
            .affecting(self.affected.clone())
            .at_most(Severity::Warning)
            .hint_if(self.is_doubtful)
            .fixed_by(self.move_to_right_place(context.snapshot))
    }

    fn move_to_right_place(&self, snapshot: &Snapshot) -> Option<Fix> {
        let right = self.right?;
        if !self.would_work_at(snapshot, right) {
            return None;
        }
        let fix =
            Fix::new(self.id, format!("Move to {}", snapshot.show(right)), Change::Rename(right.clone()));
        Some(fix.noting("Only the agents' own files were searched for mentions of the old path, so check your code and docs."))
    }

    /// A move is the one right remedy only if the file keeps its meaning. A trial then looks for harm.
    fn would_work_at(&self, snapshot: &Snapshot, right: &ScanPath) -> bool {
        let is_scoped_well = self.location.scoping.is_none_or(|scoping| {
            let activation = (scoping.read)(self.document);
            matches!(activation, Activation::Always(_) | Activation::Patterns(_) | Activation::OnRequest)
                && foreign_scope_key(self.document, scoping).is_none()
        });
        let changes_format = right.name().ends_with(".toml") || right.name().ends_with("settings.json");
        let keeps_its_audience = is_local(self.name) == is_local(right)
            && snapshot
                .is_git_ignored(self.name)
                .is_some_and(|is_ignored| snapshot.is_git_ignored(right) == Some(is_ignored));
        let survives = right.folder() == self.name.folder() || self.survives_new_folder(snapshot, right);
        is_scoped_well && survives && keeps_its_audience && !self.is_doubtful && !changes_format
    }

    /// Whether nothing in the file depends on the folder that it is in.
    fn survives_new_folder(&self, snapshot: &Snapshot, right: &ScanPath) -> bool {
        let has_links = mentions::paths(self.document, &snapshot.registry.link_syntax)
            .iter()
            .any(|mention| mention.form == Form::Link);
        let has_imports =
            self.location.imports.is_some_and(|syntax| !snapshot.imports(self.id, syntax).is_empty());
        let leaves_its_files = self.name.name() == "SKILL.md"
            && snapshot.tree.listing(&self.name.folder()).is_none_or(|listing| listing.iter().len() > 1);
        let name_would_differ = self.location.kind() == Some(Kind::Skill)
            && self.document.frontmatter().text("name").is_some_and(|name| name != right.folder().name());
        !has_links && !has_imports && !leaves_its_files && !name_would_differ
    }
}
