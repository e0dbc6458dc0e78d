//! Makes sense of a tool call. Each agent puts the command and the diff in another place, and spreads them over updates.

use std::fs;
use std::path::{Path, PathBuf};

use bloodstream_graph::action::{Action, ActionKind};
use serde_json::Value;

use crate::agents::steering::Steering;
use crate::files::resolved;
use crate::places::with_slashes;
use crate::settings::{members, texts};

/// Keys of a tool's input that name a file or a folder.
const PATH_KEYS: &[&str] =
    &["dir_path", "fileName", "filePath", "file_path", "filepath", "notebook_path", "path", "paths"];

pub struct ToolCall {
    pub id: String,
    pub action: Action,
    /// All that it names, with links resolved.
    pub paths: Vec<PathBuf>,
    pub edits: Vec<FileEdit>,
    /// Where a command runs.
    pub folder: PathBuf,
    pub succeeded: Option<bool>,
    /// What a command printed.
    pub output: String,
}

pub struct FileEdit {
    pub path: PathBuf,
    /// Some agents give the whole file, and some only the stretch around the change.
    before: String,
    after: String,
}

impl FileEdit {
    /// The whole file after the edit. None where the stretch that it replaces is not there exactly once.
    pub fn applied_to(&self, text: &str) -> Option<String> {
        match self.before.is_empty() || self.before == text {
            true => Some(self.after.clone()),
            false => {
                (text.matches(&self.before).count() == 1).then(|| text.replace(&self.before, &self.after))
            }
        }
    }
}

impl ToolCall {
    /// `fields` holds the newest value of each field.
    pub(super) fn read(fields: &Value, steering: &Steering, folder: &Path) -> Self {
        let input = &fields["rawInput"];
        let place = |path: &str| match path.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((personal, home)) => resolved(&home.join(personal)),
            None => resolved(&folder.join(path)),
        };
        let show =
            |path: &Path| path.strip_prefix(folder).map_or_else(|_| path.display().to_string(), with_slashes);
        let items = |key: &str| fields[key].as_array().into_iter().flatten();
        let edit = |diff: &Value| {
            let path = place(diff["path"].as_str()?);
            // A tool that writes a whole file gives no old text, even where there is some.
            let before = diff["oldText"].as_str().map_or_else(|| text_of(&path), Into::into);
            Some(FileEdit { path, before, after: diff["newText"].as_str()?.into() })
        };
        let edits: Vec<FileEdit> =
            items("content").filter(|item| item["type"] == "diff").filter_map(edit).collect();

        let kind = kind(fields, steering);
        let leads_out = |pattern: &&str| {
            pattern.starts_with('~') || Path::new(pattern).is_absolute() || pattern.contains("..")
        };
        let is_glob = fields["name"].as_str().is_some_and(|name| name.eq_ignore_ascii_case("glob"));
        let named = (items("locations").filter_map(|location| location["path"].as_str()))
            .chain(PATH_KEYS.iter().flat_map(|key| texts(&input[key])))
            .chain(input["pattern"].as_str().filter(|_| is_glob).filter(leads_out));
        let mut paths: Vec<PathBuf> =
            named.map(place).chain(edits.iter().map(|edit| edit.path.clone())).collect();
        paths.sort();
        paths.dedup();

        let own_title = fields["title"].as_str().unwrap_or_default();
        let shown_paths = paths.iter().map(|path| show(path)).collect::<Vec<_>>().join(", ");
        let command_folder =
            input["cwd"].as_str().or(input["workdir"].as_str()).map_or_else(|| folder.into(), place);
        let (title, detail) = match kind {
            // One agent's title is the model's own description, so it counts only where there is no input.
            ActionKind::Command => {
                let command =
                    if input.is_null() { own_title.into() } else { command_line(&input["command"]) };
                let elsewhere = (command_folder != folder).then(|| format!("in {}: ", show(&command_folder)));
                (format!("Run {}{command}", elsewhere.unwrap_or_default()), command)
            }
            ActionKind::Edit => {
                let everywhere = if input["replace_all"] == true { ", wherever the text occurs" } else { "" };
                let diffs: String = edits.iter().map(|edit| diff(&show(&edit.path), edit)).collect();
                (
                    format!("Edit {shown_paths}{everywhere}"),
                    input["diff"].as_str().filter(|_| edits.is_empty()).map_or(diffs, Into::into),
                )
            }
            ActionKind::Read if !paths.is_empty() && fields["kind"] == "read" => {
                (format!("Read {shown_paths}"), shown_paths)
            }
            _ if members(input).next().is_some() => (own_title.into(), format!("{input:#}")),
            ActionKind::Read | ActionKind::Fetch => {
                (own_title.into(), format!("{own_title} {shown_paths}").trim().into())
            }
            _ => (
                own_title.into(),
                items("content").filter_map(|item| item["content"]["text"].as_str()).collect(),
            ),
        };
        Self {
            id: fields["toolCallId"].as_str().unwrap_or_default().into(),
            action: Action {
                kind,
                title: bloodstream_report::words::shorten(&title.replace('\n', " "), 200),
                detail,
            },
            paths,
            edits,
            folder: command_folder,
            output: if kind == ActionKind::Command { output(fields) } else { String::new() },
            succeeded: fields["status"]
                .as_str()
                .filter(|it| ["completed", "failed"].contains(it))
                .map(|it| it == "completed"),
        }
    }
}

fn kind(fields: &Value, steering: &Steering) -> ActionKind {
    let input = &fields["rawInput"];
    let mut names = [&fields["name"], &fields["title"]].into_iter().filter_map(Value::as_str);
    match fields["kind"].as_str().unwrap_or_default() {
        "read" | "search" => ActionKind::Read,
        "edit" | "delete" | "move" => ActionKind::Edit,
        "execute" => ActionKind::Command,
        "fetch" => ActionKind::Fetch,
        "switch_mode" => ActionKind::Grant,
        _ if !input["permissions"].is_null() => ActionKind::Grant,
        // Such a subagent gets a worktree and a branch.
        _ if !input["isolation"].is_null() => ActionKind::Other,
        "think" => ActionKind::Think,
        _ if names.next().is_some_and(|name| steering.harmless_tools.contains(&name)) => ActionKind::Think,
        _ => ActionKind::Other,
    }
}

fn output(fields: &Value) -> String {
    let content = fields["content"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|item| item["content"]["text"].as_str());
    let apart = fields["rawOutput"].as_str().or(fields["_meta"]["terminal_output_delta"]["data"].as_str());
    apart.map_or_else(|| content.collect::<String>(), Into::into).trim_end().to_string() + "\n"
}

fn command_line(command: &Value) -> String {
    command.as_str().map_or_else(|| shlex::try_join(texts(command)).unwrap_or_default(), Into::into)
}

fn text_of(path: &Path) -> String {
    // Reading a pipe or a device would never end.
    path.is_file().then(|| fs::read_to_string(path).ok()).flatten().unwrap_or_default()
}

/// With the file's own line numbers and surroundings, where the edit can be placed in it.
fn diff(name: &str, edit: &FileEdit) -> String {
    let whole = text_of(&edit.path);
    let (before, after) = edit
        .applied_to(&whole)
        .filter(|after| *after != whole)
        .map_or_else(|| (edit.before.clone(), edit.after.clone()), |after| (whole.clone(), after));
    let mut options = diffy::DiffOptions::new();
    options.set_original_filename(name.to_string()).set_modified_filename(name.to_string());
    options.create_patch(&before, &after).to_string()
}
