//! Puts together what a step's agent is told.

use crate::file::fenced;
use crate::graph::{Step, StepKind};
use crate::record::Record;

const MOST_BYTES_OF_A_RESULT: usize = 12_000;
const MOST_BYTES_OF_ALL_RESULTS: usize = 60_000;

/// The end of a text, in at most that many bytes.
pub fn tail(text: &str, most: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(most))..]
}

/// `folder` is where the run was started.
pub fn for_step(record: &Record, position: usize, folder: &str) -> String {
    let (plan, step) = (&record.plan, &record.plan.steps[position]);
    // Anything more could tell the agent which version of the context it has.
    if record.trial.is_some() {
        return step.body.clone();
    }
    let mut parts = vec![format!("You are carrying out one step of a plan called \"{}\".", plan.title)];
    for (heading, text) in
        [("The plan's goal", &plan.goal), ("Instructions for every step", &plan.instructions)]
    {
        parts.extend((!text.is_empty()).then(|| format!("# {heading}\n\n{text}")));
    }
    let mut room = MOST_BYTES_OF_ALL_RESULTS;
    let results: Vec<String> =
        plan.ancestors(position).iter().map(|it| result(record, it, folder, &mut room)).collect();
    if !results.is_empty() {
        parts.push("# Results of earlier steps".into());
        parts.extend(results.into_iter().rev());
    }
    let rules = if step.read_only {
        "This step is read-only, so edits and commands that need approval will be denied.".into()
    } else {
        let file = &record.file;
        format!(
            "The plan is in `{folder}/{file}`. You may edit it to propose changes to steps that have not started."
        )
    };
    parts.push(format!(
        "# Your step: {} ({})\n\n{rules} Do only this step. Later steps see nothing but your last message, so put \
         your result there.\n\n{}",
        step.title, step.id, step.body
    ));
    parts.join("\n\n")
}

fn result(record: &Record, step: &Step, folder: &str, room: &mut usize) -> String {
    let mut parts = vec![format!("## {}: {}", step.id, step.title), step.description.clone()];
    let worktree = record.worktrees.iter().find(|it| Some(&it.workspace) == step.workspace.as_ref());
    parts.extend(worktree.map(|worktree| format!("It worked in `{}`.", worktree.path)));
    if let Some(run) = record.steps.get(&step.id) {
        let output = tail(&run.output, MOST_BYTES_OF_A_RESULT.min(*room));
        *room -= output.len();
        if let Some(log) = run.log.as_ref().filter(|_| run.output_is_cut || output.len() < run.output.len()) {
            parts.push(format!("This is only the end of its result. The whole is in `{folder}/{log}`."));
        }
        let none = if step.kind == StepKind::Sh { "It succeeded." } else { "It gave no result." };
        parts.push(if output.is_empty() { none.into() } else { fenced("text", output.trim_end()) });
    }
    parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}
