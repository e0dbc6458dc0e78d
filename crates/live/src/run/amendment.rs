//! A running step's edit of its own graph. It may change only steps that have not started, and needs an approval of its
//! own, which shows them with their values filled in.

use bloodstream_graph::action::{Action, ActionKind, Decision};
use bloodstream_graph::changes::{self, Change, GOAL};
use bloodstream_graph::file::Document;
use bloodstream_graph::graph::{Graph, Problem, Step};
use bloodstream_graph::record::State;
use bloodstream_report::words::{list, quote};

use super::engine::Run;
use crate::acp::ToolCall;
use crate::{Result, beside, files, values};

pub async fn decide(run: &Run<'_>, step: &Step, call: &ToolCall) -> (Decision, Action) {
    let proposal = Proposal::of(run, call).and_then(|it| changes(run, &it.plan).map(|changes| (it, changes)));
    let (Proposal { before, after, plan }, shown) = match proposal {
        Ok(proposal) => proposal,
        Err(reason) => return (Decision::denied(reason), call.action.clone()),
    };
    let ids: Vec<&str> = shown.iter().map(|change| change.id.as_str()).collect();
    let diffs = shown.iter().map(|it| {
        let mut options = diffy::DiffOptions::new();
        options
            .set_original_filename(it.id.clone())
            .set_modified_filename(it.id.clone())
            .set_context_len(usize::MAX / 4);
        let [before, after] = [&it.before, &it.after]
            .map(|text| if text.is_empty() { String::new() } else { format!("{text}\n") });
        options.create_patch(&before, &after).to_string()
    });
    let title = if ids.is_empty() {
        "Edit the graph's file".into()
    } else {
        format!("Change the plan: {}", list(&ids))
    };
    let detail = if ids.is_empty() { call.action.detail.clone() } else { diffs.collect() };
    let action = Action { kind: ActionKind::Plan, title, detail };

    let decision = run.approvals.ask(&step.id, &action).await;
    if !decision.approved {
        return (decision, action);
    }
    // Steps have gone on while the user was reading.
    match changes(run, &plan) {
        Ok(current) if current == shown => {
            let author = format!("the step {}", step.id);
            let marked = beside::change_marks(&run.graph_file(), |marks| marks.add(&before, &after, &author));
            marked.unwrap_or_else(|problem| run.warn(&problem));
            run.adopt(plan);
            (decision, action)
        }
        Ok(_) => (Decision::denied("The plan changed meanwhile"), action),
        Err(reason) => (Decision::denied(reason), action),
    }
}

/// The file's graph before and after the edit, and what would then run.
struct Proposal {
    before: Graph,
    after: Graph,
    plan: Graph,
}

impl Proposal {
    fn of(run: &Run, call: &ToolCall) -> Result<Self> {
        if call.paths.len() > 1 || call.edits.is_empty() {
            return Err("The graph can be changed only by an edit of that one file".into());
        }
        let text = files::read_text(&run.graph_file())?;
        let edited = call.edits.iter().try_fold(text.clone(), |text, edit| edit.applied_to(&text));
        let edited =
            edited.ok_or("The edit cannot be placed in the graph, so give more of the text around it")?;
        let first = |problems: Vec<Problem>| {
            format!(
                "It would break the graph in line {}. {}",
                problems[0].line,
                problems[0].message.trim_end_matches('.')
            )
        };
        let document = Document::read(&edited).map_err(first)?;
        Ok(Self {
            before: Document::read(&text).as_ref().unwrap_or(&document).graph.clone(),
            plan: values::templates().fill(&document, &run.values).map_err(first)?,
            after: document.graph,
        })
    }
}

fn changes(run: &Run, plan: &Graph) -> Result<Vec<Change>> {
    let record = run.record();
    let changes = changes::between(&record.plan, plan);
    match changes.iter().find(|change| change.id == GOAL || record.state(&change.id) != State::Waiting) {
        Some(change) if change.id == GOAL => Err("A step cannot change the goal or the instructions".into()),
        Some(change) => {
            Err(format!("The step {} has already started, so it cannot be changed", quote(&change.id)))
        }
        None => Ok(changes),
    }
}
