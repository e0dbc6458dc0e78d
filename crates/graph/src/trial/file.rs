//! The TOML file that describes a trial. docs/trials.md has an example.

use bloodstream_report::words::{capitalised, quote};
use serde::Deserialize;
use toml::Spanned;

use crate::graph::Problem;

const FORMAT_VERSION: u32 = 1;
const DEFAULT_REPEATS: usize = 5;
const MOST_ATTEMPTS: usize = 1000;

pub struct TrialFile {
    pub title: String,
    pub contexts: Vec<String>,
    pub repeats: usize,
    pub tasks: Vec<Task>,
}

shared! {
    #[serde(deny_unknown_fields)]
    pub struct Task {
        pub name: String,
        /// A command that prepares the fresh worktree.

        pub setup: Option<String>,
        pub prompt: String,
        /// A command that exits with 0 if the task was done.
        pub check: String,
    }
}

#[derive(PartialEq)]
pub enum ContextSource<'a> {
    WorkingCopy,
    None,
    Revision(&'a str),
}

impl<'a> ContextSource<'a> {
    pub fn named(name: &'a str) -> Self {
        match name {
            "working-copy" => Self::WorkingCopy,
            "none" => Self::None,
            revision => Self::Revision(revision),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "version")]
    _version: Option<u32>,
    title: Option<String>,
    contexts: Spanned<Vec<String>>,
    repeats: Option<Spanned<usize>>,
    task: Vec<Spanned<Task>>,
}

impl TrialFile {
    pub fn read(text: &str) -> Result<Self, Problem> {
        let text = &text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let at = |offset: usize, message: String| Problem::new(text[..offset].split('\n').count(), message);
        let located = |error: toml::de::Error| {
            at(error.span().map_or(0, |span| span.start), format!("{}.", capitalised(error.message().trim())))
        };
        // A newer format may have keys that this release would call mistakes.
        let version = toml::from_str::<toml::Table>(text)
            .map_err(located)?
            .get("version")
            .and_then(|it| it.as_integer());
        if let Some(version) = version.filter(|version| *version != i64::from(FORMAT_VERSION)) {
            return Err(at(0, format!("This trial has format version {version}. Update Bloodstream Live.")));
        }
        let written: Written = toml::from_str(text).map_err(located)?;

        let contexts = written.contexts.get_ref();
        let is_repeated = (1..contexts.len()).any(|later| contexts[..later].contains(&contexts[later]));
        if !(2..=6).contains(&contexts.len()) || is_repeated {
            let message =
                "List two to six different contexts. Each is `working-copy`, `none` or a Git revision.";
            return Err(at(written.contexts.span().start, message.into()));
        }
        let repeats = written.repeats.as_ref().map_or(DEFAULT_REPEATS, |repeats| *repeats.get_ref());
        let attempts = repeats.saturating_mul(contexts.len() * written.task.len());
        if !(1..=MOST_ATTEMPTS).contains(&attempts) {
            let message = format!("This makes {attempts} agent runs. A trial has from 1 to {MOST_ATTEMPTS}.");
            return Err(at(written.repeats.map_or(0, |repeats| repeats.span().start), message));
        }
        for task in &written.task {
            let Task { name, prompt, check, .. } = task.get_ref();
            if [name, prompt, check].iter().any(|text| text.trim().is_empty()) {
                let message = format!("The task {} needs a name, a prompt and a check.", quote(name));
                return Err(at(task.span().start, message));
            }
        }
        Ok(Self {
            title: written.title.unwrap_or_else(|| "Trial of the context".into()),
            contexts: written.contexts.into_inner(),
            repeats,
            tasks: written.task.into_iter().map(Spanned::into_inner).collect(),
        })
    }
}
