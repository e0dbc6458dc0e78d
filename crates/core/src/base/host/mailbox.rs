//! Where requests wait for the host, and replies for the scan.

use std::cell::{Cell, RefCell};
use std::task::Poll;

use foldhash::HashMap;

use super::{Operation, Place, Progress, Reply, Request};

#[derive(Default)]
pub struct Mailbox {
    sent: Cell<u32>,
    requests: RefCell<Vec<Request>>,
    replies: RefCell<HashMap<u32, Reply>>,
    progress: Cell<Progress>,
}

impl Mailbox {
    pub fn send(&self, operation: Operation, place: Place) -> u32 {
        let id = self.sent.replace(self.sent.get() + 1);
        self.requests.borrow_mut().push(Request { id, operation, place });
        id
    }

    pub async fn receive(&self, id: u32) -> Reply {
        std::future::poll_fn(|_| self.replies.borrow_mut().remove(&id).map_or(Poll::Pending, Poll::Ready))
            .await
    }

    pub fn take_requests(&self) -> Vec<Request> {
        self.requests.take()
    }

    pub fn deliver(&self, id: u32, reply: Reply) {
        self.progress.update(|Progress { folders, files_read }| Progress {
            folders: folders + u32::from(matches!(reply, Reply::Listing(_))),
            files_read: files_read + u32::from(matches!(reply, Reply::Bytes(_))),
        });
        self.replies.borrow_mut().insert(id, reply);
    }

    pub fn progress(&self) -> Progress {
        self.progress.get()
    }
}
