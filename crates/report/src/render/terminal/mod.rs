//! Text for a terminal. It always carries styles; the stream it is written to drops them when unwanted.

mod checks;
mod explanation;
mod report;
mod screen;

pub use checks::checks;
pub use explanation::explanation;
pub use report::{report, summary};

#[derive(Clone, Copy, Default)]
pub struct TerminalOptions {
    /// Where to wrap; output that is piped is not wrapped.
    pub width: Option<usize>,
    /// Whether long lists are given whole.
    pub all: bool,
}
