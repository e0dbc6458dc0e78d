use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft, Incident};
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
    let cycles = context.incidents(Fault::Cycle, |incident| {
        let target = incident.decision.file?;
        let importer = incident.decision.decided_by?.file;
        if !context.matters_to(incident.agent, importer) {
            return None;
        }
        // Two files that import each other are one cycle, whichever is read first.
        Some((target.min(importer), target.max(importer)))
    });
    cycles.values().filter_map(|incidents| draft(context, incidents)).collect()
}

fn draft(context: &Context, incidents: &[Incident]) -> Option<Draft> {
    let decision = incidents[0].decision;
    let place = decision.decided_by?;
    let target = context.show(decision.file?);
    let affected = context.affected(place.file, incidents.iter().map(|incident| incident.agent));
    let message = format!(
        "{} this import of {target}, because the imports of that file lead back to this one.",
        affected.subject_with_verb("skips", "skip")
    );
    let remedy = "Remove the import, or put it in backticks if it is only a mention.";
    Some(Draft::new(place, message, remedy).about(target).affecting(affected))
}
