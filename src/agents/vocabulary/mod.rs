//! The terms in which an agent's file is written, and look-ups over all agents' locations.

mod import_syntax;
mod index;
mod location;
mod reference;
mod scoping;
mod setting_mistake;
mod wish;

pub use import_syntax::*;
pub use index::*;
pub use location::*;
pub use reference::reference;
pub use scoping::*;
pub use setting_mistake::SettingMistake;
pub use wish::*;
