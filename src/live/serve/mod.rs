//! Answers one request of the editor's extension, in lines of JSON. docs/architecture.md describes the protocol.

mod assistance;
mod documents;
mod editor;
mod graphs;
mod measurements;
mod planning;
mod runs;

use serde::de::DeserializeOwned;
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
    // Each part has its own names for requests.
    let mut faults = Vec::new();
    if let Some(request) = read(&request, &mut faults) {
        return send(&measurements::answer(request, editor)?);
    }
    if let Some(request) = read(&request, &mut faults) {
        return send(&graphs::answer(request, editor)?);
    }
    if let Some(request) = read(&request, &mut faults) {
        return send(&assistance::answer(request)?);
    }
    let name = format!("unknown variant `{}`", request["ask"].as_str().unwrap_or_default());
    let fault = faults.iter().find(|fault| !fault.starts_with(&name)).unwrap_or(&name);
    Err(format!("a setting or the request is not valid: {fault}"))
}

fn read<T: DeserializeOwned>(request: &Value, faults: &mut Vec<String>) -> Option<T> {
    T::deserialize(request).map_err(|fault| faults.push(fault.to_string())).ok()
}
