//! Work that needs a host. A host's loop is: advance, perform the requests, feed the replies.

use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use serde::Serialize;

use super::{Mailbox, Reply, Request};

pub struct Task<T> {
    mailbox: Rc<Mailbox>,
    /// None once it is done.
    work: Option<Pin<Box<dyn Future<Output = T>>>>,
}

pub enum Step<T> {
    /// The requests made since the last step. There are none while the task only waits for replies.
    Requests(Vec<Request>),
    Done(T),
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub folders: u32,
    pub files_read: u32,
}

impl<T> Task<T> {
    pub(crate) fn start<F: Future<Output = T> + 'static>(work: impl FnOnce(Rc<Mailbox>) -> F) -> Self {
        let mailbox = Rc::new(Mailbox::default());
        Self { work: Some(Box::pin(work(mailbox.clone()))), mailbox }
    }

    pub fn advance(&mut self) -> Step<T> {
        if let Some(work) = &mut self.work
            && let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            self.work = None;
            return Step::Done(result);
        }
        Step::Requests(self.mailbox.take_requests())
    }

    pub fn feed(&mut self, id: u32, reply: Reply) {
        self.mailbox.deliver(id, reply);
    }

    pub fn progress(&self) -> Progress {
        self.mailbox.progress()
    }
}

/// Runs work that was given no host, and so never has to wait.
pub(crate) fn run_without_host<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("only a mailbox makes work wait"),
    }
}
