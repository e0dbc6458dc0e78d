//! One measurement: a plan that the user can review, and then its run.
//!
//! Planning makes the mirrors and fixes every command, so what runs is what was shown, whatever changes meanwhile.

mod case;
mod comparison;
mod environment;
mod git_status;
mod review;
mod session;
mod sources;

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use bloodstream_core::{Analysis, registry};
use bloodstream_report::{Explanation, MeasuredAgent, MeasuredServer, Measurement, Outcome, SCHEMA_VERSION};
use futures_util::stream::{self, StreamExt};
use serde_json::Value;

pub use self::review::Review;
use self::session::Session;
use crate::agents::{DRIVERS, Driver};
use crate::mcp::{self, Probe, Server};
use crate::mirror::refusal;
use crate::places::Places;
use crate::process::{self, Supervisor};
use crate::{Result, milliseconds_since_1970};

const AGENT_PATIENCE: Duration = Duration::from_secs(60);
const SERVER_PATIENCE: Duration = Duration::from_secs(30);
const SERVERS_AT_ONCE: usize = 4;

#[derive(Default)]
pub struct Options {
    /// By default, all that Live can measure.
    pub agent: Option<String>,
    pub with_mcp: bool,
    pub with_hooks: bool,
    /// How long an agent or a server may take.
    pub patience: Option<Duration>,
}

pub struct Plan<'a> {
    analysis: &'a Analysis,
    explanation: &'a Explanation,
    places: &'a Places,
    options: &'a Options,
    sessions: Vec<Session<'a>>,
    /// The agents that will not be started, by id.
    passed_over: Vec<(&'static str, MeasuredAgent)>,
    /// One for each file that names it.
    servers: Vec<Server>,
    supervisor: Supervisor,
}

pub struct Measured {
    pub measurement: Measurement,
    /// A small tree that shows the differences, if there are any, in the format of the project's recordings.
    pub case: Option<Value>,
    /// Each file that the measurement names, as it spells the path, with its place on disk.
    pub files: Vec<(String, PathBuf)>,
    /// The files and folders whose change makes the measurement stale. Some do not exist.
    pub behind: Vec<PathBuf>,
}

impl<'a> Plan<'a> {
    /// It starts no agent, hook or server.
    pub fn new(
        analysis: &'a Analysis,
        explanation: &'a Explanation,
        places: &'a Places,
        options: &'a Options,
    ) -> Result<Self> {
        let supervisor = Supervisor::new()?;
        let mut plan = Self {
            analysis,
            explanation,
            places,
            options,
            sessions: Vec::new(),
            passed_over: Vec::new(),
            servers: Vec::new(),
            supervisor,
        };
        for driver in
            DRIVERS.into_iter().filter(|driver| options.agent.as_ref().is_none_or(|id| id == driver.id))
        {
            match plan.session(driver) {
                Ok(session) => plan.sessions.push(session),
                Err((outcome, why)) => plan.passed_over.push((driver.id, unmeasured(driver, outcome, &why))),
            }
        }
        if options.with_mcp {
            plan.servers = plan.all_servers();
        }
        Ok(plan)
    }

