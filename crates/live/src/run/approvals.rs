//! The actions that wait for the user.

use std::cell::{Cell, RefCell};

use bloodstream_graph::action::{Action, ActionKind, Approval, Decider, Decision};
use tokio::sync::oneshot;

use super::Watcher;

pub struct Approvals<'a> {
    watcher: &'a dyn Watcher,
    waiting: RefCell<Vec<(Approval, oneshot::Sender<Decision>)>>,
    last_number: Cell<u32>,
}

/// Takes a question back when its step ends before it is answered.
struct Question<'a, 'b>(&'a Approvals<'b>, u32);

impl Drop for Question<'_, '_> {
    fn drop(&mut self) {
        self.0.waiting.borrow_mut().retain(|(approval, _)| approval.number != self.1);
        self.0.show();
    }
}

impl<'a> Approvals<'a> {
    pub fn new(watcher: &'a dyn Watcher) -> Self {
        Self { watcher, waiting: RefCell::default(), last_number: Cell::new(0) }
    }

    pub async fn ask(&self, step: &str, action: &Action) -> Decision {
        let unanswered = || Decision::denied("Nobody was there to ask");
        if !self.watcher.can_ask() {
            return unanswered();
        }
        self.last_number.update(|number| number + 1);
        let number = self.last_number.get();
        let (sender, answer) = oneshot::channel();
        self.waiting
            .borrow_mut()
            .push((Approval { number, step: step.into(), action: action.clone() }, sender));
        let _question = Question(self, number);
        self.show();
        answer.await.unwrap_or_else(|_| unanswered())
    }

    fn show(&self) {
        let waiting: Vec<Approval> =
            self.waiting.borrow().iter().map(|(approval, _)| approval.clone()).collect();
        self.watcher.waiting(&waiting);
    }

    pub fn decide(&self, number: u32, decision: &Decision) {
        self.answer(|approval| approval.number == number, decision);
    }

    pub fn approve_all(&self, shown: &[u32]) {
        let is_covered = |it: &Approval| shown.contains(&it.number) && it.action.kind != ActionKind::Plan;
        if !self.waiting.borrow().iter().any(|(approval, _)| is_covered(approval)) {
            // Nothing will change, so a terminal has to ask again.
            self.show();
        }
        self.answer(is_covered, &Decision::allowed(Decider::User, ""));
    }

    /// For when the user's terminal has closed.
    pub fn deny_if_nobody_can_answer(&self) {
        if !self.watcher.can_ask() {
            self.waiting.borrow_mut().clear();
        }
    }

    fn answer(&self, is_meant: impl Fn(&Approval) -> bool, decision: &Decision) {
        for (_, sender) in self.waiting.borrow_mut().extract_if(.., |(approval, _)| is_meant(approval)) {
            let _ = sender.send(decision.clone());
        }
    }
}
