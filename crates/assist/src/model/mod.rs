//! What a local model is asked, and what becomes of its reply.

mod chat;
mod description;
mod dropped;
mod job;
#[cfg(test)]
mod tests;

use bloodstream_report::words::number;

pub use self::chat::Question;
pub use self::job::{Job, Lines, Problem, Proposal, Rewrite};

/// Ollama loads a model anew for each size of context, so few sizes are used.
const SMALLEST_CONTEXT: usize = 4096;
/// Room for a summary or a short answer, and for the marks around each message.
const SPARE_TOKENS: usize = 768;

shared! {
    pub struct Message {
        pub role: Role,
        pub content: String,
    }

    #[derive(Copy)]
    pub enum Role { System, User, Assistant }
}

impl Message {
    fn new(role: Role, content: impl Into<String>) -> Self {
        Self { role, content: content.into() }
    }
}

/// The size of context to ask for. `returned` is text that the reply has to hold again. The error is a clause.
pub fn context_for(messages: &[Message], returned: &str, most: usize) -> Result<usize, String> {
    let texts = messages.iter().map(|message| message.content.as_str()).chain([returned]);
    // Most local models need more tokens than o200k_base does. If they need more still, Ollama refuses.
    let needed = texts.map(bloodstream_tokens::count).sum::<usize>() * 5 / 4 + SPARE_TOKENS;
    if needed > most {
        return Err(format!(
            "this needs about {} tokens with the reply, and the model holds {}. Send less, or choose a larger model",
            number(needed),
            number(most)
        ));
    }
    Ok(needed.next_power_of_two().max(SMALLEST_CONTEXT).min(most))
}
