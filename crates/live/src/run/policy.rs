//! The decisions about an agent's action that need no question to the user.

use std::path::{Path, PathBuf};

use bloodstream_graph::action::{ActionKind, Decider, Decision};

use super::ApprovedAhead;
use crate::acp::{Agent, ToolCall};
use crate::files;

const MOST_BYTES_SHOWN: usize = 512 << 10;
const RECORDS: &str = ".bloodstream/runs";
const PERSONAL: &str = "bloodstream/private";

pub struct Policy<'a> {
    pub agent: &'a Agent,
    /// Where the agent started.
    pub folder: &'a Path,
    /// It may read in these without asking. The first is the top of its own workspace.
    pub open_folders: Vec<PathBuf>,
    pub own_records: Option<PathBuf>,
    pub is_read_only: bool,
    pub ahead: Option<&'a ApprovedAhead>,
}

impl Policy<'_> {
    /// None if the user has to decide.
    pub fn decide(&self, call: &ToolCall) -> Option<Decision> {
        let action = &call.action;
        let is_open = |path: &PathBuf| self.open_folders.iter().any(|folder| path.starts_with(folder));
        if self.is_private(call) {
            return Some(Decision::denied("The values of variables and the records of runs are private"));
        }
        match action.kind {
            ActionKind::Think => Some(Decision::allowed(Decider::Live, "It changes nothing")),
            ActionKind::Read if call.paths.iter().all(is_open) => {
                Some(Decision::allowed(Decider::Live, "It only reads"))
            }
            ActionKind::Grant => Some(Decision::denied("One approval covers only one action")),
            ActionKind::Edit | ActionKind::Command | ActionKind::Other if self.is_read_only => {
                Some(Decision::denied("This step is read-only"))
            }
            _ if action.detail.trim().is_empty() => {
                Some(Decision::denied("The agent did not say what it would do"))
            }
            _ if action.detail.len() > MOST_BYTES_SHOWN => {
                Some(Decision::denied("It is too large to be shown"))
            }
            _ => self.is_approved_ahead(call).then(|| Decision::allowed(Decider::Ahead, "")),
        }
    }

    fn is_private(&self, call: &ToolCall) -> bool {
        let kind = call.action.kind;
        let personal = files::personal_folder().unwrap_or_default().join("private");
        let is_private = |path: &PathBuf| {
            let is_own_log = kind == ActionKind::Read
                && self.own_records.as_ref().is_some_and(|own| path.starts_with(own));
            let is_a_record = path.to_string_lossy().replace('\\', "/").to_lowercase().contains(RECORDS);
            // A search that starts above the values would reach them.
            let is_above =
                kind == ActionKind::Read && personal.starts_with(path) && !self.folder.starts_with(path);
            (is_a_record && !is_own_log) || path.starts_with(&personal) || is_above
        };
        let text = call.action.detail.replace('\\', "/");
        let own_id = self.own_records.as_ref().and_then(|own| own.file_name()).unwrap_or_default();
        let text = text.replace(&format!("{RECORDS}/{}/", own_id.display()), "");
        let names_one = kind != ActionKind::Edit && (text.contains(RECORDS) || text.contains(PERSONAL));
        names_one || call.paths.iter().any(is_private)
    }

    fn is_approved_ahead(&self, call: &ToolCall) -> bool {
        let (Some(ahead), Some(top)) = (self.ahead, self.open_folders.first()) else { return false };
        // An edit of Git's or the agent's own settings would approve more than an edit.
        let is_plain = |path: &PathBuf| {
            path.strip_prefix(top).is_ok_and(|inside| {
                !inside.iter().any(|name| name.eq_ignore_ascii_case(".git"))
                    && !self.agent.is_settings_file(inside)
            }) && (path.exists() || !path.is_symlink())
        };
        match call.action.kind {
            ActionKind::Edit => ahead.edits && !call.paths.is_empty() && call.paths.iter().all(is_plain),
            ActionKind::Command => {
                call.folder.starts_with(top)
                    && ahead.commands.iter().any(|it| it == call.action.detail.trim())
            }
            _ => false,
        }
    }
}
