//! Runs an `sh` step.

use std::io::{self, PipeReader, Read};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use bloodstream_graph::record::StepRun;
use tokio::process::Command;
use tokio::time::timeout;

use super::engine::Run;
use super::log::{KEPT_BYTES, Log};
use crate::Result;
use crate::process::{GRACE, ending, find_program};

/// Values are quoted for these. With another shell, such as fish, a command runs in Bash.
const POSIX_SHELLS: &[&str] = &["ash", "bash", "dash", "ksh", "sh", "zsh"];

pub fn shell() -> Result<PathBuf> {
    if cfg!(windows) {
        // The `bash` on PATH would be the one of WSL, which sees another file system.
        let git = find_program("git").unwrap_or_default();
        let bash = git
            .ancestors()
            .skip(1)
            .take(3)
            .map(|folder| folder.join("bin/bash.exe"))
            .find(|bash| bash.is_file());
        return bash
            .ok_or("an `sh` step needs Git Bash, which was not found. Install Git for Windows".into());
    }
    let is_posix =
        |shell: &PathBuf| shell.file_name().is_some_and(|name| POSIX_SHELLS.iter().any(|it| name == *it));
    let own = std::env::var_os("SHELL")
        .map(PathBuf::from)
        .filter(|it| it.is_absolute() && it.is_file() && is_posix(it));
    Ok(own.or_else(|| find_program("bash")).unwrap_or_else(|| "/bin/sh".into()))
}

pub async fn run(run: &Run<'_>, script: &str, folder: &Path, log: Log, result: &mut StepRun) -> Result<()> {
    let shell = run.shell.clone().map_or_else(shell, Ok)?;
    let start = || -> io::Result<_> {
        // One pipe for both keeps output and errors in their order.
        let (reader, writer) = io::pipe()?;
        let mut command = Command::new(&shell);
        command
            .args(["-c", script])
            .current_dir(folder)
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer);
        Ok((run.supervisor.start(command)?, reader))
    };
    let (mut tree, reader) = start().map_err(|error| crate::files::cannot("start", &shell, &error))?;
    let log = Arc::new(Mutex::new(log));
    let mut copying = tokio::task::spawn_blocking({
        let log = log.clone();
        move || copy(reader, &log)
    });

    let mut copied = None;
    let status = loop {
        tokio::select! {
            status = tree.exit() => break status,
            outcome = &mut copying, if copied.is_none() => {
                if copied.insert(outcome.unwrap_or(Ok(()))).is_err() {
                    break None;
                }
            }
            () = run.stopped() => {
                tree.ask_to_end().await;
                break None;
            }
        }
    };
    tree.end_group();
    if copied.is_none() {
        copied = timeout(GRACE / 8, &mut copying).await.ok().map(|outcome| outcome.unwrap_or(Ok(())));
    }
    match copied {
        Some(Ok(())) if status.is_some() => tree.leave_the_rest_to_the_guard(),
        _ => drop(tree),
    }
    if copied.is_none() {
        copied = timeout(GRACE, copying).await.ok().and_then(std::result::Result::ok);
    }

    if let Ok(log) = log.lock() {
        result.output = log.end();
        result.output_is_cut = log.length > KEPT_BYTES as u64;
        result.log = result.log.take().filter(|_| log.length > 0);
    }
    copied.unwrap_or(Ok(()))?;
    result.exit_code = status.and_then(|status| status.code());
    if result.exit_code == Some(0) { Ok(()) } else { Err(format!("the command {}", ending(status))) }
}

fn copy(mut reader: PipeReader, log: &Mutex<Log>) -> Result<()> {
    let mut buffer = vec![0; 64 << 10];
    loop {
        match reader.read(&mut buffer) {
            Ok(length @ 1..) => log.lock().map_err(|_| "its log was lost")?.write(&buffer[..length])?,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return Ok(()),
        }
    }
}
