//! Finds out which agents are installed, how each is signed in and what it offers. No prompt is sent.

use bloodstream_graph::agents::{FoundAgent, Readiness};
use bloodstream_graph::record::AgentChoice;
use futures_util::future::join_all;

use super::agent::steered;
use super::{Agent, Allowances, Chat, adapter, with_chat};
use crate::Result;
use crate::agents::Driver;
use crate::process::{Supervisor, find_program};

/// With a choice, only that agent, and the efforts for its model.
pub fn survey(only: Option<&AgentChoice>, allowances: Allowances) -> Result<Vec<FoundAgent>> {
    let supervisor = Supervisor::new()?;
    let drivers =
        steered().map(|(driver, _)| driver).filter(|driver| only.is_none_or(|it| it.id == driver.id));
    let model = only.and_then(|choice| choice.model.clone());
    crate::block_on(join_all(drivers.map(|driver| ask(driver, model.clone(), allowances, &supervisor))))
}

/// It starts in an empty folder, so that no project has a say.
async fn ask(
    driver: &Driver,
    model: Option<String>,
    allowances: Allowances,
    supervisor: &Supervisor,
) -> FoundAgent {
    let found = FoundAgent { id: driver.id.into(), name: driver.name().into(), ..FoundAgent::default() };
    let read = async |chat: &mut Chat| {
        let status = chat
            .facts()
            .sign_in
            .map_or("It does not tell how it is signed in.".into(), |it| format!("Signed in with: {it}."));
        let [models, efforts] = [&chat.models, &chat.efforts].map(|menu| menu.options.clone());
        Ok(FoundAgent { readiness: Readiness::Ready, status, models, efforts, ..found.clone() })
    };
    let asked = match Agent::find(AgentChoice { id: driver.id.into(), model, effort: None }, allowances) {
        Ok(agent) => with_chat(&agent, supervisor.scratch(), supervisor, read).await,
        Err(problem) => Err(problem),
    };
    asked.unwrap_or_else(|problem| {
        let readiness = match find_program(driver.program) {
            None => Readiness::NotInstalled,
            Some(_) if adapter::missing(driver.id).is_some() => Readiness::NeedsAdapter,
            Some(_) => Readiness::Unusable,
        };
        FoundAgent { readiness, status: format!("{problem}."), ..found }
    })
}
