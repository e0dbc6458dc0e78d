use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft, quoted, respell_key};
use crate::base::parse::Document;
use crate::base::parse::frontmatter::Laxity;
use crate::fix::Fix;
use crate::predict::Fault;
use crate::snapshot::FileId;
use crate::spec::Kind;

pub static CHECK: Check = Check {
    code: "bad-description",
    severity: Severity::Error,
    summary: "A skill or subagent whose description is missing, too long or cut short by a `#`.",
    explanation: "The description is all that the model sees of a skill until it picks it. Most agents \
        ignore a skill that has none. Copilot CLI ignores a skill whose description is over 1,024 \
        characters, VS Code cuts the description there, and Claude Code cuts it at 1,536. In YAML a space \
        followed by `#` starts a comment, so a description without quotes ends at that point.",
    yields_to: &["bad-frontmatter"],
    bad: &[(
        ".claude/skills/notes/SKILL.md",
        "---\nname: notes\ndescription: Drafts notes, as agreed in ticket #12, for each release.\n---\n\nList each change once.\n",
    )],
    good: &[(
        ".claude/skills/notes/SKILL.md",
        "---\nname: notes\ndescription: \"Drafts notes, as agreed in ticket #12, for each release.\"\n---\n\nList each change once.\n",
    )],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for entry in context.faulty_entries(Fault::Description) {
        let remedy =
            "Give it a `description` of at most 1,024 characters that says what it does and when to use it.";
        drafts.push(entry.draft(remedy).fixed_by(respell_key(entry.id, entry.document, "description")));
    }
    for (id, file, document) in context.snapshot.prose() {
        if matches!(file.kind, Some(Kind::Skill | Kind::Agent)) {
            drafts.extend(cut_by_hash(context, id, document));
        }
    }
    drafts
}

fn cut_by_hash(context: &Context, id: FileId, document: &Document) -> Option<Draft> {
    let field = document.frontmatter().field("description").filter(|field| field.laxity == Laxity::Strict)?;
    let line = document.text[field.raw.clone()].lines().next()?.trim_end();
    let lost = line.strip_prefix(field.node.text()?)?.trim_start().strip_prefix('#')?;
    // `#12` is text that its author wanted, while `# note` is meant as a comment.
    let is_wanted = lost.starts_with(|first: char| !first.is_whitespace());
    let affected = context.affected(id, context.users(id));
    if !is_wanted || !affected.matters() {
        return None;
    }
    let message = format!(
        "{} this description only up to the ` #`, because that starts a comment in YAML.",
        context.narrowed(affected.clone()).subject_with_verb("reads", "read")
    );
    let span = field.raw.start..field.raw.start + line.len();
    let fix = Fix::replace(id, "Quote the description", span, quoted(line));
    let draft = Draft::new(id.at(field.key_span.start), message, "Put the value in double quotes.");
    Some(draft.about("#").affecting(affected).at_most(Severity::Warning).fixed_by(fix))
}
