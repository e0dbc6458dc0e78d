//! The part of a report that compares a trial's versions.

use bloodstream_report::render::markdown::syntax::{MarkdownWriter, code, prose};
use bloodstream_report::words::{count, number};

use super::duration;
use crate::record::Record;
use crate::trial::{Design, VersionResult};

pub fn interval(version: &VersionResult) -> String {
    format!("{:.0}% to {:.0}%", version.low * 100.0, version.high * 100.0)
}

pub fn write(page: &mut MarkdownWriter, design: &Design, record: &Record) {
    let results = design.results(record);
    page.paragraph(&format!("**{}**", prose(&results.verdict)));
    if results.unfinished > 0 {
        page.paragraph(&format!(
            "No figure includes the {} that did not finish.",
            count(results.unfinished, "attempt")
        ));
    }
    let unknown = || "unknown".to_string();
    let row = |version: &VersionResult| {
        vec![
            code(&version.name),
            format!("{} of {}", version.passed, version.runs),
            (version.passed * 100 + version.runs / 2)
                .checked_div(version.runs)
                .map_or_else(unknown, |it| format!("{it}%")),
            interval(version),
            version.mean_tokens.map_or_else(unknown, number),
            version.mean_milliseconds.map_or_else(unknown, duration),
        ]
    };
    let headings = ["Context", "Passed:", "Pass rate:", "95% interval:", "Mean tokens:", "Mean time:"];
    page.table(&headings, results.versions.iter().map(row));

    let pairs = results.comparisons.iter().map(|it| {
        let finding = it
            .better
            .as_ref()
            .map_or("No difference shown".into(), |name| format!("{} is better", code(name)));
        let p_value = if it.p_value < 0.001 { "under 0.001".into() } else { format!("{:.3}", it.p_value) };
        vec![format!("{} and {}", code(&it.first), code(&it.second)), finding, p_value]
    });
    page.table(&["Pair", "Pass rates", "p:"], pairs);
    page.paragraph(
        "p is the chance of so large a gap between two contexts that are in truth alike. A difference counts as shown \
         where p is at most 0.05, divided by the number of pairs. The result holds for these tasks and this agent.",
    );

    page.heading(2, "Tasks");
    let headings: Vec<String> = ["Task".into()]
        .into_iter()
        .chain(design.versions.iter().map(|it| format!("{}:", code(&it.name))))
        .collect();
    let by_task = design.tasks.iter().enumerate().map(|(index, task)| {
        let tallies = (0..design.versions.len()).map(|version| design.tally(record, version, Some(index)));
        [prose(&task.name)]
            .into_iter()
            .chain(tallies.map(|it| format!("{} of {}", it.passed, it.runs)))
            .collect()
    });
    page.table(&headings, by_task);

    page.heading(2, "Contexts");
    page.list(design.versions.iter().map(|version| {
        let files: Vec<String> = version.changed_files.iter().map(|file| code(file)).collect();
        let difference = if files.is_empty() { "no file".into() } else { files.join(", ") };
        format!("{} differs from the commit in {difference}.", code(&version.name))
    }));
}
