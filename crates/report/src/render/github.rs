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
        properties.push(format!("file={}", escape_property(&format!("{prefix}{path}"))));
        if let Some(line) = finding.line {
            properties.push(format!("line={line}"));
        }
    }
    properties.push(format!("title={}", escape_property(&format!("Bloodstream ({})", finding.code))));
    let message = escape_data(&finding.message);
    let remedy = escape_data(&finding.remedy);
    format!("::{command} {}::{message}%0A{remedy}\n", properties.join(","))
}

fn escape_data(scanned: &str) -> String {
    visible(scanned).replace('%', "%25")
}

fn escape_property(scanned: &str) -> String {
    escape_data(scanned).replace(':', "%3A").replace(',', "%2C")
}
