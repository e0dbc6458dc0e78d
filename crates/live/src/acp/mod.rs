//! Drives an agent through the Agent Client Protocol (ACP), under the rule that it changes nothing without approval.

pub mod adapter;
mod agent;
mod chat;
mod hazards;
mod menu;
mod session;
mod survey;
mod tool_call;

pub use self::agent::{Agent, Allowances, ids};
pub(crate) use self::chat::{Chat, Listener};
pub(crate) use self::session::with_chat;
pub use self::survey::survey;
pub(crate) use self::tool_call::ToolCall;
