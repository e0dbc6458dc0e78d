//! The command line. Each command has a module, and this one turns its result into an exit status.

mod arguments;
mod checks;
mod compare;
mod console;
mod explain;
mod fix;
mod scan;
mod stored_scan;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

use self::arguments::{Arguments, Command};

/// Why a command could not run: a clause that names the argument or file at fault.
type Result<T = ()> = std::result::Result<T, String>;

/// The exit status when `scan` has a finding at the failing level.
const FINDINGS: u8 = 1;
/// The exit status when a command could not run.
const COULD_NOT_RUN: u8 = 2;

pub fn main() -> ExitCode {
    match run(Arguments::parse().command) {
        Ok(status) => status,
        Err(problem) => {
            console::error(&problem);
            ExitCode::from(COULD_NOT_RUN)
        }
    }
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Scan(arguments) => return scan::run(&arguments),
        Command::Explain(arguments) => explain::run(arguments)?,
        Command::Fix(arguments) => fix::run(&arguments)?,
        Command::Compare { old, new } => compare::run(&old, &new)?,
        Command::Checks { code } => checks::run(code.as_deref())?,
    }
    Ok(ExitCode::SUCCESS)
}
