use bloodstream_report::Severity;

use super::Check;
use super::support::{Context, Draft, FaultyEntry};
use crate::base::parse::text::BOM;
use crate::fix::Fix;
use crate::predict::Fault;

pub static CHECK: Check = Check {
    code: "byte-order-mark",
    severity: Severity::Error,
    summary: "A byte order mark that makes an agent ignore the file.",
    explanation: "Some Windows editors put an invisible character, the byte order mark, at the start \
        of a file. Codex then does not recognise the first `---` line, finds no frontmatter and ignores \
        the skill. The mark is not reported in files whose agents do not mind it.",
    yields_to: &[],
    bad: &[(
        ".agents/skills/notes/SKILL.md",
        "\u{FEFF}---\nname: notes\ndescription: Drafts release notes.\n---\n\nList each change once.\n",
    )],
    good: &[(
        ".agents/skills/notes/SKILL.md",
        "---\nname: notes\ndescription: Drafts release notes.\n---\n\nList each change once.\n",
    )],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let draft = |entry: &FaultyEntry| {
        let fix = Fix::replace(entry.id, "Remove the byte order mark", 0..BOM.len_utf8(), "");
        entry.draft("Save it as UTF-8 without a byte order mark (BOM).").fixed_by(fix)
    };
    context.faulty_entries(Fault::ByteOrderMark).iter().map(draft).collect()
}
