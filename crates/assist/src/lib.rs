//! What Bloodstream Live decides about a local model's edits and about the resume companion. It does no I/O and has no
//! clock. Times are milliseconds since 1970.
//!
//! This crate promises no Rust API. The supported interfaces are the command line and the extensions.

/// Declares types that are stored, or that pass to and from the editor's extension.
macro_rules! shared {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

pub mod companion;
pub mod model;
pub mod protocol;
#[cfg(test)]
mod typescript;
