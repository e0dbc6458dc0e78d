//! The reference of all checks, as Markdown, made from the checks themselves.

use bloodstream_report::{CheckDoc, Severity};

use crate::checks::{CHECKS, Check, Example, by_code};

/// One check's page.
pub fn explain(code: &str) -> Option<String> {
    by_code(code).map(|check| section(check, "#"))
}

pub fn docs() -> Vec<CheckDoc> {
    let doc = |check: &&Check| CheckDoc {
        code: check.code,
        severity: check.severity,
        summary: check.summary,
        explanation: check.explanation,
        page: section(check, "#"),
    };
    CHECKS.iter().map(doc).collect()
}

/// A table of all checks, followed by the section of each.
pub fn reference() -> String {
    let row =
        |check: &&Check| format!("| [`{0}`](#{0}) | {1} | {2} |\n", check.code, level(check), check.summary);
    let table: String = CHECKS.iter().map(row).collect();
    let sections: Vec<String> = CHECKS.iter().map(|check| section(check, "##")).collect();
    format!("| Code | At most | Finds |\n| --- | --- | --- |\n{table}\n{}", sections.join("\n"))
}

fn level(check: &Check) -> &'static str {
    match check.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "info",
    }
}

fn section(check: &Check, heading: &str) -> String {
    let Check { code, summary, explanation, .. } = check;
    let bad = example("Reported", check.bad);
    let good = example("Not reported", check.good);
    format!(
        "{heading} {code}\n\n{summary} Level: at most {}.\n\n{explanation}\n\n{bad}\n{good}",
        level(check)
    )
}

fn example(label: &str, files: Example) -> String {
    let files: String = files.iter().map(|(path, content)| example_file(path, content)).collect();
    format!("{label}:\n\n````text\n{files}````\n")
}

fn example_file(path: &str, content: &str) -> String {
    if content.is_empty() {
        return format!("{path}  (empty)\n");
    }
    if content.starts_with('(') {
        return format!("{path}  {content}\n");
    }
    let mut text = format!("{path}\n");
    for line in content.lines() {
        text += format!("    {}", visible(line)).trim_end();
        text += "\n";
    }
    text
}

/// Spells out each character that is not ASCII, since the examples use invisible ones.
fn visible(line: &str) -> String {
    let spell = |c: char| if c.is_ascii() { c.to_string() } else { format!("<U+{:04X}>", u32::from(c)) };
    line.chars().map(spell).collect()
}
