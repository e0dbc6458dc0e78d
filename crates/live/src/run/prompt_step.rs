//! Runs a `prompt` step in a fresh agent.

use std::cell::RefCell;
use std::path::Path;
use std::pin::pin;

use bloodstream_core::Question;
use bloodstream_graph::action::{ActionKind, Call, Decision};
use bloodstream_graph::graph::Step;
use bloodstream_graph::prompt::{self, tail};
use bloodstream_graph::record::{Context, Event, StepRun};
use bloodstream_report::words::shorten;

use super::engine::Run;
use super::log::{KEPT_BYTES, Log};
use super::policy::Policy;
use super::{amendment, scan};
use crate::Result;
use crate::acp::{Agent, Chat, Listener, ToolCall, with_chat};
use crate::process::GRACE;

/// The log has the whole of a longer command or diff.
const MOST_CHARACTERS_OF_A_CALL: usize = 6000;
const MOST_CALLS: usize = 5000;

pub async fn run(
    run: &Run<'_>,
    step: &Step,
    folder: &Path,
    mut log: Log,
    result: &mut StepRun,
) -> Result<()> {
    let agent = run.agent.as_ref().ok_or("this run has no agent")?;
    let prompt = {
        let record = run.record();
        let position = record.plan.steps.iter().position(|it| it.id == step.id).unwrap_or_default();
        prompt::for_step(&record, position, &run.project.folder.display().to_string())
    };
    log.write(format!("[Prompt]\n{prompt}\n\n[{}]\n", agent.name()).as_bytes())?;
    result.context = predicted_context(run, agent, folder);
    let listener = StepListener { run, step, agent, folder, log: RefCell::new(log) };

    let converse = async |chat: &mut Chat| {
        result.agent = Some(chat.facts());
        run.note(Event::Step(step.id.clone(), Box::new(result.clone())));
        let outcome = tokio::select! {
            outcome = chat.converse(&prompt, &listener) => outcome,
            () = run.stopped() => Err(String::new()),
        };
        if run.is_stopped() {
            chat.cancel();
            tokio::time::sleep(GRACE / 4).await;
        }
        result.output = tail(chat.answer.trim(), KEPT_BYTES).into();
        result.output_is_cut = result.output.len() < chat.answer.trim().len();
        result.tokens = chat.tokens;
        outcome
    };
    let mut working = pin!(with_chat(agent, folder, &run.supervisor, converse));
    tokio::select! {
        outcome = &mut working => outcome,
        () = run.stopped() => tokio::time::timeout(GRACE / 2, working).await.unwrap_or(Err(String::new())),
    }
}

fn predicted_context(run: &Run, agent: &Agent, folder: &Path) -> Option<Context> {
    let question = Question { from: None, file: None, agent: Some(agent.choice.id.clone()), tool_call: None };
    let explanation = scan(run.options.scan_input, folder).ok()?.explain(&question).ok()?;
    let prediction = &explanation.agents.get(&agent.choice.id)?.prediction;
    Some(Context {
        tokens: prediction.tokens,
        at_least: !prediction.unknown.is_empty(),
        files: prediction.loaded.iter().map(|entry| entry.path.clone()).collect(),
        listed: prediction.listed.len(),
    })
}

struct StepListener<'a> {
    run: &'a Run<'a>,
    step: &'a Step,
    agent: &'a Agent,
    folder: &'a Path,
    log: RefCell<Log>,
}

impl StepListener<'_> {
    fn known(&self, id: &str) -> Option<Call> {
        self.run.record().steps.get(&self.step.id)?.calls.iter().rfind(|call| call.id == id).cloned()
    }

    fn keep(&self, mut call: Call) {
        call.action.detail = shorten(&call.action.detail, MOST_CHARACTERS_OF_A_CALL);
        if self.known(&call.id).as_ref() != Some(&call) {
            self.run.note(Event::Call(self.step.id.clone(), call));
        }
    }

    async fn rule_on(&self, call: &ToolCall) -> (Decision, bloodstream_graph::action::Action) {
        let run = self.run;
        let policy = Policy {
            agent: self.agent,
            folder: self.folder,
            open_folders: run.open_folders(self.step),
            own_records: Some(run.records_folder().into()),
            is_read_only: self.step.read_only,
            ahead: Some(&run.options.ahead).filter(|_| self.step.workspace.is_some()),
        };
        let is_graph_edit = call.action.kind == ActionKind::Edit && call.paths.contains(&run.graph_file());
        match policy.decide(call) {
            Some(decision) if !(decision.approved && is_graph_edit) => (decision, call.action.clone()),
            _ if is_graph_edit => amendment::decide(run, self.step, call).await,
            _ => (run.approvals.ask(&self.step.id, &call.action).await, call.action.clone()),
        }
    }
}

impl Listener for StepListener<'_> {
    fn said(&self, text: &str) -> Result<()> {
        self.log.borrow_mut().write(text.as_bytes())
    }

    fn called(&self, call: &ToolCall) -> Result<()> {
        let known = self.known(&call.id);
        let has_ended = known.as_ref().is_some_and(|known| known.succeeded.is_some());
        if has_ended {
            return Ok(());
        }
        if let Some(succeeded) = call.succeeded {
            self.said(&format!(
                "\n[{}] {}\n{}",
                if succeeded { "Done" } else { "Failed" },
                call.action.title,
                call.output
            ))?;
        }
        if self.run.record().steps.get(&self.step.id).is_some_and(|run| run.calls.len() >= MOST_CALLS) {
            return Err(format!("it was ended after {MOST_CALLS} tool calls"));
        }
        // What was decided on stays as it was shown. Later updates replace a diff with the tool's result.
        let known = known.filter(|known| known.decision.is_some() || call.succeeded.is_some());
        let (action, decision) =
            known.map_or_else(|| (call.action.clone(), None), |known| (known.action, known.decision));
        self.keep(Call { id: call.id.clone(), action, decision, succeeded: call.succeeded });
        Ok(())
    }

    async fn decide(&self, call: &ToolCall) -> Decision {
        // An agent may ask twice about one call, such as for its path and then for its edit.
        if let Some(earlier) = self.known(&call.id).filter(|known| known.decision.is_some()) {
            self.keep(Call { id: format!("{} {}", earlier.id, fastrand::u32(..)), ..earlier });
        }
        let (decision, action) = self.rule_on(call).await;
        if !matches!(action.kind, ActionKind::Read | ActionKind::Think) || !decision.approved {
            let detail = if action.title.ends_with(&action.detail) { "" } else { action.detail.trim_end() };
            let _ = self.said(format!("\n[{}] {}\n{detail}", decision.in_words(), action.title).trim_end());
            let _ = self.said("\n");
        }
        self.keep(Call { id: call.id.clone(), action, decision: Some(decision.clone()), succeeded: None });
        decision
    }
}
