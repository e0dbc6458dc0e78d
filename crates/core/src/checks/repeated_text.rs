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

/// Two files that mostly say the same. The finding goes on the copy.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pair {
    copy: FileId,
    original: FileId,
}

/// Two files in the order in which they are sent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct SentTogether {
    earlier: FileId,
    later: FileId,
}

#[derive(Default)]
struct Shared {
    lines: usize,
    bytes: usize,
}

fn run(context: &Context) -> Vec<Draft> {
    let work_budget = WorkBudget::default();
    let size = |id: FileId| context.snapshot[id].bytes_read();
    let mut drafts = Vec::new();
    for (pair, affected) in pairs(context, &work_budget) {
        if !work_budget.spend((size(pair.copy) + size(pair.original)) / 16) {
            break;
        }
        drafts.push(draft(context, pair, affected));
    }
    drafts.extend(limit_reached::if_spent(&work_budget, "compare all the files that load together"));
    drafts
}

/// Each pair, with the agents in use that send both of its files.
fn pairs(context: &Context, work_budget: &WorkBudget) -> BTreeMap<Pair, Affected> {
    let repeated_lines =
        |sent: &Sent| context.repetition.lines(sent.file).map_or(0, |lines| lines.repeated.len());
    let mut pairs: BTreeMap<Pair, Affected> = BTreeMap::new();
    for predictions in &context.predictions.agents {
        if !context.usage.is_set_up(predictions.agent, None) {
            continue;
        }
        // Starting folders that load the same files share one list, so its address tells that it was seen.
        let mut seen = HashSet::default();
        for loaded in predictions.starts.iter().map(|start| &*start.loaded) {
            if !seen.insert(loaded.as_ptr()) {
                continue;
            }
            if !work_budget.spend(5 * loaded.iter().map(repeated_lines).sum::<usize>()) {
                break;
            }
            for files in mostly_the_same(context, loaded) {
                let pair = tell_copy_from_original(context, files);
                // Another agent may send the two in the other order, and that is still one finding.
                let reversed = Pair { copy: pair.original, original: pair.copy };
                let key = if pairs.contains_key(&reversed) { reversed } else { pair };
                pairs.entry(key).or_default().add(predictions.agent, Severity::Warning);
            }
        }
    }
    pairs
}

/// The files of which the later repeats most of the earlier one, or mostly repeats it.
fn mostly_the_same(context: &Context, loaded: &[Sent]) -> BTreeSet<SentTogether> {
    let mut seen_files = HashSet::default();
    let mut first_file_by_line = HashMap::default();
    let mut shared_by_files: HashMap<SentTogether, Shared> = HashMap::default();
    for &sent in loaded {
        if !seen_files.insert(sent.file) {
            continue;
        }
        let mut seen_lines = HashSet::default();
        for line in context.repetition.sent_lines(sent) {
            let earlier = *first_file_by_line.entry(line.group).or_insert(sent.file);
            if earlier != sent.file && seen_lines.insert(line.group) {
                let shared = shared_by_files.entry(SentTogether { earlier, later: sent.file }).or_default();
                shared.lines += 1;
                shared.bytes += line.bytes as usize;
            }
        }
    }
    let size = |id| context.repetition.lines(id).map_or(0, |lines| lines.bytes);
    shared_by_files.retain(|files, shared| {
        let smaller_size = size(files.earlier).min(size(files.later));
        shared.lines >= FEWEST_LINES && shared.bytes * 2 > smaller_size
    });
    shared_by_files.into_keys().collect()
}

/// The earlier file is the original, unless the later one is imported by it or is alone in being vendor-neutral.
fn tell_copy_from_original(context: &Context, SentTogether { earlier, later }: SentTogether) -> Pair {
    let is_neutral = |id: FileId| context.snapshot[id].readers().any(|reader| reader.location.is_neutral());
    let later_is_the_original = imports(context, earlier, later)
        || (is_neutral(later) && !is_neutral(earlier) && !imports(context, later, earlier));
    if later_is_the_original {
        Pair { copy: earlier, original: later }
    } else {
        Pair { copy: later, original: earlier }
    }
}

fn draft(context: &Context, Pair { copy, original }: Pair, affected: Affected) -> Draft {
    let overlap = context.overlap(copy, original);
    let shown = context.show(original);
    let lines = count(overlap.lines, "line");
    let tokens = number(overlap.tokens);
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
}

fn imports(context: &Context, importer: FileId, imported: FileId) -> bool {
    context.snapshot[imported]
        .origins
        .iter()
        .any(|origin| matches!(origin.via, Via::Import { by, .. } if by == importer))
}
