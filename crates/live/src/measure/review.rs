//! What the user sees before anything starts: each program, with its values filled in.

use std::fmt::Write;

use bloodstream_report::render::escape::visible;
use bloodstream_report::secrets::{self, REDACTED};
use bloodstream_report::words::list;

use super::Plan;
use crate::mcp::Transport;

#[derive(PartialEq)]
pub struct Review {
    /// A question, such as "Start Claude Code and Codex to measure them?"
    pub question: String,
    /// Plain text. Likely secrets are taken out, and hidden characters are spelled out.
    pub details: String,
}

impl Plan<'_> {
    /// None if there is nothing to start.
    pub fn review(&self) -> Option<Review> {
        let servers = self.distinct_servers();
        let mut started: Vec<String> =
            self.sessions.iter().map(|session| session.driver.name().into()).collect();
        let mut details = String::new();
        let mut block = |heading: &str, items: Vec<(String, String)>| {
            if !items.is_empty() {
                let _ = writeln!(details, "{heading}");
                for (title, what) in items {
                    let _ = writeln!(details, "  {}\n    {}", visible(&title), visible(&redacted(&what)));
                }
                details.push('\n');
            }
        };

        let agents = self.sessions.iter().map(|session| {
            let program = session.program.to_string_lossy();
            (
                session.driver.name().into(),
                command_line([&*program].into_iter().chain(session.arguments.iter().map(String::as_str))),
            )
        });
        block(
            "Each agent starts in a temporary copy of your context and settings, with a made-up key, and talks to \
             a stand-in model on this machine. Git is asked for the status that some of them send.",
            agents.collect(),
        );

        let mut hooks = Vec::new();
        for hook in self.sessions.iter().flat_map(|session| &session.mirror.hooks) {
            let title = format!("{} in {}", hook.event, self.places.show(&hook.path));
            let item = (title, assignments(hook.own_variables()) + &hook.command);
            if !hooks.contains(&item) {
                hooks.push(item);
            }
        }
        started.extend(counted(hooks.len(), "hook"));
        block(
            "These hooks run in your real project, with your environment, when an agent calls for them:",
            hooks,
        );

        let servers = servers.iter().filter_map(|server| {
            let title = format!("{} in {}", server.name, list(&self.paths_of(server)));
            Some((title, reach(&server.transport)?))
        });
        let servers: Vec<_> = servers.collect();
        started.extend(counted(servers.len(), "MCP server"));
        block(
            "These MCP servers are started or called, with your environment, and asked for their tools:",
            servers,
        );

        let question = format!("Start {}?", list(&started));
        (!started.is_empty()).then(|| Review { question, details: details.trim_end().into() })
    }
}

fn counted(number: usize, noun: &str) -> Option<String> {
    (number > 0).then(|| bloodstream_report::words::count(number, noun))
}

fn reach(transport: &Transport) -> Option<String> {
    match transport {
        Transport::Stdio { command, variables, .. } => {
            Some(assignments(variables) + &command_line(command.iter().map(String::as_str)))
        }
        Transport::Http { url, headers } if headers.is_empty() => Some(url.clone()),
        Transport::Http { url, headers } => {
            let names: Vec<&str> = headers.iter().map(|(name, _)| name.as_str()).collect();
            Some(format!("{url}, sending its values for {}", list(&names)))
        }
        Transport::Unusable(_) => None,
    }
}

/// A variable such as `NODE_OPTIONS` can change what a command does, so the values are shown.
fn assignments<'v>(variables: impl IntoIterator<Item = &'v (String, String)>) -> String {
    variables.into_iter().map(|(name, value)| format!("{name}={} ", command_line([value.as_str()]))).collect()
}

fn command_line<'w>(words: impl IntoIterator<Item = &'w str>) -> String {
    let is_plain = |word: &str| {
        !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || "-_./:=@,+\\".contains(it))
    };
    let quoted = words
        .into_iter()
        .map(|word| if is_plain(word) { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) });
    quoted.collect::<Vec<String>>().join(" ")
}

/// A stretch that could itself run something stays visible, however much it looks like a secret.
fn redacted(text: &str) -> String {
    let mut text = text.to_string();
    for secret in secrets::find(&text).into_iter().rev() {
        if !text[secret.clone()].contains(|it: char| it.is_whitespace() || "$`;|&<>()".contains(it)) {
            text.replace_range(secret, REDACTED);
        }
    }
    text
}
