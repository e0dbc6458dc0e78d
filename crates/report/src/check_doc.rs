//! The documentation of a check. The core supplies it, since this crate cannot see the checks.

use crate::Severity;

pub struct CheckDoc {
    pub code: &'static str,
    pub severity: Severity,
    pub summary: &'static str,
    pub explanation: &'static str,
    /// The check's whole section of the reference, as Markdown.
    pub page: String,
}
