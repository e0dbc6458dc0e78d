use std::collections::BTreeMap;

use bloodstream_report::Severity;
use bloodstream_report::words::{did_you_mean, excerpt, quote};

use super::support::{Affected, Context, Draft, Imported, Namesakes};
use super::{Check, limit_reached};
use crate::base::parse::mentions::{has_extension, has_placeholder, is_address};
use crate::base::work_budget::WorkBudget;
use crate::fix::Fix;
use crate::snapshot::{Lookup, Via};
use crate::spec::CLOSING_PUNCTUATION;

pub static CHECK: Check = Check {
    code: "import-fails",
    severity: Severity::Warning,
    summary: "An `@` import does not load the file that it names.",
    explanation: "An import names one local file, relative to the file that holds the import. It cannot name a \
        folder, a pattern or a web address. Gemini CLI takes everything from the `@` to the next space \
        as the path, punctuation included, and sends the model an error comment for each such word that \
        is not a file. Claude Code does not see an import directly after a bracket or a quotation mark. \
        For agents other than Gemini CLI, a word such as `@types/node` changes nothing and is not \
        reported.",
    yields_to: &[],
    bad: &[
        ("GEMINI.md", "Follow @guides/money.md, then run the tests.\n"),
        ("guides/money.md", "Keep money in whole cents.\n"),
    ],
    good: &[
        ("GEMINI.md", "Follow @guides/money.md and run the tests.\n"),
        ("guides/money.md", "Keep money in whole cents.\n"),
    ],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let mut failures: BTreeMap<_, (Imported, Affected)> = BTreeMap::new();
    for it in context.imports().filter(|it| !context.always_ignores(it.agent, it.file) && fails(context, it))
    {
        let (_, affected) =
            failures.entry((it.file, it.import.span.start)).or_insert_with(|| (it, Affected::default()));
        affected.add(it.agent, context.severity_for(it.agent, it.file));
    }
    let work_budget = WorkBudget::default();
    failures.retain(|_, (it, affected)| affected.matters() && !is_excused(context, it, &work_budget));
    let namesakes = context.namesakes(failures.values().map(|(it, _)| it.written));
    let drafts = failures.into_values().map(|(it, affected)| draft(context, &it, affected, &namesakes));
    drafts
        .chain(context.imports().filter_map(|it| overlooked(context, &it)))
        .chain(limit_reached::if_spent(&work_budget, "test each failing import against the ignore rules"))
        .collect()
}

fn fails(context: &Context, it: &Imported) -> bool {
    (matches!(it.import.lookup, Lookup::Absent | Lookup::Folder(_)) && is_meant(it))
        || it.is_refused_with_an_error(context.snapshot)
        || it.meant_from_root(context.snapshot).is_some()
}

/// A slip of letter case has a check of its own, and a file that Git ignores may exist on other machines.
fn is_excused(context: &Context, it: &Imported, work_budget: &WorkBudget) -> bool {
    let (Some(target), Lookup::Absent) = (&it.import.target, &it.import.lookup) else { return false };
    context.other_case(target).is_some()
        || (!it.syntax.inserts_errors
            && context.is_in_workspace(it.file)
            && context.snapshot.is_git_ignored_within(target, true, work_budget) != Some(false))
}

fn line<'a>(it: &Imported<'a>) -> &'a str {
    it.document.text[it.document.line_span(it.document.line_at(it.import.span.start))]
        .trim_matches(crate::base::parse::text::is_space)
}

fn names_a_document(text: &str) -> bool {
    [".md", ".mdc", ".mdx", ".txt"].iter().any(|ending| text.ends_with(ending))
}

/// Handles, decorators and package names begin with `@` too.
fn is_meant(it: &Imported) -> bool {
    let alone = line(it)
        .trim_start_matches(['-', '*', ' '])
        .strip_prefix('@')
        .filter(|rest| rest.starts_with(it.written));
    let is_a_file_alone = alone.is_some_and(|rest| {
        if rest == it.written {
            rest.contains('/') && (has_extension(rest) || it.import.lookup != Lookup::Absent)
        } else {
            names_a_document(rest) && rest.matches(' ').nth(3).is_none()
        }
    });
    let is_a_path =
        names_a_document(it.written) || ["./", "../"].iter().any(|start| it.written.starts_with(start));
    it.syntax.inserts_errors
        || is_a_file_alone
        || (is_a_path && !has_placeholder(it.written) && it.import.lookup == Lookup::Absent)
}

/// Why an import fails, and what to do about it.
struct Diagnosis {
    cause: &'static str,
    remedy: String,
    fix: Option<Fix>,
}

impl Diagnosis {
    fn without_fix(cause: &'static str, remedy: &str) -> Self {
        Self { cause, remedy: remedy.into(), fix: None }
    }
}

