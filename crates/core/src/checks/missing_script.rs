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

/// The draft for a script, and the file that names the script.
struct Mention {
    file: FileId,
    draft: Draft,
}

fn run(context: &Context) -> Vec<Draft> {
    let mut drafts = Vec::new();
    let mut mentions = Vec::new();
    let mut unparsed = HashSet::default();
    for reference in &context.snapshot.dead_references {
        if let Target::Script { manifest } = reference.target
            && context.saw_every_folder
            && let Some(draft) = missing_script(context, reference, manifest)
        {
            mentions.push(Mention { file: reference.file, draft });
        }
        if let Target::UncheckedScript { manifest } = reference.target
            && unparsed.insert(manifest)
        {
            drafts.extend(unparsed_manifest(context, reference.file, manifest));
        }
    }
    // Each script is reported once for a file, where it is surest.
    mentions.sort_by_key(|mention| mention.draft.max_severity.worst_first());
    let mut reported = HashSet::default();
    for Mention { file, draft } in mentions {
        if reported.insert((file, draft.subject.clone())) {
            drafts.push(draft);
        }
    }
    drafts
}

fn missing_script(context: &Context, reference: &DeadReference, manifest: FileId) -> Option<Draft> {
    const MOST_COMPARED: usize = 300;
    let file = &context.snapshot[reference.file];
    let offset = reference.span.start;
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
    let draft = |offset: usize, fault: String, remedy: &str| {
        let message = format!(
            "This file {fault}, so the scripts that {} names could not be checked.",
            context.show(named_in)
        );
        Draft::new(manifest.at(offset), message, remedy).affecting(context.readers(named_in)).gap(Gap::Read)
    };
    Some(match document.misencoded {
        Some(misencoded) => draft(
            0,
            format!("is not UTF-8 (it looks like {})", misencoded.likely.name()),
            "Save it as UTF-8.",
        ),
        None => draft(
            error.offset,
            format!("is not valid JSON ({})", error.cause),
            "Correct the syntax at this line.",
        ),
    })
}
