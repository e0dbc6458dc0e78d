use bloodstream_report::Severity;
use bloodstream_report::words::{did_you_mean, quote};

use super::Check;
use super::support::{Context, Draft, Rule};
use crate::base::host::{EntryKind, Listing};
use crate::base::parse::glob::{Glob, has_wildcard};
use crate::base::path::ScanPath;
use crate::base::work_budget::WorkBudget;
use crate::spec::Activation;
use crate::spec::names::is_skipped;

pub static CHECK: Check = Check {
    code: "glob-matches-nothing",
    severity: Severity::Info,
    summary: "A rule's patterns match no file in the workspace.",
    explanation: "The agent never attaches such a rule. The files may have moved, or may not exist yet. Patterns \
        are tried at any depth, in upper or lower case. Patterns for files that Git ignores, or for a \
        tool's hidden working folder, are not reported. Three or more unmatched rules that name only \
        kinds of file, such as `*.py`, are taken for a stock collection and are not reported either.",
    yields_to: &["bad-glob"],
    bad: &[
        (
            ".github/instructions/web.instructions.md",
            "---\napplyTo: \"site/**\"\n---\n\nUse the shared palette.\n",
        ),
        ("web/site.css", ""),
    ],
    good: &[
        (
            ".github/instructions/web.instructions.md",
            "---\napplyTo: \"web/**\"\n---\n\nUse the shared palette.\n",
        ),
        ("web/site.css", ""),
    ],
    run,
};

/// From this many unmatched rules for kinds of file, they are a collection that is kept for any project.
const STOCK_COLLECTION: usize = 3;

/// A rule for which no file has been found so far.
struct Unmatched {
    anchor: ScanPath,
    patterns: Vec<Pattern>,
    draft: Draft,
}

struct Pattern {
    glob: Glob,
    /// The longest folder name that it spells out, in lower case; empty if there is none.
    folder: String,
}

struct ListedFolder<'a> {
    path: &'a ScanPath,
    lower_case_path: String,
    listing: &'a Listing,
}

fn run(context: &Context) -> Vec<Draft> {
    if !context.saw_every_folder {
        return Vec::new();
    }
    // A hint is not worth a slow scan, nor a partial one: when the work budget is spent, nothing is reported.
    let work_budget = WorkBudget::default();
    let mut rules = context.each_rule(|rule| candidate(context, rule, &work_budget));
    if rules.is_empty() {
        return Vec::new();
    }
    let folders = workspace_folders(context);
    rules.retain(|rule| !rule.may_match_anywhere(&folders, &work_budget));
    if work_budget.is_spent() {
        return Vec::new();
    }
    if rules.iter().filter(|rule| !rule.names_a_folder()).count() >= STOCK_COLLECTION {
        rules.retain(Unmatched::names_a_folder);
    }
    rules.into_iter().map(|rule| rule.draft).collect()
}

/// Every listed folder in the workspace, sorted by path.
fn workspace_folders<'a>(context: &Context<'a>) -> Vec<ListedFolder<'a>> {
    let snapshot = context.snapshot;
    let mut folders = Vec::new();
    for path in snapshot.tree.listings.keys().filter(|path| snapshot.layout.folder_of(path).is_some()) {
        if let Some(listing) = snapshot.tree.listing(path) {
            folders.push(ListedFolder { path, lower_case_path: path.key().to_ascii_lowercase(), listing });
        }
    }
    folders.sort_unstable_by_key(|folder| folder.path);
    folders
}

impl Unmatched {
    fn names_a_folder(&self) -> bool {
        self.patterns.iter().any(|pattern| !pattern.folder.is_empty())
    }

    fn may_match_anywhere(&self, folders: &[ListedFolder], work_budget: &WorkBudget) -> bool {
        // A match is likeliest in the folder that the rule serves, so the search starts there.
        let (before, from_there) =
            folders.split_at(folders.partition_point(|folder| *folder.path < self.anchor));
        from_there.iter().chain(before).any(|folder| self.may_match_in(folder, work_budget))
    }

    /// Once the work budget is spent, anything may match.
    fn may_match_in(&self, folder: &ListedFolder, work_budget: &WorkBudget) -> bool {
        if !work_budget.spend(3 * self.patterns.len()) {
            return true;
        }
        self.patterns.iter().any(|pattern| pattern.may_match_in(folder, work_budget))
    }
}

