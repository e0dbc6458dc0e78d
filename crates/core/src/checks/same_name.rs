use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft};
use crate::predict::Fault;
use crate::snapshot::FileId;

pub static CHECK: Check = Check {
    code: "same-name",
    severity: Severity::Warning,
    summary: "A skill, command or subagent that is hidden by another one with the same name.",
    explanation: "An agent offers only one of the two. Claude Code prefers a personal skill to the \
        project's, Gemini CLI prefers `.agents` to `.gemini`, and Copilot CLI prefers `.github` to \
        `.agents`. Identical copies are not reported, and neither is a file with which a project or a \
        package deliberately overrides a more general one.",
    yields_to: &["bad-name"],
    bad: &[
        (
            ".gemini/skills/notes/SKILL.md",
            "---\nname: notes\ndescription: Drafts notes for Gemini.\n---\n\nList each change once.\n",
        ),
        (
            ".agents/skills/notes/SKILL.md",
            "---\nname: notes\ndescription: Drafts release notes.\n---\n\nList each change once.\n",
        ),
    ],
    good: &[
        (
            ".gemini/skills/changes/SKILL.md",
            "---\nname: changes\ndescription: Drafts release notes.\n---\n\nList each change once.\n",
        ),
        (
            ".agents/skills/notes/SKILL.md",
            "---\nname: notes\ndescription: Drafts release notes.\n---\n\nList each change once.\n",
        ),
    ],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let anchor = |id: FileId| context.snapshot[id].readers().next().map(|reader| reader.anchor);
    let clashes = context.incidents(Fault::SameName, |it| {
        let (loser, winner) = (it.decision.file?, it.decision.decided_by?.file);
        let is_an_override = context.is_in_workspace(winner) && anchor(winner) != anchor(loser);
        (!is_an_override).then_some(loser)
    });
    let drafts = clashes.into_iter().filter_map(|(loser, incidents)| {
        let (file, affected) =
            (&context.snapshot[loser], context.affected(loser, incidents.iter().map(|it| it.agent)));
        let winner =
            incidents.iter().find(|it| affected.agents.contains(&it.agent))?.decision.decided_by?.file;
        // A copy kept for another vendor's agent is meant to lose here.
        let is_theirs = file.readers().any(|it| {
            affected.agents.contains(&it.agent) && (it.location.is_own || it.location.is_neutral())
        });
        let offset =
            file.document.as_deref()?.frontmatter().field("name").map_or(0, |field| field.key_span.start);
        let message = format!(
            "{} this file: {} has the same name, and is offered in its place.",
            affected.subject_with_verb("ignores", "ignore"),
            context.show(winner)
        );
        affected.matters().then(|| {
            Draft::new(loser.at(offset), message, "Rename or remove one of the two.")
                .affecting(affected)
                .hint_if(!is_theirs)
        })
    });
    drafts.collect()
}
