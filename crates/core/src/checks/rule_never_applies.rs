use bloodstream_report::Severity;

use super::{Check, Context, Draft};
use crate::spec::Activation;

pub static CHECK: Check = Check {
    code: "rule-never-applies",
    severity: Severity::Warning,
    summary: "A rule does not say when it applies.",
    explanation: "VS Code uses an instructions file without `applyTo` or a description only when you attach it by \
        hand. Cursor does the same with a rule that has no frontmatter. A rule that is manual on \
        purpose, or that another file points to, is not reported.",
    yields_to: &["bad-frontmatter", "wrong-scope-key", "flattened-link"],
    bad: &[(".cursor/rules/web.mdc", "Use the shared palette.\n")],
    good: &[(".cursor/rules/web.mdc", "---\nalwaysApply: true\n---\n\nUse the shared palette.\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    context.each_rule(|rule| {
        let (frontmatter, name) = (rule.document.frontmatter(), rule.affected.names());
        let is_deliberate =
            frontmatter.field("alwaysApply").is_some() || frontmatter.text("trigger") == Some("manual");
        let (message, remedy, is_doubtful) = match rule.activation {
            _ if is_deliberate
                || rule.document.is_blank()
                || context.snapshot.mentioned.contains(&context.snapshot[rule.id].path) =>
            {
                return Vec::new();
            }
            Activation::Manual(why) => (
                format!("{name} never applies this rule automatically: {why}."),
                format!("In its frontmatter, add `{}` with the files that it is for, or a `description` that says when to use it.", rule.scoping.key),
                false,
            ),
            Activation::Unknown(why) => {
                let Some(mode) = rule.scoping.mode else { return Vec::new() };
                (format!("{name} may never apply this rule: {why}."), mode.remedy.into(), frontmatter.field(mode.key).is_none())
            }
            _ => return Vec::new(),
        };
        let offset = frontmatter.field("trigger").map_or(0, |field| field.key_span.start);
        vec![
            Draft::new(rule.id.at(offset), message, remedy)
                .affecting(rule.affected.clone())
                .hint_if(is_doubtful),
        ]
    })
}
