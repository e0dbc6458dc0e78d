//! One session with an agent: its turns, and the answers to its requests for permission.

use std::collections::HashMap;
use std::path::Path;
use std::pin::pin;

use agent_client_protocol::v1::schema::{
    CancelNotification, ContentBlock, PermissionOptionKind, PromptRequest, PromptResponse,
    RequestPermissionOutcome, RequestPermissionRequest, RequestPermissionResponse, SelectedPermissionOutcome,
    StopReason, TextContent,
};
use agent_client_protocol::v1::{ConnectionTo, Responder};
use agent_client_protocol::{self as acp, ErrorCode, UntypedMessage};
use bloodstream_graph::action::{Decider, Decision};
use bloodstream_graph::prompt::tail;
use bloodstream_graph::record::{AgentFacts, Tokens};
use bloodstream_report::words::{excerpt, quote};
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedReceiver;

use super::menu::Menu;
use super::{Agent, ToolCall};
use crate::Result;
use crate::settings::members;

/// Several agents end their turn at a denial, and are then asked to go on. One that never gives up is ended.
const MOST_TURNS: usize = 25;
const LONGEST_ANSWER: usize = 4 << 20;

pub enum Incoming {
    Notice(UntypedMessage),
    Permission(Box<RequestPermissionRequest>, Responder<RequestPermissionResponse>),
}

/// Whoever the agent works for. An error ends the chat.
pub trait Listener {
    fn said(&self, text: &str) -> Result<()>;
    /// Called again whenever more is known of the call.
    fn called(&self, call: &ToolCall) -> Result<()>;
    async fn decide(&self, call: &ToolCall) -> Decision;
}

pub struct Chat<'a> {
    pub(super) agent: &'a Agent,
    pub(super) folder: &'a Path,
    pub(super) connection: ConnectionTo<acp::Agent>,
    pub(super) session: String,
    pub(super) models: Menu,
    pub(super) efforts: Menu,
    incoming: UnboundedReceiver<Incoming>,
    sign_in: Value,
    /// The fields of each call that is under way, by its id.
    calls: HashMap<String, Value>,
    /// What it has said since its last call.
    pub answer: String,
    pub tokens: Option<Tokens>,
}

/// What the agent has yet to be told about a turn's denials.
#[derive(Default)]
struct Denials {
    sentences: Vec<String>,
    has_note: bool,
}

impl<'a> Chat<'a> {
    pub(super) fn new(
        agent: &'a Agent,
        folder: &'a Path,
        connection: ConnectionTo<acp::Agent>,
        incoming: UnboundedReceiver<Incoming>,
    ) -> Self {
        Self {
            agent,
            folder,
            connection,
            session: String::new(),
            models: Menu::default(),
            efforts: Menu::default(),
            incoming,
            sign_in: Value::Null,
            calls: HashMap::new(),
            answer: String::new(),
            tokens: None,
        }
    }

    pub fn facts(&self) -> AgentFacts {
        AgentFacts {
            name: self.agent.name().into(),
            sign_in: self.sign_in["label"].as_str().map(Into::into),
            model: self.models.current.clone(),
            effort: self.efforts.current.clone(),
        }
    }

    pub(super) async fn request(&self, method: &str, mut parameters: Value) -> Result<Value> {
        if !self.session.is_empty() {
            parameters["sessionId"] = json!(self.session);
        }
        let request = UntypedMessage { method: method.into(), params: parameters };
        self.connection.send_request(request).block_task().await.map_err(|error| self.failure(&error))
    }

    pub(super) fn failure(&self, error: &acp::Error) -> String {
        if error.code == ErrorCode::AUTH_REQUIRED {
            return self.signed_out();
        }
        let details =
            error.data.as_ref().and_then(|data| data["details"].as_str().or(data["message"].as_str()));
        format!("{} failed: {}", self.agent.name(), quote(details.unwrap_or(&error.message)))
    }

    fn signed_out(&self) -> String {
        format!("{} is not signed in. In a terminal, {}", self.agent.name(), self.agent.steering.sign_in)
    }

    pub(super) fn take_menus(&mut self, answer: &Value) {
        if let Some(models) = Menu::of_category(answer, "model").or_else(|| Menu::of_older_models(answer)) {
            self.models = models;
            self.efforts = Menu::of_category(answer, "thought_level").unwrap_or_default();
        }
    }

    pub(super) async fn wait_for_sign_in(&mut self) {
        while self.sign_in.is_null() || !self.incoming.is_empty() {
            match self.incoming.recv().await {
                Some(Incoming::Notice(notice)) => self.take_sign_in(&notice),
                Some(Incoming::Permission(request, responder)) => answer(&request, responder, false),
                None => return,
            }
        }
    }

    fn take_sign_in(&mut self, notice: &UntypedMessage) {
        if notice.method == "_auth/status_update" {
            self.sign_in = notice.params["authStatus"].clone();
        }
    }

    pub(super) fn check_sign_in(&self) -> Result<()> {
        let allowances = self.agent.allowances;
        match self.sign_in["kind"].as_str() {
            Some("none") => Err(self.signed_out()),
            Some(kind) if kind != "account" && !allowances.api_billing => Err(format!(
                "{} is refused, because it would be billed by use ({}). To allow that, {}",
                self.agent.name(),
                excerpt(self.sign_in["label"].as_str().unwrap_or(kind)),
                allowances.api_billing_switch
            )),
            _ => Ok(()),
        }
    }

