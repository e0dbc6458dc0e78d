//! The part of a review that shows the steps, each with its values filled in.

use std::collections::BTreeMap;

use bloodstream_report::render::escape::visible;

use crate::changes::nature;
use crate::graph::Graph;
use crate::record::StepRun;

/// Hidden characters are spelled out, so that nothing runs that cannot be seen.
pub fn indented(text: &str, indent: &str) -> String {
    let line =
        |line: &str| format!("{indent}{}", line.split('\t').map(visible).collect::<Vec<_>>().join("\t"));
    text.split('\n').map(|it| line(it).trim_end().to_string()).collect::<Vec<_>>().join("\n")
}

pub fn block(heading: &str, text: &str) -> String {
    format!("{}\n{}", visible(heading), indented(text, "    "))
}

pub fn steps(plan: &Graph, reused: &BTreeMap<String, StepRun>) -> Vec<String> {
    let mut blocks = Vec::new();
    for (heading, text) in
        [("Every agent is told this goal:", &plan.goal), ("And these instructions:", &plan.instructions)]
    {
        blocks.extend((plan.has_prompts() && !text.is_empty()).then(|| block(heading, text)));
    }
    for step in plan.in_order().into_iter().map(|position| &plan.steps[position]) {
        if reused.contains_key(&step.id) {
            blocks
                .push(format!("{} (does not run again; its earlier result is kept)", visible(&step.name())));
            continue;
        }
        blocks.push(block(&format!("{} ({})", step.name(), nature(step)), &step.body));
        if plan.has_prompts() && !step.description.is_empty() {
            blocks.push(block("  Later steps see this beside its result:", &step.description));
        }
    }
    blocks
}
