use super::*;
use crate::parse::markdown;
use crate::report::Kind;
use crate::snapshot::{DeadReference, Target};
use crate::words::quote;
use foldhash::HashSet;

pub static CHECK: Check = Check {
    code: "missing-script",
    severity: Severity::Warning,
    summary: "A package script that the nearest manifests lack.",
    explanation: "An agent told to run it gets an error and starts to guess. A command with a flag or `cd` that \
        could point at another package is left alone, and so is a script that a package further \
        down has. It is only a hint where the sentence hedges, and in skills and prompts, which are \
        often written for any project.",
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
    let references = context.snapshot.dead_references.iter().filter(|_| context.saw_every_folder);
    let mut drafts: Vec<_> = references.filter_map(|it| Some((it.file, draft(context, it)?))).collect();
    // Each script is told once for a file, where it is surest.
    drafts.sort_by_key(|(_, draft)| draft.ceiling);
    let mut seen = HashSet::default();
    drafts.retain(|(file, draft)| seen.insert((*file, draft.subject.clone())));
    drafts.into_iter().map(|(_, draft)| draft).collect()
}

fn draft(context: &Context, reference: &DeadReference) -> Option<Draft> {
    let Target::Script { manifest } = reference.target else { return None };
    let (id, offset) = (reference.file, reference.span.start);
    let (document, affected) = (context.snapshot[id].document.as_deref()?, context.readers(id));
    let name = &document.text[reference.span.clone()];
    let is_hedged = match markdown::covers(&document.markdown().fences, offset) {
        true => is_counterexample(document, offset),
        false => is_illustration(document, offset) || is_run_elsewhere(document, offset),
    };
    let message = format!(
        "There is no script {} in {}, or in a package above or below it, so {} cannot run it.",
        quote(name),
        context.show(manifest),
        affected.briefly()
    );
    let draft = Draft::new((id, offset), message, "Name a script that exists, or add this one.").about(name);
    Some(
        draft.affecting(affected).hint_if(is_hedged || context.snapshot[id].kind != Some(Kind::Instructions)),
    )
}
