//! The requests of the planner's chat.

use std::path::Path;

use bloodstream_graph::planner::{self, Entry, Speaker, Wish};
use bloodstream_graph::protocol::{News, Reply};
use bloodstream_graph::{changes, marks};
use bloodstream_live::acp::Agent;
use bloodstream_live::planner::Turn;
use bloodstream_live::run::{Options, usable_agent};
use bloodstream_live::{Project, Review, beside};

use super::documents;
use super::editor::{Editor, tell};
use crate::console::Result;
use crate::live::run::Outcome;

/// A chat belongs to a graph's file and to a session.
type ChatKey<'a> = (&'a Path, &'a str);

/// The planner may only read, so it needs a review only where the user's own rules could let it do more.
pub fn agent(project: &Project, options: Options, accepted: Option<&str>, editor: &Editor) -> Outcome<Agent> {
    let agent = usable_agent(project, options.agent, options.allowances)?;
    let details = agent.described().join("\n\n");
    if !agent.own_rules.is_empty() && accepted != Some(&details) {
        editor.approve(&Review { question: format!("Start {} as the planner?", agent.name()), details })?;
    }
    Ok(agent)
}

pub fn plan(
    project: &Project,
    agent: &Agent,
    (file, session): ChatKey,
    text: &str,
    wish: &Wish,
    editor: &Editor,
) -> Result<Reply> {
    let show = |entries: &[Entry], activity: &str| {
        tell(&News::Chatting { entries: entries.into(), activity: activity.into() })
    };
    let reply = Turn { project, agent, file, session, show: &show }.take(
        text,
        &wish.in_words(),
        editor.controls()?,
    )?;
    Ok(Reply::Planned {
        runs: reply.as_ref().is_some_and(|it| it.asks_to_run),
        proposal: reply.and_then(|it| it.file),
    })
}

/// `base` is the text that the planner was given, and `text` what has become of it meanwhile.
pub fn merge((file, session): ChatKey, text: &str, base: &str, proposal: &str) -> Result<Reply> {
    let (reply, outcome) = match (documents::read(base), documents::read(proposal)?) {
        (Err(_), _) if text == base => {
            let outcome = "The file had a mistake, so all of it was replaced. Undo brings yours back.";
            (Reply::Edited { text: format!("{proposal}\n"), select: None }, outcome.into())
        }
        (base, proposal) => {
            let (mut before, mut left_out) = Default::default();
            let reply = documents::edited(text, |graph| {
                before = graph.clone();
                left_out = marks::merge(&base?.graph, &proposal.graph, graph);
                Ok(None)
            });
            let outcome = match &reply {
                Reply::Edited { text, .. } => {
                    let after = documents::read(text)?.graph;
                    beside::change_marks(file, |marks| marks.add(&before, &after, "the planner"))?;
                    planner::outcome(&changes::between(&before, &after), &left_out)
                }
                Reply::Rejected { sentence } => {
                    format!("The planner's changes do not fit yours, so they were not made. {sentence}")
                }
                _ => String::new(),
            };
            (reply, outcome)
        }
    };
    let mut entries = beside::chat(file, session)?;
    // The editor asks again if the user has typed meanwhile.
    entries.push(Entry::new(Speaker::Live, outcome));
    entries.dedup();
    beside::save_chat(file, session, &entries).map(|()| reply)
}
