//! Workflow commands that GitHub Actions shows as annotations: one line for each finding.

use super::BaselinedReport;
use super::escape::visible;
use crate::{Finding, Severity};

/// `prefix` leads from the repository's root to the scanned folder: empty, or ending in `/`.
pub fn annotations(baselined: BaselinedReport, prefix: &str) -> String {
    baselined.findings().into_iter().map(|finding| annotation(finding, prefix)).collect()
}

fn annotation(finding: &Finding, prefix: &str) -> String {
    let command = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "notice",
    };
    let mut properties = Vec::new();
    if let Some(path) = &finding.path {
        properties.push(format!("file={}", property(&format!("{prefix}{path}"))));
        properties.extend(finding.line.map(|line| format!("line={line}")));
    }
    properties.push(format!("title={}", property(&format!("Bloodstream ({})", finding.code))));
    format!("::{command} {}::{}%0A{}\n", properties.join(","), data(&finding.message), data(&finding.remedy))
}

fn data(scanned: &str) -> String {
    visible(scanned).replace('%', "%25")
}

fn property(scanned: &str) -> String {
    data(scanned).replace(':', "%3A").replace(',', "%2C")
}
