use std::collections::BTreeMap;

use bloodstream_report::Severity;
use bloodstream_report::words::{did_you_mean, excerpt, quote};

use super::support::{Affected, Context, Draft, Imported, Namesakes};
use super::{Check, limit_reached};
use crate::base::parse::mentions::{has_extension, has_placeholder, is_address};
use crate::base::parse::text::is_space;
use crate::base::work_budget::WorkBudget;
use crate::fix::Fix;
use crate::snapshot::{FileOffset, Lookup};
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

/// An import, and the agents for which it fails.
struct FailedImport<'a> {
    imported: Imported<'a>,
    affected: Affected,
}

fn run(context: &Context) -> Vec<Draft> {
    let mut failures: BTreeMap<FileOffset, FailedImport> = BTreeMap::new();
    for imported in context.imports() {
        let Imported { agent, file, .. } = imported;
        if !context.always_ignores(agent, file) && fails(context, &imported) {
            let failure = failures
                .entry(imported.place())
                .or_insert(FailedImport { imported, affected: Affected::default() });
            failure.affected.add(agent, context.severity_for(agent, file));
        }
    }
    let work_budget = WorkBudget::default();
    failures.retain(|_, failure| {
        failure.affected.matters() && !is_excused(context, &failure.imported, &work_budget)
    });
    let namesakes = context.namesakes(failures.values().map(|failure| failure.imported.written));

    let mut drafts = Vec::new();
    for FailedImport { imported, affected } in failures.into_values() {
        drafts.push(draft(context, &imported, affected, &namesakes));
    }
    drafts.extend(context.imports().filter_map(|imported| overlooked(context, &imported)));
    drafts.extend(limit_reached::if_spent(&work_budget, "test each failing import against the ignore rules"));
    drafts
}

fn fails(context: &Context, imported: &Imported) -> bool {
    (matches!(imported.import.lookup, Lookup::Absent | Lookup::Folder(_)) && is_meant(imported))
        || imported.is_refused_with_an_error(context.snapshot)
        || imported.meant_from_root(context.snapshot).is_some()
}

/// A slip of letter case has a check of its own, and a file that Git ignores may exist on other machines.
fn is_excused(context: &Context, imported: &Imported, work_budget: &WorkBudget) -> bool {
    let Some(target) = &imported.import.target else { return false };
    if imported.import.lookup != Lookup::Absent {
        return false;
    }
    if context.other_case(target).is_some() {
        return true;
    }
    !imported.syntax.inserts_errors
        && context.is_in_workspace(imported.file)
        && context.snapshot.is_git_ignored_within(target, true, work_budget) != Some(false)
}

/// The line that holds the import, trimmed.
fn line<'a>(imported: &Imported<'a>) -> &'a str {
    let document = imported.document;
    let line = document.line_span(document.line_at(imported.import.span.start));
    document.text[line].trim_matches(is_space)
}

fn names_a_document(text: &str) -> bool {
    [".md", ".mdc", ".mdx", ".txt"].iter().any(|ending| text.ends_with(ending))
}

/// Whether the word is meant as an import. Handles, decorators and package names begin with `@` too.
fn is_meant(imported: &Imported) -> bool {
    let is_a_path = names_a_document(imported.written)
        || imported.written.starts_with("./")
        || imported.written.starts_with("../");
    imported.syntax.inserts_errors
        || is_a_file_on_its_own_line(imported)
        || (is_a_path && !has_placeholder(imported.written) && imported.import.lookup == Lookup::Absent)
}

