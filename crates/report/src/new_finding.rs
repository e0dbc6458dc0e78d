//! A finding that a baseline does not excuse. The comparison makes these and the renderers show them.

use crate::Finding;

pub struct NewFinding {
    /// The position in the report's `findings` followed by its `omitted_findings`.
    pub index: usize,
    /// Where a known finding became worse, the message also says how.
    pub finding: Finding,
}
