use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft, Rule, foreign_scope_key};
use crate::spec::{Activation, patterns};

pub static CHECK: Check = Check {
    code: "wrong-scope-key",
    severity: Severity::Warning,
    summary: "A rule names its files under a key that its agent does not read.",
    explanation: "Claude Code and Cline read `paths`, Copilot reads `applyTo`, and Cursor and Windsurf read \
        `globs`. Letter case matters. With any other key, Claude Code and Cline send the rule in every \
        chat, and the others never attach it to a file.",
    yields_to: &["bad-frontmatter"],
    bad: &[
        (".claude/rules/web.md", "---\nglobs: \"web/**/*.css\"\n---\n\nUse the shared palette.\n"),
        ("web/site.css", ""),
    ],
    good: &[
        (".claude/rules/web.md", "---\npaths:\n  - \"web/**/*.css\"\n---\n\nUse the shared palette.\n"),
        ("web/site.css", ""),
    ],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    context.each_rule(|rule| draft(context, rule))
}

fn draft(context: &Context, rule: &Rule) -> Option<Draft> {
    let field = foreign_scope_key(rule.document, rule.scoping)?;
    let wrong_key = &field.key;
    let right_key = rule.scoping.key;
    let name = rule.affected.names();
    let effect = if matches!(rule.activation, Activation::Always(_)) {
        "sends this rule in every chat"
    } else {
        "never attaches this rule to a file"
    };
    let message = format!("{name} ignores the key `{wrong_key}`, so it {effect}.");
    let remedy = format!("Put the patterns under `{right_key}` instead.");
    let draft =
        Draft::new(rule.id.at(field.key_span.start), message, remedy).affecting(rule.affected.clone());

    let frontmatter = rule.document.frontmatter();
    // Through a link, another agent may be reading the other key.
    if context.snapshot[rule.id].is_linked() || frontmatter.field(right_key).is_some() {
        return Some(draft);
    }
    let title = format!("Replace the key {wrong_key} with {right_key}");
    Some(draft.fixed_by(rule.rewrite(title, field, &patterns(frontmatter, wrong_key))))
}
