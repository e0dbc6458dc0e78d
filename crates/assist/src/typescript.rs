//! The generator of the extension's types is that of `crates/graph`.

include!("../../graph/src/typescript.rs");
