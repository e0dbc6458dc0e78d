use super::*;
use crate::agents::CLOSING_PUNCTUATION;
use crate::effort::Effort;
use crate::fix::Fix;
use crate::parse::mentions::{has_extension, has_placeholder};
use crate::snapshot::{Lookup, Via};
use crate::words::quote;
use std::collections::BTreeMap;

pub static CHECK: Check = Check {
    code: "import-fails",
    severity: Severity::Warning,
    summary: "An `@` import that fails as its agent parses it.",
    explanation: "Imports are relative to the importing file, and name one file: no folder and no glob. Gemini CLI \
        takes everything up to the next space, punctuation included, and sends an error comment for each \
        at-word that is no file. Claude Code does not see an import after a bracket or a quote. For \
        other agents a bare at-word changes nothing, and is not reported.",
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
    for it in context.imports().filter(|it| !context.always_ignores(it.agent, it.file)).filter(|it| {
        (matches!(it.import.lookup, Lookup::Absent | Lookup::Folder(_)) && is_meant(it))
            || it.is_refused_aloud(context.snapshot)
            || it.meant_from_root(context.snapshot).is_some()
    }) {
        let (_, affected) =
            failures.entry((it.file, it.import.span.start)).or_insert_with(|| (it, Affected::default()));
        affected.add(it.agent, context.stake(it.agent, it.file));
    }
    let effort = Effort::default();
    failures.retain(|_, (it, affected)| {
        let is_excused = |target| {
            context.other_case(target).is_some()
                || (!it.syntax.inserts_errors
                    && context.is_in_workspace(it.file)
                    && context.snapshot.is_git_ignored_within(target, true, &effort) != Some(false))
        };
        affected.matters()
            && !it
                .import
                .target
                .as_ref()
                .filter(|_| it.import.lookup == Lookup::Absent)
                .is_some_and(is_excused)
    });
    let namesakes = context.namesakes(failures.values().map(|(it, _)| it.written));
    let drafts = failures.into_values().map(|(it, affected)| draft(context, &it, affected, &namesakes));
    let drafts = drafts.chain(context.imports().filter_map(|it| overlooked(context, &it)));
    drafts
        .chain(limit_reached::if_spent(&effort, "test each failing import against the ignore rules"))
        .collect()
}

fn line<'a>(it: &Imported<'a>) -> &'a str {
    it.document.text[it.document.line_span(it.document.line_at(it.import.span.start))]
        .trim_matches(crate::parse::text::is_space)
}

fn names_a_document(text: &str) -> bool {
    [".md", ".mdc", ".mdx", ".txt"].iter().any(|ending| text.ends_with(ending))
}

/// Handles, decorators and package names are at-words too.
fn is_meant(it: &Imported) -> bool {
    let alone = line(it)
        .trim_start_matches(['-', '*', ' '])
        .strip_prefix('@')
        .filter(|rest| rest.starts_with(it.written));
    let is_a_file_alone = alone.is_some_and(|rest| match rest == it.written {
        true => rest.contains('/') && (has_extension(rest) || it.import.lookup != Lookup::Absent),
        false => names_a_document(rest) && rest.matches(' ').nth(3).is_none(),
    });
    let is_a_path =
        names_a_document(it.written) || ["./", "../"].iter().any(|start| it.written.starts_with(start));
    it.syntax.inserts_errors
        || is_a_file_alone
        || (is_a_path && !has_placeholder(it.written) && it.import.lookup == Lookup::Absent)
}

fn draft(context: &Context, it: &Imported, affected: Affected, namesakes: &Namesakes) -> Draft {
    let (file, span) = (&context.snapshot[it.file], it.import.span.clone());
    let (folder, bare) = (file.path.folder(), it.written.trim_end_matches(CLOSING_PUNCTUATION));
    let is_file =
        |text: &str| matches!(context.snapshot.resolve(&folder.follow(text), &file.bound), Lookup::File(_));
    let with_slashes = it.written.replace('\\', "/");
    let respelling = match it.meant_from_root(context.snapshot) {
        Some(path) => Some(("a leading `/` means the root of the disk", path.seen_from(&folder))),
        None => (with_slashes != it.written && is_file(&with_slashes))
            .then(|| ("a backslash separates folders only on Windows", with_slashes.clone())),
    };
    let (why, remedy, fix) = if bare != it.written && is_file(bare) {
        let end = span.start + bare.len();
        let ends_line = line(it).ends_with(it.written) && it.written[bare.len()..] == *".";
        let fix = if ends_line { (end..span.end, "") } else { (end..end, " ") };
        (
            "it takes the punctuation for part of the path",
            "Put a space after the path.".into(),
            Some(Fix::replace(it.file, "Part the path from its punctuation", fix.0, fix.1)),
        )
    } else if let Some((why, right)) = respelling {
        let fix = Fix::replace(it.file, format!("Import {right}"), span.clone(), &right);
        (why, format!("Write {}.", quote(&format!("@{right}"))), Some(fix))
    } else if it.import.lookup == Lookup::Outside {
        (
            "it leads out of the repository",
            "Keep the file in the repository or, if it is not an import, put it in backticks.".into(),
            None,
        )
    } else if it.import.lookup != Lookup::Absent || it.written.contains('*') {
        ("an import names one file, not a folder or a glob", "Import each file by name.".into(), None)
    } else if let Some((moved, is_certain)) =
        namesakes.likeliest(it.written).filter(|_| has_extension(it.written))
    {
        let right = moved.seen_from(&folder);
        let is_certain = is_certain
            && !right.contains(' ')
            && !context.snapshot.by_path.contains_key(moved)
            && context.saw_every_folder;
        let fix = is_certain.then(|| Fix::replace(it.file, format!("Import {right}"), span.clone(), &right));
        (
            "there is no such file, seen from this one",
            format!("It is probably {}.", quote(&format!("@{right}"))),
            fix,
        )
    } else {
        (
            "there is no such file",
            "Correct the path or, if it is not an import, put it in backticks.".into(),
            None,
        )
    };
    let mut message =
        format!("{} cannot import {}: {why}.", affected.names(), quote(&format!("@{}", it.path_alone())));
    if it.syntax.inserts_errors {
        message += " The model is sent an error comment in its place.";
    }
    // Mended, it would still bring nothing to an owner that has no imports.
    let fix = fix.filter(|_| !file.readers().any(|it| it.location.is_own && it.location.imports.is_none()));
    let is_unfetched = it.import.target.as_ref().is_some_and(|path| context.snapshot.may_be_unfetched(path));
    let draft = Draft::new((it.file, span.start), message, remedy).about(it.written).affecting(affected);
    draft.hint_if(is_unfetched).fixed_by(fix)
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
            .any(|origin| matches!(origin.via, Via::Import { syntax, .. } if syntax.id == owner.id));
    let opener = it.document.text[..it.import.span.start - 1]
        .chars()
        .next_back()
        .filter(|it| "(\"'".contains(*it) && !arrives)?;
    let message = format!(
        "{} does not import {}: the `@` follows a `{opener}`, not a space.",
        owner.name,
        quote(it.written)
    );
    let draft = Draft::new(
        (it.file, it.import.span.start),
        message,
        "Put the import after a space, or on a line of its own.",
    );
    Some(draft.about(it.written).affecting(context.affected(it.file, [owner])))
}
