//! One turn of the planner: an agent that may only read, and whose reply can hold a new version of the graph.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::time::{Duration, Instant};

use bloodstream_graph::action::Decision;
use bloodstream_graph::file::Document;
use bloodstream_graph::planner::{self, Entry, Reply, Speaker};
use bloodstream_report::words::{capitalised, list, quote};

use crate::acp::{Agent, Chat, Listener, ToolCall, with_chat};
use crate::process::Supervisor;
use crate::run::policy::Policy;
use crate::run::tree_state::TreeState;
use crate::run::{Control, Controls};
use crate::{Project, Result, beside, files};

/// A reply with a mistake in its graph is sent back.
const MOST_TRIES: usize = 3;
const LONGEST_REPLY: usize = 1 << 20;
const NEWS_INTERVAL: Duration = Duration::from_millis(100);

pub struct Turn<'a> {
    pub project: &'a Project,
    pub agent: &'a Agent,
    pub file: &'a Path,
    pub session: &'a str,
    /// Gets the whole chat, and what the planner is doing.
    pub show: &'a dyn Fn(&[Entry], &str),
}

struct Progress<'a> {
    turn: &'a Turn<'a>,
    earlier: Vec<Entry>,
    said: RefCell<String>,
    activity: RefCell<String>,
    is_stale: Cell<bool>,
}

impl Turn<'_> {
    /// Gives the reply, unless the planner failed or was stopped. The chat then says so.
    pub fn take(&self, text: &str, message: &str, mut controls: Controls<Control>) -> Result<Option<Reply>> {
        let mut earlier = beside::chat(self.file, self.session)?;
        let prompt = planner::prompt(&earlier, text, message);
        earlier.push(Entry::new(Speaker::User, message));
        let progress = Progress {
            turn: self,
            earlier,
            said: RefCell::default(),
            activity: RefCell::new(format!("Starting {}", self.agent.name())),
            is_stale: Cell::new(true),
        };
        let before = TreeState::of(&self.project.top);
        let mut saved = vec![files::resolved(self.file)];
        let supervisor = Supervisor::new()?;
        let outcome = crate::block_on(async {
            let converse = async |chat: &mut Chat| progress.converse(chat, prompt).await;
            let mut working = pin!(with_chat(self.agent, &self.project.folder, &supervisor, converse));
            let mut next_news = Instant::now();
            loop {
                tokio::select! {
                    outcome = &mut working => return outcome.map(Some),
                    Some(control) = controls.recv() => match control {
                        Control::Stop => return Ok(None),
                        Control::Saved(path) => saved.push(files::resolved(&path)),
                        _ => {}
                    },
                    () = tokio::time::sleep_until(next_news.into()) => {
                        next_news = Instant::now() + NEWS_INTERVAL;
                        progress.publish()?;
                    }
                }
            }
        })?;

        let mut entries = progress.entries(!matches!(outcome, Ok(Some(_))));
        entries.extend(
            outcome.as_ref().err().map(|it| Entry::new(Speaker::Live, format!("{}.", capitalised(it)))),
        );
        entries.extend(self.other_changes(&before, &saved).map(|it| Entry::new(Speaker::Live, it)));
        beside::save_chat(self.file, self.session, &entries)?;
        Ok(outcome.unwrap_or_default())
    }

    fn other_changes(&self, before: &TreeState, saved: &[PathBuf]) -> Option<String> {
        let top = &self.project.top;
        let changed = TreeState::of(top).changes_since(before, top);
        let unexplained = changed.iter().filter(|path| !saved.contains(path));
        let names: Vec<String> = unexplained.take(10).map(|path| quote(&self.project.show(path))).collect();
        (!names.is_empty()).then(|| {
            format!(
                "While the planner worked, {} changed. If no run or program of yours did that, it did.",
                list(&names)
            )
        })
    }
}

impl Progress<'_> {
    async fn converse(&self, chat: &mut Chat<'_>, mut prompt: String) -> Result<Reply> {
        let mut mistake = String::new();
        for _ in 0..MOST_TRIES {
            self.said.take();
            self.set_activity("Thinking");
            chat.converse(&prompt, self).await?;
            let reply = Reply::read(&self.said.borrow());
            mistake = match reply.file.as_deref().map(Document::read) {
                Some(_) if !reply.is_file_whole => "The block is never closed.".into(),
                Some(Err(problems)) => format!("Line {}: {}", problems[0].line, problems[0].message),
                _ => return Ok(reply),
            };
            prompt = format!("Your graph has a mistake. {mistake} Send your whole reply again.");
        }
        Err(format!(
            "the planner's graph kept having mistakes, so yours is unchanged. {}",
            mistake.trim_end_matches('.')
        ))
    }

    fn set_activity(&self, activity: &str) {
        self.activity.replace(activity.into());
        self.is_stale.set(true);
    }

    fn entries(&self, unfinished: bool) -> Vec<Entry> {
        let text = Reply::read(&self.said.borrow()).words;
        let reply =
            (unfinished || !text.is_empty()).then_some(Entry { speaker: Speaker::Planner, text, unfinished });
        self.earlier.iter().cloned().chain(reply).collect()
    }

    /// Stored as it comes, so that a crash loses none of it.
    fn publish(&self) -> Result<()> {
        if self.is_stale.take() {
            let entries = self.entries(true);
            beside::save_chat(self.turn.file, self.turn.session, &entries)?;
            let is_drawing = Reply::read(&self.said.borrow()).file.is_some();
            let activity = self.activity.borrow();
            (self.turn.show)(&entries, if is_drawing { "Writing the graph" } else { &activity });
        }
        Ok(())
    }
}

impl Listener for Progress<'_> {
    fn said(&self, text: &str) -> Result<()> {
        self.set_activity("Writing");
        *self.said.borrow_mut() += text;
        if self.said.borrow().len() > LONGEST_REPLY {
            return Err(format!(
                "the planner was ended, because its reply had passed {} MiB",
                LONGEST_REPLY >> 20
            ));
        }
        Ok(())
    }

    fn called(&self, call: &ToolCall) -> Result<()> {
        self.set_activity(&call.action.title);
        let mut said = self.said.borrow_mut();
        if !said.ends_with("\n\n") {
            *said += "\n\n";
        }
        Ok(())
    }

    async fn decide(&self, call: &ToolCall) -> Decision {
        let Turn { project, agent, .. } = self.turn;
        let policy = Policy {
            agent,
            folder: &project.folder,
            open_folders: vec![project.top.clone()],
            own_records: None,
            is_read_only: true,
            ahead: None,
        };
        policy.decide(call).unwrap_or_else(|| Decision::denied("The planner only reads this repository"))
    }
}
