//! Gathers the evidence. A scan does no I/O: it hands out requests and is fed the replies, which it
//! always takes in the order it asked, so the result does not depend on the order they come in.

mod admit;
mod case_slips;
mod commands;
mod configurations;
mod dormancy;
mod fetch;
mod folders;
mod git_ignored;
mod gitignores;
mod imports;
mod locations;
mod mailbox;
mod names;
mod near_misses;
mod read;
mod references;
mod scripts;
mod shell;
mod walk;
mod wishes;

use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use foldhash::HashSet;
use mailbox::Mailbox;
pub use names::{is_readme, is_skipped};

use crate::analysis::Analysis;
use crate::host::{Beyond, Input, Reply, Request};
use crate::limits;
use crate::path::Path;
use crate::snapshot::{Cause, Concern, Layout, Limit, Snapshot};

/// A host's loop is: advance, perform the requests, feed the replies.
pub struct Scan {
    mailbox: Rc<Mailbox>,
    work: Option<Pin<Box<dyn Future<Output = Snapshot>>>>,
}

pub enum Step {
    /// The new ones: none, while the scan waits for replies.
    Requests(Vec<Request>),
    Done(Box<Analysis>),
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub folders: u32,
    pub files_read: u32,
}

impl Scan {
    pub fn new(input: Input) -> Self {
        let mailbox = Rc::new(Mailbox::default());
        Self { work: Some(Box::pin(Scanner::new(input, mailbox.clone()).run())), mailbox }
    }

    pub fn advance(&mut self) -> Step {
        let polled =
            self.work.as_mut().map(|work| work.as_mut().poll(&mut Context::from_waker(Waker::noop())));
        let Some(Poll::Ready(snapshot)) = polled else { return Step::Requests(self.mailbox.take_requests()) };
        self.work = None;
        Step::Done(Box::new(Analysis::new(snapshot)))
    }

    pub fn feed(&mut self, id: u32, reply: Reply) {
        self.mailbox.deliver(id, reply);
    }

    pub fn progress(&self) -> Progress {
        self.mailbox.progress()
    }
}

/// Each stage is an `impl` in a file of its own.
struct Scanner {
    mailbox: Rc<Mailbox>,
    snapshot: Snapshot,
    sources: usize,
    /// How many of the snapshot's files have had their turn to be read.
    files_tried: usize,
    bytes_read: u64,
    imports: usize,
    skips_git_ignored: bool,
    /// What was left out for that reason.
    git_ignored: HashSet<Path>,
}

impl Scanner {
    fn new(input: Input, mailbox: Rc<Mailbox>) -> Self {
        let mut snapshot = Snapshot::new(Layout::new(&input));
        let out_of_sight = match input.beyond {
            Beyond::WorkspaceOnly => None,
            _ if !input.trusted => Some(Cause::Untrusted),
            Beyond::Unreachable => Some(Cause::HomeUnreachable),
            Beyond::Reachable { .. } => None,
        };
        let too_many = (input.folders.len() > limits::ROOTS).then_some(Cause::Limit(Limit::Roots));
        for cause in out_of_sight.into_iter().chain(too_many) {
            snapshot.note(None, cause, Concern::Context);
        }
        snapshot.editor = input.editor;
        Self {
            mailbox,
            snapshot,
            sources: 0,
            files_tried: 0,
            bytes_read: 0,
            imports: 0,
            skips_git_ignored: input.skips_git_ignored,
            git_ignored: HashSet::default(),
        }
    }

    async fn run(mut self) -> Snapshot {
        self.read_configurations().await;
        let walked = self.walk().await;
        self.search_locations(&walked).await;
        self.read_new_files().await;
        self.grant_wishes(&walked).await;
        self.take_other_names(&walked).await;
        self.read_new_files().await;
        self.promote_settings_with_servers();
        self.follow_imports().await;
        self.look_up_references().await;
        self.look_up_scripts().await;
        self.read_gitignores().await;
        self.excuse_ignored_references();
        self.discount_dormant_files();
        self.snapshot
    }
}
