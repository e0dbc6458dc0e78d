//! Keeps each run's record, logs and report in a folder of its own, below `.bloodstream/runs`.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use bloodstream_graph::record::{Event, FORMAT_VERSION, Record};
use bloodstream_graph::report;

use crate::{Project, Result, files};

const RECORD: &str = "record.jsonl";
const REPORT: &str = "report.md";
/// Locked for as long as the run goes on.
const LOCK: &str = "lock";

/// The folder ignores itself, so no file of the user's needs a change.
pub(super) fn create_folder(project: &Project) -> Result<()> {
    let ignore_file = project.runs_folder().join(".gitignore");
    if ignore_file.exists() { Ok(()) } else { files::replace(&ignore_file, "*\n") }
}

pub(super) struct Journal {
    pub folder: PathBuf,
    file: File,
    _lock: File,
}

impl Journal {
    /// Gives the record its id and its time.
    pub fn begin(project: &Project, record: &mut Record) -> Result<Self> {
        create_folder(project)?;
        record.version = FORMAT_VERSION;
        record.started_at = crate::now();
        // Ids sort by time. The last letters tell apart the runs that begin together, in any folder.
        let letters: String = (0..3).map(|_| fastrand::lowercase()).collect();
        let time = report::moment(record.started_at, "%Y%m%d-%H%M%S");
        record.id = format!("{time}-{:03}{letters}", record.started_at % 1000);
        let folder = project.runs_folder().join(&record.id);
        let cannot = |error| files::cannot("write", &folder, &error);
        let lock =
            fs::create_dir(&folder).and_then(|()| File::create_new(folder.join(LOCK))).map_err(cannot)?;
        lock.lock().map_err(cannot)?;
        files::replace(&folder.join(RECORD), &line(record))?;
        let file = File::options().append(true).open(folder.join(RECORD)).map_err(cannot)?;
        Ok(Self { folder, file, _lock: lock })
    }

    /// The line begins with its break, so that one which was cut short cannot spoil the next.
    pub fn append(&self, event: &Event) -> Result<()> {
        let written = (&self.file).write_all(format!("\n{}", line(event)).as_bytes());
        written.map_err(|error| files::cannot("write", &self.folder.join(RECORD), &error))
    }

    /// Writes everything anew, since a step may have removed the folder, as `git clean -x` does.
    pub fn end(self, project: &Project, record: &Record) -> Result<()> {
        drop(self.file);
        create_folder(project)?;
        files::replace(&self.folder.join(RECORD), &(line(record) + "\n"))?;
        write_report(project, record).map(drop)
    }
}

fn line(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

pub fn report_path(project: &Project, record: &Record) -> PathBuf {
    project.runs_folder().join(&record.id).join(REPORT)
}

pub fn write_report(project: &Project, record: &Record) -> Result<PathBuf> {
    let path = report_path(project, record);
    files::replace(&path, &report::markdown(record)).map(|()| path)
}

pub(super) fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

pub fn is_running(project: &Project, id: &str) -> bool {
    is_locked(&project.runs_folder().join(id).join(LOCK))
}

/// The newest first.
pub fn ids(project: &Project) -> Vec<String> {
    let folders = fs::read_dir(project.runs_folder()).into_iter().flatten().flatten();
    let folders = folders.filter(|folder| folder.path().join(RECORD).is_file());
    let mut ids: Vec<String> = folders.filter_map(|folder| folder.file_name().into_string().ok()).collect();
    ids.sort_by(|a, b| b.cmp(a));
    ids
}

pub fn open(project: &Project, id: &str) -> Result<Record> {
    let path = project.runs_folder().join(id).join(RECORD);
    let is_running = is_running(project, id);
    let bytes = fs::read(&path).map_err(|error| files::cannot("read", &path, &error))?;
    let mut record = Record::read(&String::from_utf8_lossy(&bytes))
        .map_err(|why| format!("cannot read `{}`: {why}", path.display()))?;
    // A record that came with a repository must not choose where files are written.
    record.id = id.into();
    if !is_running {
        record.stop_unfinished_steps();
    }
    Ok(record)
}

/// Those that can be read, the newest first.
pub fn all_of<'a>(project: &'a Project, file: &'a str) -> impl Iterator<Item = Record> + 'a {
    ids(project)
        .into_iter()
        .filter_map(|id| open(project, &id).ok())
        .filter(move |record| record.file == file)
}

pub fn latest_of(project: &Project, file: &str) -> Option<Record> {
    all_of(project, file).next()
}
