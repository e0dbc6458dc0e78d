//! Bloodstream Live's command line. Each command has a module, and this one turns its result into an exit status.

mod agents;
mod arguments;
mod measure;
mod progress;
mod review;
mod run;
mod runs;
mod serve;
mod usage;
mod values;

use std::process::ExitCode;

use clap::Parser;

use self::arguments::{Arguments, Command};
use crate::console::{self, Result};

pub fn main() -> ExitCode {
    console::exit_status(run(Arguments::parse().command))
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Measure(arguments) => measure::run(&arguments)?,
        Command::Usage(arguments) => usage::run(&arguments)?,
        Command::Run(arguments) => return run::graph(&arguments),
        Command::Trial(arguments) => return run::trial(&arguments),
        Command::Agents { agent, billing } => agents::list(agent, billing.allowances())?,
        Command::InstallAdapter { agent, yes } => agents::install_adapter(&agent, yes)?,
        Command::Values { set, unset } => values::run(set, unset)?,
        Command::Runs => runs::list()?,
        Command::Report { run } => runs::report(run)?,
        Command::RemoveWorktrees { run, yes } => runs::remove_worktrees(&run, yes)?,
        Command::Serve => serve::run()?,
        Command::Guard { run } => bloodstream_live::guard(&run)?,
        Command::Relay { address } => return bloodstream_live::relay(&address).map(ExitCode::from),
    }
    Ok(ExitCode::SUCCESS)
}
