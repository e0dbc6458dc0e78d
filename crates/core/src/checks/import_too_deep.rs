use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft, Incident};
use crate::predict::Fault;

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
    let drafts = context.incidents(Fault::TooManyHops, |it| it.decision.decided_by).into_iter().filter_map(
        |(place, incidents)| {
            let Incident { agent, decision, .. } =
                *incidents.iter().find(|it| context.severity_for(it.agent, place.file) < Severity::Info)?;
            let target = context.show_path(&decision.path);
            let most = agent.locations.iter().find_map(|location| location.imports)?.most_hops;
            let message = format!(
                "{} does not load {target}, because it follows a chain of at most {most} imports.",
                agent.name
            );
            Some(
                Draft::new(
                    place,
                    message,
                    "Import it from a file earlier in the chain, such as the main instruction file.",
                )
                .about(target)
                .affecting(context.affected(place.file, [agent])),
            )
        },
    );
    drafts.collect()
}
