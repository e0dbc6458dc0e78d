//! The run report: one Markdown file that reads well on GitHub. Whatever an agent or a command wrote stands in code.

use bloodstream_report::render::markdown::syntax::{MarkdownWriter, code, prose};
use bloodstream_report::secrets::{self, REDACTED};
use bloodstream_report::words::{capitalised, count, number, shorten};

use super::{duration, ending, moment, outcome, trial};
use crate::action::{ActionKind, Call};
use crate::changes::nature;
use crate::file::{draw, fenced, is_keyword};
use crate::graph::{Step, StepKind};
use crate::prompt::tail;
use crate::record::{Context, Record, State, StepRun};
use crate::review::indented;

const MOST_BYTES_OF_OUTPUT: usize = 4000;
/// GitHub refuses a diagram with more than 500 arrows, and one far smaller is no longer read.
const MOST_STEPS_DRAWN: usize = 60;

pub fn markdown(record: &Record) -> String {
    let mut page = MarkdownWriter::default();
    page.heading(1, &prose(if record.plan.title.is_empty() { &record.file } else { &record.plan.title }));
    match &record.trial {
        Some(design) => trial::write(&mut page, design, record),
        None => {
            page.paragraph(&format!("**{}.**", outcome(record)));
            paragraphs(&mut page, &record.plan.goal);
        }
    }
    page.heading(2, "The run");
    facts(&mut page, record);
    plan(&mut page, record);
    for step in &record.plan.steps {
        let run = record.steps.get(&step.id).cloned().unwrap_or_default();
        section(&mut page, step, &run);
    }
    page.paragraph("---");
    page.paragraph(
        "Written by Bloodstream Live. Likely secrets were taken out, but read it before you share it.",
    );
    let mut text = page.finish();
    for secret in secrets::find(&text).into_iter().rev() {
        // Taking out a fence or a backtick would turn what follows into markup.
        if !text[secret.clone()].contains('`') {
            text.replace_range(secret, REDACTED);
        }
    }
    text
}

fn paragraphs(page: &mut MarkdownWriter, text: &str) {
    for paragraph in text.split("\n\n").filter(|paragraph| !paragraph.trim().is_empty()) {
        page.paragraph(&prose(&paragraph.split_whitespace().collect::<Vec<_>>().join(" ")));
    }
}

fn block(page: &mut MarkdownWriter, language: &str, text: &str) {
    page.paragraph(fenced(language, &indented(text.trim_end(), "")).trim_end());
}

fn facts(page: &mut MarkdownWriter, record: &Record) {
    let mut rows = vec![
        ("File", code(&record.file)),
        ("Run", code(&record.id)),
        ("Started", moment(record.started_at, "%Y-%m-%d %H:%M:%S UTC")),
        (
            "Time",
            record.ended_at.map_or("The run has not ended properly".into(), |it| {
                duration(it.abs_diff(record.started_at))
            }),
        ),
        ("Branch", record.branch.as_deref().map_or("None".into(), code)),
        ("Commit", record.commit.as_deref().map_or("None".into(), code)),
    ];
    if let Some(choice) = &record.agent {
        let told =
            record.steps.values().filter(|run| run.reused_from.is_none()).find_map(|run| run.agent.clone());
        let told = told.unwrap_or_default();
        let fact = |fact: Option<&String>| fact.map_or("The agent does not tell".into(), |it| code(it));
        rows.extend([
            ("Agent", prose(if told.name.is_empty() { &choice.id } else { &told.name })),
            ("Signed in", told.sign_in.as_deref().map_or(fact(None), prose)),
            ("Model", fact(told.model.as_ref().or(choice.model.as_ref()))),
            ("Effort", fact(told.effort.as_ref().or(choice.effort.as_ref()))),
        ]);
    }
    page.list(rows.into_iter().map(|(name, value)| format!("{name}: {value}")));
    if record.trial.is_none() {
        page.list(
            record
                .worktrees
                .iter()
                .map(|it| format!("The workspace {} is {}.", code(&it.workspace), code(&it.path))),
        );
    }
}

