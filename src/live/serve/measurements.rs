//! The requests about what agents send, and about past chats.

use std::collections::BTreeMap;
use std::path::PathBuf;

use bloodstream_live::Places;
use bloodstream_report::{ChatSize, Measurement, Usage};
use serde::{Deserialize, Serialize};

use super::editor::{Editor, tell};
use crate::console::Result;
use crate::live::arguments::Subject;
use crate::live::{measure, usage};
use crate::workspace::Workspace;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
pub enum Request {
    Measure(Subject),
    Usage { dir: PathBuf },
    LatestChat { dir: PathBuf },
}

/// Each file that a result names, with its place on disk.
type Files = BTreeMap<String, PathBuf>;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Message<'a> {
    Progress { step: &'a str },
    Measured { measurement: Measurement, files: Files, behind: Vec<PathBuf>, case: Option<String> },
    Usage { usage: Usage, files: Files },
    LatestChat { chat: Option<Chat> },
}

#[derive(Serialize)]
pub struct Chat {
    agent: &'static str,
    #[serde(flatten)]
    size: ChatSize,
}

pub fn answer(request: Request, editor: &Editor) -> Result<Message<'static>> {
    match request {
        Request::Measure(subject) => {
            let measured = measure::measure(
                &subject,
                |review| editor.approve(review),
                |step| tell(&Message::Progress { step }),
            )?;
            Ok(Message::Measured {
                measurement: measured.measurement,
                files: measured.files.into_iter().filter(|(_, path)| path.to_str().is_some()).collect(),
                behind: measured.behind.into_iter().filter(|path| path.to_str().is_some()).collect(),
                case: measured.case.map(|case| format!("{case:#}\n")),
            })
        }
        Request::Usage { dir } => {
            let (usage, analysis) = usage::read(&dir)?;
            let paths =
                usage.agents.values().flat_map(|agent| &agent.offers).filter_map(|offer| offer.path.clone());
            let files = paths
                .filter_map(|path| Some((path.clone(), bloodstream_live::locate(analysis, &path)?)))
                .collect();
            Ok(Message::Usage { usage, files })
        }
        Request::LatestChat { dir } => {
            let places = Places::new(&Workspace::open(&dir)?.root, None, None)?;
            Ok(Message::LatestChat {
                chat: bloodstream_live::latest_chat(&places).map(|(agent, size)| Chat { agent, size }),
            })
        }
    }
}
