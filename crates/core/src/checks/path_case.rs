use bloodstream_report::Severity;
use bloodstream_report::words::{excerpt, quote};

use super::Check;
use super::support::{Context, DeadPath, Draft, is_counterexample, respelled};
use crate::base::parse::Span;
use crate::base::parse::mentions::Form;
use crate::base::path::ScanPath;
use crate::fix::Fix;
use crate::snapshot::{FileId, Lookup};

pub static CHECK: Check = Check {
    code: "path-case",
    severity: Severity::Warning,
    summary: "A path differs from the real one only in upper and lower case.",
    explanation: "Such a path works on macOS and Windows, but fails on Linux, and so in CI, in containers and for \
        cloud agents. Text that shows the wrong spelling next to the right one on purpose is not \
        reported.",
    yields_to: &[],
    bad: &[
        ("AGENTS.md", "See [money](guides/Money.md).\n"),
        ("guides/money.md", "Keep money in whole cents.\n"),
    ],
    good: &[
        ("AGENTS.md", "See [money](guides/money.md).\n"),
        ("guides/money.md", "Keep money in whole cents.\n"),
    ],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let mentioned = context.dead_paths().filter_map(|it| {
        // A bare `Tests/` in backticks may well be another folder than this `tests/`.
        let real = it.other_case.clone().filter(|_| it.written.trim_end_matches('/').contains(['/', '.']))?;
        // A rule on naming shows the wrong spelling on purpose.
        let is_meant = it.form == Form::Backticks && is_contrasted(&it, &real);
        (!is_meant).then(|| draft(context, it.reference.file, it.reference.span.clone(), it.written, &real))
    });
    let imported = context
        .imports()
        .filter(|it| it.import.lookup == Lookup::Absent && it.written.contains('.'))
        .filter_map(|it| {
            let real = context.other_case(it.import.target.as_ref()?)?;
            Some(draft(context, it.file, it.import.span.clone(), it.written, &real))
        });
    mentioned.chain(imported).collect()
}

fn is_contrasted(it: &DeadPath, real: &ScanPath) -> bool {
    let (text, offset) = (&it.document.text, it.reference.span.start);
    let around =
        &text[text.ceil_char_boundary(offset.saturating_sub(200))..text.floor_char_boundary(offset + 200)];
    is_counterexample(it.document, offset) && around.contains(&respelled(it.written, real))
}

fn draft(context: &Context, id: FileId, span: Span, written: &str, real: &ScanPath) -> Draft {
    let (right, affected) = (respelled(written, real), context.readers(id));
    let message = format!(
        "{} cannot find {} on Linux, because it is spelled {} on disk.",
        affected.short_subject(),
        quote(written),
        context.show_path(real)
    );
    let mut fix = None;
    if right != written {
        fix = Some(Fix::replace(id, format!("Write {}", excerpt(&right)), span.clone(), right));
    }
    Draft::new(id.at(span.start), message, "Use the same upper and lower case as on disk.")
        .about(written)
        .affecting(affected)
        .fixed_by(fix)
}
