//! The plans of `slim` and `parity`, for the shell to show and write.

use bloodstream_core::host::Place;
use bloodstream_core::{Analysis, ChosenMove, FileRewrite, Rework, SlimRequest};
use bloodstream_report::render::{changes, markdown};
use bloodstream_report::{Plan, SectionCost, SentFile, Slimming};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::scan::with_analysis;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Job {
    Slim,
    Parity,
    /// `line` is any line of the section, and `to` is as for the command line's `--to`.
    Move {
        place: Place,
        line: u32,
        to: String,
    },
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum PlanResult {
    Plan(ShownPlan),
    /// A clause that says why.
    Refused(String),
}

#[derive(Serialize, Tsify)]
pub struct ShownPlan {
    /// As Markdown.
    page: String,
    steps: Vec<StepChoice>,
    /// What the steps do to each agent's tokens at start.
    outcome: String,
    files: Vec<FileRewrite>,
    /// The costliest sections that no step moves. Only rewriting can make them cheaper.
    staying: Vec<StayingSection>,
}

#[derive(Serialize, Tsify)]
pub struct StayingSection {
    place: Place,
    path: String,
    heading: String,
    tokens: u32,
    first: u32,
    /// Absent where it runs to the end of the file.
    last: Option<u32>,
}

#[derive(Serialize, Tsify)]
pub struct StepChoice {
    id: String,
    title: String,
    effects: String,
}

/// `only` holds the ids of the steps to take. With none, all are taken.
#[wasm_bindgen]
pub fn plan(job: Ts<Job>, only: Vec<String>) -> Result<Ts<PlanResult>, JsError> {
    let job = job.to_rust()?;
    let planned = with_analysis(|analysis| plan_for(analysis, job, only))?;
    Ok(planned.map_or_else(PlanResult::Refused, PlanResult::Plan).into_ts()?)
}

fn plan_for(analysis: &Analysis, job: Job, only: Vec<String>) -> Result<ShownPlan, String> {
    let chosen = match job {
        Job::Parity => {
            let Rework { summary, files } = analysis.parity(&only)?;
            return Ok(shown(markdown::parity(&summary), &summary.plan, files));
        }
        Job::Slim => None,
        Job::Move { place, line, to } => Some(ChosenMove { path: path_of(analysis, &place)?, line, to }),
    };
    let Rework { summary, files } = analysis.slim(&SlimRequest { agent: None, only, chosen })?;
    let staying = staying(analysis, &summary);
    Ok(ShownPlan { staying, ..shown(markdown::slimming(&summary), &summary.plan, files) })
}

fn staying(analysis: &Analysis, summary: &Slimming) -> Vec<StayingSection> {
    let section = |(file, section, last): (&SentFile, &SectionCost, Option<u32>)| {
        let (path, heading) = (file.path.clone(), section.heading.clone());
        Some(StayingSection {
            place: analysis.place(&path)?,
            path,
            heading,
            tokens: section.tokens,
            first: section.line,
            last,
        })
    };
    summary.staying().into_iter().filter_map(section).collect()
}

fn path_of(analysis: &Analysis, place: &Place) -> Result<String, String> {
    let mut paths = analysis.report().sources.iter().map(|source| &source.path);
    let path = paths.find(|path| analysis.place(path).as_ref() == Some(place));
    path.cloned().ok_or_else(|| "no agent is sent this file at start".into())
}

fn shown(page: String, plan: &Plan, files: Vec<FileRewrite>) -> ShownPlan {
    let steps = plan.steps.iter().map(|step| StepChoice {
        id: step.id.clone(),
        title: step.title.clone(),
        effects: changes::effects(step, plan).join(" "),
    });
    ShownPlan { page, steps: steps.collect(), outcome: changes::outcome(plan), files, staying: Vec::new() }
}
