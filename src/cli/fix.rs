//! The `fix` command: a patch and how to apply it, or the changes themselves.

use std::fs;
use std::io::ErrorKind;
use std::io::{self, IsTerminal};
use std::path::{self, Path};

use bloodstream_core::{Patch, PatchUse};
use bloodstream_report::render::changes::action;
use bloodstream_report::render::escape::visible;
use bloodstream_report::words::count;

use super::arguments::FixArguments;
use super::checkout::with_slashes;
use super::{Result, WORKSPACE_ONLY, checks, write};
use crate::console::{self, cause};
use crate::workspace::Workspace;

pub fn run(arguments: &FixArguments) -> Result {
    let workspace = Workspace::open(&arguments.dir)?;
    for code in &arguments.only {
        checks::page(code)?;
    }
    let analysis = workspace.analyse(WORKSPACE_ONLY);
    if arguments.write {
        return write_files(&analysis.patch_for(PatchUse::Writing, &arguments.only));
    }
    let patch = analysis.patch_for(PatchUse::Printing, &arguments.only);
    match &arguments.output {
        // An empty patch is written too, so that an older one is not applied by mistake.
        Some(file) => write_patch(file, &patch.text)?,
        None => print_patch(&patch.text)?,
    }
    for sentence in &patch.left {
        console::note(sentence);
    }
    if patch.fixed == 0 {
        console::note("Nothing can be fixed by a patch, so the patch is empty.");
        return Ok(());
    }
    let findings = count(patch.fixed, "finding");
    let step = how_to_apply(&workspace, arguments.output.as_deref());
    console::note(&format!(
        "The patch fixes {findings}. To apply it, add --write, or {step} in the scanned folder."
    ));
    Ok(())
}

fn write_files(patch: &Patch) -> Result {
    write::all(&patch.files)?;
    for sentence in &patch.left {
        console::note(sentence);
    }
    let changed: String =
        patch.files.iter().map(|it| format!("{:7}{}\n", action(it.action()), visible(&it.path))).collect();
    match patch.fixed {
        0 if !patch.left.is_empty() => console::print("No file was changed.\n"),
        0 => console::print("There is nothing to fix, so no file was changed.\n"),
        fixed => console::print(&format!("{changed}Fixed {}.\n", count(fixed, "finding"))),
    }
}

fn write_patch(file: &Path, patch: &str) -> Result {
    fs::write(file, patch).map_err(|error| {
        let why = match error.kind() {
            ErrorKind::NotFound => "its folder does not exist".into(),
            _ => cause(&error),
        };
        format!("cannot write `{}`: {why}", file.display())
    })
}

fn how_to_apply(workspace: &Workspace, patch_file: Option<&Path>) -> String {
    let apply = apply_command(workspace);
    let Some(file) = patch_file else { return format!("pipe it to `{apply}`") };
    let file = path::absolute(file).unwrap_or_else(|_| file.into());
    format!("run `{apply} {}`", shell_word(&file.to_string_lossy()))
}

/// Git reads a patch's paths from the repository's root, and silently skips those outside the current
/// folder.
fn apply_command(workspace: &Workspace) -> String {
    match workspace.path_in_repository() {
        Some(folder) => format!("git apply --unidiff-zero --directory={}", shell_word(&with_slashes(folder))),
        None => "git apply --unidiff-zero".into(),
    }
}

fn shell_word(path: &str) -> String {
    shlex::try_quote(path).expect("a path holds no NUL").into_owned()
}

/// A patch holds the files' own bytes. Git needs them unchanged, but on a terminal they are escaped.
fn print_patch(patch: &str) -> Result {
    if !io::stdout().is_terminal() {
        return console::print(patch);
    }
    let mut shown = String::new();
    for line in patch.lines() {
        shown += &visible(&line.replace('\t', "    "));
        shown.push('\n');
    }
    console::print(&shown)
}
