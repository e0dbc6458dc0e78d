//! Starts a run for the editor, and shows it and earlier ones.

use std::cell::Cell;
use std::path::Path;

use bloodstream_graph::action::Approval;
use bloodstream_graph::protocol::{News, Reply, RunView, StepView};
use bloodstream_graph::record::{Event, Record, StepRun};
use bloodstream_graph::report;
use bloodstream_graph::review::indented;
use bloodstream_live::run::{Prepared, Watcher, records, worktrees};
use bloodstream_live::{Project, files};

use super::editor::{Editor, tell};
use crate::live::run::{Outcome, reviewed};

pub fn start(dir: &Path, editor: &Editor, prepare: impl Fn(Project) -> Outcome<Prepared>) -> Outcome<Reply> {
    let prepare = || prepare(Project::open(dir)?);
    let prepared = reviewed(prepare()?, prepare, |review| editor.approve(review))?;
    let window = Window { project: Project::open(dir)?, has_news: Cell::new(true) };
    let (record, unsaved) = prepared.run(&window, editor.controls()?)?;
    Ok(Reply::Ran { run: view(&window.project, &record, false), unsaved })
}

pub fn list(project: &Project, file: &Path, most: usize) -> Vec<RunView> {
    let file = project.show(&files::resolved(file));
    let view = |record: Record| view(project, &record, records::is_running(project, &record.id));
    records::all_of(project, &file).take(most).map(view).collect()
}

fn view(project: &Project, record: &Record, is_running: bool) -> RunView {
    let step = |run: &StepRun| StepView {
        state: run.state,
        ending: report::ending(run),
        problem: run.problem.clone().or_else(|| run.remark.clone()),
        // A record that came with a repository must not choose which file is shown.
        log: (run.log.as_ref().map(|log| files::resolved(&project.folder.join(log))))
            .filter(|log| log.starts_with(project.runs_folder())),
    };
    let results =
        record.trial.as_ref().filter(|_| !is_running && record.has_succeeded()).map(|it| it.results(record));
    RunView {
        id: record.id.clone(),
        started_at: record.started_at,
        is_running,
        has_succeeded: record.has_succeeded(),
        outcome: results.map_or_else(|| format!("{}.", report::outcome(record)), |results| results.verdict),
        steps: record.steps.iter().map(|(id, run)| (id.clone(), step(run))).collect(),
        worktrees: worktrees::existing(record),
    }
}

struct Window {
    project: Project,
    /// Short steps end faster than a window can draw them, so news waits for the next tick.
    has_news: Cell<bool>,
}

impl Watcher for Window {
    fn can_ask(&self) -> bool {
        true
    }

    fn happened(&self, _: &Event, _: &Record) {
        self.has_news.set(true);
    }

    fn waiting(&self, approvals: &[Approval]) {
        let mut approvals = approvals.to_vec();
        // Nothing is approved that cannot be seen.
        for Approval { action, .. } in &mut approvals {
            (action.title, action.detail) = (indented(&action.title, ""), indented(&action.detail, ""));
        }
        tell(&News::Waiting { approvals });
    }

    fn tick(&self, record: &Record) {
        if self.has_news.take() {
            tell(&News::Running { run: view(&self.project, record, true) });
        }
    }

    fn note(&self, sentence: &str) {
        tell(&News::Note { sentence: sentence.into() });
    }
}
