//! A request for an edit of one file. The model returns a summary and the content, and never a path.

use std::ops::Range;

use bloodstream_report::words::{count, list, number, quote, shorten};
use serde::Deserialize;
use serde_json::{Value, json};

use super::description::{self, frontmatter_length};
use super::dropped::dropped;
use super::{Message, Role};

const MOST_PROBLEMS: usize = 25;
const MOST_NAMED: usize = 6;
const LONGEST_SUMMARY: usize = 200;
const BRIEF: &str = "You edit text. Reply in JSON. Put the result into \"content\", with no code fence around it, and \
                     one sentence on what you changed into \"summary\".";
const SHORTEN: &str =
    "This text instructs a coding agent. Make it shorter. Keep every rule, command, path and link.";
const DESCRIBE: &str = "Write a description of this file in one or two sentences: what it does, and when an agent \
                        should use it. The result is only that description.";

shared! {
    #[serde(tag = "do")]
    pub enum Job {
        Edit { instruction: String },
        Repair { problems: Vec<Problem> },
        /// Without lines, all but the frontmatter.
        Shorten { lines: Option<Lines> },
        Describe,
    }

    pub struct Problem {
        pub line: u32,
        pub is_error: bool,
        pub message: String,
    }

    /// Both count from 1. Without a last one, they run to the end of the file.
    #[derive(Copy)]
    pub struct Lines {
        pub first: usize,
        pub last: Option<usize>,
    }

    pub struct Proposal {
        /// In the imperative.
        pub title: String,
        /// The tokens saved, what was dropped, and the model's own summary.
        pub note: String,
        /// The whole file.
        pub after: String,
    }
}

/// A job, and the file that it is for.
pub struct Rewrite<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub job: &'a Job,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reply {
    summary: String,
    content: String,
}

impl Rewrite<'_> {
    /// The content comes first, so that the summary can tell of what was really done.
    pub fn schema() -> Value {
        json!({
            "type": "object",
            "properties": { "content": { "type": "string" }, "summary": { "type": "string", "maxLength": LONGEST_SUMMARY } },
            "required": ["content", "summary"],
            "additionalProperties": false,
        })
    }

    pub fn messages(&self) -> Vec<Message> {
        let order = match self.job {
            Job::Edit { instruction } => format!("{instruction}\n\nThe result is the whole file."),
            Job::Repair { problems } => {
                let mut worst: Vec<&Problem> = problems.iter().collect();
                worst.sort_by_key(|problem| (!problem.is_error, problem.line));
                let lines = worst
                    .iter()
                    .take(MOST_PROBLEMS)
                    .map(|it| format!("- Line {}: {}\n", it.line, it.message));
                let lines: String = lines.collect();
                format!(
                    "Mend these problems, and change nothing else.\n\n{lines}\nThe result is the whole file."
                )
            }
            Job::Shorten { .. } => SHORTEN.into(),
            Job::Describe => DESCRIBE.into(),
        };
        let request =
            format!("{order}\n\nThe text, from {}:\n\n{}", self.name, self.sent().replace("\r\n", "\n"));
        vec![Message::new(Role::System, BRIEF), Message::new(Role::User, request)]
    }

    /// The text that the reply may have to hold again.
    pub fn returned(&self) -> &str {
        if *self.job == Job::Describe { "" } else { self.sent() }
    }

    fn sent(&self) -> &str {
        &self.text[self.span()]
    }

    fn span(&self) -> Range<usize> {
        let Job::Shorten { lines } = self.job else { return 0..self.text.len() };
        let Lines { first, last } = lines.unwrap_or(Lines { first: 1, last: None });
        let end_of = |line: usize| self.text.split_inclusive('\n').take(line).map(str::len).sum::<usize>();
        let start = end_of(first.saturating_sub(1)).max(frontmatter_length(self.text));
        start..last.map_or(self.text.len(), end_of).max(start)
    }

    /// The error is a clause, and holds nothing of the reply.
    pub fn proposal(&self, reply: &str) -> Result<Proposal, String> {
        let Reply { summary, content } =
            serde_json::from_str(reply).map_err(|_| "the model's reply is not a summary and a text")?;
        if content.trim().is_empty() {
            return Err("the model replied with no text".into());
        }
        let after = match self.job {
            Job::Describe => description::set(self.text, &content),
            _ => self.with_replacement(&content),
        };
        if after == self.text {
            return Err("the model proposed no change".into());
        }
        let verb = match self.job {
            Job::Edit { .. } => "Edit",
            Job::Repair { .. } => "Repair",
            Job::Shorten { .. } => "Shorten",
            Job::Describe => "Change the description of",
        };
        let is_context = matches!(self.job, Job::Shorten { .. } | Job::Describe);
        let facts = if is_context { effects(self.text, &after) } else { String::new() };
        let note = format!("{facts}The model says: {}", shorten(summary.trim(), LONGEST_SUMMARY));
        Ok(Proposal { title: format!("{verb} {}", self.name), note, after })
    }

    /// The blank lines around the text and the file's line endings stay as they were.
    fn with_replacement(&self, content: &str) -> String {
        let (Range { start, end }, sent) = (self.span(), self.sent());
        let breaks = ['\r', '\n'];
        let start = start + sent.len() - sent.trim_start_matches(breaks).len();
        let end = (end - (sent.len() - sent.trim_end_matches(breaks).len())).max(start);
        let content = content.replace("\r\n", "\n");
        let content =
            unfenced(content.trim_matches('\n'), sent).replace('\n', description::line_ending(self.text));
        format!("{}{content}{}", &self.text[..start], &self.text[end..])
    }
}

/// Models put a fence around a whole file even when they are told not to.
fn unfenced<'a>(content: &'a str, original: &str) -> &'a str {
    let inside = content.strip_prefix("```").and_then(|rest| rest.split_once('\n')?.1.strip_suffix("\n```"));
    inside.filter(|_| !original.trim_start().starts_with("```")).unwrap_or(content)
}

fn effects(before: &str, after: &str) -> String {
    let [old, new] = [before, after].map(bloodstream_tokens::count);
    let change = if new <= old { "saves" } else { "adds" };
    let tokens = format!(
        "It {change} {}, from {} to {}.",
        count(old.abs_diff(new), "token"),
        number(old),
        number(new)
    );
    let lost = dropped(before, after);
    let mut names: Vec<String> =
        lost.iter().take(MOST_NAMED).map(|item| quote(&shorten(item, 100))).collect();
    names.extend((lost.len() > MOST_NAMED).then(|| format!("{} more", lost.len() - MOST_NAMED)));
    let lost = if names.is_empty() { "no command, path or link".into() } else { list(&names) };
    format!("{tokens} It drops {lost}. ")
}
