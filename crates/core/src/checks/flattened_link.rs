use bloodstream_report::Severity;
use bloodstream_report::words::quote;

use super::Check;
use super::support::{Affected, Context, Draft};
use crate::base::parse::{Document, text};
use crate::fix::{self, Fix};
use crate::snapshot::{File, FileId, Lookup, Via};
use crate::spec::{AgentLocation, Kind};

pub static CHECK: Check = Check {
    code: "flattened-link",
    severity: Severity::Warning,
    summary: "A symbolic link that was checked out as plain text.",
    explanation: "When `core.symlinks` is off, as is usual on Windows, Git checks a link out as a \
        small file that holds the target's path. The agent then gets that path and nothing else. This is a \
        fault of one checkout and not of the commit, so it is never an error. Git goes on treating the \
        file as a link, and would commit any new text as the link's target. Bloodstream therefore offers \
        no edit unless the file ends in a line break, which a checked-out link never does.",
    yields_to: &[],
    bad: &[("AGENTS.md", "Keep money in whole cents.\n"), ("CLAUDE.md", "AGENTS.md")],
    good: &[("AGENTS.md", "Keep money in whole cents.\n"), ("CLAUDE.md", "@AGENTS.md\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    context.snapshot.live().filter_map(|(id, file, document)| draft(context, id, file, document)).collect()
}

fn draft(context: &Context, id: FileId, file: &File, document: &Document) -> Option<Draft> {
    let (written, target) = fix::lone_path(context.snapshot, file)?;
    let affected = would_be_readers(context, id, file);
    if affected.is_empty() {
        return None;
    }
    let message = format!(
        "{} only the path {} from this file, not what lies there. This is how Git checks out a symbolic link when \
         links are off, as is usual on Windows.",
        affected.subject_with_verb("gets", "get"),
        quote(written),
    );
    let has_imports =
        file.readers().any(|reader| reader.location.is_own && reader.location.imports.is_some());
    let can_import = file.kind == Some(Kind::Instructions)
        && has_imports
        && matches!(target, Lookup::File(_))
        && !written.contains(' ');
    let replacement = if can_import {
        format!("the import {}", quote(&format!("@{written}")))
    } else {
        "a copy of its target".into()
    };
    let shown = context.snapshot.show(&file.path);
    let untrack = quote(&shlex::try_join(["git", "rm", "--cached", "--", &shown]).unwrap_or_default());
    if fix::may_be_a_link_to_git(context.snapshot, file) {
        let remedy = format!(
            "Turn on `core.symlinks` and check the file out again. Or replace it with {replacement}, but run {untrack} \
             before you add it again, or Git commits your text as a broken link."
        );
        return Some(Draft::new(id.at(0), message, remedy).affecting(affected));
    }
    let draft = Draft::new(id.at(0), message, format!("Replace it with {replacement}.")).affecting(affected);
    if !can_import {
        return Some(draft);
    }
    let whole = text::bom_len(&document.text)..document.text.len();
    let fix = Fix::replace(id, "Turn it into an import", whole, format!("@{written}{}", document.newline()));
    let note = format!("If Git ever stored this file as a link, run {untrack} before you add it.");
    Some(draft.fixed_by(fix.noting(note)))
}

/// A link to a folder becomes a file, which only nearly lies where its agents look.
fn would_be_readers(context: &Context, id: FileId, file: &File) -> Affected {
    let mut affected = context.readers(id);
    for origin in &file.origins {
        let Via::NearMiss { location, .. } = origin.via else { continue };
        for AgentLocation { agent, location } in context.snapshot.registry.readers_of(location) {
            affected.add(agent, context.severity_at(agent, &file.path, Some(location)));
        }
    }
    affected
}
