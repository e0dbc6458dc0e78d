//! The wasm bindings, through which the extension calls the other crates.
//!
//! This crate promises no Rust API. The supported interfaces are the command line and the extension.

#[cfg(target_arch = "wasm32")]
mod wasm;
