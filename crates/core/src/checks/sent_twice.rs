use bloodstream_report::Severity;
use bloodstream_report::words::number;
use foldhash::HashSet;

use super::Check;
use super::support::{Context, Draft};
use crate::predict::Fault;
use crate::snapshot::Via;

pub static CHECK: Check = Check {
    code: "sent-twice",
    severity: Severity::Warning,
    summary: "One file that an agent sends twice in the same chat.",
    explanation: "Gemini CLI sends a file once for each import of it. Copilot CLI reads both \
        `AGENTS.md` and `CLAUDE.md`, and sends `AGENTS.md` a second time when `CLAUDE.md` imports it. This \
        is reported only for an agent that the workspace is set up for.",
    yields_to: &[],
    bad: &[
        ("GEMINI.md", "@guides/money.md\n\n@guides/money.md\n"),
        ("guides/money.md", "Keep money in whole cents.\n"),
    ],
    good: &[("GEMINI.md", "@guides/money.md\n"), ("guides/money.md", "Keep money in whole cents.\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let by_import = context.incidents(Fault::SentTwice, |it| {
        let id = it
            .decision
            .file
            .filter(|_| context.usage.is_set_up(it.agent, context.snapshot.layout.folder_index(it.from)))?;
        // When the second time is under its own name, the import that came first is the one to change.
        let first_import = context.snapshot[id].origins.iter().find_map(|origin| match origin.via {
            Via::Import { by, offset, syntax } if syntax.agent().id == it.agent.id => Some(by.at(offset)),
            _ => None,
        });
        Some((it.decision.decided_by.or(first_import)?, id))
    });
    let doubled: HashSet<_> = by_import.keys().map(|(_, id)| *id).collect();
    let causes = by_import.iter().filter(|((place, _), _)| !doubled.contains(&place.file));
    let drafts = causes.map(|(&(place, id), incidents)| {
        let (affected, target) =
            (context.affected(place.file, incidents.iter().map(|it| it.agent)), context.show(id));
        let tokens = number(incidents[0].decision.start_tokens());
        let remedy =
            match context.snapshot[id].readers().any(|reader| affected.agents.contains(&reader.agent)) {
                true => format!(
                    "{} {target} without the import. To have it sent once, make {} a symbolic link to it.",
                    affected.subject_with_verb("reads", "read"),
                    context.show(place.file)
                ),
                false => format!("Import {target} only once."),
            };
        let message = format!(
            "{} {target} twice because of this import, which wastes {tokens} tokens in each chat.",
            affected.subject_with_verb("sends", "send")
        );
        Draft::new(place, message, remedy).about(target).affecting(affected)
    });
    drafts.collect()
}
