//! Answers one request of the editor's extension, in lines of JSON. docs/architecture.md describes the protocol.

mod documents;
mod editor;
mod graphs;
mod measurements;
mod planning;
mod runs;

use serde::Deserialize;
use serde_json::{Value, json};

use self::editor::{Editor, send};
use crate::console::Result;

const PROTOCOL_VERSION: u32 = 1;

pub fn run() -> Result {
    answer(&Editor::listen()).or_else(|problem| send(&json!({ "kind": "failed", "problem": problem })))
}

fn answer(editor: &Editor) -> Result {
    let request: Value = serde_json::from_str(&editor.next_line()).unwrap_or_default();
    if request["protocol"] != PROTOCOL_VERSION {
        return Err(format!(
            "this program speaks version {PROTOCOL_VERSION} of the protocol, and the extension another"
        ));
    }
    if let Ok(request) = measurements::Request::deserialize(&request) {
        return send(&measurements::answer(request, editor)?);
    }
    let request =
        serde_json::from_value(request).map_err(|error| format!("the request is not valid: {error}"))?;
    send(&graphs::answer(request, editor)?)
}
