//! Where requests wait for the host, and replies for the scan.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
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
        let id = self.sent.get();
        self.sent.set(id + 1);
        self.requests.borrow_mut().push(Request { id, operation, place });
        id
    }

    pub async fn receive(&self, id: u32) -> Reply {
        poll_fn(|_| match self.replies.borrow_mut().remove(&id) {
            Some(reply) => Poll::Ready(reply),
            None => Poll::Pending,
        })
        .await
    }

    pub fn take_requests(&self) -> Vec<Request> {
        self.requests.take()
    }

    pub fn deliver(&self, id: u32, reply: Reply) {
        let mut progress = self.progress.get();
        match reply {
            Reply::Listing(_) => progress.folders += 1,
            Reply::Bytes(_) => progress.files_read += 1,
            _ => {}
        }
        self.progress.set(progress);
        self.replies.borrow_mut().insert(id, reply);
    }

    pub fn progress(&self) -> Progress {
        self.progress.get()
    }
}
