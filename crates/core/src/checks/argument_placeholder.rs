use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft};
use crate::base::parse::{Document, Span, text};
use crate::snapshot::Reader;
use crate::spec::Kind;

pub static CHECK: Check = Check {
    code: "argument-placeholder",
    severity: Severity::Info,
    summary: "A skill's shell code has a `$1` that the agent replaces with an argument.",
    explanation: "When a skill or command is called with arguments, Claude Code replaces `$0`, `$1` and so on in \
        its text, in code blocks too. That corrupts a shell function or an `awk` program. Only such uses \
        are reported, once for each file.",
    yields_to: &[],
    bad: &[(
        ".claude/skills/notes/SKILL.md",
        "---\nname: notes\ndescription: Drafts release notes.\n---\n\n```sh\ngit log --oneline | awk '{ print $1 }'\n```\n",
    )],
    good: &[(
        ".claude/skills/notes/SKILL.md",
        "---\nname: notes\ndescription: Drafts release notes.\n---\n\n```sh\ngit log --format=%h\n```\n",
    )],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let drafts = context.own_entries().filter_map(|(id, Reader { agent, location, .. }, document)| {
        let is_filled_in =
            agent.fills_in_arguments && matches!(location.kind(), Some(Kind::Skill | Kind::Prompt));
        let offset = is_filled_in.then(|| own_parameter(document))??;
        let message = format!(
            "{} replaces this parameter with an argument whenever the file is called with enough of them.",
            agent.name
        );
        Some(
            Draft::new(id.at(offset), message, "Move the code into a script, and have the text name that.")
                .naming(vec![agent]),
        )
    });
    drafts.collect()
}

/// Where a code block has a numbered parameter that belongs to a function or to `awk`.
fn own_parameter(document: &Document) -> Option<usize> {
    let has_a_dollar = |fence: &&Span| document.text[(*fence).clone()].contains('$');
    document.markdown().fences.iter().filter(has_a_dollar).find_map(|fence| {
        let mut in_function = false;
        text::lines(&document.text[fence.clone()]).find_map(|line| {
            in_function |= line.text.contains("() {") && !line.text.contains("function");
            let is_own = in_function || line.text.contains("awk ");
            in_function &= !line.text.starts_with('}') && !line.text.ends_with("; }");
            let is_numbered = |(at, _): &(usize, &str)| {
                matches!(
                    line.text.as_bytes()[at + 1..],
                    [b'0'..=b'3'] | [b'0'..=b'3', b' ' | b'"' | b'}' | b',' | b';', ..]
                ) && !line.text[..*at].ends_with('\\')
            };
            let (at, _) = line.text.match_indices('$').find(is_numbered).filter(|_| is_own)?;
            Some(fence.start + line.start + at)
        })
    })
}
