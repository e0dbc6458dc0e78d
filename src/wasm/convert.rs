//! Passes lists and optional values between Rust and JavaScript. `Ts` converts only one value at a time.

use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::JsError;

pub fn list_to_js<T: Tsify + Serialize>(values: &[T]) -> Result<Vec<Ts<T>>, JsError> {
    values.iter().map(|value| Ok(value.into_ts()?)).collect()
}

pub fn option_to_js<T: Tsify + Serialize>(value: Option<T>) -> Result<Option<Ts<T>>, JsError> {
    match value {
        Some(value) => Ok(Some(value.into_ts()?)),
        None => Ok(None),
    }
}

pub fn list_from_js<T>(values: &[Ts<T>]) -> Result<Vec<T>, JsError>
where
    T: Tsify + DeserializeOwned,
    T::JsType: Clone,
{
    values.iter().map(|value| Ok(value.to_rust()?)).collect()
}
