use bloodstream_report::Severity;
use foldhash::HashSet;

use super::support::{Affected, At, Context, Draft, Incident};
use super::{Check, limit_reached};
use crate::base::parse::{Document, text};
use crate::base::work_budget::WorkBudget;
use crate::fix::{Change, Fix};
use crate::predict::Fault;
use crate::snapshot::{FileId, Reader, Via};
use crate::spec::Kind;

pub static CHECK: Check = Check {
    code: "switched-off",
    severity: Severity::Warning,
    summary: "A file whose mere existence makes an agent leave another file out.",
    explanation: "Claude Code reads `AGENTS.md` only while there is no `CLAUDE.md` or \
        `CLAUDE.local.md` in or above the folder it starts in. One such file switches off every \
        `AGENTS.md`, including those in subfolders. For Codex, even an empty `AGENTS.override.md` takes \
        the place of `AGENTS.md`. Nothing is reported when the text reaches the agent anyway, through an \
        import, a link or a copy.",
    yields_to: &["text-encoding", "flattened-link"],
    bad: &[("AGENTS.md", "Keep money in whole cents.\n"), ("CLAUDE.md", "Plan before editing.\n")],
    good: &[
        ("AGENTS.md", "Keep money in whole cents.\n"),
        ("CLAUDE.md", "@AGENTS.md\n\nPlan before editing.\n"),
    ],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    // Starts come from the top down, so each loss is laid to the outermost file that causes it.
    let (mut blamed, work_budget) = (HashSet::default(), WorkBudget::default());
    let size = |id: FileId| context.snapshot[id].bytes_read();
    let by_cause = context.incidents(Fault::SwitchedOff, |it| {
        let (cause, lost) = (it.decision.decided_by?.file, it.decision.file?);
        (blamed.insert((it.agent.id, lost))
            && work_budget.spend((size(cause) + size(lost)) / 64)
            && !arrives_anyway(context, it, cause, lost)
            && !tries_to_import(context, cause, lost))
        .then_some(cause)
    });
    let drafts = by_cause.into_iter().filter_map(|(cause, incidents)| draft(context, cause, &incidents));
    drafts
        .chain(limit_reached::if_spent(&work_budget, "compare each file with the one that switches it off"))
        .collect()
}

fn arrives_anyway(context: &Context, incident: &Incident, cause: FileId, lost: FileId) -> bool {
    let text =
        |id: FileId| context.snapshot[id].document.as_deref().map_or("", |document| document.text.trim());
    let mut origins = context.snapshot[lost].origins.iter();
    let is_imported = origins.any(
        |origin| matches!(origin.via, Via::Import { syntax, .. } if syntax.agent().id == incident.agent.id),
    );
    let only_points_there = text(lost).len() < 400
        && text(lost).contains(context.snapshot[cause].path.name())
        && !text(cause).is_empty();
    is_imported
        || only_points_there
        || text(cause).contains(text(lost))
        || context.overlap(lost, cause).is_most()
}

/// The import that fails is then the fault.
fn tries_to_import(context: &Context, cause: FileId, lost: FileId) -> bool {
    let file = &context.snapshot[cause];
    let imports = file
        .readers()
        .filter_map(|it| it.location.imports)
        .flat_map(|it| context.snapshot.imports(cause, it));
    let mut failed =
        imports.filter(|import| !import.lookup.is_present()).filter_map(|import| import.target.as_ref());
    failed.any(|target| target.name().eq_ignore_ascii_case(context.snapshot[lost].path.name()))
}

fn draft(context: &Context, cause: FileId, incidents: &[Incident]) -> Option<Draft> {
    let file = &context.snapshot[cause];
    let document = file.document.as_deref()?;
    let (mut affected, mut lost, mut seen) = (Affected::default(), Vec::new(), HashSet::default());
    for Incident { agent, decision, .. } in incidents {
        let is_own_doing = context.is_in_workspace(cause) && !document.is_blank();
        affected.add(agent, context.severity_for(agent, if is_own_doing { cause } else { decision.file? }));
        lost.extend(decision.file.filter(|&id| seen.insert(id)));
    }
    let effect =
        format!("{} {}", affected.subject_with_verb("does not load", "do not load"), context.show_all(&lost));
    // Where it is a link, the name that does the harm is not the real file's.
    let readers = file.readers().filter(|reader| affected.agents.contains(&reader.agent));
    let reader = readers.min_by_key(|reader| !reader.location.is_own)?;

    let (because, (remedy, fix)) = if document.is_blank() {
        let delete = (lost.len() == 1 && reader.location.path.contains("override"))
            .then(|| Fix::new(cause, "Delete the empty file", Change::Delete));
        ("this empty file exists", ("Delete this file.".into(), delete))
    } else if file.kind == Some(Kind::Skill) {
        ("this skill is not in a folder of its own", ("Move it into a folder of its own.".into(), None))
    } else {
        ("this file exists", bring_back(context, cause, document, reader, &lost))
    };
    let draft = Draft::new(At::first_line_of(reader.name), format!("Because {because}, {effect}."), remedy);
    affected.matters().then(|| draft.affecting(affected).amounting_to(lost.len()).fixed_by(fix))
}

/// The remedy where a `CLAUDE.md` hides `AGENTS.md` files.
fn bring_back(
    context: &Context,
    cause: FileId,
    document: &Document,
    reader: Reader,
    lost: &[FileId],
) -> (String, Option<Fix>) {
    let twin = if context.doubles_imported_agents_md() {
        "that is a symbolic link to it"
    } else {
        "that holds the line `@AGENTS.md`"
    };
    let add_twins = format!(
        "Beside {}, put a `CLAUDE.md` {twin}",
        if lost.len() == 1 { "that file" } else { "each of those files" }
    );
    let file = &context.snapshot[cause];
    let beside = match *lost {
        _ if !context.is_in_workspace(cause) => return (format!("{add_twins}."), None),
        [only] if context.snapshot[only].readers().any(|it| it.anchor == reader.anchor) => only,
        _ => {
            return (format!("{add_twins}, or move this file's text into `AGENTS.md` and delete it."), None);
        }
    };
    let import = format!("@{}", context.snapshot[beside].path.seen_from(&file.path.folder()));
    // A long file of its own may be meant to stand in for the other.
    let is_an_addition = document.bytes <= 1_024 || reader.location.path.contains(".local");
    let is_certain = is_an_addition && !file.is_linked() && !context.overlap(cause, beside).is_most();
    let start = document.frontmatter().body_start.max(text::bom_len(&document.text));
    let add = || {
        Fix::replace(
            cause,
            format!("Add {import}"),
            start..start,
            import.clone() + &document.newline().repeat(2),
        )
    };
    (format!("Add the line `{import}` to this file, which imports it."), is_certain.then(add))
}
