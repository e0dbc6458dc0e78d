//! Turns a snapshot into a report, and answers later questions from the same evidence.

mod assessment;
mod costs;
mod coverage;
mod edges;
mod evidence;
mod explain;
mod fixes;
mod knowledge;
mod parity;
mod prediction;
mod publishing;
mod slim;
mod sources;
mod trial;
mod unmentioned;
mod workbench;

pub use explain::{ExplainError, Question};
pub use slim::{ChosenMove, SlimRequest};
pub use workbench::Rework;

use std::rc::Rc;

use bloodstream_report::{Finding, GrowthLimit, OmittedFinding, Report, SCHEMA_VERSION};

use self::assessment::Assessment;
use self::knowledge::KNOWLEDGE;
use self::sources::MeasuredSource;
use self::trial::Replay;
use crate::base::host::{Input, Mailbox, Place, Task};
use crate::base::parallel;
use crate::predict::repetition::Repetition;
use crate::scan::{self, Known};
use crate::snapshot::{Bound, FileId, Lookup};

/// One scan, from its first request to its analysis.
pub type Scan = Task<Box<Analysis>>;

impl Scan {
    pub fn new(input: Input) -> Self {
        Task::start(|mailbox| analyse(input, mailbox))
    }
}

pub struct Analysis {
    /// It holds the files' text and the fixes, which is why they travel outside the report.
    assessment: Assessment,
    replay: Replay,
    report: Report,
}

async fn analyse(input: Input, mailbox: Rc<Mailbox>) -> Box<Analysis> {
    let hashes_lines = input.hashes_lines;
    let mut replay = Replay::new(input.clone());
    let snapshot = scan::gather(&KNOWLEDGE, input, Known::default(), mailbox.clone()).await;
    let (repetition, measures) = parallel::both(|| Repetition::of(&snapshot), || sources::measure(&snapshot));
    let mut assessment = Assessment::new(snapshot, repetition);
    fixes::keep_harmless(&mut assessment, &mut replay, &mailbox).await;
    let in_order: Vec<_> = measures.iter().map(|source| source.id).collect();
    let mut report = report(&assessment, measures, &in_order);
    if hashes_lines {
        sources::add_line_hashes(&assessment.snapshot, &in_order, &mut report.sources);
    }
    Box::new(Analysis { assessment, replay, report })
}

fn report(assessment: &Assessment, measures: Vec<MeasuredSource>, in_order: &[FileId]) -> Report {
    let Assessment { snapshot, repetition, verdict, .. } = assessment;
    let context = assessment.context();
    let (sources, mcp) = sources::list(&context, measures);
    Report {
        schema_version: SCHEMA_VERSION,
        tool_version: env!("CARGO_PKG_VERSION").into(),
        complete: verdict.is_complete,
        folders: snapshot.layout.names.clone(),
        sources,
        findings: verdict.findings.clone(),
        omitted_findings: verdict.omitted.iter().map(OmittedFinding::from).collect(),
        silenced: verdict.silenced.clone(),
        agents: costs::agents(&context),
        folder_costs: costs::folders(&context),
        edges: edges::of(snapshot),
        publishing: publishing::of(&context),
        mcp,
        repetition: repetition.report(snapshot, in_order),
        coverage: coverage::of(snapshot),
        editor: snapshot.editor.as_ref().map(evidence::of),
    }
}

impl Analysis {
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The findings that the report only names in its `omitted_findings`, in full.
    pub fn omitted_findings(&self) -> &[Finding] {
        &self.assessment.verdict.omitted
    }

    /// As the first workspace folder's configuration has it.
    pub fn max_growth(&self) -> Option<GrowthLimit> {
        self.assessment.snapshot.configs.first()?.max_growth
    }

    /// Where a path lies, given as the report spells it.
    pub fn place(&self, path: &str) -> Option<Place> {
        let layout = &self.assessment.snapshot.layout;
        Some(layout.place(&layout.read_back(path)?))
    }

    fn look_up(&self, place: &Place) -> Lookup {
        let snapshot = &self.assessment.snapshot;
        match snapshot.layout.path(place) {
            Some(path) => snapshot.resolve(&path, &Bound::Workspace),
            None => Lookup::Outside,
        }
    }

    pub fn is_folder(&self, place: &Place) -> bool {
        matches!(self.look_up(place), Lookup::Folder(_))
    }
}
