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
    let (bad, good) = (example("Reported", check.bad), example("Not reported", check.good));
    format!(
        "{heading} {code}\n\n{summary} Level: at most {}.\n\n{explanation}\n\n{bad}\n{good}",
        level(check)
    )
}

fn example(label: &str, files: Example) -> String {
    let file = |(path, content): &(&str, &str)| match content {
        _ if content.is_empty() => format!("{path}  (empty)\n"),
        _ if content.starts_with('(') => format!("{path}  {content}\n"),
        _ => content.lines().fold(format!("{path}\n"), |text, line| {
            text + format!("    {}", visible(line)).trim_end() + "\n"
        }),
    };
    format!("{label}:\n\n````text\n{}````\n", files.iter().map(file).collect::<String>())
}

fn visible(line: &str) -> String {
    line.chars()
        .map(|it| if it.is_ascii() { it.to_string() } else { format!("<U+{:04X}>", u32::from(it)) })
        .collect()
}
