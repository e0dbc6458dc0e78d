//! Hands each request about graphs to the part that answers it.

use bloodstream_graph::protocol::{Reply, Request, Settings};
use bloodstream_graph::variables;
use bloodstream_live::acp::{self, Allowances, adapter};
use bloodstream_live::run::{ApprovedAhead, Options, Prepared, Refusal, records, worktrees};
use bloodstream_live::{Project, Tickets, beside, values};

use super::editor::Editor;
use super::{documents, planning, runs};
use crate::console::Result;
use crate::live::run::{Outcome, default_options};

pub fn answer(request: Request, editor: &Editor) -> Result<Reply> {
    carry_out(request, editor).or_else(|refusal| match refusal {
        Refusal::Mistakes(problems) => {
            let mut unset: Vec<String> =
                problems.iter().filter_map(variables::unset).map(Into::into).collect();
            unset.sort();
            unset.dedup();
            Ok(Reply::Mistakes { problems, unset })
        }
        Refusal::Busy(holder) => Ok(Reply::Busy { holder }),
        Refusal::NeedsAgent => Ok(Reply::NeedsAgent),
        Refusal::NeedsAdapter { agent, .. } => Ok(Reply::NeedsAdapter { agent }),
        Refusal::Other(problem) => Err(problem),
    })
}

fn carry_out(request: Request, editor: &Editor) -> Outcome<Reply> {
    let done = |outcome: Result| outcome.map(|()| Reply::Done);
    Ok(match request {
        Request::View { dir, file, text } => {
            Reply::View { view: documents::view(&Project::open(&dir)?, &file, &text).into() }
        }
        Request::Edit { text, edit } => documents::edited(&text, |graph| graph.edit(&edit)),
        Request::Accept { file, ids } => done(beside::change_marks(&file, |marks| marks.remove(&ids)))?,
        Request::Revert { file, text, ids } => {
            let marks = beside::marks(&file)?;
            documents::edited(&text, |graph| {
                *graph = marks.reverted(graph, &ids);
                Ok(None)
            })
        }
        Request::Place { file, positions } => done(beside::place(&file, positions))?,
        Request::SetValue { dir, name, value } => {
            done(values::change(&Project::open(&dir)?.folder, [(name, value)]))?
        }
        Request::Draft { dir, draft } => documents::draft(&dir, draft)?,
        Request::Moved { from, to } => done(beside::follow(&from, to.as_deref()))?,
        Request::Tickets { dir, base, tickets } => {
            let project = Project::open(&dir)?;
            let tickets = Tickets::check(&project, &base, &tickets)?;
            editor.approve(&tickets.review())?;
            Reply::Files { files: tickets.make()? }
        }

        Request::Agents { settings, only } => {
            Reply::Agents { agents: acp::survey(only.as_ref(), options(&settings).allowances)? }
        }
        Request::InstallAdapter { agent } => {
            let installation =
                adapter::pinned(&agent).ok_or_else(|| format!("`{agent}` needs no adapter"))?;
            editor.approve(&installation.review()?)?;
            done(installation.install())?
        }

        Request::Chat { file, session } => Reply::Chat { entries: beside::chat(&file, &session)? },
        Request::Plan { dir, file, text, session, wish, settings, accepted } => {
            let project = Project::open(&dir)?;
            let agent = planning::agent(&project, options(&settings), accepted.as_deref(), editor)?;
            planning::plan(&project, &agent, (&file, &session), &text, &wish, editor)?
        }
        Request::Merge { file, text, session, base, proposal } => {
            planning::merge((&file, &session), &text, &base, &proposal)?
        }
        Request::ForgetSession { session } => done(beside::forget_session(&session))?,

        Request::Run { dir, file, from, waits, settings } => runs::start(&dir, editor, |project| {
            Prepared::graph(project, &file, from.as_deref(), Options { waits, ..options(&settings) })
        })?,
        Request::Trial { dir, file, resumes, edits, commands, settings } => {
            runs::start(&dir, editor, |project| {
                let prepare = if resumes { Prepared::resumed_trial } else { Prepared::trial };
                prepare(
                    project,
                    &file,
                    Options {
                        ahead: ApprovedAhead { edits, commands: commands.clone() },
                        ..options(&settings)
                    },
                )
            })?
        }
        Request::Runs { dir, file, most } => {
            Reply::Runs { runs: runs::list(&Project::open(&dir)?, &file, most) }
        }
        Request::Report { dir, run } => {
            let project = Project::open(&dir)?;
            Reply::Files { files: vec![records::write_report(&project, &records::open(&project, &run)?)?] }
        }
        Request::Branch { dir, run, workspace, name } => {
            let all = worktrees::removable(&Project::open(&dir)?, &run)?;
            let worktree =
                all.iter().find(|it| it.workspace == workspace).ok_or("that worktree is gone".to_string())?;
            done(worktrees::turn_into_branch(worktree, &name))?
        }
        Request::RemoveWorktrees { dir, run } => {
            let project = Project::open(&dir)?;
            let all = worktrees::removable(&project, &run)?;
            editor.approve(&worktrees::review_of_removal(&all))?;
            done(all.iter().try_for_each(|worktree| worktrees::remove(&project, worktree)))?
        }
    })
}

fn options(settings: &Settings) -> Options {
    let api_billing_switch = "switch on the user setting `bloodstream.live.allowApiBilling`";
    Options {
        agent: settings.agent.clone(),
        at_once: settings.steps_at_once.max(1),
        ..default_options(Allowances { api_billing: settings.allow_api_billing, api_billing_switch })
    }
}
