use super::*;
use crate::parse::encoding::Encoding;
use crate::report::{Gap, Kind};

pub static CHECK: Check = Check {
    code: "text-encoding",
    severity: Severity::Error,
    summary: "A file that is not UTF-8.",
    explanation: "Agents read their files as UTF-8. UTF-16, which Windows PowerShell writes by default, reaches \
        them as garbage and loses its frontmatter. One Latin-1 byte spoils only that character, but \
        makes Codex drop a skill. The file gets no measures.",
    yields_to: &[],
    bad: &[("CLAUDE.md", "(UTF-16) Keep money in whole cents.")],
    good: &[("CLAUDE.md", "Keep money in whole cents.\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let snapshot = context.snapshot;
    let drafts = snapshot.ids().filter_map(|id| {
        let file = Some(&snapshot[id]).filter(|file| file.kind.is_some() || file.holds_settings())?;
        let (misencoded, affected) = (file.document.as_deref()?.misencoded?, context.readers(id));
        let is_legacy = misencoded.likely == Encoding::Legacy;
        let effect = match (affected.agents.is_empty(), is_legacy) {
            (true, _) => "It was not measured".into(),
            (_, true) if file.kind == Some(Kind::Skill) => {
                "Codex drops such a skill, and other agents get a wrong character here".into()
            }
            (_, true) => format!("{} a wrong character here", affected.they("gets", "get")),
            (_, false) => format!("{} it garbled", affected.they("gets", "get")),
        };
        let message =
            format!("This file is not UTF-8; it looks like {}. {effect}.", misencoded.likely.name());
        let draft = Draft::new((id, misencoded.offset), message, "Save it as UTF-8.")
            .gap(Gap::Read)
            .affecting(affected);
        Some(if is_legacy { draft.at_most(Severity::Warning) } else { draft })
    });
    drafts.collect()
}
