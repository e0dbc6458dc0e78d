//! Workflow commands that GitHub Actions shows as annotations: one line for each finding.

use super::escape::visible;
use super::{BaselinedReport, changes};
use crate::words::count;
use crate::{Change, Finding, Growth, Severity};

/// `prefix` leads from the repository's root to the scanned folder: empty, or ending in `/`.
pub fn annotations(baselined: BaselinedReport, prefix: &str) -> String {
    let findings = baselined.findings().into_iter().map(|finding| annotation(finding, prefix));
    findings.chain(baselined.change.into_iter().flat_map(growth)).chain(overflow(baselined)).collect()
}

/// An ordinary line of the log, since one more annotation would not be shown either.
fn overflow(baselined: BaselinedReport) -> Option<String> {
    const MOST_SHOWN: usize = 10;
    let findings = baselined.findings();
    let is_over = |level| findings.iter().filter(|finding| finding.severity == level).count() > MOST_SHOWN;
    [Severity::Error, Severity::Warning, Severity::Info].into_iter().any(is_over).then(|| {
        format!("GitHub marks only the first {MOST_SHOWN} findings of each level. This log has them all.\n")
    })
}

fn growth(change: &Change) -> impl Iterator<Item = String> {
    change.growth.iter().filter(|growth| growth.over_limit).map(|Growth { name, before, after, .. }| {
        let (grown, limit) = (count(after - before, "token"), changes::over_limit(change.limit));
        let message = escape_data(&format!("{name} now loads {grown} more at start, which is {limit}."));
        format!("::error title=Bloodstream (growth)::{message}\n")
    })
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
