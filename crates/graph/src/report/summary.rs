//! What the command line prints when a run ends.

use bloodstream_report::render::escape::visible;
use bloodstream_report::words::{count, number};

use super::{duration, ending, outcome, trial};
use crate::prompt::tail;
use crate::record::{AgentChoice, Record, State, StepRun, Worktree};
use crate::review::indented;
use crate::trial::Results;

const MOST_LINES_OF_OUTPUT: usize = 12;

shared! {
    /// The result of `bloodstream-live run` and of `trial`.
    pub struct Summary {
        pub schema_version: u32,
        /// The run's id.
        pub run: String,
        pub agent: Option<AgentChoice>,
        /// In the order of the file.
        pub steps: Vec<StepSummary>,
        pub worktrees: Vec<Worktree>,
        /// Null for a graph.
        pub trial: Option<Results>,
    }

    pub struct StepSummary {
        pub id: String,
        #[serde(flatten)]
        pub run: StepRun,
    }
}

impl Summary {
    pub fn of(record: &Record) -> Self {
        let step = |id: &String| StepSummary {
            id: id.clone(),
            run: record.steps.get(id).cloned().unwrap_or_default(),
        };
        Self {
            schema_version: bloodstream_report::SCHEMA_VERSION,
            run: record.id.clone(),
            agent: record.agent.clone(),
            steps: record.plan.steps.iter().map(|it| step(&it.id)).collect(),
            worktrees: record.worktrees.clone(),
            trial: record.trial.as_ref().map(|design| design.results(record)),
        }
    }
}

pub fn text(record: &Record) -> String {
    let lines = match &record.trial {
        Some(design) => trial_lines(&design.results(record)),
        None => graph_lines(record),
    };
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn graph_lines(record: &Record) -> Vec<String> {
    let mut lines = Vec::new();
    for step in &record.plan.steps {
        let Some(run) = record.steps.get(&step.id) else { continue };
        lines.push(format!("{} {}", step.id, ending(run)));
        lines.extend(run.problem.iter().chain(&run.remark).map(|sentence| indented(sentence, "  ")));
        let output: Vec<&str> = tail(&run.output, 2000).trim_end().lines().collect();
        let shown = output[output.len().saturating_sub(MOST_LINES_OF_OUTPUT)..].join("\n");
        lines.extend((!shown.is_empty()).then(|| indented(&shown, "  | ")));
        let has_more =
            run.output_is_cut || shown.len() < run.output.trim_end().len() || run.state == State::Failed;
        lines.extend(
            run.log.iter().filter(|_| has_more).map(|log| format!("  Its whole log is {}", visible(log))),
        );
    }
    lines.push(format!("\n{}.", outcome(record)));
    lines.extend(
        record.worktrees.iter().map(|it| format!("The workspace {} is {}", it.workspace, visible(&it.path))),
    );
    lines
}

fn trial_lines(results: &Results) -> Vec<String> {
    let mut lines = vec![visible(&results.verdict).into(), String::new()];
    for version in &results.versions {
        let tokens = version.mean_tokens.map_or("unknown".into(), number);
        let time = version.mean_milliseconds.map_or("unknown time".into(), duration);
        lines.push(format!(
            "  {}: {} of {} passed ({}); {tokens} tokens and {time} a run",
            visible(&version.name),
            version.passed,
            version.runs,
            trial::interval(version)
        ));
    }
    if results.unfinished > 0 {
        lines.push(format!(
            "\n{} did not finish. To go on, add --resume.",
            count(results.unfinished, "attempt")
        ));
    }
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_published_schema_is_current() {
        let generator = schemars::generate::SchemaSettings::draft2020_12().for_serialize().into_generator();
        let mut schema = generator.into_root_schema_for::<super::Summary>().to_value();
        schema.sort_all_objects();
        let path = format!("{}/../../schemas/run.schema.json", env!("CARGO_MANIFEST_DIR"));
        expect_test::expect_file![path].assert_eq(&format!("{schema:#}\n"));
    }
}
