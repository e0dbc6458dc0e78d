//! Files that nearly lie where an agent looks.

use bloodstream_report::{Mode, Severity};

use super::{Affected, Context, Draft, foreign_scope_key};
use crate::base::parse::Document;
use crate::base::parse::mentions::{self, Form};
use crate::base::path::ScanPath;
use crate::fix::{Change, Fix};
use crate::snapshot::{FileId, Snapshot, Via};
use crate::spec::AgentLocation;
use crate::spec::{Activation, Kind, Location, Misplacement};

pub struct NearMiss<'a> {
    pub id: FileId,
    pub name: &'a ScanPath,
    pub location: &'static Location,
    pub right: Option<&'a ScanPath>,
    pub affected: Affected,
    document: &'a Document,
    is_doubtful: bool,
    is_read_in_its_folder: bool,
}

impl<'a> Context<'a> {
    pub fn near_misses(&self, mistakes: &[Misplacement]) -> Vec<NearMiss<'a>> {
        let snapshot = self.snapshot;
        let misses = snapshot.live().filter_map(|(id, file, document)| {
            let (name, location, right) = file.origins.iter().find_map(|origin| match &origin.via {
                Via::NearMiss { location, mistake, right }
                    if origin.inactive_reason.is_none() && mistakes.contains(mistake) =>
                {
                    Some((&origin.name, *location, right.as_ref()))
                }
                _ => None,
            })?;
            let is_reached = file.origins.iter().any(|origin| match origin.via {
                Via::Location { setting: Some(_), .. } | Via::Import { .. } => true,
                Via::Location { agent, .. } => {
                    origin.name != *name || (!agent.predicts() && self.usage.is_set_up(agent, None))
                }
                _ => false,
            });
            let spare_of = right
                .and_then(|right| snapshot.file_at(right))
                .and_then(|id| snapshot[id].document.as_deref());
            if is_reached || spare_of.is_some_and(|real| real.text == document.text) {
                return None;
            }
            let (mut affected, mut is_read_anyway) = (Affected::default(), false);
            let mut is_read_in_its_folder = false;
            for AgentLocation { agent, location } in self.snapshot.registry.readers_of(location) {
                match self.mode(agent, id) {
                    // `.github/AGENTS.md` is read as the file of that folder, which is hardly what was meant.
                    Some(Mode::Folder) if mistakes.contains(&Misplacement::Place) => {
                        is_read_in_its_folder = true
                    }
                    None | Some(Mode::Ignored) => {}
                    Some(_) => {
                        is_read_anyway |= location.is_own;
                        continue;
                    }
                }
                affected.add(agent, self.severity_at(agent, name, Some(location)));
            }
            // Without frontmatter, a file among skills, prompts or subagents is as likely a note.
            let is_a_note = matches!(file.kind, Some(Kind::Skill | Kind::Prompt | Kind::Agent))
                && document.frontmatter().fields.is_empty()
                && !name.name().eq_ignore_ascii_case("SKILL.md");
            if is_a_note && right.is_some_and(|right| right.name().ends_with(".toml")) {
                return None;
            }
            let is_spare =
                spare_of.is_some() && file.kind != Some(Kind::Mcp) && !name.name().contains(".local");
            let is_doubtful =
                is_read_anyway || is_a_note || is_spare || snapshot.mentioned.contains(&file.path);
            Some(NearMiss {
                id,
                name,
                location,
                right,
                affected: self.narrowed(affected),
                document,
                is_doubtful,
                is_read_in_its_folder,
            })
        });
        misses.filter(|miss| !miss.affected.agents.is_empty()).collect()
    }
}

impl NearMiss<'_> {
    pub fn draft(&self, context: &Context, why: &str) -> Draft {
        let agents = self.affected.subject_with_verb("does not load", "do not load");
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
        let rename = |right: &ScanPath| {
            Fix::new(
                self.id,
                format!("Move to {}", context.snapshot.show(right)),
                Change::Rename(right.clone()),
            )
            .noting("Only the agents' own files were searched for mentions of the old path, so check your code and docs.")
        };
        let draft = Draft::new(super::At::Path(self.name.clone(), Some(1)), message, remedy)
            .affecting(self.affected.clone());
        draft
            .at_most(Severity::Warning)
            .hint_if(self.is_doubtful)
            .fixed_by(self.right.filter(|right| self.would_work_at(context.snapshot, right)).map(rename))
    }

    /// A move is the one right remedy only if the file keeps its meaning. A trial then looks for harm.
    fn would_work_at(&self, snapshot: &Snapshot, right: &ScanPath) -> bool {
        let is_scoped_well = self.location.scoping.is_none_or(|scoping| {
            let activation = (scoping.read)(self.document);
            matches!(activation, Activation::Always(_) | Activation::Patterns(_) | Activation::OnRequest)
                && foreign_scope_key(self.document, scoping).is_none()
        });
        let changes_format = right.name().ends_with(".toml") || right.name().ends_with("settings.json");
        let becomes_shared = self.name.name().contains(".local") != right.name().contains(".local")
            || snapshot.is_git_ignored(self.name).is_none_or(|it| Some(it) != snapshot.is_git_ignored(right));
        let survives = right.folder() == self.name.folder() || self.survives_new_folder(snapshot, right);
        is_scoped_well && survives && !self.is_doubtful && !changes_format && !becomes_shared
    }

    fn survives_new_folder(&self, snapshot: &Snapshot, right: &ScanPath) -> bool {
        let has_links = mentions::paths(self.document, &snapshot.registry.link_syntax)
            .iter()
            .any(|mention| mention.form == Form::Link);
        let has_imports =
            self.location.imports.is_some_and(|syntax| !snapshot.imports(self.id, syntax).is_empty());
        let name =
            self.document.frontmatter().text("name").filter(|_| self.location.kind() == Some(Kind::Skill));
        let leaves_its_files = self.name.name() == "SKILL.md"
            && snapshot.tree.listing(&self.name.folder()).is_none_or(|it| it.iter().len() > 1);
        !has_links
            && !has_imports
            && !leaves_its_files
            && name.is_none_or(|name| name == right.folder().name())
    }
}
