use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft, Incident};
use crate::predict::Fault;
use crate::snapshot::FileOffset;

pub static CHECK: Check = Check {
    code: "import-too-deep",
    severity: Severity::Warning,
    summary: "A chain of imports is longer than the agent follows.",
    explanation: "Claude Code follows a chain of 4 imports, Gemini CLI of 5 and Copilot CLI of 8. The next file is \
        left out, and the agent does not tell you.",
    yields_to: &[],
    bad: &[
        ("CLAUDE.md", "@1.md\n"),
        ("1.md", "@2.md\n"),
        ("2.md", "@3.md\n"),
        ("3.md", "@4.md\n"),
        ("4.md", "@5.md\n"),
        ("5.md", "Keep money in whole cents.\n"),
    ],
    good: &[
        ("CLAUDE.md", "@1.md\n"),
        ("1.md", "@2.md\n"),
        ("2.md", "@3.md\n"),
        ("3.md", "@4.md\n"),
        ("4.md", "Keep money in whole cents.\n"),
    ],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let by_import = context.incidents(Fault::TooManyHops, |incident| incident.decision.decided_by);
    by_import.into_iter().filter_map(|(place, incidents)| draft(context, place, &incidents)).collect()
}

fn draft(context: &Context, place: FileOffset, incidents: &[Incident]) -> Option<Draft> {
    let Incident { agent, decision, .. } =
        *incidents.iter().find(|incident| context.matters_to(incident.agent, place.file))?;
    let target = context.show_path(&decision.path);
    let most = agent.locations.iter().find_map(|location| location.imports)?.most_hops;
    let message = format!(
        "{} does not load {target}, because it follows a chain of at most {most} imports.",
        agent.name
    );
    let remedy = "Import it from a file earlier in the chain, such as the main instruction file.";
    Some(Draft::new(place, message, remedy).about(target).affecting(context.affected(place.file, [agent])))
}
