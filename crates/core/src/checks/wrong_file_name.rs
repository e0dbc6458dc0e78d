use bloodstream_report::words::quote;
use bloodstream_report::{RootCause, Severity};

use super::Check;
use super::support::{Context, Draft, NearMiss};
use crate::base::path::ScanPath;
use crate::snapshot::Bound;
use crate::spec::Misplacement;

pub static CHECK: Check = Check {
    code: "wrong-file-name",
    severity: Severity::Warning,
    summary: "A file or its folder has the wrong letter case, suffix or extension.",
    explanation: "Agents look for exact names. `claude.md` and `.claude/Rules` work on macOS and Windows but not \
        on Linux, so they fail in CI, in containers and for cloud agents. Copilot ignores a plain `.md` \
        file in `.github/instructions`, and Cursor ignores one in `.cursor/rules`. A file that another \
        one links to, or that looks like a note, gets only a hint.",
    yields_to: &[],
    bad: &[(
        ".claude/skills/notes/skill.md",
        "---\nname: notes\ndescription: Drafts release notes.\n---\n\nList each change once.\n",
    )],
    good: &[(
        ".claude/skills/notes/SKILL.md",
        "---\nname: notes\ndescription: Drafts release notes.\n---\n\nList each change once.\n",
    )],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    context
        .near_misses(&[Misplacement::Case, Misplacement::Suffix])
        .iter()
        .map(|miss| draft(context, miss))
        .collect()
}

fn draft(context: &Context, miss: &NearMiss) -> Draft {
    let why = match miss.right {
        Some(right) if right.name() == miss.name.name() => return in_miscased_folder(context, miss, right),
        Some(right) if right.folder() != miss.name.folder() => {
            format!("on Linux, where letter case matters, its path must be {}", context.show_path(right))
        }
        Some(right) if right.name().eq_ignore_ascii_case(miss.name.name()) => {
            format!("on Linux, where letter case matters, it must be named {}", quote(right.name()))
        }
        right => format!("it must be named {}", quote(right.map_or("SKILL.md", ScanPath::name))),
    };
    miss.draft(context, &why)
}

/// The folder is the one cause for all of its files, and moving them one by one would leave others behind.
fn in_miscased_folder(context: &Context, miss: &NearMiss, right_file: &ScanPath) -> Draft {
    let mut pairs = miss.name.ancestors().zip(right_file.ancestors());
    let (wrong, right) = pairs
        .find(|(wrong, right)| wrong.name() != right.name())
        .unwrap_or_else(|| (miss.name.folder(), right_file.folder()));
    let wrong_name = context.show_path(&wrong);
    let right_name = context.show_path(&right);
    let snapshot = context.snapshot;
    let remedy =
        if snapshot.resolve(&right, &Bound::Workspace).is_present() && !snapshot.tree.is_miscased(&right) {
            format!("Move the files in {wrong_name} to {right_name}.")
        } else {
            format!("Rename the folder {wrong_name} to {right_name}.")
        };
    let cause = RootCause {
        path: context.snapshot.show(&wrong),
        line: None,
        message: format!(
            "{} in this folder on Linux, where it must be named {right_name}.",
            miss.affected.subject_with_verb("does not look", "do not look")
        ),
        remedy: remedy.clone(),
    };
    let why =
        format!("on Linux, where letter case matters, the folder {wrong_name} must be named {right_name}");
    Draft { remedy, fixes: Vec::new(), ..miss.draft(context, &why) }.caused_by(cause)
}
