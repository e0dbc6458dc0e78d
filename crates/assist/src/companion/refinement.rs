//! The text that a model gets if the user asks it to refine the brief.

use bloodstream_handoff::{brief, open_tasks, redact};

use super::Facts;

const ORDER: &str = "Below is a note that a programmer left on a task, and what has changed since. In at most five plain \
                     sentences, say where they were, what to verify and what to do next. Add no facts of your own.";
/// The detector leaves alone anything shorter than 32 characters that has no label.
const SHORTEST_SUSPECT: usize = 16;

/// The error is a clause.
pub fn payload(Facts { input, seen }: &Facts) -> Result<String, String> {
    let brief = brief(input, seen).ok_or("there is no open task note to refine")?;
    let refuse = |cause: &str| Err(format!("nothing was sent, because {cause}. Edit the task note first"));
    if open_tasks(input, seen).first().is_some_and(|task| task.keeps_private_text) {
        return refuse("the note has text that looks private, which you chose to keep");
    }
    let brief = redact(&brief, input.home.as_deref());
    match brief.split(|it: char| !it.is_ascii_alphanumeric()).find(|word| may_be_secret(word)) {
        Some(word) => refuse(&format!("the word that begins with `{word:.4}` may be a secret")),
        None => Ok(format!("{ORDER}\n\n{brief}")),
    }
}

/// Names switch between letters and digits once or twice, and random text does so often.
fn may_be_secret(word: &str) -> bool {
    let switches =
        word.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit());
    word.len() >= SHORTEST_SUSPECT && switches.count() > 3
}
