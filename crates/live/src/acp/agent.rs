//! An installed agent that can run steps, and the command that starts it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use bloodstream_graph::record::AgentChoice;
use bloodstream_report::words::list;
use serde_json::Value;
use tokio::process::Command;

use super::adapter;
use super::hazards::{self, Found};
use crate::agents::steering::{BILLING_VARIABLES, Effect, Overrides, Setup, Steering};
use crate::agents::{DRIVERS, Driver};
use crate::process::{find_program, search_path};
use crate::settings::fits;
use crate::{Result, files};

pub(super) fn steered() -> impl Iterator<Item = (&'static Driver, &'static Steering)> {
    DRIVERS.iter().filter_map(|driver| Some((*driver, driver.steering?)))
}

pub fn ids() -> impl Iterator<Item = &'static str> {
    steered().map(|(driver, _)| driver.id)
}

/// What the user has allowed beyond the defaults. No project can set these.
#[derive(Clone, Copy, Default)]
pub struct Allowances {
    pub api_billing: bool,
    /// The words that tell the user how to allow it.
    pub api_billing_switch: &'static str,
}

pub struct Agent {
    pub choice: AgentChoice,
    pub(crate) driver: &'static Driver,
    pub(crate) steering: &'static Steering,
    pub(super) allowances: Allowances,
    program: PathBuf,
    adapter: Option<PathBuf>,
    /// The user's own settings that let it act unasked, as they were shown.
    pub own_rules: Vec<String>,
}

impl Agent {
    /// The only one that is installed, or an error that lists the choices.
    pub fn sole_id() -> Result<&'static str> {
        let installed: Vec<&str> = steered()
            .filter(|(driver, _)| find_program(driver.program).is_some())
            .map(|(driver, _)| driver.id)
            .collect();
        let programs: Vec<String> = steered().map(|(driver, _)| format!("`{}`", driver.program)).collect();
        match installed[..] {
            [id] => Ok(id),
            [] => Err(format!("a prompt needs an agent, and none of {} is on PATH", list(&programs))),
            _ => Err(format!("{} are installed. Choose one with --agent", list(&installed))),
        }
    }

    pub fn find(choice: AgentChoice, allowances: Allowances) -> Result<Self> {
        let (driver, steering) = steered().find(|(driver, _)| driver.id == choice.id).ok_or_else(|| {
            format!("`{}` cannot run steps. These can: {}", choice.id, list(&ids().collect::<Vec<_>>()))
        })?;
        let name = driver.name();
        let program = find_program(driver.program)
            .ok_or_else(|| format!("{name} is not installed: there is no `{}` on PATH", driver.program))?;
        let adapter = steering.adapter.as_ref().map(|it| {
            adapter::find(it).ok_or(format!(
                "{name} needs an adapter. Run `bloodstream-live install-adapter {}`",
                driver.id
            ))
        });
        let own_rules =
            hazards::personal(steering).into_iter().filter(|found| found.effect != Effect::Reroutes);
        let own_rules = own_rules.map(|found| found.clause()).collect();
        Ok(Self { choice, driver, steering, allowances, program, adapter: adapter.transpose()?, own_rules })
    }

    pub fn name(&self) -> &'static str {
        self.driver.name()
    }

    /// Whether it may start in this folder. Settings can change during a run, so this is asked before every step.
    pub(crate) fn check(&self, folder: &Path) -> Result<()> {
        let refuse = |found: &Found, advice: &str| {
            Err(format!("{} is refused, because {}. {advice}", self.name(), found.clause()))
        };
        for found in
            hazards::in_project(self.steering, folder).iter().chain(&hazards::personal(self.steering))
        {
            match found.effect {
                Effect::Reroutes if self.allowances.api_billing => {}
                Effect::Reroutes => {
                    return refuse(found, &format!("To allow that, {}", self.allowances.api_billing_switch));
                }
                _ if !found.is_personal => {
                    return refuse(found, "Live cannot override that. Remove it, or choose another agent");
                }
                _ if !self.own_rules.contains(&found.clause()) => {
                    return refuse(found, "It was not in the review, so start again");
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether a file at this path of a project could change what it does unasked.
    pub(crate) fn is_settings_file(&self, relative: &Path) -> bool {
        hazards::could_be_in(self.steering, relative)
    }

    /// What the review says about it.
    pub fn described(&self) -> Vec<String> {
        let mut command: Vec<String> =
            self.adapter.iter().chain([&self.program]).map(|it| it.display().to_string()).collect();
        command = vec![command.join(", which starts "), self.steering.arguments.join(" ")];
        let chosen = |what: &str, value: &Option<String>| {
            value.as_ref().map_or(format!("its default {what}"), |it| format!("the {what} {it}"))
        };
        let billing = if self.allowances.api_billing {
            "You have allowed API billing, so it gets the API keys and addresses in your environment."
        } else {
            "It signs in by itself, and gets no API key from your environment."
        };
        let heading = format!(
            "Each prompt goes to a fresh {}, with {} and {}:",
            self.name(),
            chosen("model", &self.choice.model),
            chosen("effort", &self.choice.effort)
        );
        let mut blocks = vec![
            bloodstream_graph::review::block(&heading, command.join(" ").trim_end()),
            format!("{billing} Its MCP servers stay off."),
        ];
        if !self.own_rules.is_empty() {
            let heading = "Live cannot override these settings of your own. By starting, you accept them:";
            blocks.push(bloodstream_graph::review::block(heading, &self.own_rules.join("\n")));
        }
        blocks
    }

    /// With the `_meta` for its session.
    pub(super) fn command(&self, folder: &Path, scratch: &Path) -> Result<(Command, Option<Value>)> {
        let servers = hazards::server_names(self.steering, folder);
        let Overrides { arguments, variables, session, file } =
            (self.steering.overrides)(&Setup { scratch, servers: &servers });
        if let Some((path, text)) = file {
            files::replace(&path, text)?;
        }
        let mut command = Command::new(self.adapter.as_ref().unwrap_or(&self.program));
        command.args(self.steering.arguments).args(arguments).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let billing = if self.allowances.api_billing { &[] } else { BILLING_VARIABLES };
        for (name, _) in env::vars_os() {
            if billing
                .iter()
                .chain(self.steering.withheld_variables)
                .any(|it| fits(it, &name.to_string_lossy()))
            {
                command.env_remove(name);
            }
        }
        command.env("PATH", search_path()).env("PWD", folder).envs(variables);
        command.envs(self.steering.adapter.as_ref().map(|adapter| (adapter.agent_variable, &self.program)));
        Ok((command, session))
    }
}
