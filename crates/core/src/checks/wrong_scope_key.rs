use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft, foreign_scope_key};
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
    context.each_rule(|rule| {
        let Some(field) = foreign_scope_key(rule.document, rule.scoping) else { return Vec::new() };
        let (theirs, ours, name) = (&field.key, rule.scoping.key, rule.affected.names());
        let effect = if matches!(rule.activation, Activation::Always(_)) {
            "sends this rule in every chat"
        } else {
            "never attaches this rule to a file"
        };
        let frontmatter = rule.document.frontmatter();
        // Through a link, another agent may be reading the other key.
        let is_certain = !context.snapshot[rule.id].is_linked() && frontmatter.field(ours).is_none();
        let fix = rule
            .rewrite(format!("Replace the key {theirs} with {ours}"), field, &patterns(frontmatter, theirs))
            .filter(|_| is_certain);
        let draft = Draft::new(
            rule.id.at(field.key_span.start),
            format!("{name} ignores the key `{theirs}`, so it {effect}."),
            format!("Put the patterns under `{ours}` instead."),
        );
        vec![draft.affecting(rule.affected.clone()).fixed_by(fix)]
    })
}