fn plan(page: &mut MarkdownWriter, record: &Record) {
    let plan = &record.plan;
    page.heading(2, "The plan");
    let can_be_drawn =
        plan.steps.len() <= MOST_STEPS_DRAWN && !plan.steps.iter().any(|step| is_keyword(&step.id));
    if record.trial.is_none() && can_be_drawn {
        block(page, "mermaid", &draw(plan));
    }
    let row = |step: &Step| {
        let run = record.steps.get(&step.id);
        let tokens = run
            .filter(|run| run.agent.is_some())
            .map(|run| run.tokens.map_or("unknown".into(), |it| number(it.total())));
        vec![
            code(&step.id),
            prose(&step.title),
            capitalised(record.state(&step.id).word()),
            run.and_then(|run| run.milliseconds).map(duration).unwrap_or_default(),
            tokens.unwrap_or_default(),
        ]
    };
    page.table(&["Step", "Title", "Result", "Time:", "Tokens:"], plan.steps.iter().map(row));
    if !plan.instructions.is_empty() {
        page.paragraph("Every agent was given these instructions:");
        block(page, "text", &plan.instructions);
    }
}

fn section(page: &mut MarkdownWriter, step: &Step, run: &StepRun) {
    page.heading(2, format!("{} {}", code(&step.id), prose(&step.title)).trim_end());
    let exit_code = run.exit_code.map(|code| format!(" Its exit code was {code}.")).unwrap_or_default();
    let verb = if matches!(run.state, State::Succeeded | State::Failed) { "It" } else { "It was" };
    page.paragraph(&prose(&format!("A {}. {verb} {}.{exit_code}", nature(step), ending(run))));
    for sentence in run.problem.iter().chain(&run.remark) {
        page.paragraph(&format!("> {}", prose(&sentence.replace('\n', " "))));
    }
    paragraphs(page, &step.description);
    block(page, if step.kind == StepKind::Sh { "sh" } else { "text" }, &step.body);
    let tokens =
        run.tokens.map(|it| format!("Tokens: {} in and {} out.", number(it.input), number(it.output)));
    page.list(run.context.iter().map(context).chain(tokens));
    calls(page, &run.calls);

    let output = tail(&run.output, MOST_BYTES_OF_OUTPUT);
    if !output.trim().is_empty() {
        let what = if step.kind == StepKind::Sh { "output" } else { "answer" };
        let is_cut = run.output_is_cut || output.len() < run.output.len();
        page.paragraph(&if is_cut { format!("The end of its {what}:") } else { format!("Its {what}:") });
        block(page, "text", output);
    }
    if let Some(log) = run.log.as_ref().filter(|_| step.kind == StepKind::Prompt || !run.output.is_empty()) {
        page.paragraph(&format!("The whole log is {}.", code(log)));
    }
}

fn context(context: &Context) -> String {
    let mut parts: Vec<String> = context.files.iter().map(|file| code(file)).collect();
    parts.extend(
        (context.listed > 0)
            .then(|| format!("a list of skills and subagents with {}", count(context.listed, "name"))),
    );
    let parts = if parts.is_empty() { "no file".into() } else { parts.join(", ") };
    let at_least = if context.at_least { "at least " } else { "" };
    format!("Context, by Bloodstream's prediction: {parts} ({at_least}{}).", count(context.tokens, "token"))
}

fn calls(page: &mut MarkdownWriter, calls: &[Call]) {
    let row = |(index, call): (usize, &Call)| {
        let is_denied = call.decision.as_ref().is_some_and(|decision| !decision.approved);
        let result = match call.succeeded {
            _ if is_denied => "Not done",
            Some(true) => "Done",
            Some(false) => "Failed",
            None => "Unknown",
        };
        let decision =
            call.decision.as_ref().map_or("The agent did not ask".into(), |it| prose(&it.in_words()));
        vec![(index + 1).to_string(), code(&shorten(&call.action.title, 120)), decision, result.into()]
    };
    page.table(&["Call:", "Action", "Decision", "Result"], calls.iter().enumerate().map(row));
    for (index, Call { action, .. }) in calls.iter().enumerate() {
        let is_shown_above = shorten(&action.title, 120).ends_with(&action.detail);
        if !is_shown_above && !matches!(action.kind, ActionKind::Read | ActionKind::Think) {
            page.paragraph(&format!("<details><summary>Call {} in full</summary>", index + 1));
            block(
                page,
                if matches!(action.kind, ActionKind::Edit | ActionKind::Plan) { "diff" } else { "text" },
                &action.detail,
            );
            page.paragraph("</details>");
        }
    }
}
