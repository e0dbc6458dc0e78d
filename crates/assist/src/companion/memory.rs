//! All that the companion stores, and its bounds. One file serves every window, since the budget is the user's.

use std::cmp::Reverse;
use std::hash::Hasher;

use bloodstream_handoff::time::{DAY, since};

use super::activity::Folder;
use super::metrics::Conduct;

const MOST_FOLDERS: usize = 20;
const MOST_ENTRIES: usize = 200;
const MOST_SCRATCHPADS: usize = 20;
const MOST_PROMPTS: usize = 500;

shared! {
    #[derive(Default)]
    #[serde(default)]
    pub struct Memory {
        pub conduct: Conduct,
        /// The one that was visited last comes first.
        pub(super) folders: Vec<Folder>,
    }
}

pub fn fingerprint(text: &str) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    format!("{:016x}", hasher.finish())
}

impl Memory {
    pub(super) fn take_folder(&mut self, address: &str) -> Folder {
        let key = fingerprint(address);
        let known = self.folders.extract_if(.., |folder| folder.key == key).next();
        known.unwrap_or(Folder { key, ..Folder::default() })
    }

    pub(super) fn put_folder(&mut self, mut folder: Folder, now: i64, retention_days: u32) {
        // The budget looks back one day.
        let is_kept = |at: i64| since(at, now) < i64::from(retention_days.max(1)) * DAY;
        folder.visited_at = now;
        // The scratchpad of the task in hand does not age.
        if let Some(current) = folder.scratchpads.get_mut(folder.task.as_deref().unwrap_or_default()) {
            current.at = now;
        }
        self.folders.insert(0, folder);
        self.folders.retain(|folder| is_kept(folder.visited_at));
        self.folders.truncate(MOST_FOLDERS);
        for Folder { timeline, scratchpads, .. } in &mut self.folders {
            timeline.retain(|entry| is_kept(entry.at));
            timeline.drain(..timeline.len().saturating_sub(MOST_ENTRIES));
            let mut newest: Vec<_> =
                std::mem::take(scratchpads).into_iter().filter(|(_, it)| is_kept(it.at)).collect();
            newest.sort_by_key(|(_, it)| Reverse(it.at));
            scratchpads.extend(newest.into_iter().take(MOST_SCRATCHPADS));
        }
        let prompts = &mut self.conduct.prompts;
        prompts.retain(|prompt| is_kept(prompt.at));
        let mut surplus = prompts.len().saturating_sub(MOST_PROMPTS);
        // Dropping a recent interruption would give its share of the budget back.
        prompts.retain(|prompt| {
            prompt.counts_at(now) || surplus.checked_sub(1).map(|rest| surplus = rest).is_none()
        });
    }
}
