use bloodstream_report::Severity;
use bloodstream_report::words::quote;

use super::support::{At, Context, Draft, Rule};
use super::{Check, limit_reached};
use crate::base::parse::frontmatter::Field;
use crate::base::parse::glob::Glob;
use crate::base::work_budget::WorkBudget;
use crate::fix::Fix;
use crate::snapshot::{Bound, Lookup};
use crate::spec::{Activation, PatternFlaw, patterns};

pub static CHECK: Check = Check {
    code: "bad-glob",
    severity: Severity::Warning,
    summary: "A rule's file pattern that cannot match, the way its agent reads it.",
    explanation: "VS Code reads `applyTo` only as one string with commas between the patterns. It \
        never matches a pattern that starts with `./` or `/`, that names only a folder, or that has a \
        space or another brace inside braces. Cline reads `paths` only as a list. For every agent, square \
        brackets stand for one of the characters between them, so they do not match a folder called \
        `[id]`.",
    yields_to: &["bad-frontmatter", "wrong-scope-key"],
    bad: &[
        (
            ".github/instructions/web.instructions.md",
            "---\napplyTo: \"./web/**\"\n---\n\nUse the shared palette.\n",
        ),
        ("web/site.css", ""),
    ],
    good: &[
        (
            ".github/instructions/web.instructions.md",
            "---\napplyTo: \"web/**\"\n---\n\nUse the shared palette.\n",
        ),
        ("web/site.css", ""),
    ],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let work_budget = WorkBudget::default();
    let mut drafts = context.each_rule(|rule| check(context, rule, &work_budget));
    drafts.extend(limit_reached::if_spent(&work_budget, "check every rule's patterns"));
    drafts
}

fn check(context: &Context, rule: &Rule, work_budget: &WorkBudget) -> Vec<Draft> {
    let (frontmatter, key, name) = (rule.document.frontmatter(), rule.scoping.key, rule.affected.names());
    let (field, written) = (frontmatter.field(key), patterns(frontmatter, key));
    let misread = |message: String| {
        let shape = if rule.scoping.takes_list {
            "a list of patterns"
        } else {
            "one string, with commas between patterns"
        };
        let draft = Draft::new(
            rule.id.at(field.map_or(0, |it| it.key_span.start)),
            message,
            format!("Write `{key}` once, as {shape}."),
        );
        draft.affecting(rule.affected.clone())
    };
    let rewritten = || field.and_then(|field| rule.rewrite(format!("Rewrite {key}"), field, &written));
    match (&rule.activation, field) {
        (Activation::Misread { why, is_sent }, _) => {
            let effect = if *is_sent { "sends this rule in every chat" } else { "never attaches this rule" };
            vec![misread(format!("{name} {effect}: {why}.")).fixed_by(rewritten())]
        }
        (Activation::Patterns(read), _) if read.len() < written.len() && !rule.scoping.takes_list => {
            vec![
                misread(format!("{name} keeps only the first quoted string of `{key}`."))
                    .fixed_by(rewritten()),
            ]
        }
        (Activation::Patterns(_), _) if frontmatter.fields.iter().filter(|it| it.key == key).count() > 1 => {
            let draft = misread(format!("{name} reads only one `{key}`, and this file has the key twice."));
            let last = frontmatter.fields.iter().rfind(|it| it.key == key).map_or(0, |it| it.key_span.start);
            vec![Draft { at: At::Text(rule.id.at(last)), ..draft }]
        }
        (Activation::Patterns(read), Some(field)) => {
            let affordable = read.iter().take_while(|_| work_budget.spend(field.raw.len() / 64));
            affordable.filter_map(|pattern| flawed(context, rule, field, pattern, work_budget)).collect()
        }
        _ => Vec::new(),
    }
}

fn flawed(
    context: &Context,
    rule: &Rule,
    field: &Field,
    pattern: &str,
    work_budget: &WorkBudget,
) -> Option<Draft> {
    let raw = &rule.document.text[field.raw.clone()];
    let start = raw.find(pattern).map(|offset| field.raw.start + offset);
    let at = rule.id.at(start.unwrap_or(field.key_span.start));
    let glob = (rule.scoping.compile)(pattern);
    work_budget.spend(Glob::steps_to_compile(glob.as_ref()));
    let Some(glob) = glob else {
        let message = format!(
            "The pattern {} has so many alternatives or `**` that an agent may refuse it.",
            quote(pattern)
        );
        return Some(
            Draft::new(at, message, "Split it into simpler patterns.")
                .about(pattern)
                .affecting(rule.affected.clone()),
        );
    };
    let PatternFlaw { why, mended } = (rule.scoping.flaw)(pattern).or_else(|| {
        // A pattern that spells a real folder, and still cannot match what is in it.
        let literal = pattern.split('*').next()?.trim_end_matches('/');
        let is_folder = matches!(
            context.snapshot.resolve(&rule.anchor.follow(literal), &Bound::Workspace),
            Lookup::Folder(_)
        );
        match is_folder {
            true if literal.contains('[') => {
                Some(PatternFlaw { why: "square brackets stand for one of the characters between them, not for a folder of that name", mended: None })
            }
            true if literal == pattern
                && !glob.matches(&format!("{literal}/a"))
                && rule.scoping.needs_file_patterns =>
            {
                Some(PatternFlaw {
                    why: "a folder's name does not match the files in it",
                    mended: Some(format!("{literal}/**")),
                })
            }
            _ => None,
        }
    })?;
    let mended = mended.filter(|mended| (rule.scoping.flaw)(mended).is_none());
    let remedy =
        mended.as_ref().map_or("Rewrite the pattern.".into(), |mended| format!("Write {}.", quote(mended)));
    // Unquoted, a value that starts with `*` would no longer be YAML.
    let keeps_yaml = |mended: &String| !mended.starts_with(['*', '{']) || raw.contains(['"', '\'']);
    let fix = mended.filter(keeps_yaml).zip(start.filter(|_| raw.matches(pattern).count() == 1));
    let fix = fix.map(|(mended, start)| {
        Fix::replace(rule.id, format!("Write {mended}"), start..start + pattern.len(), mended)
    });
    let message = format!(
        "{} does not attach this rule to the files that {} is meant to match: {why}.",
        rule.affected.names(),
        quote(pattern)
    );
    Some(Draft::new(at, message, remedy).about(pattern).affecting(rule.affected.clone()).fixed_by(fix))
}
