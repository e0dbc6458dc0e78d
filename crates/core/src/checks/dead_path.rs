use std::collections::{BTreeMap, BTreeSet};

use bloodstream_report::Severity;
use bloodstream_report::words::{self, count, did_you_mean, quote};

use super::Check;
use super::support::{Context, DeadPath, Draft, Namesakes, is_illustration};
use crate::base::parse::mentions::Form;
use crate::base::path::ScanPath;

pub static CHECK: Check = Check {
    code: "dead-path",
    severity: Severity::Info,
    summary: "A path in backticks names a file or folder that is not in the workspace.",
    explanation: "Many paths in backticks are examples, or belong to another project. So a path is reported only \
        when something ties it to this workspace: its folder exists, a file with a close name exists, or \
        a skill names it as one of its own files. It is not reported when a real path ends with it, when \
        Git ignores it, when it lies in a folder for run-time files such as `tmp` or `logs`, or when the \
        text around it speaks of an example, of something to create or of something that was deleted. \
        Cursor's `mdc:` links count as such paths.",
    yields_to: &[],
    bad: &[("AGENTS.md", "Amounts are parsed in `src/cents.ts`.\n"), ("src/money/cents.ts", "")],
    good: &[("AGENTS.md", "Amounts are parsed in `money/cents.ts`.\n"), ("src/money/cents.ts", "")],
    run,
};

/// A program makes these as it runs.
const RUN_TIME_FOLDERS: &[&str] =
    &["tmp", "temp", "log", "logs", "cache", "data", "output", "outputs", "reports", "artifacts", "uploads"];
const PATHS_IN_A_MESSAGE: usize = 5;

/// A dead path that is worth reporting.
struct Stale<'a> {
    path: &'a DeadPath<'a>,
    /// The real path that it probably means.
    meant: Option<ScanPath>,
}

fn run(context: &Context) -> Vec<Draft> {
    if !context.saw_every_folder {
        return Vec::new();
    }
    let dead: Vec<_> = context.dead_paths().filter(is_said_to_exist).collect();
    let namesakes = context.namesakes(dead.iter().flat_map(|path| [path.written, folder_of(path.written)]));
    // Paths that were in one folder went missing for one reason.
    let mut by_folder: BTreeMap<_, Vec<Stale>> = BTreeMap::new();
    let mut seen = BTreeSet::new();
    for path in &dead {
        let file = path.reference.file;
        if !seen.insert((file, path.written))
            || namesakes.has_ending(path.written)
            || starts_above(context, path)
        {
            continue;
        }
        let guess = context.guess(file, path.written, path.reference.meanings(), &namesakes);
        let meant = guess.map(|guess| guess.path).filter(|real| is_alike(path, real));
        if meant.is_some() || belongs_here(context, path, &namesakes) {
            let folder = path.written.rsplit_once('/').map_or(path.written, |(folder, _)| folder);
            by_folder.entry((file, folder)).or_default().push(Stale { path, meant });
        }
    }
    by_folder.values().map(|group| draft(context, group)).collect()
}

fn is_said_to_exist(path: &DeadPath) -> bool {
    let mut folders = path.written.rsplit('/').skip(1);
    path.form == Form::Backticks
        && path.other_case.is_none()
        && !folders.any(|name| RUN_TIME_FOLDERS.contains(&name.trim_start_matches('.')))
        && !is_illustration(path.document, path.offset())
}

/// Whether the path begins with the name of the workspace folder itself.
fn starts_above(context: &Context, path: &DeadPath) -> bool {
    let root = context.snapshot.layout.folder_of(&context.snapshot[path.reference.file].path);
    root.is_some_and(|root| {
        path.names().next() == Some(root.name()) && !context.snapshot.tree.has_entry(root, root.name())
    })
}

/// The path's folder with its closing slash, or nothing for a lone name.
fn folder_of(written: &str) -> &str {
    written.trim_end_matches('/').rfind('/').map_or("", |slash| &written[..=slash])
}

/// Whether enough of the path exists to show that it is this project's.
fn belongs_here(context: &Context, path: &DeadPath, namesakes: &Namesakes) -> bool {
    const IN_ANY_PROJECT: &[&str] = &["app", "bin", "lib", "src", "test", "tests"];
    let folders = path.names().count().saturating_sub(1);
    let starts_like_any_project =
        path.names().next().is_some_and(|name| name.starts_with('.') || IN_ANY_PROJECT.contains(&name));
    // Git keeps no empty folder, so a missing folder says less than a missing file.
    let is_weak_sign = path.written.ends_with('/') || starts_like_any_project;
    let enough_folders = if is_weak_sign { 2 } else { 1 };
    let real_folders = context.real_folders_in(path);
    let is_a_file_of_a_real_folder = !path.written.ends_with('/') && folders > 0 && real_folders == folders;
    context.is_a_skills_own_file(path)
        || is_a_file_of_a_real_folder
        || real_folders >= enough_folders
        || (folders >= enough_folders && namesakes.has_ending(folder_of(path.written)))
}

fn draft(context: &Context, group: &[Stale]) -> Draft {
    let first = &group[0];
    let id = first.path.reference.file;
    let affected = context.readers(id);
    let paths: Vec<String> =
        group.iter().take(PATHS_IN_A_MESSAGE).map(|stale| quote(stale.path.written)).collect();
    let verb = if paths.len() == 1 { "is" } else { "are" };
    let mut message = format!(
        "{} will look for {}, which {verb} not in the workspace.",
        affected.short_subject(),
        words::list(&paths)
    );
    if let Some(more @ [.., last]) = group.get(PATHS_IN_A_MESSAGE..) {
        let line = last.path.document.line_at(last.path.offset());
        message += &format!(
            " The same goes for {} in that folder, down to line {line}.",
            count(more.len(), "more path")
        );
    }
    let remedy = match &first.meant {
        Some(real) => did_you_mean(&context.snapshot.show(real)),
        None => "Correct the text, or remove what is out of date.".into(),
    };
    let draft = Draft::new(id.at(first.path.offset()), message, remedy);
    draft.about(first.path.written).affecting(affected)
}

/// Whether the real path is close enough to suggest. The same short name in an unrelated folder is a coincidence.
fn is_alike(path: &DeadPath, real: &ScanPath) -> bool {
    const DISTINCTIVE_LENGTH: usize = 16;
    let shared = path.names().filter(|name| real.key().split('/').any(|other| other == *name)).count();
    let differs_in_one_name = shared + 1 >= path.names().count();
    let has_a_close_name = path.names().last() != Some(real.name());
    real.name().len() >= DISTINCTIVE_LENGTH
        || (differs_in_one_name && (shared > 1 || (shared == 1 && has_a_close_name)))
}
