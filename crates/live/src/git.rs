//! Runs the user's `git`, without the hooks and the monitor that a repository can configure.

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::Result;
use crate::process::find_program;

pub struct Git {
    command: Command,
    input: Vec<u8>,
}

pub fn git(folder: &Path, arguments: &[&str]) -> Git {
    let mut command = Command::new(find_program("git").unwrap_or_else(|| "git".into()));
    command.args(["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false", "--literal-pathspecs"]);
    command
        .args(arguments)
        .current_dir(folder)
        .env("GIT_OPTIONAL_LOCKS", "0")
        .env("GIT_TERMINAL_PROMPT", "0");
    Git { command, input: Vec::new() }
}

impl Git {
    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.command.arg(argument);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn input(self, input: String) -> Self {
        Self { input: input.into(), ..self }
    }

    /// What it printed, without the last line break.
    pub fn output(mut self) -> Result<String> {
        let child = self.command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let ended = child.and_then(|mut child| {
            // A command that fails early never reads its input, and says why below.
            let _ = child.stdin.take().map(|mut stdin| stdin.write_all(&self.input));
            child.wait_with_output()
        });
        let ended = ended.map_err(|error| format!("Git could not be started ({error})"))?;
        if ended.status.success() {
            return Ok(String::from_utf8_lossy(&ended.stdout).trim_end_matches('\n').into());
        }
        let complaint = String::from_utf8_lossy(&ended.stderr);
        let last =
            complaint.lines().rfind(|line| line.starts_with("fatal: ")).or(complaint.lines().next_back());
        Err(format!("Git says: {}", last.unwrap_or("no").trim_start_matches("fatal: ").trim_end_matches('.')))
    }

    /// For a command that was given `-z`.
    pub fn entries(self) -> Result<Vec<String>> {
        Ok(self.output()?.split_terminator('\0').map(Into::into).collect())
    }
}

pub fn commit_of(folder: &Path, revision: &str) -> Option<String> {
    git(folder, &["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")])
        .output()
        .ok()
}
