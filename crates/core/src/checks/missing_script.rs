use bloodstream_report::words::{self, quote};
use bloodstream_report::{Gap, Severity};
use foldhash::HashSet;

use super::Check;
use super::support::{Context, Draft, SeverityOrder, is_counterexample, is_illustration, is_run_elsewhere};
use crate::base::parse::data::Syntax;
use crate::base::parse::markdown;
use crate::snapshot::{DeadReference, FileId, Target};
use crate::spec::Kind;

pub static CHECK: Check = Check {
    code: "missing-script",
    severity: Severity::Warning,
    summary: "The text names a package script that `package.json` does not have.",
    explanation: "An agent that is told to run the script gets an error and starts to guess. A command is not \
        reported when a flag, a `cd` or the sentence points at another package, when a package further \
        down has the script, or when the file is part of a template for new projects. It is only a hint \
        when it reads like an example, and in skills and prompts, which are often written for any \
        project. If a `package.json` cannot be parsed, its scripts are unknown: that file is reported \
        instead, and the scan is partial.",
    yields_to: &[],
    bad: &[
        ("AGENTS.md", "Start the site with `npm run preview`.\n"),
        ("package.json", "{ \"scripts\": { \"serve\": \"vite\" } }\n"),
    ],
    good: &[
        ("AGENTS.md", "Start the site with `npm run serve`.\n"),
        ("package.json", "{ \"scripts\": { \"serve\": \"vite\" } }\n"),
    ],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let mut missing = Vec::new();
    let mut drafts = Vec::new();
    let mut unparsed = HashSet::default();
    for reference in &context.snapshot.dead_references {
        match reference.target {
            Target::Script { manifest } if context.saw_every_folder => {
                missing.extend(
                    missing_script(context, reference, manifest).map(|draft| (reference.file, draft)),
                );
            }
            Target::UncheckedScript { manifest } if unparsed.insert(manifest) => {
                drafts.extend(unparsed_manifest(context, reference.file, manifest));
            }
            _ => {}
        }
    }
    // Each script is reported once for a file, where it is surest.
    missing.sort_by_key(|(_, draft)| draft.max_severity.worst_first());
    let mut seen = HashSet::default();
    missing.retain(|(file, draft)| seen.insert((*file, draft.subject.clone())));
    drafts.extend(missing.into_iter().map(|(_, draft)| draft));
    drafts
}

fn missing_script(context: &Context, reference: &DeadReference, manifest: FileId) -> Option<Draft> {
    const MOST_COMPARED: usize = 300;
    let (file, offset) = (&context.snapshot[reference.file], reference.span.start);
    let document = file.document.as_deref()?;
    let is_prose = !markdown::covers(&document.markdown().fences, offset);
    let is_example = is_prose && is_illustration(document, offset);
    let may_be_for_any_project = file.kind != Some(Kind::Instructions);
    if (is_prose && is_run_elsewhere(document, offset)) || (is_example && may_be_for_any_project) {
        return None;
    }
    let name = &document.text[reference.span.clone()];
    let suggestion = words::suggestion(name, context.snapshot.script_names(manifest).take(MOST_COMPARED));
    let is_disowned = is_counterexample(document, offset);
    if is_disowned && suggestion.is_none() {
        return None;
    }
    let affected = context.readers(reference.file);
    let message = format!(
        "{} cannot run the script {}: it is not in {}, or in a package above or below it.",
        affected.short_subject(),
        quote(name),
        context.show(manifest)
    );
    let remedy = suggestion.unwrap_or_else(|| "Name a script that exists, or add this one.".into());
    let draft = Draft::new(reference.file.at(offset), message, remedy).about(name).affecting(affected);
    Some(draft.hint_if(is_example || is_disowned || may_be_for_any_project))
}

fn unparsed_manifest(context: &Context, named_in: FileId, manifest: FileId) -> Option<Draft> {
    let document = context.snapshot[manifest].document.as_deref()?;
    let error = document.data(Syntax::Json).as_ref().err()?;
    let (offset, fault, remedy) = match document.misencoded {
        Some(misencoded) => {
            (0, format!("is not UTF-8 (it looks like {})", misencoded.likely.name()), "Save it as UTF-8.")
        }
        None => {
            (error.offset, format!("is not valid JSON ({})", error.cause), "Correct the syntax at this line.")
        }
    };
    let message = format!(
        "This file {fault}, so the scripts that {} names could not be checked.",
        context.show(named_in)
    );
    Some(Draft::new(manifest.at(offset), message, remedy).affecting(context.readers(named_in)).gap(Gap::Read))
}
