//! The folder in which a graph runs, and the Git checkout around it.

use std::path::{Path, PathBuf};

use crate::git::{self, git};
use crate::places::with_slashes;
use crate::{Result, files};

#[derive(Clone)]
pub struct Project {
    /// With its links resolved, as is `top`.
    pub folder: PathBuf,
    /// The checkout's top folder. Outside Git it is `folder`.
    pub top: PathBuf,
    /// Each worktree has its own.
    pub git_folder: Option<PathBuf>,
    pub branch: Option<String>,
    pub commit: Option<String>,
}

impl Project {
    pub fn open(folder: &Path) -> Result<Self> {
        let folder = dunce::canonicalize(folder).map_err(|error| files::cannot("work in", folder, &error))?;
        let places = git(&folder, &["rev-parse", "--show-toplevel", "--absolute-git-dir"])
            .output()
            .unwrap_or_default();
        let Some((top, git_folder)) = places.split_once('\n') else {
            return Ok(Self { top: folder.clone(), git_folder: None, branch: None, commit: None, folder });
        };
        Ok(Self {
            top: files::resolved(Path::new(top)),
            git_folder: Some(git_folder.into()),
            branch: git(&folder, &["symbolic-ref", "--quiet", "--short", "HEAD"]).output().ok(),
            commit: git::commit_of(&folder, "HEAD"),
            folder,
        })
    }

    pub fn runs_folder(&self) -> PathBuf {
        self.folder.join(".bloodstream").join("runs")
    }

    /// The path from the top of a checkout to the folder in which steps start.
    pub fn prefix(&self) -> &Path {
        self.folder.strip_prefix(&self.top).unwrap_or(Path::new(""))
    }

    /// Relative to the folder, if it is inside.
    pub fn show(&self, path: &Path) -> String {
        path.strip_prefix(&self.folder).map_or_else(|_| path.display().to_string(), with_slashes)
    }

    /// The error says what `purpose` lacks.
    pub fn commit_for(&self, purpose: &str) -> Result<&str> {
        let lack = if self.git_folder.is_some() {
            "this repository has none yet"
        } else {
            "this folder is not in Git"
        };
        self.commit.as_deref().ok_or_else(|| format!("{purpose} is made from a commit, and {lack}"))
    }
}
