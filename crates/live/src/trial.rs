//! Prepares a trial. Each version of the context becomes a commit that no branch points to, so every worktree of that
//! version is the same and looks clean to its agent.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use bloodstream_core::Analysis;
use bloodstream_core::host::HomeAccess;
use bloodstream_disk::revision::Revision;
use bloodstream_graph::record::Record;
use bloodstream_graph::review::block;
use bloodstream_graph::trial::{ContextSource, Design, TrialFile, Version, statistics};
use bloodstream_report::words::{count, quote};
use bloodstream_report::{EdgeKind, Kind, Scope, Status};

use crate::git::{self, Git, git};
use crate::places::with_slashes;
use crate::run::{ApprovedAhead, Options, Prepared, Refusal, records};
use crate::{Project, Result, files};

/// Of the files that the context imports, only such text is taken for a part of it. The rest is the code.
const PROSE: &[&str] = &[".md", ".mdc", ".markdown", ".txt"];

impl Prepared {
    pub fn trial(project: Project, file: &Path, options: Options) -> std::result::Result<Self, Refusal> {
        let trial =
            TrialFile::read(&files::read_text(file)?).map_err(|problem| Refusal::Mistakes(vec![problem]))?;
        let versions =
            trial.contexts.iter().map(|name| freeze(&project, name, &options)).collect::<Result<Vec<_>>>()?;
        let design = Design::new(&trial, versions, &mut fastrand::Rng::new());
        let file = project.show(&files::resolved(&project.folder.join(file)));
        let record =
            Record { file, plan: design.graph(&trial.title), trial: Some(design), ..Record::default() };
        Self::new(project, record, BTreeMap::new(), options)
    }

    /// Goes on with the file's latest trial, as that was set up. An attempt that was cut off begins anew.
    pub fn resumed_trial(
        mut project: Project,
        file: &Path,
        mut options: Options,
    ) -> std::result::Result<Self, Refusal> {
        let file = project.show(&files::resolved(&project.folder.join(file)));
        let earlier = records::latest_of(&project, &file).filter(|record| !record.has_succeeded());
        let (earlier, design) = (earlier.and_then(|record| Some((record.clone(), record.trial?))))
            .ok_or_else(|| format!("`{file}` has no unfinished trial"))?;
        if records::is_running(&project, &earlier.id) {
            return Err(format!("the trial of `{file}` is still running").into());
        }
        let plan = design.graph(&earlier.plan.title);
        let finished = design.attempts.iter().filter(|attempt| attempt.passed(&earlier).is_some());
        let ids = finished.flat_map(|attempt| [attempt.setup(), attempt.work(), attempt.check()]);
        let reused = ids
            .filter(|id| earlier.steps.contains_key(id))
            .map(|id| (id.clone(), earlier.reused(&id)))
            .collect();
        options.agent = earlier.agent.clone();
        (project.branch, project.commit) = (earlier.branch, earlier.commit);
        Self::new(project, Record { file, plan, trial: Some(design), ..Record::default() }, reused, options)
    }
}

/// Paths from the top of the checkout.
#[derive(Default)]
struct ContextFiles {
    /// Those that agents find by themselves, and the folders of skills.
    own: BTreeSet<String>,
    /// These may have other uses, such as a README, so no version removes them.
    imported: BTreeSet<String>,
}

fn context_files(project: &Project, analysis: &Analysis) -> ContextFiles {
    let report = analysis.report();
    let from_top = |path: &str| with_slashes(&project.prefix().join(path));
    let mut found = ContextFiles::default();
    for source in &report.sources {
        let path = source.path.as_str();
        if source.scope != Scope::Workspace || source.status != Status::Active || source.kind == Kind::Mcp {
            continue;
        }
        let links = report.edges.iter().filter(|edge| edge.kind == EdgeKind::Link && edge.to == path);
        found.own.extend(links.map(|edge| from_top(edge.from.trim_end_matches("/SKILL.md"))));
        if !source.origins.iter().all(|origin| origin.starts_with("imported")) {
            found.own.insert(from_top(path.trim_end_matches("/SKILL.md")));
        } else if PROSE.iter().any(|ending| path.ends_with(ending)) {
            found.imported.insert(from_top(path));
        }
    }
    found
}

