use super::*;
use crate::snapshot::Mistake;

pub static CHECK: Check = Check {
    code: "misplaced-file",
    severity: Severity::Warning,
    summary: "A file is in a place where its agent does not look.",
    explanation: "The file has the name of an agent's file, but it is in an outdated or mistaken place. Examples \
        are `copilot-instructions.md` outside `.github`, `.claude/mcp.json`, `.gemini/GEMINI.md`, \
        `.github/chatmodes` and `AGENT.md`.",
    yields_to: &[],
    bad: &[("copilot-instructions.md", "Keep money in whole cents.\n")],
    good: &[(".github/copilot-instructions.md", "Keep money in whole cents.\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let draft =
        |miss: &NearMiss| miss.draft(context, &format!("it is read only from `{}`", miss.location.path));
    context.near_misses(&[Mistake::Place]).iter().map(draft).collect()
}