    /// Lets the agent work on the prompt until it has an answer.
    pub async fn converse(&mut self, prompt: &str, listener: &impl Listener) -> Result<()> {
        let name = self.agent.name();
        let mut prompt = prompt.to_string();
        for _ in 0..MOST_TURNS {
            let mut denials = Denials::default();
            let response = self.turn(prompt, listener, &mut denials).await?;
            if let Some(usage) = response.usage {
                let tokens = self.tokens.get_or_insert_default();
                let cached = usage.cached_read_tokens.unwrap_or(0) + usage.cached_write_tokens.unwrap_or(0);
                // Some count cached tokens as input too, which their total shows.
                tokens.input +=
                    (usage.input_tokens + cached).min(usage.total_tokens.saturating_sub(usage.output_tokens));
                tokens.output += usage.output_tokens;
            }
            let has_answered = response.stop_reason == StopReason::EndTurn && !self.answer.trim().is_empty();
            if denials.has_note || (!denials.sentences.is_empty() && !has_answered) {
                prompt = format!(
                    "{}\n\nGo on with your task, and do not try that again.",
                    denials.sentences.join("\n")
                );
                continue;
            }
            return match response.stop_reason {
                StopReason::EndTurn => Ok(()),
                StopReason::Refusal => Err(format!("{name} refused the prompt")),
                StopReason::Cancelled => Err(format!("{name} broke off its turn")),
                _ => Err(format!("{name} reached its limit of tokens or requests before it had finished")),
            };
        }
        Err(format!("{name} was denied in {MOST_TURNS} turns and still had no answer"))
    }

    /// Asks the agent to break off, so that it does not die in the middle of writing a file.
    pub fn cancel(&self) {
        let _ = self.connection.send_notification(CancelNotification::new(self.session.clone()));
    }

    async fn turn(
        &mut self,
        prompt: String,
        listener: &impl Listener,
        denials: &mut Denials,
    ) -> Result<PromptResponse> {
        self.answer.clear();
        let request =
            PromptRequest::new(self.session.clone(), vec![ContentBlock::Text(TextContent::new(prompt))]);
        let mut response = pin!(self.connection.send_request(request).block_task());
        let mut deciding = FuturesUnordered::new();
        loop {
            tokio::select! {
                biased;
                Some((call, decision, request, responder)) = deciding.next() => {
                    let (call, decision, request): (ToolCall, Decision, Box<_>) = (call, decision, request);
                    answer(&request, responder, decision.approved);
                    if !decision.approved {
                        self.deny(&call, &decision, denials);
                    }
                }
                Some(incoming) = self.incoming.recv() => match incoming {
                    Incoming::Notice(notice) => self.hear(&notice, listener)?,
                    Incoming::Permission(request, responder) => {
                        let call = self.merged(&json!(request.tool_call));
                        listener.called(&call)?;
                        deciding.push(async move {
                            let decision = listener.decide(&call).await;
                            (call, decision, request, responder)
                        });
                    }
                },
                response = &mut response => return response.map_err(|error| self.failure(&error)),
            }
        }
    }

    fn deny(&mut self, call: &ToolCall, decision: &Decision, denials: &mut Denials) {
        self.answer.clear();
        denials.sentences.push(format!("This was not done: {}. {}.", call.action.title, decision.in_words()));
        // The protocol cannot carry a note, so the turn is ended and the note begins the next.
        if decision.by == Decider::User && !decision.note.is_empty() {
            denials.has_note = true;
            self.cancel();
        }
    }

    fn hear(&mut self, notice: &UntypedMessage, listener: &impl Listener) -> Result<()> {
        self.take_sign_in(notice);
        self.check_sign_in()?;
        let update = &notice.params["update"];
        match update["sessionUpdate"].as_str() {
            Some("agent_message_chunk") => {
                let text = update["content"]["text"].as_str().unwrap_or_default();
                if self.agent.steering.notices.iter().any(|start| text.starts_with(start)) {
                    return Ok(());
                }
                if self.answer.len() > LONGEST_ANSWER {
                    self.answer = tail(&self.answer, LONGEST_ANSWER / 2).into();
                }
                self.answer += text;
                listener.said(text)
            }
            Some("tool_call" | "tool_call_update") => {
                self.answer.clear();
                let call = self.merged(update);
                if call.succeeded.is_some() {
                    self.calls.remove(&call.id);
                }
                listener.called(&call)
            }
            _ => Ok(()),
        }
    }

    fn merged(&mut self, update: &Value) -> ToolCall {
        let id = update["toolCallId"].as_str().unwrap_or_default();
        let fields = self.calls.entry(id.into()).or_insert_with(|| json!({}));
        for (key, value) in members(update).filter(|(_, value)| !value.is_null() && **value != json!([])) {
            fields[key] = value.clone();
        }
        ToolCall::read(fields, self.agent.steering, self.folder)
    }
}

/// An option that would approve more than this one action is never chosen.
fn answer(
    request: &RequestPermissionRequest,
    responder: Responder<RequestPermissionResponse>,
    is_approved: bool,
) {
    let wanted = if is_approved { PermissionOptionKind::AllowOnce } else { PermissionOptionKind::RejectOnce };
    let option = request.options.iter().find(|option| option.kind == wanted);
    let selected = option.map(|option| SelectedPermissionOutcome::new(option.option_id.clone()));
    let outcome = selected.map_or(RequestPermissionOutcome::Cancelled, RequestPermissionOutcome::Selected);
    let _ = responder.respond(RequestPermissionResponse::new(outcome));
}
