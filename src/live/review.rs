//! Shows on the terminal what is about to run, and asks whether it may.

use std::io::{self, IsTerminal};

use bloodstream_live::Review;

use crate::console::{self, Result};

pub fn ask(review: &Review) -> Result {
    console::print_to_stderr(&format!("{}\n\n", review.details));
    if !io::stdin().is_terminal() {
        return Err(
            "nothing was started, because there is no terminal to ask on. To start the above, add --yes"
                .into(),
        );
    }
    console::print_to_stderr(&format!("{} [y/N] ", review.question));
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).map_err(|error| format!("cannot read the answer: {error}"))?;
    if ["y", "yes"].contains(&answer.trim().to_lowercase().as_str()) {
        Ok(())
    } else {
        Err("nothing was started".into())
    }
}