    /// The error's clause follows the agent's name.
    fn session(&self, driver: &'static Driver) -> std::result::Result<Session<'a>, (Outcome, String)> {
        let Some(program) = process::find_program(driver.program) else {
            return Err((
                Outcome::Missing,
                format!("is not installed: there is no `{}` on PATH", driver.program),
            ));
        };
        if let Some(why) = refusal(driver, self.places, self.supervisor.scratch()) {
            return Err((Outcome::Refused, format!("was not started, because {why}")));
        }
        let prediction = &self.explanation.agents[driver.id].prediction;
        let root = self.supervisor.scratch().join(self.sessions.len().to_string() + driver.program);
        Session::new(driver, program, root, self.places, self.analysis, prediction, self.options).map_err(
            |why| (Outcome::Failed, format!("was not started, because its copy could not be made: {why}")),
        )
    }

    /// Without a chosen agent, also those of agents that are not measured, such as an editor's.
    fn all_servers(&self) -> Vec<Server> {
        let mirrors = || self.sessions.iter().map(|session| &session.mirror);
        let mut servers: Vec<Server> = mirrors().flat_map(|mirror| mirror.servers.clone()).collect();
        if self.options.agent.is_none() {
            let is_covered =
                |server: &Server| mirrors().flat_map(|it| &it.settings).any(|file| file.path == server.path);
            servers.extend(
                mcp::scanned_servers(self.analysis, self.places).into_iter().filter(|it| !is_covered(it)),
            );
        }
        servers
    }

    fn distinct_servers(&self) -> Vec<&Server> {
        let mut distinct: Vec<&Server> = Vec::new();
        for server in &self.servers {
            if !distinct.iter().any(|known| known.is_like(server)) {
                distinct.push(server);
            }
        }
        distinct
    }

    fn paths_of(&self, server: &Server) -> Vec<String> {
        let alike = self.servers.iter().filter(|other| other.is_like(server));
        let paths: std::collections::BTreeSet<String> =
            alike.map(|other| self.places.show(&other.path)).collect();
        paths.into_iter().collect()
    }

    /// `on_progress` is told what is being started.
    pub fn run(mut self, mut on_progress: impl FnMut(&str)) -> Result<Measured> {
        crate::block_on(async {
            let probes = self.probe_servers(&mut on_progress).await;
            let servers: Vec<MeasuredServer> =
                probes.iter().map(|(server, probe)| server.measured(self.paths_of(server), probe)).collect();
            let mut measured = Measured {
                measurement: Measurement {
                    schema_version: SCHEMA_VERSION,
                    tool_version: env!("CARGO_PKG_VERSION").into(),
                    measured_at: milliseconds_since_1970(SystemTime::now()),
                    from: self.explanation.from.clone(),
                    file: self.explanation.file.clone(),
                    agents: self.passed_over.drain(..).map(|(id, agent)| (id.into(), agent)).collect(),
                    servers,
                },
                case: None,
                files: self
                    .servers
                    .iter()
                    .map(|server| (self.places.show(&server.path), server.path.clone()))
                    .collect(),
                behind: self.servers.iter().map(|server| server.path.clone()).collect(),
            };
            // One at a time, so that each start-up time is the agent's own.
            let mut cases = Vec::new();
            for mut session in self.sessions.drain(..) {
                on_progress(&format!("Starting {}", session.driver.name()));
                let agent = session
                    .run(&probes, self.options.patience.unwrap_or(AGENT_PATIENCE), &self.supervisor)
                    .await;
                cases.extend(case::of(&session, &agent));
                measured.files.extend(sources::files_named(&session, &agent));
                measured.behind.extend(sources::behind(&session, &agent));
                measured.measurement.agents.insert(session.driver.id.into(), agent);
            }
            measured.case = case::collect(cases, &measured.measurement);
            measured.behind.sort();
            measured.behind.dedup();
            measured
        })
    }

    async fn probe_servers(&self, on_progress: &mut impl FnMut(&str)) -> Vec<(Server, Probe)> {
        let servers = self.distinct_servers();
        if !servers.is_empty() {
            on_progress(&format!("Asking {}", bloodstream_report::words::count(servers.len(), "MCP server")));
        }
        let patience = self.options.patience.unwrap_or(SERVER_PATIENCE);
        let probe =
            async |server: &Server| (server.clone(), mcp::probe(server, patience, &self.supervisor).await);
        stream::iter(servers).map(probe).buffered(SERVERS_AT_ONCE).collect().await
    }
}

/// What is known of an agent before any request.
fn described(driver: &Driver) -> MeasuredAgent {
    MeasuredAgent {
        name: driver.name().into(),
        predicted_version: registry().by_id(driver.id).map_or("", |agent| agent.version).into(),
        ..MeasuredAgent::default()
    }
}

/// `clause` follows the agent's name.
fn unmeasured(driver: &Driver, outcome: Outcome, clause: &str) -> MeasuredAgent {
    MeasuredAgent { outcome, problem: Some(format!("{} {clause}.", driver.name())), ..described(driver) }
}
