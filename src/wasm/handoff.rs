//! Task notes, drafts and the context meter. These keep no state, so any instance can answer.

use bloodstream_core::registry;
use bloodstream_handoff as handoff;
use bloodstream_handoff::KnownAgents;
use bloodstream_handoff::{
    AgentChoice, FileReply, FileStep, HandoffInput, Mark, MeterInput, MeterReading, NoteFields, Replacement,
    RestorePlan, SaveRequest, Saved, SeenFile, StoredNote, Surroundings, TaskList,
};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn tasks(input: Ts<HandoffInput>) -> Result<Ts<TaskList>, JsError> {
    Ok(handoff::tasks(&input.to_rust()?).into_ts()?)
}

#[wasm_bindgen]
pub fn replacements(
    input: Ts<HandoffInput>,
    fields: Ts<NoteFields>,
) -> Result<Vec<Ts<Replacement>>, JsError> {
    let found = handoff::replacements(&input.to_rust()?, &fields.to_rust()?);
    Ok(found.iter().map(Tsify::into_ts).collect::<Result<_, _>>()?)
}

#[wasm_bindgen(js_name = filesToRecord)]
pub fn files_to_record(input: Ts<HandoffInput>, open: Vec<String>) -> Result<Vec<String>, JsError> {
    Ok(handoff::files_to_record(&input.to_rust()?, &open))
}

#[wasm_bindgen(js_name = inspectFile)]
pub fn inspect_file(path: &str, replies: Vec<Ts<FileReply>>) -> Result<Ts<FileStep>, JsError> {
    let replies: Vec<_> = replies.iter().map(Ts::to_rust).collect::<Result<_, _>>()?;
    Ok(handoff::inspect_file(path, &replies).into_ts()?)
}

#[wasm_bindgen(js_name = saveNote)]
pub fn save_note(input: Ts<HandoffInput>, request: Ts<SaveRequest>) -> Result<Ts<Saved>, JsError> {
    Ok(handoff::save(&input.to_rust()?, &request.to_rust()?).into_ts()?)
}

#[wasm_bindgen(js_name = markNote)]
pub fn mark_note(
    input: Ts<HandoffInput>,
    id: &str,
    mark: Ts<Mark>,
) -> Result<Option<Ts<StoredNote>>, JsError> {
    Ok(handoff::mark(&input.to_rust()?, id, mark.to_rust()?).map(|note| note.into_ts()).transpose()?)
}

#[wasm_bindgen]
pub fn brief(input: Ts<HandoffInput>, seen: Vec<Ts<SeenFile>>) -> Result<Option<String>, JsError> {
    Ok(handoff::brief(&input.to_rust()?, &files(seen)?))
}

#[wasm_bindgen(js_name = restorePlan)]
pub fn restore_plan(
    input: Ts<HandoffInput>,
    seen: Vec<Ts<SeenFile>>,
) -> Result<Option<Ts<RestorePlan>>, JsError> {
    Ok(handoff::restore_plan(&input.to_rust()?, &files(seen)?).map(|plan| plan.into_ts()).transpose()?)
}

#[wasm_bindgen]
pub fn standup(input: Ts<HandoffInput>) -> Result<Option<String>, JsError> {
    Ok(handoff::standup(&input.to_rust()?))
}

#[wasm_bindgen(js_name = agentChoices)]
pub fn agent_choices(input: Ts<HandoffInput>) -> Result<Vec<Ts<AgentChoice>>, JsError> {
    Ok(handoff::agent_choices(&input.to_rust()?).iter().map(Tsify::into_ts).collect::<Result<_, _>>()?)
}

#[wasm_bindgen]
pub fn draft(
    input: Ts<HandoffInput>,
    seen: Vec<Ts<SeenFile>>,
    agent: Option<String>,
) -> Result<String, JsError> {
    Ok(handoff::draft(&input.to_rust()?, &files(seen)?, agent.as_deref()))
}

#[wasm_bindgen]
pub fn diagnostics(input: Ts<HandoffInput>, surroundings: Ts<Surroundings>) -> Result<String, JsError> {
    Ok(handoff::diagnostics(&input.to_rust()?, &surroundings.to_rust()?))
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

fn files(seen: Vec<Ts<SeenFile>>) -> Result<Vec<SeenFile>, JsError> {
    Ok(seen.iter().map(Ts::to_rust).collect::<Result<_, _>>()?)
}
