use std::cmp::Reverse;

use bloodstream_report::Severity;
use bloodstream_report::words::{count, list, number, starting_folder};

use super::Check;
use super::support::{Context, Draft};
use crate::base::path::ScanPath;
use crate::config::Budget;
use crate::predict::Sent;

pub static CHECK: Check = Check {
    code: "over-budget",
    severity: Severity::Error,
    summary: "An agent loads more tokens at start than the configuration allows.",
    explanation: "A budget in `.bloodstream.jsonc` applies in every folder that the agent can start in. Personal \
        files and files in parent folders count too, so pass `--workspace-only` to get the same figure on \
        every machine. A baseline excuses the tokens that it recorded, but not any growth beyond them.",
    yields_to: &[],
    bad: &[
        ("AGENTS.md", "Keep money in whole cents.\n"),
        (".bloodstream.jsonc", "{ \"budgets\": { \"codex\": 3 } }\n"),
    ],
    good: &[
        ("AGENTS.md", "Keep money in whole cents.\n"),
        (".bloodstream.jsonc", "{ \"budgets\": { \"codex\": 3000 } }\n"),
    ],
    run,
};

/// How many of the other folders that are over the budget a message names.
const FOLDERS_NAMED: usize = 3;

/// A starting folder in which an agent loads more than its budget.
struct Overrun<'a> {
    folder: &'a ScanPath,
    tokens: u32,
    loaded: &'a [Sent],
}

fn run(context: &Context) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for (index, config) in context.snapshot.configs.iter().enumerate() {
        let Some(file) = context.snapshot.config_files[index].file else { continue };
        for budget in &config.budgets {
            let overruns = overruns(context, index, budget);
            let Some((worst, others)) = overruns.split_first() else { continue };
            let message = message(context, budget, worst, others);
            let draft = Draft::new(file.at(budget.offset), message, remedy(context, worst));
            drafts.push(draft.naming(vec![budget.agent]).about(budget.agent.id).amounting_to(worst.tokens));
        }
    }
    drafts
}

/// The overruns in one workspace folder, the costliest first.
fn overruns<'a>(context: &'a Context, workspace_folder: usize, budget: &Budget) -> Vec<Overrun<'a>> {
    let Some(predictions) = context.predictions.of_agent(budget.agent) else { return Vec::new() };
    let mut overruns = Vec::new();
    for (folder, start) in context.predictions.folders.iter().zip(&predictions.starts) {
        let is_covered = context.snapshot.layout.folder_index(folder) == Some(workspace_folder);
        if is_covered && start.tokens as usize > budget.tokens {
            overruns.push(Overrun { folder, tokens: start.tokens, loaded: &start.loaded });
        }
    }
    overruns.sort_by_key(|overrun| Reverse(overrun.tokens));
    overruns
}

fn message(context: &Context, budget: &Budget, worst: &Overrun, others: &[Overrun]) -> String {
    let place = |overrun: &Overrun| starting_folder(&context.snapshot.show(overrun.folder));
    let mut message = format!(
        "{} loads {} when it starts in {}, but the budget set here is {}.",
        budget.agent.name,
        count(worst.tokens, "token"),
        place(worst),
        number(budget.tokens)
    );
    if others.len() > FOLDERS_NAMED {
        message += &format!(
            " It is also over the budget in {}. The Markdown report gives the tokens for each.",
            count(others.len(), "other folder")
        );
    } else if !others.is_empty() {
        let places: Vec<_> = others.iter().map(place).collect();
        message += &format!(" It is also over the budget in {}.", list(&places));
    }
    message
}

fn remedy(context: &Context, worst: &Overrun) -> String {
    match worst.loaded.iter().max_by_key(|sent| sent.tokens) {
        Some(largest) => format!(
            "Shorten the files that it loads, or raise the budget. The largest is {}, with {}.",
            context.show(largest.file),
            count(largest.tokens, "token")
        ),
        None => "Remove skills that are not needed, or raise the budget.".into(),
    }
}
