//! Starts programs so that none outlives the run, however the run ends.
//!
//! A command can leave its process group, but it keeps its environment. So each program gets a mark there, and
//! ending it means ending every process with that mark.

mod sweep;

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;
use std::{env, fs};

use futures_util::stream::{FuturesUnordered, StreamExt};
use process_wrap::tokio::{ChildWrapper, CommandWrap, KillOnDrop};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};
use uuid::Uuid;

use crate::Result;

const MARK_VARIABLE: &str = "BLOODSTREAM_RUN";
/// How long a program gets to end by itself once it has been asked to.
pub const GRACE: Duration = Duration::from_secs(2);

/// A relative entry of `PATH` would let the project choose the program.
pub fn search_path() -> OsString {
    let path = env::var_os("PATH").unwrap_or_default();
    env::join_paths(env::split_paths(&path).filter(|folder| folder.is_absolute())).unwrap_or_default()
}

pub fn find_program(name: &str) -> Option<PathBuf> {
    which::which_in_global(name, Some(search_path())).ok()?.next()
}

/// Owns a run's programs and its scratch folder. A second process, the guard, cleans both up as soon as this
/// one lets go of it, which includes being killed.
pub struct Supervisor {
    run: Uuid,
    scratch: PathBuf,
    guard: Child,
    started: AtomicU32,
}

impl Supervisor {
    pub fn new() -> Result<Self> {
        let run = Uuid::new_v4();
        let guard =
            start_guard(run).map_err(|error| format!("cannot start the clean-up process: {error}"))?;
        let mut supervisor = Self { run, scratch: scratch_folder(run), guard, started: AtomicU32::new(0) };
        supervisor.scratch = create_private_folder(&supervisor.scratch).map_err(|error| {
            format!("cannot create a temporary folder in `{}`: {error}", env::temp_dir().display())
        })?;
        Ok(supervisor)
    }

    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    pub fn start(&self, mut command: Command) -> io::Result<ProcessTree> {
        let mark = format!("{}.{}.", self.run, self.started.fetch_add(1, Ordering::Relaxed));
        command.env(MARK_VARIABLE, &mark);
        let mut wrapped = CommandWrap::from(command);
        #[cfg(unix)]
        wrapped.wrap(process_wrap::tokio::ProcessSession);
        #[cfg(windows)]
        wrapped.wrap(process_wrap::tokio::JobObject);
        Ok(ProcessTree { child: wrapped.wrap(KillOnDrop).spawn()?, mark, needs_sweep: true })
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // Waiting closes the guard's input, which is its signal.
        let _ = self.guard.wait();
    }
}

/// A program and all that it starts. Dropping it ends them.
pub struct ProcessTree {
    child: Box<dyn ChildWrapper>,
    mark: String,
    needs_sweep: bool,
}

impl ProcessTree {
    pub fn stdin(&mut self) -> ChildStdin {
        self.child.stdin().take().expect("its input is piped")
    }

    pub fn stdout(&mut self) -> ChildStdout {
        self.child.stdout().take().expect("its output is piped")
    }

    pub fn stderr(&mut self) -> ChildStderr {
        self.child.stderr().take().expect("its errors are piped")
    }

    /// Waits for the program itself, and not for what it left running.
    pub async fn exit(&mut self) -> Option<ExitStatus> {
        self.child.inner_mut().wait().await.ok()
    }

    /// Gives it the chance to clean up, as Git does with its lock files.
    pub async fn ask_to_end(&mut self) {
        #[cfg(unix)]
        if self.child.signal(libc::SIGTERM).is_ok() {
            let _ = tokio::time::timeout(GRACE, self.exit()).await;
        }
    }

    /// Ends what it left running, unless that has left its process group.
    pub fn end_group(&mut self) {
        let _ = self.child.start_kill();
    }

    /// Searching all processes takes longer than a short command does. Any that is left ends with the run.
    pub fn leave_the_rest_to_the_guard(mut self) {
        self.needs_sweep = false;
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        if self.needs_sweep {
            sweep::end_marked(&self.mark);
        }
        self.end_group();
    }
}

/// Ends at Ctrl+C, at a request to end and when the terminal closes. From this call on, those no longer end Live.
pub fn interrupted() -> impl Future<Output = ()> {
    #[cfg(unix)]
    let listeners = {
        use tokio::signal::unix::{SignalKind, signal};
        [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup()].map(signal)
    };
    #[cfg(windows)]
    let listeners = [tokio::signal::windows::ctrl_c()];
    let signals = listeners.into_iter().flatten().map(|mut listener| async move { listener.recv().await });
    let mut signals: FuturesUnordered<_> = signals.collect();
    async move {
        if signals.next().await.is_none() {
            std::future::pending().await
        }
    }
}

/// How a program ended, as a clause.
pub fn ending(status: Option<ExitStatus>) -> String {
    match status.and_then(|status| status.code()) {
        Some(code) => format!("ended with status {code}"),
        None => "was ended by a signal".into(),
    }
}

/// The body of the guard process: it waits for its input to close, and then cleans up after the run.
pub fn guard(run: &str) -> Result<()> {
    let run = Uuid::try_parse(run).map_err(|_| "that is not the id of a run")?;
    let _ = io::stdin().read_to_end(&mut Vec::new());
    sweep::end_marked(&run.to_string());
    match fs::remove_dir_all(scratch_folder(run)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.to_string()),
        _ => Ok(()),
    }
}

fn scratch_folder(run: Uuid) -> PathBuf {
    // Agents put paths into names and sockets, so this one is kept short.
    env::temp_dir().join(format!("bloodstream-{:012x}", run.as_u64_pair().1 & 0xffff_ffff_ffff))
}

fn create_private_folder(path: &Path) -> io::Result<PathBuf> {
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut fs::DirBuilder::new(), 0o700).create(path)?;
    #[cfg(not(unix))]
    fs::create_dir(path)?;
    dunce::canonicalize(path)
}

/// The guard has a process group of its own, so that Ctrl+C does not end it too.
fn start_guard(run: Uuid) -> io::Result<Child> {
    let mut command = std::process::Command::new(env::current_exe()?);
    command
        .args(["guard", &run.to_string()])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    {
        const DETACHED_PROCESS: u32 = 0x8;
        std::os::windows::process::CommandExt::creation_flags(&mut command, DETACHED_PROCESS);
    }
    command.spawn()
}
