//! Task notes, the texts made from them, redaction and the meter, all on a supplied clock.

mod files;
mod meter;
mod notes;
mod redaction;
mod released;
mod support;
mod texts;