fn is_a_file_on_its_own_line(imported: &Imported) -> bool {
    let Some(rest) = line(imported).trim_start_matches(['-', '*', ' ']).strip_prefix('@') else {
        return false;
    };
    if rest == imported.written {
        return rest.contains('/') && (has_extension(rest) || imported.import.lookup != Lookup::Absent);
    }
    // An import ends at the first space, but the name of a document may have up to three.
    let has_many_spaces = rest.matches(' ').nth(3).is_some();
    rest.starts_with(imported.written) && names_a_document(rest) && !has_many_spaces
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

fn draft(context: &Context, imported: &Imported, affected: Affected, namesakes: &Namesakes) -> Draft {
    let Diagnosis { cause, remedy, mut fix } = diagnose(context, imported, namesakes);
    // Any part of an address may be a credential, so none is shown.
    let subject = if is_address(imported.written) {
        "the address on this line".into()
    } else {
        quote(&format!("@{}", imported.path_alone()))
    };
    let mut message = format!("{} cannot import {subject}: {cause}.", affected.names());
    if imported.syntax.inserts_errors {
        message += " The model is sent an error comment in its place.";
    }
    // Mended, it would still bring nothing to an owner that has no imports.
    if context.snapshot[imported.file]
        .readers()
        .any(|reader| reader.location.is_own && reader.location.imports.is_none())
    {
        fix = None;
    }
    let is_unfetched =
        imported.import.target.as_ref().is_some_and(|path| context.snapshot.may_be_unfetched(path));
    let draft = Draft::new(imported.place(), message, remedy).about(imported.written);
    draft.affecting(affected).hint_if(is_unfetched).fixed_by(fix)
}

fn diagnose(context: &Context, imported: &Imported, namesakes: &Namesakes) -> Diagnosis {
    let file = &context.snapshot[imported.file];
    let folder = file.path.folder();
    let is_file =
        |text: &str| matches!(context.snapshot.resolve(&folder.follow(text), &file.bound), Lookup::File(_));
    let bare = imported.written.trim_end_matches(CLOSING_PUNCTUATION);
    let with_slashes = imported.written.replace('\\', "/");
    if is_address(imported.written) {
        Diagnosis::without_fix(
            "an import reads a local file, and never downloads one",
            "Save a copy in the repository and import that, or remove the `@`.",
        )
    } else if bare != imported.written && is_file(bare) {
        stuck_punctuation(imported, bare)
    } else if let Some(path) = imported.meant_from_root(context.snapshot) {
        misspelt(
            imported,
            "a leading `/` means the root of the disk, not of the repository",
            &path.seen_from(&folder),
        )
    } else if with_slashes != imported.written && is_file(&with_slashes) {
        misspelt(imported, "a backslash separates folders only on Windows", &with_slashes)
    } else if imported.import.lookup == Lookup::Outside {
        Diagnosis::without_fix(
            "it leads out of the repository",
            "Keep the file in the repository or, if this is not an import, put it in backticks.",
        )
    } else if imported.import.lookup != Lookup::Absent || imported.written.contains('*') {
        Diagnosis::without_fix(
            "an import names one file, not a folder or a pattern",
            "Import each file by name.",
        )
    } else {
        moved(context, imported, namesakes).unwrap_or_else(|| {
            Diagnosis::without_fix(
                "there is no such file",
                "Correct the path or, if this is not an import, put it in backticks.",
            )
        })
    }
}

fn stuck_punctuation(imported: &Imported, bare: &str) -> Diagnosis {
    let end = imported.import.span.start + bare.len();
    let is_a_closing_full_stop =
        line(imported).ends_with(imported.written) && imported.written[bare.len()..] == *".";
    let (span, text) =
        if is_a_closing_full_stop { (end..imported.import.span.end, "") } else { (end..end, " ") };
    Diagnosis {
        cause: "the punctuation after the path is read as part of it",
        remedy: "Put a space after the path.".into(),
        fix: Some(Fix::replace(imported.file, "Separate the path from the punctuation", span, text)),
    }
}

fn misspelt(imported: &Imported, cause: &'static str, right: &str) -> Diagnosis {
    Diagnosis {
        cause,
        remedy: format!("Write {}.", quote(&format!("@{right}"))),
        fix: Some(repoint(imported, right)),
    }
}

fn repoint(imported: &Imported, right: &str) -> Fix {
    Fix::replace(imported.file, format!("Import {}", excerpt(right)), imported.import.span.clone(), right)
}

fn moved(context: &Context, imported: &Imported, namesakes: &Namesakes) -> Option<Diagnosis> {
    if !has_extension(imported.written) {
        return None;
    }
    let guess =
        context.guess(imported.file, imported.written, imported.import.target.as_slice(), namesakes)?;
    let right = guess.path.seen_from(&context.snapshot[imported.file].path.folder());
    // A file that agents already read would be sent twice.
    let is_read_already = context.snapshot.by_path.contains_key(&guess.path);
    let is_safe = guess.is_certain && !right.contains(' ') && !is_read_already && context.saw_every_folder;
    Some(Diagnosis {
        cause: "there is no such file, counting from the folder that this file is in",
        remedy: did_you_mean(&format!("@{right}")),
        fix: if is_safe { Some(repoint(imported, &right)) } else { None },
    })
}

/// `(@a.md)` names a real file, and one agent follows it, but the file's own agent does not.
fn overlooked(context: &Context, imported: &Imported) -> Option<Draft> {
    let Lookup::File(target) = &imported.import.lookup else { return None };
    let target = *context.snapshot.by_path.get(target)?;
    let mut readers = context.snapshot[imported.file].readers();
    let owner = readers.find(|reader| reader.location.is_own && reader.location.imports.is_some())?.agent;
    let before_the_at_sign = &imported.document.text[..imported.import.span.start - 1];
    let opener = before_the_at_sign.chars().next_back()?;
    if !matches!(opener, '(' | '"' | '\'') {
        return None;
    }
    let arrives_anyway = context.snapshot[target].readers().any(|reader| reader.agent == owner)
        || context.first_import_of(owner, target).is_some();
    if arrives_anyway {
        return None;
    }
    let message = format!(
        "{} does not import {}, because the `@` follows a `{opener}` and not a space.",
        owner.name,
        quote(imported.written)
    );
    let draft =
        Draft::new(imported.place(), message, "Put the import after a space, or on a line of its own.");
    Some(draft.about(imported.written).affecting(context.affected(imported.file, [owner])))
}
