//! The commands and their flags. The doc comments here are the help.

use std::path::PathBuf;

use bloodstream_graph::schedule::STEPS_AT_ONCE;
use bloodstream_live::acp::{self, Allowances};
use bloodstream_live::run::DEFAULT_LOG_MIB;
use clap::builder::PossibleValuesParser;
use clap::{Args, Parser, Subcommand, ValueEnum};
use serde::Deserialize;

const AFTER_HELP: &str = "\
Examples:
  bloodstream-live measure                     What does each installed agent really send?
  bloodstream-live measure --file src/app.ts   And what does it add when it reads this file?
  bloodstream-live measure --with-mcp          What do the MCP servers cost?
  bloodstream-live usage                       Which skills are paid for and never used?
  bloodstream-live run plan.md --agent codex   Run a graph of steps, and approve each change
  bloodstream-live trial trial.toml            Does AGENTS.md help with these tasks?

The exit status is 0 on success, 1 if a step did not succeed, and 2 if the command could not run.";

/// Starts your AI coding agents to measure what they really send, to run graphs of steps and to try what helps
#[derive(Parser)]
#[command(name = "bloodstream-live", version, after_help = AFTER_HELP, max_term_width = 100)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Measure each installed agent's first request, and compare it with the prediction
    ///
    /// The agents start in a temporary copy of your context and settings, with a made-up key. It costs nothing
    /// and changes none of your files.
    Measure(MeasureArguments),
    /// Show which skills, subagents and MCP servers past chats paid for and never used
    Usage(UsageArguments),
    /// Run a graph of steps in the current folder
    ///
    /// Each edit and command of an agent needs your approval, and is denied if there is no terminal to ask on.
    Run(RunArguments),
    /// Run tasks many times under several versions of the context, and compare how often they pass
    Trial(TrialArguments),
    /// Show which agents can run steps, how each is signed in, and its models
    Agents {
        /// Ask only this agent
        #[arg(long, value_name = "ID", value_parser = steered_agents())]
        agent: Option<String>,
        #[command(flatten)]
        billing: Billing,
    },
    /// Download the adapter that an agent needs to run steps
    InstallAdapter {
        #[arg(value_name = "ID", value_parser = steered_agents())]
        agent: String,
        /// Start without first showing what will run
        #[arg(long)]
        yes: bool,
    },
    /// Show or change the values of variables that are stored for the current folder
    Values {
        #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
        set: Vec<(String, String)>,
        #[arg(long, value_name = "NAME")]
        unset: Vec<String>,
    },
    /// List the runs of the current folder
    Runs,
    /// Print the report of a run
    Report {
        /// The run's id [default: the latest]
        run: Option<String>,
    },
    /// Remove the worktrees of a run, with all that was changed in them
    RemoveWorktrees {
        /// The run's id
        run: String,
        /// Remove them without asking
        #[arg(long)]
        yes: bool,
    },
    /// Answers one request of the editor's extension
    #[command(hide = true)]
    Serve,
    /// Cleans up after a run
    #[command(hide = true)]
    Guard { run: String },
    /// Stands in for a hook
    #[command(hide = true)]
    Relay { address: String },
}

/// What to measure. The editor sends the same as JSON.
#[derive(Args, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Subject {
    /// The workspace folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Measure only this agent
    #[arg(long, value_name = "ID", value_parser = PossibleValuesParser::new(bloodstream_live::agent_ids()))]
    pub agent: Option<String>,
    /// The folder the agent starts in, relative to DIR
    #[arg(long, value_name = "FOLDER")]
    pub from: Option<PathBuf>,
    /// Also have the agent read this file, relative to DIR, and show what that attaches
    #[arg(long)]
    pub file: Option<PathBuf>,
    /// Start the MCP servers and ask them for their tools
    #[arg(long)]
    #[serde(default)]
    pub with_mcp: bool,
    /// Run the hooks that come before a first request
    #[arg(long)]
    #[serde(default)]
    pub with_hooks: bool,
    /// How long to wait for each agent and server [default: 60 and 30]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..=3_600))]
    pub timeout: Option<u64>,
}

#[derive(Args)]
pub struct MeasureArguments {
    #[command(flatten)]
    pub subject: Subject,
    /// Start without first showing what will run
    #[arg(long)]
    pub yes: bool,
    /// If the prediction is wrong, write a small case without your text to this new file, for a bug report
    #[arg(long, value_name = "FILE")]
    pub save_case: Option<PathBuf>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct UsageArguments {
    /// The workspace folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct RunArguments {
    /// The graph's Markdown file
    pub graph: PathBuf,
    /// Give a variable a value, for this run only
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
    /// Run again from this step, and keep the latest run's other results
    #[arg(long, value_name = "STEP")]
    pub from: Option<String>,
    /// If another run is writing in this checkout, wait for it
    #[arg(long)]
    pub wait: bool,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct TrialArguments {
    /// The trial's TOML file
    pub file: PathBuf,
    /// Approve ahead every edit inside an attempt's worktree
    #[arg(long)]
    pub approve_edits: bool,
    /// Approve ahead exactly this command
    #[arg(long, value_name = "COMMAND")]
    pub approve_command: Vec<String>,
    /// Go on with the latest trial of this file, with its agent, tasks and contexts
    #[arg(long, conflicts_with = "agent")]
    pub resume: bool,
    #[command(flatten)]
    pub running: Running,
}

/// What `run` and `trial` share.
#[derive(Args)]
pub struct Running {
    /// The agent for the prompts [default: the only one that is installed]
    #[arg(long, value_name = "ID", value_parser = steered_agents())]
    pub agent: Option<String>,
    /// One of the models that `bloodstream-live agents` lists
    #[arg(long, requires = "agent")]
    pub model: Option<String>,
    /// One of the efforts that `bloodstream-live agents` lists
    #[arg(long, requires = "agent")]
    pub effort: Option<String>,
    /// Start without first showing what will run. This approves none of an agent's actions
    #[arg(long)]
    pub yes: bool,
    /// With --yes, accept your own settings that let the agent act without asking
    #[arg(long, requires = "yes")]
    pub accept_own_rules: bool,
    #[command(flatten)]
    pub billing: Billing,
    /// How many steps may run at once
    #[arg(long, value_name = "COUNT", default_value_t = STEPS_AT_ONCE as u8, value_parser = clap::value_parser!(u8).range(1..=16))]
    pub at_once: u8,
    /// End a step that prints more than this
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_LOG_MIB, value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    pub max_log: u64,
    /// Also write the report, in Markdown, to this file
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Args)]
pub struct Billing {
    /// Let the agent use API keys and other addresses, which may be billed by use
    #[arg(long)]
    allow_api_billing: bool,
}

impl Billing {
    pub fn allowances(&self) -> Allowances {
        Allowances { api_billing: self.allow_api_billing, api_billing_switch: "add --allow-api-billing" }
    }
}

fn steered_agents() -> PossibleValuesParser {
    PossibleValuesParser::new(acp::ids())
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("write it as NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

#[derive(Args)]
pub struct Output {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// In text, show every row
    #[arg(long)]
    pub all: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}
