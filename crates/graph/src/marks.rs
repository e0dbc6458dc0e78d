//! Changes that the user did not make. They are in the file already, and stay marked until accepted or reverted.

use std::collections::BTreeMap;

use crate::changes::{self, Change, GOAL};
use crate::graph::Graph;

shared! {
    #[derive(Default)]
    pub struct Marks {
        /// Holds each marked step as it was before its first change.
        baseline: Graph,
        authors: BTreeMap<String, Author>,
    }

    struct Author {
        name: String,
        /// The step as they left it, in plain text.
        left: String,
    }

    pub struct Mark {
        pub change: Change,
        /// As in `the planner`.
        pub by: String,
    }
}

impl Marks {
    pub fn add(&mut self, before: &Graph, after: &Graph, author: &str) {
        let mut baseline = before.clone();
        self.authors.retain(|id, _| changes::of(id, &self.baseline, before).is_some());
        self.authors.keys().for_each(|id| take(&mut baseline, &self.baseline, id));
        self.baseline = baseline;
        for change in changes::between(before, after) {
            self.authors.insert(change.id, Author { name: author.into(), left: change.after });
        }
    }

    /// A change that was undone is not among them.
    pub fn in_graph(&self, graph: &Graph) -> Vec<Mark> {
        let mark = |change: Change| {
            let author = self.authors.get(&change.id)?;
            let since = if author.left == change.after { "" } else { ", and edited since" };
            Some(Mark { by: format!("{}{since}", author.name), change })
        };
        changes::between(&self.baseline, graph).into_iter().filter_map(mark).collect()
    }

    pub fn reverted(&self, graph: &Graph, ids: &[String]) -> Graph {
        let mut graph = graph.clone();
        ids.iter()
            .filter(|id| self.authors.contains_key(*id))
            .for_each(|id| take(&mut graph, &self.baseline, id));
        drop_loose_arrows(&mut graph);
        graph
    }

    pub fn remove(&mut self, ids: &[String]) {
        self.authors.retain(|id, _| !ids.contains(id));
    }
}

/// Makes the changes from `base` to `proposal` in `current`. Gives the ids of those that are left out, because the
/// step has been changed in another way.
pub fn merge(base: &Graph, proposal: &Graph, current: &mut Graph) -> Vec<String> {
    let mut left_out = Vec::new();
    for Change { id, .. } in changes::between(base, proposal) {
        if changes::of(&id, base, current).is_some() && changes::of(&id, proposal, current).is_some() {
            left_out.push(id);
        } else {
            take(current, proposal, &id);
        }
    }
    drop_loose_arrows(current);
    left_out
}

/// Makes one step what it is in `source`, where it may be missing.
fn take(graph: &mut Graph, source: &Graph, id: &str) {
    let position_in = |graph: &Graph, id: &str| graph.steps.iter().position(|step| step.id == id);
    match (position_in(graph, id), position_in(source, id)) {
        _ if id == GOAL => *graph = Graph { steps: std::mem::take(&mut graph.steps), ..source.clone() },
        (Some(here), Some(there)) => graph.steps[here] = source.steps[there].clone(),
        (Some(here), None) => drop(graph.steps.remove(here)),
        (None, Some(there)) => {
            let previous = source.steps[..there].iter().rev().find_map(|step| position_in(graph, &step.id));
            graph.steps.insert(previous.map_or(0, |position| position + 1), source.steps[there].clone());
        }
        (None, None) => {}
    }
}

fn drop_loose_arrows(graph: &mut Graph) {
    let ids: Vec<String> = graph.steps.iter().map(|step| step.id.clone()).collect();
    graph.steps.iter_mut().for_each(|step| step.needs.retain(|need| ids.contains(need)));
}

#[cfg(test)]
mod tests {
    use super::{Marks, merge};
    use crate::graph::{Graph, Step};

    /// Each word is a step: a letter for its id, one for its body, and one for each need.
    fn graph(words: &str) -> Graph {
        let step = |word: &str| Step {
            id: word[..1].into(),
            body: word[1..2].into(),
            needs: word[2..].chars().map(Into::into).collect(),
            ..Step::default()
        };
        Graph { steps: words.split(' ').map(step).collect(), ..Graph::default() }
    }

    fn shown(marks: &Marks, graph: &Graph) -> Vec<String> {
        marks
            .in_graph(graph)
            .iter()
            .map(|it| format!("{} {:?} {}", it.change.id, it.change.kind, it.by))
            .collect()
    }

    #[test]
    fn a_proposal_never_replaces_what_the_user_changed_meanwhile() {
        let mut current = graph("a2 b1 c2 u1");
        let left_out = merge(&graph("a1 b1 c1 d1"), &graph("a3 n1ad b3 d1"), &mut current);
        assert_eq!((current, left_out), (graph("a2 n1a b3 c2 u1"), vec!["a".into(), "c".into()]));
    }

    #[test]
    fn marks_keep_the_first_state_through_later_changes() {
        let mut marks = Marks::default();
        marks.add(&graph("a1 b1a c1"), &graph("a2 c1 n1"), "planner");
        marks.add(&graph("a2 c5 n1"), &graph("a3 c5 n1a"), "step");
        let current = graph("a3 c5 n2a");
        assert_eq!(
            shown(&marks, &current),
            ["a Changed step", "n Added step, and edited since", "b Removed planner"]
        );
        assert_eq!(marks.reverted(&current, &["a", "b", "c", "n"].map(Into::into)), graph("a1 b1a c5"));
        marks.remove(&["n".into()]);
        assert_eq!(shown(&marks, &graph("a1 c5 n2a")), ["b Removed planner"]);
    }
}
