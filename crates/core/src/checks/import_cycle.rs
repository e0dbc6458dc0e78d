use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft};
use crate::predict::Fault;

pub static CHECK: Check = Check {
    code: "import-cycle",
    severity: Severity::Warning,
    summary: "Files import each other in a circle.",
    explanation: "Agents load each file of the circle once and skip the import that closes it. The order of the \
        text then depends on which of the files the agent reads first.",
    yields_to: &[],
    bad: &[("CLAUDE.md", "@a.md\n"), ("a.md", "@b.md\n"), ("b.md", "@a.md\n")],
    good: &[("CLAUDE.md", "@a.md\n"), ("a.md", "@b.md\n"), ("b.md", "Keep money in whole cents.\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let cycles = context.incidents(Fault::Cycle, |it| {
        let (target, importer) = (it.decision.file?, it.decision.decided_by?.file);
        (context.severity_for(it.agent, importer) < Severity::Info)
            .then_some((target.min(importer), target.max(importer)))
    });
    let drafts = cycles.into_values().filter_map(|incidents| {
        let (place, target) = (incidents[0].decision.decided_by?, context.show(incidents[0].decision.file?));
        let affected = context.affected(place.file, incidents.iter().map(|it| it.agent));
        let message = format!(
            "{} this import of {target}, because the imports of that file lead back to this one.",
            affected.subject_with_verb("skips", "skip")
        );
        Some(
            Draft::new(place, message, "Remove the import, or put it in backticks if it is only a mention.")
                .about(target)
                .affecting(affected),
        )
    });
    drafts.collect()
}
