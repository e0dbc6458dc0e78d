//! This instance's one scan: `start`, then `feed` until a turn is done, then ask about its analysis.

use std::cell::{OnceCell, RefCell};
use std::hint::black_box;

use bloodstream_core::host::{Input, Request, Step};
use bloodstream_core::{Analysis, Scan};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::reply::Served;

const ROOM: usize = 128 << 20;

thread_local! {
    static SCAN: RefCell<Option<Scan>> = const { RefCell::new(None) };
    static ANALYSIS: OnceCell<Box<Analysis>> = const { OnceCell::new() };
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    /// Only the new requests.
    requests: Vec<Request>,
    done: bool,
    folders: u32,
    files_read: u32,
}

/// The editor settings that belong in a scan's input.
#[wasm_bindgen(js_name = settingKeys)]
pub fn setting_keys() -> Vec<String> {
    bloodstream_core::registry().editor_settings().iter().map(ToString::to_string).collect()
}

#[wasm_bindgen]
pub fn start(input: Ts<Input>) -> Result<Ts<Turn>, JsError> {
    // The allocator grows the memory 64 KiB at a time, and the engine may collect garbage at each step. This grows
    // it once, for the allocator to keep; pages that are never touched stay free. Without the room, a scan still works.
    let mut room = Vec::<u8>::new();
    drop(room.try_reserve(ROOM));
    drop(black_box(room));
    SCAN.set(Some(Scan::new(input.to_rust()?)));
    feed(Vec::new())
}

#[wasm_bindgen]
pub fn feed(replies: Vec<Ts<Served>>) -> Result<Ts<Turn>, JsError> {
    let mut scan = SCAN.take().ok_or_else(|| JsError::new("no scan is running"))?;
    for served in replies {
        let Served { id, answer } = served.to_rust()?;
        scan.feed(id, answer.into());
    }
    let progress = scan.progress();
    let mut turn = Turn {
        requests: Vec::new(),
        done: false,
        folders: progress.folders,
        files_read: progress.files_read,
    };
    match scan.advance() {
        Step::Requests(requests) => {
            turn.requests = requests;
            SCAN.set(Some(scan));
        }
        Step::Done(analysis) => turn.done = ANALYSIS.with(|cell| cell.set(analysis).is_ok()),
    }
    Ok(turn.into_ts()?)
}

pub(super) fn with_analysis<T>(ask: impl FnOnce(&Analysis) -> T) -> Result<T, JsError> {
    ANALYSIS
        .with(|cell| cell.get().map(|analysis| ask(analysis)))
        .ok_or_else(|| JsError::new("no scan has finished"))
}
