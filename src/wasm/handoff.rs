//! Task notes, drafts and the context meter. These keep no state, so any instance can answer.

use bloodstream_core::registry;
use bloodstream_handoff as handoff;
use bloodstream_handoff::{
    AgentChoice, EditorFacts, FileReply, FileStep, HandoffInput, KnownAgents, Mark, MeterInput, MeterReading,
    NoteFields, Replacement, RestorePlan, SaveRequest, SavedNote, SeenFile, StoredNote, TaskList,
};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::convert::{list_from_js, list_to_js, option_to_js};

#[wasm_bindgen]
pub fn tasks(input: Ts<HandoffInput>) -> Result<Ts<TaskList>, JsError> {
    Ok(handoff::tasks(&input.to_rust()?).into_ts()?)
}

#[wasm_bindgen]
pub fn replacements(
    input: Ts<HandoffInput>,
    fields: Ts<NoteFields>,
) -> Result<Vec<Ts<Replacement>>, JsError> {
    list_to_js(&handoff::replacements(&input.to_rust()?, &fields.to_rust()?))
}

#[wasm_bindgen(js_name = filesToRecord)]
pub fn files_to_record(input: Ts<HandoffInput>, open: Vec<String>) -> Result<Vec<String>, JsError> {
    Ok(handoff::files_to_record(&input.to_rust()?, &open))
}

#[wasm_bindgen(js_name = inspectFile)]
pub fn inspect_file(path: &str, replies: Vec<Ts<FileReply>>) -> Result<Ts<FileStep>, JsError> {
    Ok(handoff::inspect_file(path, &list_from_js(&replies)?).into_ts()?)
}

#[wasm_bindgen(js_name = saveNote)]
pub fn save_note(input: Ts<HandoffInput>, request: Ts<SaveRequest>) -> Result<Ts<SavedNote>, JsError> {
    Ok(handoff::save(&input.to_rust()?, &request.to_rust()?).into_ts()?)
}

#[wasm_bindgen(js_name = markNote)]
pub fn mark_note(
    input: Ts<HandoffInput>,
    id: &str,
    mark: Ts<Mark>,
) -> Result<Option<Ts<StoredNote>>, JsError> {
    option_to_js(handoff::mark(&input.to_rust()?, id, mark.to_rust()?))
}

#[wasm_bindgen]
pub fn brief(input: Ts<HandoffInput>, seen: Vec<Ts<SeenFile>>) -> Result<Option<String>, JsError> {
    Ok(handoff::brief(&input.to_rust()?, &list_from_js(&seen)?))
}

#[wasm_bindgen(js_name = restorePlan)]
pub fn restore_plan(
    input: Ts<HandoffInput>,
    seen: Vec<Ts<SeenFile>>,
) -> Result<Option<Ts<RestorePlan>>, JsError> {
    option_to_js(handoff::restore_plan(&input.to_rust()?, &list_from_js(&seen)?))
}

#[wasm_bindgen]
pub fn standup(input: Ts<HandoffInput>) -> Result<Option<String>, JsError> {
    Ok(handoff::standup(&input.to_rust()?))
}

#[wasm_bindgen(js_name = agentChoices)]
pub fn agent_choices(input: Ts<HandoffInput>) -> Result<Vec<Ts<AgentChoice>>, JsError> {
    list_to_js(&handoff::agent_choices(&input.to_rust()?))
}

#[wasm_bindgen]
pub fn draft(
    input: Ts<HandoffInput>,
    seen: Vec<Ts<SeenFile>>,
    agent: Option<String>,
) -> Result<String, JsError> {
    Ok(handoff::draft(&input.to_rust()?, &list_from_js(&seen)?, agent.as_deref()))
}

#[wasm_bindgen]
pub fn diagnostics(input: Ts<HandoffInput>, editor: Ts<EditorFacts>) -> Result<String, JsError> {
    Ok(handoff::diagnostics(&input.to_rust()?, &editor.to_rust()?))
}

#[wasm_bindgen(js_name = possibleAuthors)]
pub fn possible_authors(input: Ts<HandoffInput>) -> Result<Vec<String>, JsError> {
    Ok(handoff::possible_authors(&input.to_rust()?))
}

#[wasm_bindgen(js_name = readMeter)]
pub fn read_meter(input: Ts<MeterInput>) -> Result<Ts<MeterReading>, JsError> {
    let known = KnownAgents { chat_extensions: registry().chat_extensions(), editors: registry().editors() };
    Ok(handoff::read_meter(&input.to_rust()?, &known).into_ts()?)
}
