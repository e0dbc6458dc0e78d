//! What happens in a folder, as the editor tells it and as it is kept.

use std::collections::BTreeMap;

use bloodstream_handoff::time::{SECOND, since};
use bloodstream_handoff::{HandoffInput, OpenTask, redact, stays_inside};
use bloodstream_report::words::{number, shorten};

use super::Wish;
use super::policy::Trigger;

const LONGEST_NAME: usize = 200;
const LONGEST_SCRATCHPAD: usize = 20_000;
/// The shell's own codes for a command that was mistyped or interrupted.
const NO_FAILURES: [i32; 3] = [126, 127, 130];

shared! {
    pub struct Event {
        pub at: i64,
        pub what: Happening,
    }

    #[serde(tag = "kind")]
    pub enum Happening {
        /// The path is relative to the folder, and the line counts from 1.
        Edited { path: String, line: u32 },
        Ran { of: RunKind, name: String, code: Option<i32>, milliseconds: i64 },
        /// The window lost the focus, or has not been used for a while.
        Left,
        Returned,
        /// The window opened on this folder, or the user came to it from another.
        Arrived,
        /// The companion finds these two out itself.
        Branch { name: String },
        Task { title: String },
    }

    #[derive(Copy, Eq, Hash)]
    pub enum RunKind { Task, Command, Debug }

    pub struct Entry {
        pub at: i64,
        pub what: Happening,
        pub branch: Option<String>,
    }

    pub struct Scratchpad {
        pub text: String,
        pub at: i64,
    }

    #[derive(Default)]
    #[serde(default)]
    pub struct Folder {
        /// A hash, since its address would name the home folder.
        pub key: String,
        pub visited_at: i64,
        pub timeline: Vec<Entry>,
        /// By the task's id.
        pub scratchpads: BTreeMap<String, Scratchpad>,
        pub branch: Option<String>,
        pub task: Option<String>,
        pub left_at: Option<i64>,
        /// Counts the edits and runs, also those that have left the timeline.
        pub work: u64,
        pub failures_cleared_at: i64,
        pub is_capture_dismissed: bool,
        /// The fingerprint of what the companion last spoke about.
        pub shown: String,
    }
}

impl Happening {
    pub(super) fn is_work(&self) -> bool {
        matches!(self, Self::Edited { .. } | Self::Ran { .. })
    }
}

impl Folder {
    /// Everything is redacted before it is kept.
    pub(super) fn record(
        &mut self,
        events: &[Event],
        input: &HandoffInput,
        task: Option<&OpenTask>,
    ) -> Vec<Trigger> {
        let clean = |text: &str| shorten(&redact(text, input.home.as_deref()), LONGEST_NAME);
        let mut triggers = Vec::new();
        let branch = input.git.as_ref().and_then(|git| git.branch.as_deref()).map(clean);
        self.branch = self.branch.take().or(branch.clone());
        for Event { at, what } in events.iter().cloned() {
            match what {
                Happening::Edited { ref path, .. } if stays_inside(path) && clean(path) == *path => {
                    self.add(at, what)
                }
                Happening::Ran { of, name, code, milliseconds } => {
                    // Such as `ls`, or a `grep` that found nothing.
                    let is_trifle =
                        milliseconds < SECOND || code.is_none_or(|code| NO_FAILURES.contains(&code));
                    let name = clean(&name);
                    if of != RunKind::Command || !is_trifle || (code == Some(0) && self.has_run(&name)) {
                        self.add(at, Happening::Ran { of, name, code, milliseconds });
                    }
                }
                Happening::Left => self.left_at = self.left_at.or(Some(at)),
                Happening::Returned => {
                    triggers.extend(self.left_at.take().map(|left| Trigger::Return(since(left, at))))
                }
                Happening::Arrived => {
                    self.left_at = None;
                    triggers.push(Trigger::Folder);
                }
                _ => {}
            }
        }
        // A detached HEAD, as during a rebase, is no change of branch.
        if let Some(name) = branch.filter(|name| self.branch.as_ref() != Some(name)) {
            self.branch = Some(name.clone());
            self.is_capture_dismissed = false;
            self.add(input.now, Happening::Branch { name });
            triggers.push(Trigger::Branch);
        }
        if self.task.as_ref() != task.map(|task| &task.id) {
            self.task = task.map(|task| task.id.clone());
            self.is_capture_dismissed = false;
            if let Some(task) = task {
                self.add(input.now, Happening::Task { title: clean(&task.title) });
                // Whoever has just written the note needs no reminder of it.
                triggers.extend((task.chosen_at > task.captured_at).then_some(Trigger::Task));
            }
        }
        triggers
    }

    fn has_run(&self, command: &str) -> bool {
        self.timeline
            .iter()
            .any(|entry| matches!(&entry.what, Happening::Ran { name, .. } if name == command))
    }

    /// Edits of one file in a row are one entry.
    fn add(&mut self, at: i64, what: Happening) {
        let is_same_file = |last: &mut Entry| matches!((&last.what, &what), (Happening::Edited { path: a, .. }, Happening::Edited { path: b, .. }) if a == b);
        self.timeline.pop_if(is_same_file);
        self.work += u64::from(what.is_work());
        self.timeline.push(Entry { at, what, branch: self.branch.clone() });
    }

    pub(super) fn grant(&mut self, wish: &Wish, input: &HandoffInput) -> Result<(), String> {
        match wish {
            Wish::Dismiss => self.is_capture_dismissed = true,
            Wish::ClearFailures => self.failures_cleared_at = input.now,
            Wish::Jot { text, .. } if text.chars().count() > LONGEST_SCRATCHPAD => {
                return Err(format!("a scratchpad holds at most {} characters", number(LONGEST_SCRATCHPAD)));
            }
            Wish::Jot { task, text } => {
                let text = redact(text, input.home.as_deref());
                self.scratchpads.insert(shorten(task, LONGEST_NAME), Scratchpad { text, at: input.now });
            }
            _ => {}
        }
        Ok(())
    }
}
