//! Shows a run on standard error as it goes, and asks for approvals if there is a terminal.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use bloodstream_graph::action::{ActionKind, Approval, Decider, Decision};
use bloodstream_graph::record::{Event, Record, State};
use bloodstream_graph::report::ending;
use bloodstream_graph::review::indented;
use bloodstream_live::Project;
use bloodstream_live::run::{Control, UnboundedSender, Watcher, read_tail};
use bloodstream_report::render::escape::visible;
use bloodstream_report::words::shorten;

use crate::console;

const QUESTION: &str =
    "Approve? Type y, n, n followed by a note for the agent, or a for all that are shown: ";
/// A step may print faster than anybody reads, so its newest line is shown this often.
const OUTPUT_INTERVAL: Duration = Duration::from_secs(1);

pub struct Terminal<'a> {
    project: &'a Project,
    has_input: Arc<AtomicBool>,
    /// The numbers of the waiting approvals that are on the screen. An answer is for the first.
    shown: Arc<Mutex<Vec<u32>>>,
    /// Progress would scroll a question away, so it is held back meanwhile.
    held_back: RefCell<String>,
    newest_lines: RefCell<HashMap<String, String>>,
    last_output: Cell<Instant>,
}

impl<'a> Terminal<'a> {
    pub fn new(project: &'a Project, controls: UnboundedSender<Control>) -> Self {
        let has_input = Arc::new(AtomicBool::new(io::stdin().is_terminal() && io::stderr().is_terminal()));
        let shown = Arc::new(Mutex::new(Vec::new()));
        if has_input.load(Ordering::Relaxed) {
            let (has_input, shown) = (has_input.clone(), shown.clone());
            thread::spawn(move || {
                read_answers(&shown, &controls);
                has_input.store(false, Ordering::Relaxed);
            });
        }
        let last_output = Cell::new(Instant::now());
        Self {
            project,
            has_input,
            shown,
            held_back: RefCell::default(),
            newest_lines: RefCell::default(),
            last_output,
        }
    }

    fn shown(&self) -> Vec<u32> {
        self.shown.lock().map(|shown| shown.clone()).unwrap_or_default()
    }

    fn say(&self, step: &str, text: &str) {
        *self.held_back.borrow_mut() += &format!("[{step}] {}\n", visible(text));
        if self.shown().is_empty() {
            console::print_to_stderr(&self.held_back.take());
        }
    }
}

/// A line that is typed while nothing is asked answers nothing.
fn read_answers(shown: &Mutex<Vec<u32>>, controls: &UnboundedSender<Control>) {
    for line in io::stdin().lines().map_while(io::Result::ok) {
        let shown = shown.lock().map(|shown| shown.clone()).unwrap_or_default();
        let Some(&first) = shown.first() else { continue };
        let (word, note) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let decision = |approved| Decision { approved, by: Decider::User, note: note.trim().into() };
        let control = match (word.to_lowercase().as_str(), note) {
            ("y" | "yes", "") => Control::Decide(first, decision(true)),
            ("n" | "no", _) => Control::Decide(first, decision(false)),
            ("a" | "all", "") => Control::ApproveAll(shown),
            _ => {
                console::print_to_stderr(QUESTION);
                continue;
            }
        };
        let _ = controls.send(control);
    }
}

impl Watcher for Terminal<'_> {
    fn can_ask(&self) -> bool {
        self.has_input.load(Ordering::Relaxed)
    }

    fn happened(&self, event: &Event, record: &Record) {
        match event {
            Event::Step(id, run) if run.state == State::Running => match &run.agent {
                Some(agent) => {
                    let sign_in = agent.sign_in.as_ref().map(|how| format!("is signed in with: {how}"));
                    let sign_in = sign_in.unwrap_or_else(|| "does not tell how it is signed in".into());
                    self.say(id, &format!("{} {sign_in}", agent.name));
                }
                None => self.say(id, "started"),
            },
            Event::Step(id, _) => {
                let run = &record.steps[id];
                self.say(
                    id,
                    format!("{}. {}", ending(run), run.problem.as_deref().unwrap_or_default()).trim_end(),
                );
            }
            Event::Call(id, call) => match (&call.decision, call.succeeded) {
                (Some(decision), None) if !decision.approved => {
                    self.say(id, &format!("{} ({})", call.action.title, decision.in_words()));
                }
                (_, Some(true)) => self.say(id, &call.action.title),
                _ => {}
            },
            Event::Worktree(worktree) => {
                self.say(&worktree.workspace, &format!("is the worktree {}", worktree.path))
            }
            Event::Plan(_) => self.note("The plan was changed."),
        }
    }

    fn waiting(&self, approvals: &[Approval]) {
        let before = self.shown();
        let mut text = if approvals.is_empty() { self.held_back.take() } else { String::new() };
        for Approval { number, step, action } in approvals.iter().filter(|it| !before.contains(&it.number)) {
            let alone = if action.kind == ActionKind::Plan { " (this one needs its own answer)" } else { "" };
            let detail = indented(action.detail.trim_end(), "    ");
            text +=
                &format!("\nRequest {number}, from {step}: {}{alone}\n{detail}\n", visible(&action.title));
        }
        text.extend(approvals.first().map(|first| format!("\nRequest {}. {QUESTION}", first.number)));
        // An answer that follows the question at once must find it here.
        let shown = self.shown.lock();
        console::print_to_stderr(&text);
        if let Ok(mut shown) = shown {
            *shown = approvals.iter().map(|approval| approval.number).collect();
        }
    }

    fn tick(&self, record: &Record) {
        if self.last_output.get().elapsed() < OUTPUT_INTERVAL
            || !self.shown().is_empty()
            || !io::stderr().is_terminal()
        {
            return;
        }
        self.last_output.set(Instant::now());
        for (id, run) in record.steps.iter().filter(|(_, run)| run.state == State::Running) {
            let (end, _) = read_tail(&self.project.folder.join(run.log.as_deref().unwrap_or_default()), 1000);
            let Some(line) = end.lines().rfind(|line| !line.trim().is_empty()) else { continue };
            if self
                .newest_lines
                .borrow_mut()
                .insert(id.clone(), line.into())
                .is_none_or(|known| known != line)
            {
                self.say(id, &format!("| {}", shorten(line, 100)));
            }
        }
    }

    fn note(&self, sentence: &str) {
        console::note(sentence);
    }
}
