//! Starts an agent, opens a session with it, and ends it with all that it started.

use std::path::Path;
use std::time::Duration;
use std::{future, io};

use agent_client_protocol::schema::ProtocolVersion;
use agent_client_protocol::v1::schema::{InitializeRequest, RequestPermissionRequest};
use agent_client_protocol::v1::{ConnectionTo, Responder};
use agent_client_protocol::{self as acp, Client, Lines, UntypedMessage};
use bloodstream_graph::prompt::tail;
use bloodstream_report::words::{excerpt, list, quote};
use futures_util::{SinkExt, TryStreamExt};
use serde_json::{Value, json};
use tokio::io::AsyncReadExt;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};
use tokio_util::codec::{FramedRead, FramedWrite, LinesCodec};

use super::chat::{Chat, Incoming};
use super::menu::Menu;
use super::{Agent, adapter};
use crate::Result;
use crate::process::{GRACE, Supervisor, ending};

const LONGEST_MESSAGE: usize = 16 << 20;
const START_PATIENCE: Duration = Duration::from_secs(120);
const SIGN_IN_PATIENCE: Duration = Duration::from_secs(15);

/// `body` gets a session that is ready for a prompt. An error is a clause that begins with the agent's name.
pub async fn with_chat<T>(
    agent: &Agent,
    folder: &Path,
    supervisor: &Supervisor,
    body: impl AsyncFnOnce(&mut Chat) -> Result<T>,
) -> Result<T> {
    agent.check(folder)?;
    let name = agent.name();
    let (command, meta) = agent.command(folder, supervisor.scratch())?;
    let mut tree =
        supervisor.start(command).map_err(|error| format!("{name} could not be started: {error}"))?;
    let transport = Lines::new(
        SinkExt::<String>::sink_map_err(FramedWrite::new(tree.stdin(), LinesCodec::new()), io::Error::other),
        FramedRead::new(tree.stdout(), LinesCodec::new_with_max_length(LONGEST_MESSAGE))
            .map_err(io::Error::other),
    );
    let (notices, incoming) = mpsc::unbounded_channel();
    let requests = notices.clone();
    let talking = Client
        .v1()
        .on_receive_notification(
            async move |message: UntypedMessage, _| notices.send(Incoming::Notice(message)).or(Ok(())),
            acp::on_receive_notification!(),
        )
        .on_receive_request(
            async move |request: RequestPermissionRequest, responder, _| {
                requests.send(Incoming::Permission(Box::new(request), responder)).or(Ok(()))
            },
            acp::on_receive_request!(),
        )
        .on_receive_request(
            async |_: UntypedMessage, responder: Responder, _| {
                responder.respond_with_error(acp::Error::method_not_found())
            },
            acp::on_receive_request!(),
        )
        .connect_with(transport, async |connection: ConnectionTo<acp::Agent>| {
            let mut chat = Chat::new(agent, folder, connection, incoming);
            let outcome = match timeout(START_PATIENCE, open(&mut chat, meta)).await {
                Ok(Ok(())) => body(&mut chat).await,
                Ok(Err(problem)) => Err(problem),
                Err(_) => {
                    Err(format!("{name} did not get ready within {} seconds", START_PATIENCE.as_secs()))
                }
            };
            Ok((outcome, chat.connection.is_incoming_closed()))
        });

    let mut last_words = String::new();
    let mut errors = tree.stderr();
    let listening = async {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = errors.read(&mut buffer).await {
            last_words = tail(&last_words, 2000).to_string() + &String::from_utf8_lossy(&buffer[..length]);
        }
        future::pending().await
    };
    let conversing = async {
        match talking.await {
            Ok((Err(_), true)) => sleep(GRACE).await,
            Ok((outcome, _)) => return outcome,
            Err(error) if error.to_string().contains("max line length") => {
                return Err(format!("{name} sent a message of more than {} MiB", LONGEST_MESSAGE >> 20));
            }
            Err(_) => sleep(GRACE).await,
        }
        Err(format!("{name} stopped answering"))
    };
    // What it started can keep its output open after it has died. The pause lets its last words arrive.
    let dying = async {
        let status = tree.exit().await;
        sleep(GRACE / 8).await;
        status
    };
    let status = tokio::select! {
        outcome = conversing => return outcome,
        status = dying => status,
        never = listening => never,
    };
    let last_line = last_words.lines().rfind(|line| !line.trim().is_empty());
    let said =
        last_line.map(|line| format!(". Its last words were {}", quote(line.trim()))).unwrap_or_default();
    Err(format!("{name} {} before it had finished{said}", ending(status)))
}

async fn open(chat: &mut Chat<'_>, meta: Option<Value>) -> Result<()> {
    let (agent, name) = (chat.agent, chat.agent.name());
    let greeting =
        chat.connection.send_request(InitializeRequest::new(ProtocolVersion::V1)).block_task().await;
    let greeting = greeting.map_err(|error| chat.failure(&error))?;
    let version = greeting.agent_info.map(|info| info.version).unwrap_or_default();
    if let Some(adapter) = agent.steering.adapter.as_ref().filter(|it| !adapter::is_new_enough(it, &version))
    {
        return Err(format!(
            "{name}'s adapter has version {}, and Live needs {}. Run `bloodstream-live install-adapter {}`",
            excerpt(&version),
            adapter.version,
            agent.choice.id
        ));
    }

    let session =
        chat.request("session/new", json!({ "cwd": chat.folder, "mcpServers": [], "_meta": meta })).await?;
    chat.session = session["sessionId"].as_str().unwrap_or_default().into();
    chat.take_menus(&session);
    for (method, parameters) in (agent.steering.opening)() {
        chat.request(method, parameters).await?;
    }
    // The adapters say how they are signed in, and nothing may be sent before they have.
    if agent.steering.adapter.is_some() {
        let _ = timeout(SIGN_IN_PATIENCE, chat.wait_for_sign_in()).await;
    }
    chat.check_sign_in()?;
    choose(chat, "model", |chat| &mut chat.models, agent.choice.model.as_ref()).await?;
    choose(chat, "effort", |chat| &mut chat.efforts, agent.choice.effort.as_ref()).await
}

async fn choose<'a>(
    chat: &mut Chat<'a>,
    what: &str,
    menu_of: for<'c> fn(&'c mut Chat<'a>) -> &'c mut Menu,
    wanted: Option<&String>,
) -> Result<()> {
    let Some(wanted) = wanted else { return Ok(()) };
    let name = chat.agent.name();
    let menu = menu_of(chat);
    let offered: Vec<&str> = menu.options.iter().map(|option| option.value.as_str()).collect();
    if !offered.contains(&wanted.as_str()) {
        let choices = if offered.is_empty() { "none to choose from".into() } else { list(&offered) };
        return Err(format!("{name} does not offer the {what} {}. It offers {choices}", quote(wanted)));
    }
    menu.current = Some(wanted.clone());
    let answer = match menu.id.clone() {
        Some(id) => {
            chat.request("session/set_config_option", json!({ "configId": id, "value": wanted })).await?
        }
        None => chat.request("session/set_model", json!({ "modelId": wanted })).await?,
    };
    // The efforts on offer depend on the model.
    chat.take_menus(&answer);
    Ok(())
}
