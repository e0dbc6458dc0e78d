use std::collections::BTreeMap;

use bloodstream_report::words::quote;
use bloodstream_report::{Mode, Severity};

use super::Check;
use super::support::{Context, Draft};
use crate::snapshot::Lookup;

pub static CHECK: Check = Check {
    code: "import-not-expanded",
    severity: Severity::Warning,
    summary: "A file has an `@` import, but an agent that reads it does not support imports.",
    explanation: "Codex, opencode and Copilot in VS Code send `@path` to the model as plain text. This is a \
        warning only when the workspace is clearly set up for that agent and the file holds nothing but \
        imports. Otherwise it is a hint, because the model may still decide to open the path.",
    yields_to: &[],
    bad: &[
        ("CLAUDE.md", "@guides/money.md\n"),
        ("guides/money.md", "Keep money in whole cents.\n"),
        ("opencode.json", "{}\n"),
    ],
    good: &[
        ("CLAUDE.md", "@guides/money.md\n"),
        ("guides/money.md", "Keep money in whole cents.\n"),
        ("opencode.json", "{ \"instructions\": [\"guides/money.md\"] }\n"),
    ],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let mut drafts = BTreeMap::new();
    let mut candidates: Vec<_> = context.predictions.agents.iter().collect();
    candidates.retain(|predictions| {
        predictions.agent.sends_imports_as_text
            && !context.predictions.is_cut_short
            && predictions.starts.iter().all(|start| start.is_certain)
            && context.usage.is_set_up(predictions.agent, None)
    });
    for it in context.imports() {
        let Lookup::File(target) = &it.import.lookup else { continue };
        let target = context.snapshot.by_path.get(target).filter(|_| !drafts.contains_key(&it.file));
        let left_without = candidates.iter().filter(|predictions| {
            let gets = |id| predictions.modes.get(id).is_some_and(|mode| *mode <= Mode::Glob);
            // Where the file is another vendor's and the agent has text of its own, nothing was meant for it.
            let is_its_main_file = || {
                context.snapshot[it.file]
                    .readers()
                    .any(|it| it.agent == predictions.agent && it.location.is_own)
                    || predictions.starts.first().is_some_and(|start| start.loaded.len() == 1)
            };
            gets(&it.file) && target.is_some_and(|id| !gets(id)) && is_its_main_file()
        });
        let affected = context.affected(it.file, left_without.map(|predictions| predictions.agent));
        if affected.matters() {
            let is_a_shim = crate::predict::repetition::eligible(&it.document.text).all(|line| {
                line.text.trim_start_matches(crate::base::parse::text::is_space).starts_with('@')
            });
            let is_certain =
                is_a_shim && affected.agents.iter().any(|agent| context.usage.is_plainly_set_up(agent));
            let message = format!(
                "{} imports, so the model gets this line but not the text of {}.",
                affected.subject_with_verb("does not support", "do not support"),
                quote(it.written)
            );
            let draft = Draft::new(
                it.file.at(it.import.span.start),
                message,
                "Move the text here, or tell the agent in words to read that file.",
            );
            drafts.insert(it.file, draft.affecting(affected).hint_if(!is_certain));
        }
    }
    drafts.into_values().collect()
}
