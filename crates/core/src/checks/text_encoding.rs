use bloodstream_report::{Gap, Severity};

use super::Check;
use super::support::{Affected, Context, Draft};
use crate::base::parse::encoding::{self, Encoding, Misencoded};
use crate::snapshot::FileId;
use crate::spec::Kind;

pub static CHECK: Check = Check {
    code: "text-encoding",
    severity: Severity::Error,
    summary: "A file is not saved as UTF-8.",
    explanation: "Agents read their files as UTF-8. A file in UTF-16, which Windows PowerShell writes by default, \
        reaches them as garbage and loses its frontmatter. The same happens to lines that PowerShell's \
        `>>` appends to a UTF-8 file. A Latin-1 byte spoils only that one character, but it makes Codex \
        drop a skill. Bloodstream does not measure a file that is not valid UTF-8.",
    yields_to: &[],
    bad: &[("CLAUDE.md", "(UTF-16) Keep money in whole cents.")],
    good: &[("CLAUDE.md", "Keep money in whole cents.\n")],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    context.snapshot.ids().filter_map(|id| check_file(context, id)).collect()
}

fn check_file(context: &Context, id: FileId) -> Option<Draft> {
    let file = &context.snapshot[id];
    let document = file.document.as_deref()?;
    if file.kind.is_none() && !file.holds_settings() {
        return None;
    }
    let affected = context.readers(id);
    let draft = match document.misencoded {
        Some(misencoded) if matches!(misencoded.likely, Encoding::Utf16 | Encoding::Utf32) => {
            garbled(id, misencoded, &affected)
        }
        Some(misencoded) if misencoded.likely == Encoding::Legacy => {
            legacy(context, id, misencoded, &affected)
        }
        // A picture, too, has zero bytes that look like UTF-16.
        Some(misencoded) if !file.is_markdown() && !file.holds_settings() => {
            garbled(id, misencoded, &affected)
        }
        misencoded => match encoding::appended_utf16(&document.text) {
            Some(offset) => partly_garbled(id, offset, &affected),
            None => garbled(id, misencoded?, &affected),
        },
    };
    let draft = draft.affecting(affected).hint_if(file.is_out_of_use());
    let is_unmeasured = document.misencoded.is_some() && !file.is_out_of_use();
    Some(if is_unmeasured { draft.gap(Gap::Read) } else { draft })
}

fn garbled(id: FileId, misencoded: Misencoded, affected: &Affected) -> Draft {
    let effect = if affected.is_empty() {
        "Bloodstream cannot measure this file".into()
    } else {
        format!("{} this file as garbage", affected.subject_with_verb("reads", "read"))
    };
    let message = format!("{effect}, because it looks like {} and not UTF-8.", misencoded.likely.name());
    Draft::new(id.at(misencoded.offset), message, "Save it as UTF-8.")
}

fn partly_garbled(id: FileId, offset: usize, affected: &Affected) -> Draft {
    let readers = if affected.is_empty() {
        "An agent would read".into()
    } else {
        affected.subject_with_verb("reads", "read")
    };
    let message = format!(
        "{readers} garbage from this line on, because the text changes from UTF-8 to UTF-16 here. \
         Windows PowerShell's `>>` appends text that way."
    );
    Draft::new(
        id.at(offset),
        message,
        "Type the appended text again in an editor, and save the file as UTF-8.",
    )
}

fn legacy(context: &Context, id: FileId, misencoded: Misencoded, affected: &Affected) -> Draft {
    let mut dropping = affected.clone();
    dropping.agents.retain(|agent| context.always_ignores(agent, id));
    let effect = if affected.is_empty() {
        "Bloodstream cannot measure this file".into()
    } else if context.snapshot[id].kind == Some(Kind::Skill) && !dropping.is_empty() {
        format!("{} this skill", dropping.subject_with_verb("drops", "drop"))
    } else {
        format!("{} a wrong character on this line", affected.subject_with_verb("reads", "read"))
    };
    let message =
        format!("{effect}, because the file is not UTF-8. It looks like {}.", misencoded.likely.name());
    Draft::new(id.at(misencoded.offset), message, "Save it as UTF-8.").at_most(Severity::Warning)
}
