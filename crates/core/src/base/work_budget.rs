//! A bound on work that grows with the product of two inputs, such as patterns and paths. It counts steps
//! and not time, so the same tree always stops at the same place.

use std::cell::Cell;

/// About a second, where a step is one pattern tried on one path.
const STEPS: usize = 10_000_000;

#[derive(Default)]
pub struct WorkBudget(Cell<usize>);

impl WorkBudget {
    /// Counts the steps, and says whether they may be taken.
    pub fn spend(&self, steps: usize) -> bool {
        self.0.update(|taken| taken.saturating_add(steps));
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() > STEPS
    }

    pub fn steps(&self) -> usize {
        self.0.get()
    }
}
