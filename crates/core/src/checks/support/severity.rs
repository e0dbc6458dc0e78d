//! Names for comparing severities. `Severity` sorts the most severe first, so `<`, `min` and `max` mean the
//! opposite of what they seem to say. Checks use these methods instead.

use bloodstream_report::Severity;

pub trait SeverityOrder: Copy {
    fn is_worse_than(self, other: Self) -> bool;

    /// Whether it is more than a hint.
    fn matters(self) -> bool;

    /// The more severe of the two.
    fn or_worse(self, other: Self) -> Self;

    /// Lowers it to `cap` if it is more severe than that.
    fn capped_at(self, cap: Self) -> Self;

    /// A sort key that puts the most severe first.
    fn worst_first(self) -> Self;
}

impl SeverityOrder for Severity {
    fn is_worse_than(self, other: Self) -> bool {
        self < other
    }

    fn matters(self) -> bool {
        self.is_worse_than(Self::Info)
    }

    fn or_worse(self, other: Self) -> Self {
        self.min(other)
    }

    fn capped_at(self, cap: Self) -> Self {
        self.max(cap)
    }

    fn worst_first(self) -> Self {
        self
    }
}
