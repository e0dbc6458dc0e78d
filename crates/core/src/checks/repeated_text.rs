use std::collections::{BTreeMap, BTreeSet};

use bloodstream_report::Severity;
use bloodstream_report::words::{count, number};
use foldhash::{HashMap, HashSet};

use super::support::{Affected, Context, Draft};
use super::{Check, limit_reached};
use crate::base::work_budget::WorkBudget;
use crate::fix;
use crate::predict::Sent;
use crate::snapshot::{FileId, Via};

pub static CHECK: Check = Check {
    code: "repeated-text",
    severity: Severity::Warning,
    summary: "Two files that are sent together and mostly say the same.",
    explanation: "This is reported when more than half of one file's lines, and at least three, are \
        also in the other, and an agent that the workspace is set up for sends both files at the start of \
        a chat. When one file imports the other, the fix removes the repeated lines from the importing \
        file. It is offered only if every agent in use still gets those lines, which an agent without \
        imports would not.",
    yields_to: &[],
    bad: &[
        (
            "AGENTS.md",
            "- Keep money in whole cents, never in floats.\n- Run the tests before every commit.\n- Ask before adding a dependency.\n",
        ),
        (
            "CLAUDE.md",
            "@AGENTS.md\n\n- Keep money in whole cents, never in floats.\n- Run the tests before every commit.\n- Ask before adding a dependency.\n- Plan before editing.\n",
        ),
    ],
    good: &[
        (
            "AGENTS.md",
            "- Keep money in whole cents, never in floats.\n- Run the tests before every commit.\n- Ask before adding a dependency.\n",
        ),
        ("CLAUDE.md", "@AGENTS.md\n\n- Plan before editing.\n"),
    ],
    run,
};

/// Fewer shared lines are boilerplate, not a copy.
const FEWEST_LINES: usize = 3;

fn run(context: &Context) -> Vec<Draft> {
    let mut pairs: BTreeMap<(FileId, FileId), Affected> = BTreeMap::new();
    let work_budget = WorkBudget::default();
    let lines = |sent: &Sent| context.repetition.lines(sent.file).map_or(0, |lines| lines.repeated.len());
    for predictions in context
        .predictions
        .agents
        .iter()
        .filter(|predictions| context.usage.is_set_up(predictions.agent, None))
    {
        let mut seen = HashSet::default();
        let lists =
            predictions.starts.iter().map(|start| &*start.loaded).filter(|list| seen.insert(list.as_ptr()));
        let lists = lists.take_while(|list| work_budget.spend(5 * list.iter().map(lines).sum::<usize>()));
        for (first, second) in lists.flat_map(|list| copies(context, list)) {
            let (copy, original) =
                if is_the_original(context, second, first) { (first, second) } else { (second, first) };
            let key = if pairs.contains_key(&(original, copy)) { (original, copy) } else { (copy, original) };
            pairs.entry(key).or_default().add(predictions.agent, Severity::Warning);
        }
    }
    let size = |id: FileId| context.snapshot[id].bytes_read();
    let pairs = pairs
        .into_iter()
        .take_while(|((copy, original), _)| work_budget.spend((size(*copy) + size(*original)) / 16));
    let drafts = pairs.map(|((copy, original), affected)| {
        let (overlap, shown) = (context.overlap(copy, original), context.show(original));
        let (lines, tokens) = (count(overlap.lines, "line"), number(overlap.tokens));
        let message = format!(
            "{} both this file and {shown}, which have {lines} in common. That wastes {tokens} tokens in each chat.",
            affected.subject_with_verb("sends", "send")
        );
        let fix = if imports(context, copy, original) {
            fix::remove_imported_text(context.snapshot, copy, original, overlap.bytes)
        } else {
            None
        };
        Draft::new(copy.at(overlap.offset), message, "Keep the shared lines in only one of the two files.")
            .about(shown)
            .affecting(affected)
            .fixed_by(fix)
    });
    let mut drafts: Vec<_> = drafts.collect();
    drafts.extend(limit_reached::if_spent(&work_budget, "compare all the files that load together"));
    drafts
}

/// Each pair in which the later file repeats most of the earlier one, or mostly repeats it.
fn copies(context: &Context, loaded: &[Sent]) -> BTreeSet<(FileId, FileId)> {
    let (mut files, mut first_in, mut shared) = (HashSet::default(), HashMap::default(), HashMap::default());
    for &sent in loaded.iter().filter(|sent| files.insert(sent.file)) {
        let mut own = HashSet::default();
        for line in context.repetition.sent_lines(sent).filter(|line| own.insert(line.group)) {
            let (lines, bytes): &mut (usize, usize) =
                shared.entry((*first_in.entry(line.group).or_insert(sent.file), sent.file)).or_default();
            (*lines, *bytes) = (*lines + 1, *bytes + line.bytes as usize);
        }
    }
    let size = |id| context.repetition.lines(id).map_or(0, |lines| lines.bytes);
    shared.retain(|&(first, second), (lines, bytes)| {
        first != second && *lines >= FEWEST_LINES && *bytes * 2 > size(first).min(size(second))
    });
    shared.into_keys().collect()
}

fn imports(context: &Context, importer: FileId, imported: FileId) -> bool {
    context.snapshot[imported]
        .origins
        .iter()
        .any(|origin| matches!(origin.via, Via::Import { by, .. } if by == importer))
}

/// An imported or vendor-neutral file is the one to keep.
fn is_the_original(context: &Context, this: FileId, other: FileId) -> bool {
    let is_neutral = |id: FileId| context.snapshot[id].readers().any(|reader| reader.location.is_neutral());
    imports(context, other, this)
        || (is_neutral(this) && !is_neutral(other) && !imports(context, this, other))
}
