//! The task note, and the JSON in which it is stored.
//!
//! Within a version, fields may be added if they are optional. A note of any other version is left alone.

use serde::{Deserialize, Serialize};

use super::digest::ContextFiles;
use super::fields::NoteFields;
use super::time::{DAY, since};

const VERSION: u64 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Note {
    /// The fingerprint of the folder's URI, which itself would name the home folder.
    pub folder: String,
    /// Absent when it was not known.
    pub branch: Option<String>,
    pub fields: NoteFields,
    pub written_at: i64,
    /// When the task was last written or switched to, and on which branch.
    pub chosen_at: i64,
    pub chosen_on: Option<String>,
    pub resolved_at: Option<i64>,
    pub capture: Capture,
    /// Absent while the capture is the task's first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<TaskStart>,
    /// The id of another branch's note that this one was started from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub continues: Option<String>,
    /// Texts in the fields that redaction would replace, and that the user chose to keep.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kept: Vec<String>,
}

/// When the task was first captured, and at which commit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TaskStart {
    pub at: i64,
    pub commit: Option<String>,
}

/// How the workspace stood when the note was captured.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Capture {
    pub at: i64,
    pub commit: Option<String>,
    /// The active file first.
    pub files: Vec<WorkingFile>,
    pub problems: ProblemCounts,
    /// Absent when there was no scan.
    pub context: Option<ContextFiles>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WorkingFile {
    /// Relative to the folder.
    pub path: String,
    pub fingerprint: Option<String>,
    pub cursor: Option<Cursor>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problems: Option<ProblemCounts>,
}

shell_types! {
    /// Both count from zero, as the editor does.
    #[derive(Copy)]
    pub struct Cursor {
        pub line: u32,
        pub column: u32,
    }

    #[derive(Copy, Default)]
    pub struct ProblemCounts {
        pub errors: u32,
        pub warnings: u32,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unreadable {
    Newer,
    Damaged,
}

impl Note {
    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let Versioned { version } = serde_json::from_str(text).map_err(|_| Unreadable::Damaged)?;
        if version > VERSION {
            return Err(Unreadable::Newer);
        }
        let note: Self = serde_json::from_str(text).map_err(|_| Unreadable::Damaged)?;
        let paths_are_safe = note.capture.files.iter().all(|file| stays_inside(&file.path));
        if version == VERSION && paths_are_safe { Ok(note) } else { Err(Unreadable::Damaged) }
    }

    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Versioned<'a> {
            version: u64,
            #[serde(flatten)]
            note: &'a Note,
        }
        serde_json::to_string(&Versioned { version: VERSION, note: self }).expect("a note is plain data")
    }

    pub fn title(&self) -> &str {
        let NoteFields { name, objective, .. } = &self.fields;
        if !name.is_empty() {
            name
        } else if !objective.is_empty() {
            objective
        } else {
            "Untitled task"
        }
    }

    pub fn task_start(&self) -> TaskStart {
        let first_capture = || TaskStart { at: self.capture.at, commit: self.capture.commit.clone() };
        self.start.clone().unwrap_or_else(first_capture)
    }

    pub fn is_open(&self) -> bool {
        self.resolved_at.is_none()
    }

    pub fn is_stale(&self, now: i64, after_days: f64) -> bool {
        is_older(self.written_at, after_days, now)
    }

    pub fn has_expired(&self, now: i64, after_days: f64) -> bool {
        let last_used = self.chosen_at.max(self.resolved_at.unwrap_or_default());
        is_older(last_used, after_days, now)
    }

    /// False only when both branches are known, and differ.
    pub fn may_be_on(&self, branch: Option<&str>) -> bool {
        match (self.branch.as_deref(), branch) {
            (Some(own), Some(other)) => own == other,
            _ => true,
        }
    }
}

impl ProblemCounts {
    pub(super) fn add(&mut self, other: Self) {
        self.errors = self.errors.saturating_add(other.errors);
        self.warnings = self.warnings.saturating_add(other.warnings);
    }
}

/// Whether a relative path names something below its folder, on any system.
pub fn stays_inside(path: &str) -> bool {
    !path.contains('\0') && path.split(['/', '\\']).all(|part| !part.trim_matches(['.', ' ']).is_empty())
}

fn is_older(then: i64, days: f64, now: i64) -> bool {
    days > 0.0 && since(then, now) as f64 >= days * DAY as f64
}
