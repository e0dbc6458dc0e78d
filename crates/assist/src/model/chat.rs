//! The questions of the chat.

use super::{Message, Role};

shared! {
    /// The last two hold the selected text, and nothing else of the file is sent.
    pub enum Question {
        Say(String),
        Explain(String),
        Review(String),
    }
}

impl Question {
    pub fn message(&self) -> Message {
        let content = match self {
            Self::Say(text) => text.trim().into(),
            Self::Explain(text) => format!("Explain what this does.\n\n{text}"),
            Self::Review(text) => format!("Review this, and list its faults, the worst first.\n\n{text}"),
        };
        Message::new(Role::User, content)
    }
}