impl Pattern {
    fn may_match_in(&self, folder: &ListedFolder, work_budget: &WorkBudget) -> bool {
        let ListedFolder { lower_case_path: path, listing, .. } = folder;
        if !path.contains(&self.folder) {
            return false;
        }
        if !work_budget.spend(3 * listing.iter().len() * self.glob.alternatives()) {
            return true;
        }
        let mut files = listing.iter().filter(|(_, kind)| *kind != EntryKind::Folder).map(|(name, _)| name);
        files.any(|name| self.glob.may_end_in(name) && self.glob.matches(&[path, "/", name].concat()))
    }
}

/// The rule with its finding ready, unless it is one that is never reported.
fn candidate(context: &Context, rule: &Rule, work_budget: &WorkBudget) -> Option<Unmatched> {
    let Activation::Patterns(written) = &rule.activation else { return None };
    if !context.is_in_workspace(rule.id) || !context.snapshot.skipped_paths.is_empty() {
        return None;
    }
    let mut patterns = Vec::new();
    for pattern in written {
        let pattern = pattern
            .trim_start_matches("./")
            .trim_start_matches('/')
            .trim_start_matches("**/")
            .trim_end_matches('/');
        if work_budget.is_spent() || is_for_uncommitted_files(context, rule, pattern, work_budget) {
            return None;
        }
        patterns.push(compile(pattern, work_budget)?);
    }
    let key = rule.scoping.key;
    let subject = match &written[..] {
        [only] => format!("the pattern {} in `{key}`", quote(only)),
        _ => format!("any of the patterns in `{key}`"),
    };
    let message =
        format!("{} never attaches this rule, because no file matches {subject}.", rule.affected.names());
    let at = rule.id.at(rule.document.frontmatter().field(key)?.key_span.start);
    let remedy = match written.iter().find_map(|pattern| with_close_folder(context, rule, pattern)) {
        Some(pattern) => did_you_mean(&pattern),
        None => "If the files have moved, correct the pattern. If they are gone, delete the rule.".into(),
    };
    let draft = Draft::new(at, message, remedy).affecting(rule.affected.clone());
    Some(Unmatched { anchor: rule.anchor.clone(), patterns, draft })
}

/// The pattern with a real folder in place of the misspelt one that it begins with.
fn with_close_folder(context: &Context, rule: &Rule, pattern: &str) -> Option<String> {
    let spelled_out = pattern.split(['*', '?', '[', '{']).next()?;
    let (folder, _) = spelled_out.rsplit_once('/')?;
    let real = context.with_close_name(&rule.anchor.follow(folder))?;
    Some(format!("{}{}", real.below(rule.anchor)?, &pattern[folder.len()..]))
}

/// Such files come and go, and those in a skipped folder were never seen.
fn is_for_uncommitted_files(context: &Context, rule: &Rule, pattern: &str, work_budget: &WorkBudget) -> bool {
    let is_a_tools_folder =
        |name: &str| name.starts_with('.') && !context.snapshot.tree.has_entry(rule.anchor, name);
    let sample = rule.anchor.follow(&pattern.replace("**/", "").replace(['*', '?'], "x"));
    pattern.split('/').any(is_skipped)
        || pattern.rsplit('/').skip(1).any(is_a_tools_folder)
        || context.snapshot.is_git_ignored_within(&sample, true, work_budget) != Some(false)
}

fn compile(pattern: &str, work_budget: &WorkBudget) -> Option<Pattern> {
    let folders = pattern.split('{').next()?.rsplit('/').skip(1);
    let spelled_out = folders.filter(|name| !has_wildcard(name) && !name.contains('\\'));
    let folder = spelled_out.max_by_key(|name| name.len()).unwrap_or_default().to_ascii_lowercase();
    let any_depth =
        if pattern.contains('*') { format!("**/{pattern}") } else { format!("**/{pattern}{{,/**}}") };
    let glob = Glob::new(&any_depth);
    work_budget.spend(Glob::steps_to_compile(glob.as_ref()));
    Some(Pattern { glob: glob?.any_case(), folder })
}
