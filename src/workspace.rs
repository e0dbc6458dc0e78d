//! The folder named on the command line: checks the paths that the user gave, and runs the scan.

use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

use bloodstream_core::host::{HomeAccess, Input, Place, Progress, Variable, WorkspaceFolder};
use bloodstream_core::{Analysis, registry};
use bloodstream_disk::places;

use crate::console::{self, ProgressLine, Result, cause};

pub struct Workspace {
    /// Its links are resolved, so that the core can tell from a path alone whether it lies inside.
    pub root: PathBuf,
    place: Place,
}

/// How far a scan looks.
#[derive(Clone, Default)]
pub struct ScanScope {
    pub workspace_only: bool,
    pub skips_git_ignored: bool,
    pub hashes_lines: bool,
    /// Places that are scanned even inside a skipped folder.
    pub focus: Vec<Place>,
    /// If any are given, the report is right only about these.
    pub only: Vec<String>,
}

impl Workspace {
    pub fn open(dir: &Path) -> Result<Self> {
        let refuse = |why: &str| format!("cannot scan `{}`: {why}", dir.display());
        let root = fs::canonicalize(dir).map_err(|error| refuse(&cause(&error)))?;
        // Windows would call the name invalid.
        if !root.is_dir() {
            return Err(refuse("it is not a folder"));
        }
        fs::read_dir(&root).map_err(|error| refuse(&cause(&error)))?;
        let place = places::place_of(&root).ok_or_else(|| refuse("its path is not valid Unicode"))?;
        Ok(Self { root, place })
    }

    /// The analysis is leaked, because the process is about to end and freeing it would take time.
    pub fn analyse(&self, scope: ScanScope) -> &'static Analysis {
        let mut line = ProgressLine::new();
        let on_progress = |progress: Progress| line.update(progress.folders, progress.files_read);
        Box::leak(bloodstream_disk::scan(self.input(scope), on_progress))
    }

    pub fn input(&self, scope: ScanScope) -> Input {
        let ScanScope { workspace_only, skips_git_ignored, hashes_lines, focus, only } = scope;
        let name =
            self.root.file_name().map_or(self.place.path.clone(), |name| name.to_string_lossy().into());
        Input {
            folders: vec![WorkspaceFolder { name, place: self.place.clone() }],
            trusted: true,
            home_access: if workspace_only { HomeAccess::WorkspaceOnly } else { home_access() },
            variables: variables(),
            aliases: Vec::new(),
            windows: cfg!(windows),
            focus,
            skips_git_ignored,
            hashes_lines,
            only,
            editor: None,
        }
    }

    pub fn starting_folder(&self, given: &Path) -> Result<Place> {
        let refuse = |why: &str| format!("cannot start in `{}`: {why}", given.display());
        let folder =
            fs::canonicalize(self.root.join(given)).map_err(|error| refuse(&self.cause_with_root(&error)))?;
        if !folder.is_dir() {
            return Err(refuse("it is not a folder; to ask about a file, put it after --file"));
        }
        self.place_inside(&folder).map_err(|why| refuse(&why))
    }

    /// The file need not exist: rules attach by its path.
    pub fn explained_file(&self, given: &Path) -> Result<Place> {
        let refuse = |why: &str| format!("cannot explain `{}`: {why}", given.display());
        let file = self.root.join(given);
        if file.is_dir() {
            return Err(refuse("it is a folder; to start in a folder, put it after --from"));
        }
        let place = self.place_inside(&with_real_folders(&file)).map_err(|why| refuse(&why))?;
        if fs::symlink_metadata(&file).is_err() {
            console::note(&format!(
                "`{}` does not exist. The answer is for a new file with that path.",
                given.display()
            ));
        }
        Ok(place)
    }

    fn cause_with_root(&self, error: &io::Error) -> String {
        format!("{} (paths are relative to `{}`)", cause(error), self.root.display())
    }

    fn place_inside(&self, path: &Path) -> Result<Place> {
        if !path.starts_with(&self.root) {
            return Err(format!("it is outside the workspace folder `{}`", self.root.display()));
        }
        places::place_of(path).ok_or_else(|| "its path is not valid Unicode".into())
    }
}

fn variables() -> Vec<Variable> {
    let read = |name: &str| Some(Variable { name: name.into(), value: env::var(name).ok()? });
    registry().variables().into_iter().filter_map(read).collect()
}

fn home_access() -> HomeAccess {
    match home_folder().and_then(|home| places::place_of(&home)) {
        Some(home) => HomeAccess::Reachable { home },
        None => HomeAccess::Unreachable,
    }
}

fn home_folder() -> Option<PathBuf> {
    let home = env::home_dir().filter(|home| !home.as_os_str().is_empty())?;
    match fs::canonicalize(&home) {
        Ok(real) => Some(real),
        // A home folder that does not exist holds no files, which is an answer and not a coverage gap.
        Err(_) if home.is_absolute() => Some(home),
        Err(_) => None,
    }
}

/// Resolves the folders above `file` as far as they exist, and the rest by name.
pub fn with_real_folders(file: &Path) -> PathBuf {
    let existing = file.ancestors().skip(1).find_map(|folder| Some((folder, fs::canonicalize(folder).ok()?)));
    let Some((folder, mut real)) = existing else { return file.into() };
    for component in file.components().skip(folder.components().count()) {
        if component == Component::ParentDir {
            real.pop();
        } else {
            real.push(component);
        }
    }
    real
}