fn freeze(project: &Project, name: &str, options: &Options) -> Result<Version> {
    let base = project.commit_for("a trial")?;
    let input = || {
        (options.scan_input)(&project.folder)
            .map(|it| bloodstream_core::host::Input { home_access: HomeAccess::WorkspaceOnly, ..it })
    };
    let files_at = |commit: &str| {
        let input = input()?;
        let analysis = Revision::open(&project.folder, commit).and_then(|revision| revision.scan(input));
        analysis
            .map(|it| context_files(project, &it))
            .map_err(|_| format!("the files of {} cannot be read from Git", quote(name)))
    };
    let scratch =
        tempfile::tempdir().map_err(|error| format!("cannot create a temporary folder: {error}"))?;
    let staged =
        |arguments: &[&str]| git(&project.top, arguments).env("GIT_INDEX_FILE", scratch.path().join("index"));
    let listed =
        |paths: &mut dyn Iterator<Item = &String>| paths.map(|path| format!("{path}\0")).collect::<String>();
    let for_each = |command: Git, paths: String| match paths.is_empty() {
        true => Ok(String::new()),
        false => command.arg("--pathspec-from-file=-").arg("--pathspec-file-nul").input(paths).output(),
    };

    staged(&["read-tree", base]).output()?;
    let remove = staged(&["rm", "--cached", "--force", "-r", "--quiet", "--ignore-unmatch"]);
    for_each(remove, listed(&mut files_at(base)?.own.iter()))?;
    match ContextSource::named(name) {
        ContextSource::None => {}
        ContextSource::WorkingCopy => {
            let found = context_files(project, &bloodstream_disk::scan(input()?, |_| ()));
            let is_real = |path: &&String| {
                let parent = project.top.join(path).parent().map(Path::to_path_buf).unwrap_or_default();
                files::resolved(&parent) == parent
            };
            // Git takes a link to a folder as one entry, and nothing below it.
            let linked = found.own.iter().filter(|path| !is_real(path)).filter_map(|path| {
                Path::new(path)
                    .ancestors()
                    .filter(|it| project.top.join(it).is_symlink())
                    .last()
                    .map(with_slashes)
            });
            let paths: Vec<String> =
                found.own.iter().chain(&found.imported).filter(is_real).cloned().chain(linked).collect();
            for_each(staged(&["add", "--force"]), listed(&mut paths.iter()))?;
        }
        ContextSource::Revision(revision) => {
            let commit = git::commit_of(&project.top, revision).ok_or_else(|| {
                format!(
                    "the context {} is neither `working-copy`, `none` nor a revision that Git knows",
                    quote(name)
                )
            })?;
            let found = files_at(&commit)?;
            for_each(
                staged(&["reset", "--quiet", "--no-refresh", &commit]),
                listed(&mut found.own.iter().chain(&found.imported)),
            )?;
        }
    }

    let tree = staged(&["write-tree"]).output()?;
    let identity = ["-c", "user.name=Bloodstream Live", "-c", "user.email=live@bloodstream.invalid"];
    let commit = git(
        &project.top,
        &[&identity[..], &["commit-tree", "--no-gpg-sign", "-p", base, "-m", "Start", &tree]].concat(),
    );
    let changed_files =
        git(&project.top, &["diff-tree", "-r", "-z", "--name-only", base, &tree]).entries()?;
    Ok(Version { name: name.into(), commit: commit.output()?, changed_files })
}

/// What the review says about a trial.
pub fn described(design: &Design, ahead: &ApprovedAhead) -> Vec<String> {
    let (tasks, versions) = (design.tasks.len(), design.versions.len());
    let mut blocks = vec![format!(
        "The trial runs {} under {}, {} each. That makes {}, each in a worktree that stays until you remove it.",
        count(tasks, "task"),
        count(versions, "context"),
        count(design.repeats, "time"),
        count(design.attempts.len(), "agent run")
    )];
    if !statistics::could_show_a_difference(tasks, design.repeats, versions) {
        blocks.push(
            "That is too few to show any difference, even between all passes and none. Add repeats or tasks."
                .into(),
        );
    }
    for version in &design.versions {
        blocks.push(match version.changed_files.is_empty() {
            true => format!("The context {} is that of the commit.", quote(&version.name)),
            false => block(
                &format!("The context {} differs from the commit in:", quote(&version.name)),
                &version.changed_files.join("\n"),
            ),
        });
    }
    for task in &design.tasks {
        blocks.extend(
            task.setup.iter().map(|setup| block(&format!("{} is set up by this command:", task.name), setup)),
        );
        blocks.push(block(&format!("{} has this prompt:", task.name), &task.prompt));
        blocks.push(block(&format!("{} is checked by this command:", task.name), &task.check));
    }
    let edits = ahead.edits.then_some("Any edit of a file inside the attempt's worktree");
    let approved: Vec<&str> = edits.into_iter().chain(ahead.commands.iter().map(String::as_str)).collect();
    blocks.push(match approved.is_empty() {
        true => "Nothing is approved ahead, so each edit and command of an agent needs your approval.".into(),
        false => block("You approve these ahead. Anything else needs your approval:", &approved.join("\n")),
    });
    blocks
}
