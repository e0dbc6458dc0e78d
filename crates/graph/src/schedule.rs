//! Decides which steps start next, and which earlier results a new run may keep.

use std::collections::{BTreeMap, HashMap};

use crate::graph::Graph;
use crate::record::{Record, State, StepRun};

pub const STEPS_AT_ONCE: usize = 3;

/// Steps are known by their position in the plan.
pub struct Schedule {
    slots: Vec<Slot>,
    /// All before it are over, which keeps a long run from looking at them again.
    first_open: usize,
}

struct Slot {
    state: State,
    needs: Vec<usize>,
    /// 0 is the checkout.
    workspace: usize,
    is_writer: bool,
    is_reused: bool,
}

#[derive(Debug, PartialEq)]
pub enum Move {
    Start(usize),
    Reuse(usize),
    Skip { step: usize, because_of: usize },
}

impl Schedule {
    pub fn new(record: &Record, reused: &BTreeMap<String, StepRun>) -> Self {
        let mut workspaces = HashMap::from([(None, 0)]);
        let slots = record.plan.steps.iter().zip(record.plan.needs_by_position()).map(|(step, needs)| {
            let next = workspaces.len();
            Slot {
                state: record.state(&step.id),
                needs,
                workspace: *workspaces.entry(step.workspace.as_deref()).or_insert(next),
                is_writer: step.is_writer(),
                is_reused: reused.contains_key(&step.id),
            }
        });
        let slots: Vec<Slot> = slots.collect();
        Self { first_open: slots.iter().take_while(|slot| slot.state.is_over()).count(), slots }
    }

    pub fn set(&mut self, step: usize, state: State) {
        self.slots[step].state = state;
        self.first_open += self.open().take_while(|(_, slot)| slot.state.is_over()).count();
    }

    fn open(&self) -> impl Iterator<Item = (usize, &Slot)> {
        self.slots.iter().enumerate().skip(self.first_open)
    }

    pub fn is_over(&self) -> bool {
        self.first_open == self.slots.len()
    }

    /// Whether a step that is still to come writes in the checkout.
    pub fn needs_lease(&self) -> bool {
        self.open()
            .any(|(_, it)| it.state == State::Waiting && it.is_writer && it.workspace == 0 && !it.is_reused)
    }

    /// A writer has its workspace to itself. Beside one, nobody could tell whether a read-only step changed something.
    pub fn next(&self, at_once: usize, has_lease: bool) -> Option<Move> {
        let running: Vec<&Slot> =
            self.open().map(|(_, slot)| slot).filter(|it| it.state == State::Running).collect();
        self.open().filter(|(_, slot)| slot.state == State::Waiting).find_map(|(step, slot)| {
            let unmet =
                || slot.needs.iter().copied().filter(|&need| self.slots[need].state != State::Succeeded);
            if let Some(because_of) = unmet().find(|&need| self.slots[need].state.is_over()) {
                return Some(Move::Skip { step, because_of });
            }
            let is_in_the_way =
                |it: &&Slot| it.workspace == slot.workspace && (it.is_writer || slot.is_writer);
            let has_room = running.len() < at_once && !running.iter().any(is_in_the_way);
            let may_write = has_lease || !slot.is_writer || slot.workspace != 0;
            match unmet().next() {
                None if slot.is_reused => Some(Move::Reuse(step)),
                None if has_room && may_write => Some(Move::Start(step)),
                _ => None,
            }
        })
    }
}

/// The results that a run from the step `from` keeps: those that succeeded in the checkout, with the same text, and
/// that need no step which changed, failed or is `from`.
pub fn reusable(plan: &Graph, earlier: &Record, from: &str) -> BTreeMap<String, StepRun> {
    let needs = plan.needs_by_position();
    let is_told_alike = (&plan.goal, &plan.instructions) == (&earlier.plan.goal, &earlier.plan.instructions);
    let mut holds = vec![false; plan.steps.len()];
    let mut reused = BTreeMap::new();
    for position in plan.in_order() {
        let step = &plan.steps[position];
        let is_same = earlier.plan.step(&step.id).is_some_and(|was| {
            (was.kind, &was.body, &was.workspace, &was.needs)
                == (step.kind, &step.body, &step.workspace, &step.needs)
        });
        holds[position] = step.id != from
            && is_same
            && (is_told_alike || step.kind == crate::graph::StepKind::Sh)
            && earlier.state(&step.id) == State::Succeeded
            && needs[position].iter().all(|&need| holds[need]);
        if holds[position] && step.workspace.is_none() {
            reused.insert(step.id.clone(), earlier.reused(&step.id));
        }
    }
    reused
}

impl Record {
    /// A step's result, for another run to take over.
    pub fn reused(&self, id: &str) -> StepRun {
        let mut run = self.steps.get(id).cloned().unwrap_or_default();
        run.reused_from.get_or_insert_with(|| self.id.clone());
        run
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::{Move, Schedule, reusable};
    use crate::graph::{Graph, Step};
    use crate::record::{Record, State, StepRun};

    /// Each step is `id`, `r` or `w`, a workspace or `-`, and its needs.
    fn record(steps: &[&str]) -> Record {
        let step = |text: &&str| {
            let words: Vec<&str> = text.split(' ').collect();
            Step {
                id: words[0].into(),
                read_only: words[1] == "r",
                workspace: Some(words[2].into()).filter(|name| name != "-"),
                needs: words[3..].iter().map(ToString::to_string).collect(),
                ..Step::default()
            }
        };
        Record {
            plan: Graph { steps: steps.iter().map(step).collect(), ..Graph::default() },
            ..Record::default()
        }
    }

    fn started(steps: &[&str], has_lease: bool) -> Vec<usize> {
        let mut schedule = Schedule::new(&record(steps), &BTreeMap::new());
        let mut started = Vec::new();
        while let Some(Move::Start(step)) = schedule.next(3, has_lease) {
            schedule.set(step, State::Running);
            started.push(step);
        }
        started
    }

    #[test]
    fn readers_share_a_workspace_and_a_writer_has_it_alone() {
        assert_eq!(started(&["a r -", "b w -", "c r -", "d w x", "e r -"], true), [0, 2, 3]);
        assert_eq!(started(&["a w -", "b w -", "c r -", "d w x", "e w x", "f r y d"], true), [0, 3]);
        assert_eq!(started(&["a w -", "b r -", "c w x"], false), [1, 2]);
    }

    #[test]
    fn a_run_from_a_step_keeps_what_still_holds_in_the_checkout() {
        let mut earlier =
            record(&["a r -", "v w x a", "b w - a", "c w - b", "d r - v", "e w -", "f w -", "g w - f"]);
        for id in ["a", "v", "b", "c", "d", "f", "g"] {
            earlier.steps.insert(id.into(), StepRun { state: State::Succeeded, ..StepRun::default() });
        }
        let mut plan = earlier.plan.clone();
        plan.steps[6].body = "Changed".into();
        assert_eq!(reusable(&plan, &earlier, "b").into_keys().collect::<Vec<_>>(), ["a", "d"]);
    }
}
