//! A host for trials. It answers from the first scan's evidence, as changed by an overlay.

use foldhash::HashMap;

use super::overlay::Overlay;
use crate::analysis::assessment::Assessment;
use crate::analysis::knowledge::KNOWLEDGE;
use crate::base::host::{self, Failure, Input, Listing, Mailbox, Operation, Reply, Request, Step, Task};
use crate::base::path::ScanPath;
use crate::fix::Rewrite;
use crate::predict::repetition::Repetition;
use crate::scan::{self, Known, KnownDocuments};
use crate::snapshot::Snapshot;

#[derive(Clone)]
pub struct Replay {
    input: Input,
    /// The real host's replies to what the first scan never asked.
    fetched: HashMap<(Operation, ScanPath), Reply>,
}

impl Replay {
    pub fn new(input: Input) -> Self {
        Self { input, fetched: HashMap::default() }
    }

    /// The workspace after a rewrite. What the first scan never asked about is unknown.
    pub fn after(&mut self, first: &Snapshot, rewrite: &Rewrite) -> Assessment {
        let snapshot = host::run_without_host(self.scan(first, &Overlay::of_rewrite(first, rewrite), None));
        let repetition = Repetition::of(&snapshot);
        Assessment::new(snapshot, repetition)
    }

    pub(super) async fn scan(
        &mut self,
        first: &Snapshot,
        overlay: &Overlay,
        host: Option<&Mailbox>,
    ) -> Snapshot {
        let ignoring_case = Some(first.tree.ignoring_case.clone());
        let known = Known { documents: documents(first, overlay), ignoring_case };
        let mut task = Task::start(|mailbox| scan::gather(&KNOWLEDGE, self.input.clone(), known, mailbox));
        loop {
            let requests = match task.advance() {
                Step::Done(snapshot) => return snapshot,
                Step::Requests(requests) => requests,
            };
            for request in requests {
                task.feed(request.id, self.serve(&request, first, overlay, host).await);
            }
        }
    }

    async fn serve(
        &mut self,
        request: &Request,
        first: &Snapshot,
        overlay: &Overlay,
        host: Option<&Mailbox>,
    ) -> Reply {
        let Some(path) = first.layout.path(&request.place) else { return Reply::Failed(Failure::NotFound) };
        if request.operation == Operation::List && overlay.is_new_folder(&path) {
            return Reply::Listing(overlay.listing(&path, Listing::default()));
        }
        let key = (request.operation, overlay.old_path(&path));
        let known = remembered(first, key.0, &key.1).or_else(|| self.fetched.get(&key).cloned());
        let reply = match (known, host) {
            (Some(reply), _) => reply,
            (None, None) => Reply::Failed(Failure::Other),
            (None, Some(host)) => {
                let reply = host.receive(host.send(key.0, first.layout.place(&key.1))).await;
                self.fetched.insert(key, reply.clone());
                reply
            }
        };
        match reply {
            Reply::Listing(listing) => Reply::Listing(overlay.listing(&path, listing)),
            other => other,
        }
    }
}

/// Files keep what was already worked out about them, such as their token counts.
fn documents(first: &Snapshot, overlay: &Overlay) -> KnownDocuments {
    let mut documents = KnownDocuments::default();
    for (id, file) in first.ids().zip(&first.files) {
        let document = overlay.edited.get(&id).or(file.document.as_ref());
        if let (Some(path), Some(document)) = (overlay.new_path(&file.path), document) {
            documents.insert(path, document.clone());
        }
    }
    documents.extend(overlay.created.clone());
    documents
}

fn remembered(first: &Snapshot, operation: Operation, path: &ScanPath) -> Option<Reply> {
    let tree = &first.tree;
    let reply = match operation {
        Operation::List => tree.listings.get(path)?.clone().map(Reply::Listing),
        Operation::ReadLink => tree.links.get(path)?.clone().map(Reply::Link),
        // A file that could not be read may be too large, which only its real size tells.
        Operation::Stat if first.by_path.get(path).is_some_and(|&id| first[id].document.is_none()) => {
            return None;
        }
        Operation::Stat => {
            let (folder, name) = path.split()?;
            tree.probed(folder, name)?.map(|kind| Reply::Stat { kind, size: 0 })
        }
        Operation::Read | Operation::Peek => return None,
    };
    Some(reply.unwrap_or_else(Reply::Failed))
}
