//! Asks the host in batches, and stores the replies in the tree.

use std::collections::{BTreeSet, VecDeque};

use super::Scanner;
use crate::base::host::{Failure, Operation, Reply};
use crate::base::limits;
use crate::base::path::ScanPath;
use crate::snapshot::{Bound, CoverageGap, GapImpact, Limit, Lookup, Tree};

/// How many requests may be open at once. Each call in an editor waits for a round trip, so a host must
/// never run out of work.
pub const IN_FLIGHT: usize = 4_096;

impl Reply {
    /// A reply of the wrong kind counts as a failure.
    pub(super) fn failure(&self) -> Failure {
        if let Self::Failed(failure) = self { *failure } else { Failure::Other }
    }
}

impl Scanner {
    pub(super) fn send(&self, operation: Operation, path: &ScanPath) -> u32 {
        self.mailbox.send(operation, self.snapshot.layout.place(path))
    }

    /// The replies, in the order asked.
    pub(super) async fn ask(&self, requests: &[(Operation, ScanPath)]) -> Vec<Reply> {
        let mut unsent = requests.iter();
        let mut waiting = VecDeque::new();
        let mut replies = Vec::with_capacity(requests.len());
        loop {
            let room = IN_FLIGHT - waiting.len();
            waiting.extend(unsent.by_ref().take(room).map(|(operation, path)| self.send(*operation, path)));
            let Some(id) = waiting.pop_front() else { return replies };
            replies.push(self.mailbox.receive(id).await);
        }
    }

    /// Asks for whatever the look-ups need, round after round, until none is left unasked.
    pub(super) async fn resolve_all(&mut self, queries: &[(ScanPath, Bound)]) -> Vec<Lookup> {
        let mut lookups: Vec<Lookup> =
            queries.iter().map(|(path, bound)| self.snapshot.resolve(path, bound)).collect();
        loop {
            let requests = missing_requests(&lookups);
            if requests.is_empty() {
                return lookups;
            }
            let replies = self.ask(&requests).await;
            for ((operation, path), reply) in requests.into_iter().zip(replies) {
                store_link_or_probe(&mut self.snapshot.tree, operation, path, reply);
            }
            for (lookup, (path, bound)) in lookups.iter_mut().zip(queries) {
                if matches!(lookup, Lookup::Unasked(..)) {
                    *lookup = self.snapshot.resolve(path, bound);
                }
            }
        }
    }

    /// Lists the real folders that are not listed yet.
    pub(super) async fn list_all(&mut self, folders: impl Iterator<Item = ScanPath>) {
        let unlisted: BTreeSet<ScanPath> =
            folders.filter(|folder| !self.snapshot.tree.listings.contains_key(folder)).collect();
        let room = limits::FOLDERS.saturating_sub(self.snapshot.tree.listings.len());
        if unlisted.len() > room {
            self.record_limit(Limit::Folders, None);
        }
        let requests: Vec<_> =
            unlisted.into_iter().take(room).map(|folder| (Operation::List, folder)).collect();
        for (reply, (_, folder)) in self.ask(&requests).await.into_iter().zip(requests) {
            self.store_listing(folder.clone(), reply);
            if self.skips_git_ignored {
                self.leave_out_git_ignored(&folder).await;
            }
        }
    }

    pub(super) fn store_listing(&mut self, folder: ScanPath, reply: Reply) {
        let listing = match reply {
            Reply::Listing(listing) => Ok(listing),
            other => Err(other.failure()),
        };
        match &listing {
            Ok(listing) if listing.iter().len() > limits::FOLDER_ENTRIES => {
                self.record_limit(Limit::FolderEntries, Some(&folder))
            }
            Ok(_) => {}
            Err(failure) => self.snapshot.record_gap(
                Some(&folder),
                CoverageGap::UnreadableFolder(*failure),
                GapImpact::Context,
            ),
        }
        self.snapshot.tree.listings.insert(folder, listing);
    }

    pub(super) fn record_limit(&mut self, limit: Limit, path: Option<&ScanPath>) {
        self.snapshot.record_gap(path, CoverageGap::Limit(limit), GapImpact::Context);
    }
}

/// What the look-ups are waiting for, sorted and each once.
fn missing_requests(lookups: &[Lookup]) -> Vec<(Operation, ScanPath)> {
    let requests = lookups.iter().filter_map(|lookup| match lookup {
        Lookup::Unasked(operation, path) => Some((*operation, path.clone())),
        _ => None,
    });
    requests.collect::<BTreeSet<_>>().into_iter().collect()
}

fn store_link_or_probe(tree: &mut Tree, operation: Operation, path: ScanPath, reply: Reply) {
    if operation == Operation::ReadLink {
        let text = match reply {
            Reply::Link(text) => Ok(text),
            other => Err(other.failure()),
        };
        tree.links.insert(path, text);
    } else {
        let kind = match reply {
            Reply::Stat { kind, .. } => Ok(kind),
            other => Err(other.failure()),
        };
        tree.store_probe(&path, kind);
    }
}
