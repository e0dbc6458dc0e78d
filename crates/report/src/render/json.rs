//! The published JSON. `schemas/` describes it, and a test keeps those files current.

use std::borrow::Cow;

use serde::Serialize;

use super::BaselinedReport;
use super::escape::{is_hidden, opens_log_command};
use crate::{Explanation, Finding, Growth, Measurement, Parity, Report, Slimming, Usage};

/// The result of `bloodstream scan`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Scan<'a> {
    #[serde(flatten)]
    report: &'a Report,
    /// Only with `--baseline` or `--base`: the indexes in `findings` of those that the baseline lacks or that became worse.
    #[serde(skip_serializing_if = "Option::is_none")]
    new_findings: Option<Vec<usize>>,
    /// Only with `--baseline` or `--base`: those of `omittedFindings` that are new, in full.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    new_omitted_findings: Vec<&'a Finding>,
    /// Only with `--baseline` or `--base`.
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<&'a [Growth]>,
}

/// The result of `bloodstream scan --format findings`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Findings<'a> {
    schema_version: u32,
    /// False when the scan could not check everything.
    complete: bool,
    /// With `--baseline` or `--base`, only those that are new or worse.
    findings: Vec<&'a Finding>,
    /// Only with `--baseline` or `--base`.
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<&'a [Growth]>,
}

pub fn findings(baselined: BaselinedReport) -> String {
    let Report { schema_version, complete, .. } = *baselined.report;
    let growth = baselined.change.map(|change| &change.growth[..]);
    document(&Findings { schema_version, complete, findings: baselined.findings(), growth })
}

pub fn slimming(slimming: &Slimming) -> String {
    document(slimming)
}

pub fn parity(parity: &Parity) -> String {
    document(parity)
}

/// Its JSON can be tens of megabytes, so the caller prints it in pieces, each through [`escape_for_display`].
pub fn scan(baselined: BaselinedReport<'_>) -> impl Serialize {
    let report = baselined.report;
    let new_findings = baselined.new.map(|new_findings| {
        let indexes = new_findings.iter().map(|new| new.index);
        indexes.filter(|&index| index < report.findings.len()).collect()
    });
    let growth = baselined.change.map(|change| &change.growth[..]);
    Scan { report, new_findings, new_omitted_findings: baselined.new_omitted_findings(), growth }
}

pub fn explanation(explanation: &Explanation) -> String {
    document(explanation)
}

pub fn measurement(measurement: &Measurement) -> String {
    document(measurement)
}

pub fn usage(usage: &Usage) -> String {
    document(usage)
}

/// JSON that is also safe to show in a terminal or a CI log.
pub fn document(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("every key of a report is a string");
    escape_for_display(&json).into_owned() + "\n"
}

/// Hidden characters and log commands can only occur inside a string, where `\uXXXX` means the same.
pub fn escape_for_display(json: &str) -> Cow<'_, str> {
    let mut escaped = String::new();
    let mut copied_to = 0;
    let mut searched_to = 0;
    while let Some(offset) = json[searched_to..].bytes().position(may_need_escape) {
        let at = searched_to + offset;
        let character = json[at..].chars().next().expect("the byte found begins a character");
        searched_to = at + character.len_utf8();
        if is_hidden(character) || opens_log_command(&json[at..]) {
            escaped.push_str(&json[copied_to..at]);
            for unit in character.encode_utf16(&mut [0; 2]) {
                escaped += &format!("\\u{unit:04x}");
            }
            copied_to = searched_to;
        }
    }
    if copied_to == 0 { json.into() } else { (escaped + &json[copied_to..]).into() }
}

/// serde_json has already escaped the control characters below a space.
pub fn may_need_escape(byte: u8) -> bool {
    byte == b'#' || byte >= 0x7f
}

#[cfg(test)]
mod tests {
    use schemars::generate::SchemaSettings;

    use super::{Findings, Scan, document};
    use crate::{Explanation, Measurement, Parity, Slimming, Usage};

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
            ("findings", generator().into_root_schema_for::<Findings>()),
            ("slim", generator().into_root_schema_for::<Slimming>()),
            ("parity", generator().into_root_schema_for::<Parity>()),
            ("explain", generator().into_root_schema_for::<Explanation>()),
            ("measure", generator().into_root_schema_for::<Measurement>()),
            ("usage", generator().into_root_schema_for::<Usage>()),
        ] {
            let path = format!("{}/../../schemas/{name}.schema.json", env!("CARGO_MANIFEST_DIR"));
            // Built together with Live, serde_json keeps keys in the order given.
            let mut sorted = schema.to_value();
            sorted.sort_all_objects();
            expect_test::expect_file![path]
                .assert_eq(&document(&schemars::Schema::try_from(sorted).unwrap()));
        }
    }
}
