//! The command line. Each command has a module, and this one turns its result into an exit status.

mod arguments;
mod base;
mod checkout;
mod checks;
mod compare;
mod explain;
mod fix;
mod hook;
mod json_output;
mod plans;
mod scan;
mod stored_scan;
mod write;

use std::process::ExitCode;

use clap::Parser;

use self::arguments::{Arguments, Command};
use crate::console::{self, Result};
use crate::workspace::ScanScope;

/// The exit status when `scan` has a finding at the failing level, or too much growth.
const FINDINGS: u8 = 1;

/// For commands that change files, or whose answer must be the same on every machine.
const WORKSPACE_ONLY: ScanScope = ScanScope {
    workspace_only: true,
    skips_git_ignored: false,
    hashes_lines: false,
    focus: Vec::new(),
    only: Vec::new(),
};

pub fn main() -> ExitCode {
    console::exit_status(run(Arguments::parse().command))
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Scan(arguments) => return scan::run(&arguments),
        Command::Explain(arguments) => explain::run(arguments)?,
        Command::Fix(arguments) => fix::run(&arguments)?,
        Command::Slim(arguments) => plans::slim(arguments)?,
        Command::Parity(arguments) => plans::parity(&arguments)?,
        Command::Hook => hook::run()?,
        Command::Compare { old, new } => compare::run(&old, &new)?,
        Command::Checks { code } => checks::run(code.as_deref())?,
    }
    Ok(ExitCode::SUCCESS)
}