fn draft(context: &Context, it: &Imported, affected: Affected, namesakes: &Namesakes) -> Draft {
    let Diagnosis { cause, remedy, mut fix } = diagnose(context, it, namesakes);
    // Any part of an address may be a credential, so none is shown.
    let subject = if is_address(it.written) {
        "the address on this line".into()
    } else {
        quote(&format!("@{}", it.path_alone()))
    };
    let mut message = format!("{} cannot import {subject}: {cause}.", affected.names());
    if it.syntax.inserts_errors {
        message += " The model is sent an error comment in its place.";
    }
    // Mended, it would still bring nothing to an owner that has no imports.
    if context.snapshot[it.file].readers().any(|it| it.location.is_own && it.location.imports.is_none()) {
        fix = None;
    }
    let is_unfetched = it.import.target.as_ref().is_some_and(|path| context.snapshot.may_be_unfetched(path));
    let draft = Draft::new(it.file.at(it.import.span.start), message, remedy).about(it.written);
    draft.affecting(affected).hint_if(is_unfetched).fixed_by(fix)
}

fn diagnose(context: &Context, it: &Imported, namesakes: &Namesakes) -> Diagnosis {
    let file = &context.snapshot[it.file];
    let folder = file.path.folder();
    let is_file =
        |text: &str| matches!(context.snapshot.resolve(&folder.follow(text), &file.bound), Lookup::File(_));
    let bare = it.written.trim_end_matches(CLOSING_PUNCTUATION);
    let with_slashes = it.written.replace('\\', "/");
    if is_address(it.written) {
        Diagnosis::without_fix(
            "an import reads a local file, and never downloads one",
            "Save a copy in the repository and import that, or remove the `@`.",
        )
    } else if bare != it.written && is_file(bare) {
        stuck_punctuation(it, bare)
    } else if let Some(path) = it.meant_from_root(context.snapshot) {
        misspelt(
            it,
            "a leading `/` means the root of the disk, not of the repository",
            &path.seen_from(&folder),
        )
    } else if with_slashes != it.written && is_file(&with_slashes) {
        misspelt(it, "a backslash separates folders only on Windows", &with_slashes)
    } else if it.import.lookup == Lookup::Outside {
        Diagnosis::without_fix(
            "it leads out of the repository",
            "Keep the file in the repository or, if this is not an import, put it in backticks.",
        )
    } else if it.import.lookup != Lookup::Absent || it.written.contains('*') {
        Diagnosis::without_fix(
            "an import names one file, not a folder or a pattern",
            "Import each file by name.",
        )
    } else {
        moved(context, it, namesakes).unwrap_or_else(|| {
            Diagnosis::without_fix(
                "there is no such file",
                "Correct the path or, if this is not an import, put it in backticks.",
            )
        })
    }
}

fn stuck_punctuation(it: &Imported, bare: &str) -> Diagnosis {
    let end = it.import.span.start + bare.len();
    let is_a_closing_full_stop = line(it).ends_with(it.written) && it.written[bare.len()..] == *".";
    let (span, text) = if is_a_closing_full_stop { (end..it.import.span.end, "") } else { (end..end, " ") };
    Diagnosis {
        cause: "the punctuation after the path is read as part of it",
        remedy: "Put a space after the path.".into(),
        fix: Some(Fix::replace(it.file, "Separate the path from the punctuation", span, text)),
    }
}

fn misspelt(it: &Imported, cause: &'static str, right: &str) -> Diagnosis {
    Diagnosis {
        cause,
        remedy: format!("Write {}.", quote(&format!("@{right}"))),
        fix: Some(repoint(it, right)),
    }
}

fn repoint(it: &Imported, right: &str) -> Fix {
    Fix::replace(it.file, format!("Import {}", excerpt(right)), it.import.span.clone(), right)
}

fn moved(context: &Context, it: &Imported, namesakes: &Namesakes) -> Option<Diagnosis> {
    if !has_extension(it.written) {
        return None;
    }
    let guess = context.guess(it.file, it.written, it.import.target.as_slice(), namesakes)?;
    let right = guess.path.seen_from(&context.snapshot[it.file].path.folder());
    // A file that agents already read would be sent twice.
    let is_read_already = context.snapshot.by_path.contains_key(&guess.path);
    let is_safe = guess.is_certain && !right.contains(' ') && !is_read_already && context.saw_every_folder;
    Some(Diagnosis {
        cause: "there is no such file, counting from the folder that this file is in",
        remedy: did_you_mean(&format!("@{right}")),
        fix: if is_safe { Some(repoint(it, &right)) } else { None },
    })
}

/// `(@a.md)` names a real file, and one agent follows it, but the file's own agent does not.
fn overlooked(context: &Context, it: &Imported) -> Option<Draft> {
    let Lookup::File(target) = &it.import.lookup else { return None };
    let target = &context.snapshot[*context.snapshot.by_path.get(target)?];
    let owner = context.snapshot[it.file]
        .readers()
        .find(|reader| reader.location.is_own && reader.location.imports.is_some())?
        .agent;
    let arrives = target.readers().any(|reader| reader.agent == owner)
        || target
            .origins
            .iter()
            .any(|origin| matches!(origin.via, Via::Import { syntax, .. } if syntax.agent().id == owner.id));
    let opener = it.document.text[..it.import.span.start - 1]
        .chars()
        .next_back()
        .filter(|it| "(\"'".contains(*it) && !arrives)?;
    let message = format!(
        "{} does not import {}, because the `@` follows a `{opener}` and not a space.",
        owner.name,
        quote(it.written)
    );
    let draft = Draft::new(
        it.file.at(it.import.span.start),
        message,
        "Put the import after a space, or on a line of its own.",
    );
    Some(draft.about(it.written).affecting(context.affected(it.file, [owner])))
}
