//! How the work in a folder stands: what is in hand, what blocks it and what could restore it.

use std::collections::HashSet;

use bloodstream_handoff::time::{DAY, ago, since};
use bloodstream_handoff::{HandoffInput, OpenTask};
use bloodstream_report::words::{count, quote, shorten};

use super::activity::{Entry, Folder, Happening, RunKind};
use super::memory::fingerprint;
use super::policy::{Offer, Signals};

const MOST_RUNS: usize = 5;
const ABANDONED_AFTER: i64 = 7 * DAY;

shared! {
    pub struct Status {
        pub text: String,
        /// The risk, and what to verify.
        pub tooltip: String,
    }
}

pub struct Picture<'a> {
    pub input: &'a HandoffInput,
    pub task: Option<&'a OpenTask>,
    pub folder: &'a Folder,
    tasks: &'a [OpenTask],
}

/// The latest run of one task, command or debug configuration.
pub struct Run<'a> {
    pub of: RunKind,
    pub name: &'a str,
    pub at: i64,
    /// The exit code, unless it succeeded or the user has cleared the failure.
    pub failure: Option<i32>,
}

impl<'a> Picture<'a> {
    pub fn new(input: &'a HandoffInput, tasks: &'a [OpenTask], folder: &'a Folder) -> Self {
        Self { input, task: tasks.first(), folder, tasks }
    }

    /// What happened on the task's branch or on this one, the newest first.
    fn entries(&self) -> impl Iterator<Item = &'a Entry> {
        let branches = [self.folder.branch.as_ref(), self.task.and_then(|task| task.branch.as_ref())];
        self.folder
            .timeline
            .iter()
            .rev()
            .filter(move |it| it.branch.is_none() || branches.contains(&it.branch.as_ref()))
    }

    /// The file, the line and the time.
    pub fn last_edit(&self) -> Option<(&'a str, u32, i64)> {
        self.entries().find_map(|entry| match &entry.what {
            Happening::Edited { path, line } => Some((path.as_str(), *line, entry.at)),
            _ => None,
        })
    }

    /// Failed ones first.
    pub fn runs(&self) -> Vec<Run<'a>> {
        let mut seen = HashSet::new();
        let run = |entry: &'a Entry| {
            let Happening::Ran { of, name, code, .. } = &entry.what else { return None };
            let failure = code.filter(|code| *code != 0 && entry.at > self.folder.failures_cleared_at);
            seen.insert((*of, name)).then_some(Run { of: *of, name, at: entry.at, failure })
        };
        let mut runs: Vec<Run> = self.entries().filter_map(run).collect();
        runs.retain(|run| run.of != RunKind::Command || run.failure.is_some());
        runs.sort_by_key(|run| run.failure.is_none());
        runs.truncate(MOST_RUNS);
        runs
    }

    /// The task's branch, if another is checked out.
    pub fn branch_to_restore(&self) -> Option<&'a str> {
        let own = self.task?.branch.as_deref()?;
        (self.input.git.is_some() && self.folder.branch.as_deref() != Some(own)).then_some(own)
    }

    /// Each is a sentence, and may have the time since when it holds.
    pub fn blockers(&self) -> Vec<(String, Option<i64>)> {
        let mut all = Vec::new();
        all.extend(
            self.branch_to_restore()
                .map(|own| (format!("The task's branch {} is not checked out.", quote(own)), None)),
        );
        for Run { of, name, at, failure } in self.runs() {
            let sentence = |code| format!("The {} {} failed with exit code {code}.", of.noun(), quote(name));
            all.extend(failure.map(|code| (sentence(code), Some(at))));
        }
        let errors = self.input.problems.errors;
        all.extend(
            (errors > 0)
                .then(|| (format!("The editor shows {} in this folder.", count(errors, "error")), None)),
        );
        all.extend(self.task.iter().flat_map(|task| &task.blockers).map(|noted| (noted.clone(), None)));
        all
    }

    pub fn warnings(&self) -> &'a [String] {
        self.task.map_or(&[], |task| &task.warnings)
    }

    /// A sentence for each open task that is stale or abandoned.
    pub fn debrief(&self) -> Vec<String> {
        let sentence = |(position, task): (usize, &OpenTask)| {
            let (title, now) = (quote(&task.title), self.input.now);
            if position > 0 && since(task.chosen_at, now) >= ABANDONED_AFTER {
                return Some(format!(
                    "{title} seems abandoned. You last took it up {}.",
                    ago(task.chosen_at, now)
                ));
            }
            task.is_stale.then(|| {
                format!("The note of {title} is stale. It was captured {}.", ago(task.captured_at, now))
            })
        };
        self.tasks.iter().enumerate().filter_map(sentence).collect()
    }

    pub fn offer(&self) -> Offer {
        // Errors alone are no reason to speak, since many projects always have some.
        let has_failed = self.runs().iter().any(|run| run.failure.is_some());
        if self.task.is_some() || has_failed {
            Offer::Brief
        } else if self.last_edit().is_some() && !self.folder.is_capture_dismissed {
            Offer::Capture
        } else {
            Offer::Nothing
        }
    }

    /// Equal as long as nothing but time has passed. The count of errors is left out, since it jumps as a window starts.
    pub fn fingerprint(&self) -> String {
        let task = self.task.map(|it| (&it.id, &it.next_step, &it.blockers, it.warnings.len()));
        fingerprint(&format!("{:?}", (task, &self.folder.branch, self.folder.work)))
    }

    pub fn signals(&self) -> Signals {
        Signals {
            offer: self.offer(),
            has_changed: self.fingerprint() != self.folder.shown,
            blockers: self.blockers().len(),
            warnings: self.warnings().len(),
        }
    }

    pub fn status(&self) -> Status {
        let (blockers, warnings) = (self.blockers(), self.warnings());
        let (state, risk) = match (blockers.len(), warnings.len()) {
            (0, 0) => ("ready".into(), "low"),
            (0, _) => (format!("{} to verify", warnings.len()), "medium"),
            (_, _) => (count(blockers.len(), "blocker"), "high"),
        };
        let lines = blockers.into_iter().map(|(sentence, _)| sentence).chain(warnings.iter().cloned());
        let lines: String = lines.map(|line| format!("\n{}", line.replace('`', ""))).collect();
        let text = match self.task {
            Some(task) => format!("{}: {state}", shorten(&task.title, 30)),
            None if self.offer() == Offer::Capture => "No task note yet".into(),
            None => format!("Your work: {state}"),
        };
        Status { text, tooltip: format!("The risk of going on without a look is {risk}.{lines}") }
    }
}

impl RunKind {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Task => "task",
            Self::Command => "command",
            Self::Debug => "debug configuration",
        }
    }
}
