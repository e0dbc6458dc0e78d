//! The published JSON. `schemas/` describes it, and a test keeps those files current.

use serde::Serialize;

use super::BaselinedReport;
use super::escape::{is_hidden, opens_log_command};
use crate::{Explanation, Finding, Report};

/// The result of `bloodstream scan`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Scan<'a> {
    #[serde(flatten)]
    report: &'a Report,
    /// Only with `--baseline`: the indexes in `findings` of those that the baseline lacks or that became worse.
    #[serde(skip_serializing_if = "Option::is_none")]
    new_findings: Option<Vec<usize>>,
    /// Only with `--baseline`: those of `omittedFindings` that are new, in full.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    new_omitted_findings: Vec<&'a Finding>,
}

pub fn scan(baselined: BaselinedReport) -> String {
    let report = baselined.report;
    let is_listed = |index: &usize| *index < report.findings.len();
    let new_findings = baselined.new.map(|new| new.iter().map(|new| new.index).filter(is_listed).collect());
    document(&Scan { report, new_findings, new_omitted_findings: baselined.new_omitted_findings() })
}

pub fn explanation(explanation: &Explanation) -> String {
    document(explanation)
}

/// JSON that is also safe to show in a terminal or a CI log. What would act there can only stand
/// inside a string, where an escape means the same.
pub(super) fn document(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("every key of a report is a string");
    let (mut safe, mut copied, mut next) = (String::new(), 0, 0);
    while let Some(at) =
        json[next..].bytes().position(|byte| byte == b'#' || byte >= 0x7f).map(|at| next + at)
        && let Some(c) = json[at..].chars().next()
    {
        next = at + c.len_utf8();
        if is_hidden(c) || opens_log_command(&json[at..]) {
            safe.push_str(&json[copied..at]);
            safe.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
            copied = next;
        }
    }
    // A large report's JSON is tens of megabytes, and nearly always needs no second copy.
    (if copied == 0 { json } else { safe + &json[copied..] }) + "\n"
}

#[cfg(test)]
mod tests {
    use schemars::generate::SchemaSettings;

    use super::*;

    #[test]
    fn escapes_without_changing_the_value() {
        let name = "é\u{202e}\u{9b}\x7f\u{e0041}\\##[error]#";
        let json = document(&name);
        assert_eq!(json, "\"é\\u202e\\u009b\\u007f\\udb40\\udc41\\\\\\u0023#[error]#\"\n");
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), name);
    }

    #[test]
    fn the_published_schemas_are_current() {
        let generator = || SchemaSettings::draft2020_12().for_serialize().into_generator();
        for (name, schema) in [
            ("scan", generator().into_root_schema_for::<Scan>()),
            ("explain", generator().into_root_schema_for::<Explanation>()),
        ] {
            let path = format!("{}/../../schemas/{name}.schema.json", env!("CARGO_MANIFEST_DIR"));
            expect_test::expect_file![path].assert_eq(&document(&schema));
        }
    }
}
