use std::collections::BTreeMap;

use bloodstream_report::Severity;
use bloodstream_report::words::count;

use super::Check;
use super::support::{Context, Draft};
use crate::base::parse::Document;
use crate::predict::repetition;
use crate::snapshot::{FileId, Reader};
use crate::spec::{AgentSpec, Shape};

pub static CHECK: Check = Check {
    code: "drifted-copies",
    severity: Severity::Info,
    summary: "Copies of one instruction file, kept for different agents, no longer agree.",
    explanation: "Two main instruction files in one folder share most of their lines but not all, so one agent is \
        told something that another is not.",
    yields_to: &["repeated-text"],
    bad: &[
        (
            "AGENTS.md",
            "- Keep money in whole cents, never in floats.\n- Run the tests before every commit.\n- Ask before adding a dependency.\n",
        ),
        (
            "GEMINI.md",
            "- Keep money in whole cents, never in floats.\n- Run the tests before every commit.\n- Ask before adding a dependency.\n- Never push to main.\n",
        ),
    ],
    good: &[
        (
            "AGENTS.md",
            "- Keep money in whole cents, never in floats.\n- Run the tests before every commit.\n- Ask before adding a dependency.\n",
        ),
        ("GEMINI.md", "@AGENTS.md\n\n- Never push to main.\n"),
    ],
    run,
};

/// A main instruction file, and the agent whose own it is.
struct Main<'a> {
    is_vendors: bool,
    id: FileId,
    document: &'a Document,
    agent: &'static AgentSpec,
}

fn run(context: &Context) -> Vec<Draft> {
    let mut by_folder: BTreeMap<_, Vec<Main>> = BTreeMap::new();
    for (id, file, document) in context.snapshot.prose().filter(|(id, ..)| context.is_in_workspace(*id)) {
        let own = file.readers().find(|it| it.location.is_own && matches!(it.location.shape, Shape::File));
        if let Some(Reader { agent, location, anchor, .. }) = own {
            let main = Main { is_vendors: !location.is_neutral(), id, document, agent };
            by_folder.entry(anchor).or_default().push(main);
        }
    }
    let mut drafts = Vec::new();
    for mut files in by_folder.into_values() {
        files.sort_by_key(|file| (file.is_vendors, file.id));
        for (index, copy) in files.iter().enumerate() {
            let mut originals = files[..index].iter().filter(|original| original.agent != copy.agent);
            drafts.extend(originals.find_map(|original| drifted(context, copy, original)));
        }
    }
    drafts
}

fn drifted(context: &Context, copy: &Main, original: &Main) -> Option<Draft> {
    let (here, there) = (context.overlap(copy.id, original.id), context.overlap(original.id, copy.id));
    let is_a_copy = here.is_most() && there.is_most() && here.lines >= 3;
    if !is_a_copy || (here.bytes == here.out_of && there.bytes == there.out_of) {
        return None;
    }
    let only_in = |file: &Main, shared| repetition::eligible(&file.document.text).count() - shared;
    let message = format!(
        "{} reads this near copy of {}, which has {} that the other file lacks, and lacks {} that the other has.",
        copy.agent.name,
        context.show(original.id),
        count(only_in(copy, here.lines), "line"),
        count(only_in(original, there.lines), "line")
    );
    let draft = Draft::new(
        copy.id.at(0),
        message,
        "Compare the two files. Then keep the shared text in one, and import it or link to it from the other.",
    );
    Some(draft.affecting(context.affected(copy.id, [copy.agent])))
}
