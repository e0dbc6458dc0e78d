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
    let rejected = context.faulty_entries(Fault::Description);
    let drafts = rejected.iter().map(|entry| {
        entry
            .draft("Give it a `description` of at most 1,024 characters that says what it does and when to use it.")
            .fixed_by(respell_key(entry.id, entry.document, "description"))
    });
    let entries =
        context.snapshot.prose().filter(|(_, file, _)| matches!(file.kind, Some(Kind::Skill | Kind::Agent)));
    drafts.chain(entries.filter_map(|(id, _, document)| cut_by_hash(context, id, document))).collect()
}

/// `#12` is text that its author wanted; `# note` is a comment.
fn cut_by_hash(context: &Context, id: FileId, document: &Document) -> Option<Draft> {
    let field = document.frontmatter().field("description").filter(|field| field.laxity == Laxity::Strict)?;
    let line = document.text[field.raw.clone()].lines().next()?.trim_end();
    let lost = line.strip_prefix(field.node.text()?)?.trim_start().strip_prefix('#')?;
    let affected = context.affected(id, context.users(id));
    (lost.starts_with(|first: char| !first.is_whitespace()) && affected.matters()).then(|| {
        let message = format!(
            "{} this description only up to the ` #`, because that starts a comment in YAML.",
            context.narrowed(affected.clone()).subject_with_verb("reads", "read")
        );
        let fix = Fix::replace(
            id,
            "Quote the description",
            field.raw.start..field.raw.start + line.len(),
            quoted(line),
        );
        let draft =
            Draft::new(id.at(field.key_span.start), message, "Put the value in double quotes.").about("#");
        draft.affecting(affected).at_most(Severity::Warning).fixed_by(fix)
    })
}
