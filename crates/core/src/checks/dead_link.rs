use bloodstream_report::Severity;
use bloodstream_report::words::{did_you_mean, excerpt, quote};
use foldhash::{HashMap, HashSet};

use super::Check;
use super::support::{Context, DeadPath, Draft, Guess, Namesakes, is_illustration, is_in_a_template};
use crate::base::parse::mentions::{Form, has_extension};
use crate::base::path::ScanPath;
use crate::fix::{Change, Edit, Fix};
use crate::spec::Kind;

pub static CHECK: Check = Check {
    code: "dead-link",
    severity: Severity::Warning,
    summary: "A Markdown link points to a file that does not exist.",
    explanation: "The link is tried from the file's own folder, from the folder that the file applies to, and from \
        the workspace folder. Placeholders, targets that Git ignores, files of a submodule that is not \
        checked out, and links in a template for the agent's output are not reported. A link that reads \
        like an example is at most a hint. A suggestion or fix never points into another skill or \
        package, unless the link itself names that skill or package.",
    yields_to: &[],
    bad: &[
        ("AGENTS.md", "See [money](docs/money.md).\n"),
        ("guides/money.md", "Keep money in whole cents.\n"),
    ],
    good: &[
        ("AGENTS.md", "See [money](guides/money.md).\n"),
        ("guides/money.md", "Keep money in whole cents.\n"),
    ],
    run,
};

fn run(context: &Context) -> Vec<Draft> {
    let mut dead: Vec<_> =
        context.dead_paths().filter(|link| is_file_link(link) && link.other_case.is_none()).collect();
    let filled_later = folders_filled_later(context, &dead);
    dead.retain(|link| missing_folder(context, link).is_none_or(|folder| !filled_later.contains(&folder)));
    let namesakes = context.namesakes(dead.iter().map(|link| link.written));
    dead.iter().filter_map(|link| draft(context, link, &namesakes)).collect()
}

/// The missing folders of which most links say that they are made later. The other links need not repeat it.
fn folders_filled_later(context: &Context, links: &[DeadPath]) -> HashSet<ScanPath> {
    /// By how many the links that say so must outnumber those that do not.
    const CLEAR_MAJORITY: i32 = 3;
    let mut majorities: HashMap<ScanPath, i32> = HashMap::default();
    for link in links {
        if let Some(folder) = missing_folder(context, link) {
            let is_hedged = is_illustration(link.document, link.offset());
            *majorities.entry(folder).or_default() += if is_hedged { 1 } else { -1 };
        }
    }
    majorities
        .into_iter()
        .filter(|(_, majority)| *majority >= CLEAR_MAJORITY)
        .map(|(folder, _)| folder)
        .collect()
}

/// The topmost folder on the link's way that does not exist.
fn missing_folder(context: &Context, link: &DeadPath) -> Option<ScanPath> {
    let target = link.reference.meanings().first()?;
    let real = context.deepest_real_folder(target)?;
    let (name, _) = target.below(&real)?.split_once('/')?;
    Some(real.join(name))
}

/// A leading slash is as often a page of a web site as a file.
fn is_file_link(path: &DeadPath) -> bool {
    path.form == Form::Link && (!path.written.starts_with('/') || path.written.ends_with(".md"))
}

fn draft(context: &Context, link: &DeadPath, namesakes: &Namesakes) -> Option<Draft> {
    let id = link.reference.file;
    let guess = context.guess(id, link.written, link.reference.meanings(), namesakes);
    let severity = severity(context, link, guess.as_ref())?;
    let affected = context.readers(id);
    let message = format!(
        "{} cannot follow the link to {}: there is no such file or folder.",
        affected.short_subject(),
        quote(link.written)
    );
    let folder = context.snapshot[id].path.folder();
    let remedy = match &guess {
        Some(guess) => did_you_mean(&guess.path.seen_from(&folder)),
        None => "Correct the link, or remove it.".into(),
    };
    let fix = match guess {
        Some(Guess { path, is_certain: true })
            if severity == Severity::Warning && context.saw_every_folder =>
        {
            relink(context, link, &folder, &path)
        }
        _ => None,
    };
    let draft = Draft::new(id.at(link.offset()), message, remedy).about(link.written);
    Some(draft.affecting(affected).at_most(severity).fixed_by(fix))
}

/// None where the link was probably never meant to lead to a file of this workspace.
fn severity(context: &Context, link: &DeadPath, guess: Option<&Guess>) -> Option<Severity> {
    let kind = context.snapshot[link.reference.file].kind;
    let offset = link.offset();
    let is_certain = guess.is_some_and(|guess| guess.is_certain);
    let is_own_file = context.is_a_skills_own_file(link);
    if kind != Some(Kind::Instructions) && !is_own_file && is_in_a_template(link.document, offset) {
        return if is_certain { Some(Severity::Info) } else { None };
    }
    let is_web_page = !has_extension(link.written) && !link.written.ends_with('/');
    // Prompts and subagents often name what they will write.
    let may_be_output = matches!(kind, Some(Kind::Prompt | Kind::Agent)) && guess.is_none();
    let may_be_example = !is_certain && is_illustration(link.document, offset);
    if !is_web_page && !may_be_output && !may_be_example {
        return Some(Severity::Warning);
    }
    let folders = link.names().count().saturating_sub(1);
    let is_in_a_real_folder = folders > 0 && context.real_folders_in(link) == folders;
    if is_own_file || is_in_a_real_folder || is_certain { Some(Severity::Info) } else { None }
}

fn relink(context: &Context, link: &DeadPath, folder: &ScanPath, target: &ScanPath) -> Option<Fix> {
    let mut path = target.seen_from(folder);
    // These characters would need escapes in a link.
    if path.contains([' ', '(', ')', '%', '#']) {
        return None;
    }
    if link.written.ends_with('/') {
        path.push('/');
    }
    let mut edits = Vec::from_iter(relabel(context, link, folder, &path));
    edits.push(Edit::replace(link.reference.span.clone(), path.clone()));
    Some(Fix::new(link.reference.file, format!("Link to {}", excerpt(&path)), Change::Edit(edits)))
}

/// Where the link's text is the old path too, it must move with it.
fn relabel(context: &Context, link: &DeadPath, folder: &ScanPath, new: &str) -> Option<Edit> {
    let before = link.document.text[..link.offset()].strip_suffix("](")?.trim_end_matches('`');
    let label = before
        .rsplit(['[', '`', ' ', '\n'])
        .next()
        .filter(|label| label.contains('/') && link.written.ends_with(label))?;
    let target = folder.follow(new);
    let text = if label == link.written {
        new
    } else {
        target.below(context.snapshot.layout.folder_of(&target)?)?
    };
    Some(Edit::replace(before.len() - label.len()..before.len(), text))
}
