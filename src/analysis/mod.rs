//! Turns a snapshot into a report, and answers later questions from the same evidence.

mod costs;
mod coverage;
mod evidence;
mod explain;
mod prediction;
mod sources;
mod unmentioned;

pub use explain::{ExplainError, Question};

use crate::checks::{self, Context};
use crate::fix::{self, Fix, Patch, Proposal};
use crate::host::Place;
use crate::predict::Survey;
use crate::repetition::Repetition;
use crate::report::{Finding, OmittedFinding, Report, SCHEMA_VERSION};
use crate::snapshot::{Bound, Lookup, Snapshot};
use crate::usage::Usage;

pub struct Analysis {
    snapshot: Snapshot,
    repetition: Repetition,
    report: Report,
    /// One for each of the report's findings. They hold text, so they travel outside the report.
    fixes: Vec<Vec<Fix>>,
    omitted_findings: Vec<Finding>,
}

impl Analysis {
    pub(crate) fn new(snapshot: Snapshot) -> Self {
        let (repetition, (measures, survey)) = crate::parallel::both(
            || Repetition::of(&snapshot),
            || (sources::measure(&snapshot), Survey::of(&snapshot)),
        );
        let usage = Usage::of(&snapshot);
        let context = Context {
            snapshot: &snapshot,
            survey: &survey,
            repetition: &repetition,
            usage: &usage,
            saw_every_folder: snapshot.saw_every_folder(),
        };
        let verdict = checks::run(&context);
        let in_order: Vec<_> = measures.iter().map(|(id, _)| *id).collect();
        let (sources, mcp) = sources::list(&context, measures);
        let report = Report {
            schema_version: SCHEMA_VERSION,
            tool_version: env!("CARGO_PKG_VERSION").into(),
            complete: verdict.is_complete,
            folders: snapshot.layout.names.clone(),
            sources,
            findings: verdict.findings,
            omitted_findings: verdict.omitted.iter().map(OmittedFinding::from).collect(),
            silenced: verdict.silenced,
            agents: costs::agents(&context),
            folder_costs: costs::folders(&context),
            edges: sources::edges(&snapshot),
            mcp,
            repetition: repetition.report(&snapshot, &in_order),
            coverage: coverage::of(&snapshot),
            editor: snapshot.editor.as_ref().map(evidence::of),
        };
        Self { snapshot, repetition, report, fixes: verdict.fixes, omitted_findings: verdict.omitted }
    }

    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The findings that the report only names in its `omitted_findings`, in full.
    pub fn omitted_findings(&self) -> &[Finding] {
        &self.omitted_findings
    }

    /// Where a path lies, given as the report spells it.
    pub fn place(&self, path: &str) -> Option<Place> {
        self.snapshot.layout.read_back(path).map(|path| self.snapshot.layout.place(&path))
    }

    fn look_up(&self, place: &Place) -> Lookup {
        self.snapshot
            .layout
            .path(place)
            .map_or(Lookup::Outside, |path| self.snapshot.resolve(&path, &Bound::Workspace))
    }

    /// False when it lies in a skipped folder or is newer than the scan; a scan that has it as a focus helps.
    pub fn covers(&self, place: &Place) -> bool {
        match self.look_up(place) {
            Lookup::Folder(folder) => self.snapshot.tree.listings.contains_key(&folder),
            Lookup::File(file) => self.snapshot.tree.listings.contains_key(&file.folder()),
            Lookup::Absent | Lookup::Unasked(..) => false,
            _ => true,
        }
    }

    pub fn is_folder(&self, place: &Place) -> bool {
        matches!(self.look_up(place), Lookup::Folder(_))
    }

    /// The titles of the finding's fixes. Several are alternatives.
    pub fn fix_titles(&self, finding: usize) -> Vec<String> {
        self.fixes.get(finding).into_iter().flatten().map(|fix| fix.title.clone()).collect()
    }

    /// `choice` is an index into [`Self::fix_titles`].
    pub fn proposal(&self, finding: usize, choice: usize) -> Option<Proposal> {
        fix::propose(&self.snapshot, self.fixes.get(finding)?.get(choice)?)
    }

    pub fn patch(&self) -> Patch {
        fix::patch(&self.snapshot, self.fixes.iter().flatten())
    }
}
