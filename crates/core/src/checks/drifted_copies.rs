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
struct MainFile<'a> {
    /// Its name belongs to one vendor, unlike `AGENTS.md`.
    is_vendor_specific: bool,
    id: FileId,
    document: &'a Document,
    agent: &'static AgentSpec,
}

fn run(context: &Context) -> Vec<Draft> {
    let mut by_folder: BTreeMap<_, Vec<MainFile>> = BTreeMap::new();
    for (id, file, document) in context.snapshot.prose().filter(|(id, ..)| context.is_in_workspace(*id)) {
        let own = file
            .readers()
            .find(|reader| reader.location.is_own && matches!(reader.location.shape, Shape::File));
        if let Some(Reader { agent, location, anchor, .. }) = own {
            let main = MainFile { is_vendor_specific: !location.is_neutral(), id, document, agent };
            by_folder.entry(anchor).or_default().push(main);
        }
    }
    let mut drafts = Vec::new();
    for mut files in by_folder.into_values() {
        // A vendor-neutral file comes first, and so counts as the original.
        files.sort_by_key(|file| (file.is_vendor_specific, file.id));
        for (index, copy) in files.iter().enumerate() {
            let mut originals = files[..index].iter().filter(|original| original.agent != copy.agent);
            drafts.extend(originals.find_map(|original| drifted(context, copy, original)));
        }
    }
    drafts
}

fn drifted(context: &Context, copy: &MainFile, original: &MainFile) -> Option<Draft> {
    let here = context.overlap(copy.id, original.id);
    let there = context.overlap(original.id, copy.id);
    let is_a_copy = here.is_most() && there.is_most() && here.lines >= 3;
    let is_exact = here.bytes == here.out_of && there.bytes == there.out_of;
    if !is_a_copy || is_exact {
        return None;
    }
    let only_in = |file: &MainFile, shared| repetition::eligible(&file.document.text).count() - shared;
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
