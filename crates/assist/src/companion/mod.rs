//! The resume companion. The editor tells it what has happened, and it says whether to speak and what to show.

mod activity;
mod memory;
mod metrics;
mod panel;
mod picture;
mod policy;
mod refinement;
#[cfg(test)]
mod tests;
mod timeline;

use bloodstream_handoff::{HandoffInput, SeenFile};

pub use self::activity::{Event, Happening, RunKind};
pub use self::memory::Memory;
pub use self::panel::{Action, Panel};
use self::picture::Picture;
pub use self::picture::Status;
pub use self::policy::{Offer, Settings, Surface};
pub use self::refinement::payload;
pub use self::timeline::Grouping;

shared! {
    /// What the first extension knows of a folder. Live's extension passes it on unread.
    pub struct Facts {
        #[cfg_attr(test, ts(type = "unknown"))]
        pub input: HandoffInput,
        /// The current task's files, as they are now.
        #[cfg_attr(test, ts(type = "unknown"))]
        pub seen: Vec<SeenFile>,
    }

    pub struct Visit {
        pub facts: Facts,
        pub settings: Settings,
        /// Since the last visit, the oldest first.
        pub events: Vec<Event>,
        pub wish: Option<Wish>,
        pub grouping: Grouping,
    }

    /// What the user asks of the companion itself.
    #[serde(tag = "to")]
    pub enum Wish {
        /// They pressed something that it offered.
        Act,
        Skip,
        Snooze,
        /// No more offers to capture a note, for this task on this branch.
        Dismiss,
        Pause,
        GoOn,
        ClearFailures,
        Jot { task: String, text: String },
    }

    pub struct VisitResult {
        pub surface: Surface,
        pub offer: Offer,
        pub status: Status,
        pub panel: Panel,
        /// The signals and the rule behind the last decision.
        pub why: String,
        pub is_paused: bool,
        /// The current task's id, which is empty without one, and its scratchpad.
        pub task: String,
        pub scratchpad: String,
    }
}

impl Memory {
    /// The error is a clause, and nothing should then be stored.
    pub fn visit(&mut self, visit: &Visit) -> Result<VisitResult, String> {
        let Visit { facts, settings, events, wish, grouping } = visit;
        let HandoffInput { now, utc_offset_minutes, .. } = facts.input;
        let tasks = bloodstream_handoff::open_tasks(&facts.input, &facts.seen);
        let mut folder = self.take_folder(&facts.input.folder);

        let triggers = folder.record(events, &facts.input, tasks.first());
        let first_work = events.iter().find(|event| event.what.is_work()).map(|event| event.at);
        self.conduct.note_action(first_work.or((*wish == Some(Wish::Act)).then_some(now)));
        if let Some(wish) = wish {
            folder.grant(wish, &facts.input)?;
            self.conduct.grant(wish, now);
        }

        let picture = Picture::new(&facts.input, &tasks, &folder);
        let clock = policy::Clock { now, utc_offset_minutes };
        let verdict = policy::decide(&triggers, &picture.signals(), &self.conduct, clock, settings);
        let surface = verdict.as_ref().map_or(Surface::Nothing, |verdict| verdict.surface);
        let (offer, status, shown) = (picture.offer(), picture.status(), picture.fingerprint());
        let panel = panel::render(&picture, *grouping, settings);
        if let Some(verdict) = verdict {
            folder.shown = if surface == Surface::Nothing { folder.shown } else { shown };
            self.conduct.note(verdict, offer, now);
        }

        let task = tasks.first().map(|task| task.id.clone()).unwrap_or_default();
        let scratchpad = folder.scratchpads.get(&task).map(|it| it.text.clone()).unwrap_or_default();
        self.put_folder(folder, now, settings.retention_days);
        let (why, is_paused) = (self.conduct.why(now), self.conduct.is_paused);
        Ok(VisitResult { surface, offer, status, panel, why, is_paused, task, scratchpad })
    }
}
