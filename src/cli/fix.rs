//! The `fix` command: a patch, and how to apply it.

use std::fs;
use std::path::{self, Path};

use bloodstream_report::words::count;

use super::Result;
use super::arguments::FixArguments;
use super::console::{self, cause};
use super::workspace::{ScanScope, Workspace};

pub fn run(arguments: &FixArguments) -> Result {
    let workspace = Workspace::open(&arguments.dir)?;
    let patch = workspace.analyse(ScanScope { workspace_only: true, ..ScanScope::default() }).patch();
    match &arguments.output {
        // An empty patch is written too, so that an older one is not applied by mistake.
        Some(file) => fs::write(file, &patch.text)
            .map_err(|error| format!("cannot write `{}`: {}", file.display(), why_not_written(&error)))?,
        None => console::print_patch(&patch.text)?,
    }
    patch.left.iter().for_each(|sentence| console::note(sentence));
    if patch.fixed == 0 {
        console::note("Nothing can be fixed by a patch, so the patch is empty.");
        return Ok(());
    }
    let (findings, apply) = (count(patch.fixed, "finding"), apply_command(&workspace));
    console::note(&match &arguments.output {
        Some(file) => {
            let file = path::absolute(file).unwrap_or_else(|_| file.clone());
            let file = shell_word(&file.to_string_lossy());
            format!("The patch fixes {findings}. To apply it, run `{apply} {file}` in the scanned folder.")
        }
        None => {
            format!("The patch fixes {findings}. To apply it, pipe it to `{apply}` in the scanned folder.")
        }
    });
    Ok(())
}

fn why_not_written(error: &std::io::Error) -> String {
    if error.kind() == std::io::ErrorKind::NotFound {
        "its folder does not exist".into()
    } else {
        cause(error)
    }
}

/// Git reads a patch's paths from the repository's root, and skips in silence those that miss.
fn apply_command(workspace: &Workspace) -> String {
    match workspace.path_in_repository() {
        Some(folder) => format!("git apply --unidiff-zero --directory={}", shell_word(&with_slashes(folder))),
        None => "git apply --unidiff-zero".into(),
    }
}

fn with_slashes(relative: &Path) -> String {
    relative.iter().map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn shell_word(path: &str) -> String {
    shlex::try_quote(path).expect("a path holds no NUL").into_owned()
}
