use bloodstream_report::Severity;
use bloodstream_report::words::{excerpt, quote};

use super::Check;
use super::support::{Context, DeadPath, Draft, Imported, is_counterexample, respelled};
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
    let mentioned = context.dead_paths().filter_map(|path| miscased_mention(context, &path));
    let imported = context.imports().filter_map(|imported| miscased_import(context, &imported));
    mentioned.chain(imported).collect()
}

fn miscased_mention(context: &Context, path: &DeadPath) -> Option<Draft> {
    let real = path.other_case.as_ref()?;
    // A bare `Tests/` in backticks may well be another folder than this `tests/`.
    let is_a_bare_name = !path.written.trim_end_matches('/').contains(['/', '.']);
    if is_a_bare_name || (path.form == Form::Backticks && is_contrasted(path, real)) {
        return None;
    }
    Some(draft(context, path.reference.file, path.reference.span.clone(), path.written, real))
}

fn miscased_import(context: &Context, imported: &Imported) -> Option<Draft> {
    let target = imported.import.target.as_ref()?;
    let fails_on_linux =
        imported.import.lookup == Lookup::Absent || context.snapshot.tree.is_miscased(target);
    let real = context.other_case(target).filter(|_| fails_on_linux && imported.written.contains('.'))?;
    Some(draft(context, imported.file, imported.import.span.clone(), imported.written, &real))
}

/// A rule on naming shows the wrong spelling on purpose, near the right one.
fn is_contrasted(path: &DeadPath, real: &ScanPath) -> bool {
    const BYTES_EACH_SIDE: usize = 200;
    let text = &path.document.text;
    let start = text.ceil_char_boundary(path.offset().saturating_sub(BYTES_EACH_SIDE));
    let end = text.floor_char_boundary(path.offset() + BYTES_EACH_SIDE);
    is_counterexample(path.document, path.offset())
        && text[start..end].contains(&respelled(path.written, real))
}

fn draft(context: &Context, id: FileId, span: Span, written: &str, real: &ScanPath) -> Draft {
    let affected = context.readers(id);
    let message = format!(
        "{} cannot find {} on Linux, because it is spelled {} on disk.",
        affected.short_subject(),
        quote(written),
        context.show_path(real)
    );
    let draft = Draft::new(id.at(span.start), message, "Use the same upper and lower case as on disk.")
        .about(written)
        .affecting(affected);
    let right = respelled(written, real);
    if right == written {
        return draft;
    }
    draft.fixed_by(Fix::replace(id, format!("Write {}", excerpt(&right)), span, right))
}
