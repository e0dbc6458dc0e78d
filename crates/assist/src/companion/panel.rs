//! The panel, as HTML without scripts. A link holds only the number of its action.

use std::cell::RefCell;

use bloodstream_handoff::time::ago;
use bloodstream_report::render::html::parts::{sentence, text};
use bloodstream_report::words::{count, quote};
use maud::{Markup, html};

use super::activity::RunKind;
use super::picture::Picture;
use super::policy::Settings;
use super::timeline::{self, Grouping};

const COMMAND: &str = "bloodstream.live.companionAction";

shared! {
    pub struct Panel {
        pub body: String,
        pub actions: Vec<Action>,
    }

    #[serde(tag = "do")]
    pub enum Action {
        Capture,
        ShowBrief,
        SwitchTask,
        RestoreFiles,
        Jump { path: String, line: u32 },
        /// These three are shown as a plan first.
        Checkout { branch: String },
        RunTask { name: String },
        Debug { name: String },
        ClearFailures,
        Scratchpad,
        Refine,
        Why,
        Group { by: Grouping },
    }
}

#[derive(Default)]
struct Links(RefCell<Vec<Action>>);

impl Links {
    fn to(&self, action: Action, words: &str, class: Option<&str>) -> Markup {
        let mut actions = self.0.borrow_mut();
        actions.push(action);
        html! { a class=[class] href={ "command:" (COMMAND) "?%5B" (actions.len() - 1) "%5D" } { (sentence(words)) } }
    }
}

pub fn render(picture: &Picture, grouping: Grouping, settings: &Settings) -> Panel {
    let links = Links::default();
    let (now, blockers, debrief) = (picture.input.now, picture.blockers(), picture.debrief());
    let mut ways_back = ways_back(picture).into_iter();
    let primary = ways_back.next();
    let next_step = picture.task.map(|task| task.next_step.as_str()).filter(|step| !step.is_empty());
    let body = html! { main {
        h1 { "Resume" }
        h2 { "Now" }
        (in_hand(picture))
        h2 { "Next" }
        p { (sentence(next_step.unwrap_or("No next step is noted."))) }
        @if !picture.warnings().is_empty() {
            ul.verify { @for warning in picture.warnings() { li { (sentence(warning)) } } }
        }
        h2 { "Blocked" }
        @if blockers.is_empty() { p { "Nothing is known to block it." } } @else {
            ul.blockers { @for (words, at) in &blockers {
                li { (sentence(words)) @if let Some(at) = at { " " small { (ago(*at, now)) } } }
            } }
        }
        @if picture.runs().iter().any(|run| run.failure.is_some()) {
            p { (links.to(Action::ClearFailures, "Clear the failures", None)) }
        }
        h2 { "Restore" }
        @if let Some((action, words)) = primary { (links.to(action, &words, Some("primary"))) }
        ul.plain { @for (action, words) in ways_back { li { (links.to(action, &words, None)) } } }
        (evidence(picture, grouping, &links))
        @if !debrief.is_empty() {
            details {
                summary { "Debrief: " (count(debrief.len(), "task")) }
                ul { @for line in &debrief { li { (sentence(line)) } } }
                p { (links.to(Action::SwitchTask, "Switch to one, to update or resolve it", None)) }
            }
        }
        p.more {
            (links.to(Action::Scratchpad, "Scratchpad", None))
            @if picture.task.is_some() {
                (links.to(Action::ShowBrief, "Whole brief", None))
                @if settings.can_refine { (links.to(Action::Refine, "Refine the brief", None)) }
            }
            (links.to(Action::Why, "Why am I seeing this?", None))
        }
    } };
    Panel { body: body.into_string(), actions: links.0.into_inner() }
}

fn in_hand(picture: &Picture) -> Markup {
    let now = picture.input.now;
    html! {
        @if let Some(task) = picture.task {
            p { strong { (text(&task.title)) } }
            @if task.objective != task.title && !task.objective.is_empty() { p { (sentence(&task.objective)) } }
            p { small {
                "Noted " (ago(task.captured_at, now))
                @if let Some(branch) = &task.branch { " on " code { (text(branch)) } }
                "."
            } }
        } @else {
            p { "There is no task note here. One holds your objective, your next step and your open files." }
        }
        @if let Some((path, line, at)) = picture.last_edit() {
            p { small { "You last edited " code { (text(path)) ":" (line) } " " (ago(at, now)) "." } }
        }
    }
}

/// The one that has to come first is the panel's primary action.
fn ways_back(picture: &Picture) -> Vec<(Action, String)> {
    let mut ways = Vec::new();
    let checkout =
        |branch: &str| (Action::Checkout { branch: branch.into() }, format!("Check out {}", quote(branch)));
    ways.extend(picture.branch_to_restore().map(checkout));
    match picture.task {
        None => ways.push((Action::Capture, "Capture a task note".into())),
        Some(task) if task.paths.is_empty() => {}
        Some(task) => {
            ways.push((Action::RestoreFiles, format!("Reopen {}", count(task.paths.len(), "file"))))
        }
    }
    let jump = |(path, line, _): (&str, u32, i64)| {
        (Action::Jump { path: path.into(), line }, "Jump to the last edit".into())
    };
    ways.extend(picture.last_edit().map(jump));
    for run in picture.runs() {
        let name = run.name.to_string();
        match run.of {
            RunKind::Task => ways.push((Action::RunTask { name }, format!("Run {} again", quote(run.name)))),
            RunKind::Debug => ways.push((Action::Debug { name }, format!("Debug {} again", quote(run.name)))),
            // A command line is kept only in redacted form.
            RunKind::Command => {}
        }
    }
    ways.extend(picture.task.map(|_| (Action::Capture, "Update the note".into())));
    ways
}

fn evidence(picture: &Picture, grouping: Grouping, links: &Links) -> Markup {
    let groups = timeline::grouped(&picture.folder.timeline, grouping, picture.input);
    let choices = [Grouping::Recency, Grouping::File, Grouping::Time, Grouping::Action];
    html! { @if !groups.is_empty() {
        details open[grouping != Grouping::Recency] {
            summary { "Evidence" }
            p.more {
                "Group by"
                @for by in choices {
                    @let name = format!("{by:?}").to_lowercase();
                    @if by == grouping { strong { (name) } } @else { (links.to(Action::Group { by }, &name, None)) }
                }
            }
            @for (heading, entries) in groups {
                h3 { (text(&heading)) }
                ul.plain { @for entry in entries {
                    li { (sentence(&timeline::in_words(&entry.what))) " " small { (ago(entry.at, picture.input.now)) } }
                } }
            }
        }
    } }
}
