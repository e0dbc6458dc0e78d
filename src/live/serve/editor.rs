//! The other end of standard input and output.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{io, process, thread};

use bloodstream_graph::action::{Decider, Decision};
use bloodstream_graph::protocol::Command;
use bloodstream_live::Review;
use bloodstream_live::run::{Control, Controls, controls};
use serde::Serialize;
use serde_json::json;

use crate::console::{self, Result};

/// What a run gets, once the editor has left, to end its steps and store its record.
const TIME_TO_STOP: Duration = Duration::from_secs(10);

pub struct Editor {
    lines: Receiver<String>,
    controls: Cell<Option<Controls<Control>>>,
    is_controlling: Arc<AtomicBool>,
}

impl Editor {
    /// The end of the input means Cancel, or a closed window. The guard process then cleans up.
    pub fn listen() -> Self {
        let ((line_sender, lines), (control_sender, controls)) = (mpsc::channel(), controls());
        let is_controlling = Arc::new(AtomicBool::new(false));
        let editor =
            Self { lines, controls: Cell::new(Some(controls)), is_controlling: is_controlling.clone() };
        thread::spawn(move || {
            for line in io::stdin().lines().map_while(io::Result::ok) {
                match serde_json::from_str(&line) {
                    Ok(command) => drop(control_sender.send(control(command))),
                    Err(_) => drop(line_sender.send(line)),
                }
            }
            if is_controlling.load(Ordering::Relaxed) && control_sender.send(Control::Stop).is_ok() {
                thread::sleep(TIME_TO_STOP);
            }
            process::exit(0);
        });
        editor
    }

    pub fn next_line(&self) -> String {
        self.lines.recv().unwrap_or_default()
    }

    /// The next line of input decides: `"start"`, or anything else to stop.
    pub fn approve(&self, Review { question, details }: &Review) -> Result {
        send(&json!({ "kind": "review", "question": question, "details": details }))?;
        if self.next_line() == r#""start""# { Ok(()) } else { Err("nothing was started".into()) }
    }

    pub fn controls(&self) -> Result<Controls<Control>> {
        self.is_controlling.store(true, Ordering::Relaxed);
        self.controls.take().ok_or("one request can start only one thing".into())
    }
}

fn control(command: Command) -> Control {
    match command {
        Command::Stop => Control::Stop,
        Command::Decide { number, approved, note } => {
            Control::Decide(number, Decision { approved, by: Decider::User, note })
        }
        Command::ApproveAll { numbers } => Control::ApproveAll(numbers),
        Command::Saved { file } => Control::Saved(file),
    }
}

pub fn send(message: &impl Serialize) -> Result {
    console::print(&(serde_json::to_string(message).map_err(|error| error.to_string())? + "\n"))
}

/// For news that nobody may be left to hear. The end of the input tells of that.
pub fn tell(news: &impl Serialize) {
    let _ = send(news);
}
