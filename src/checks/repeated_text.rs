use super::*;
use crate::effort::Effort;
use crate::fix::{Change, Fix};
use crate::parse::{Document, Span, markdown, text};
use crate::predict::Sent;
use crate::snapshot::{FileId, Via};
use crate::words::{count, number};
use foldhash::{HashMap, HashSet};
use std::collections::{BTreeMap, BTreeSet};

pub static CHECK: Check = Check {
    code: "repeated-text",
    severity: Severity::Warning,
    summary: "Two files that load together and mostly say the same.",
    explanation: "More than half of one file's lines, and at least three, are in the other, and an agent that the \
        workspace is set up for sends both at start.",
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
    let effort = Effort::default();
    let lines = |sent: &Sent| context.repetition.lines(sent.file).map_or(0, |lines| lines.repeated.len());
    for survey in context.survey.agents.iter().filter(|survey| context.usage.is_set_up(survey.agent, None)) {
        let mut seen = HashSet::default();
        let lists =
            survey.starts.iter().map(|start| &*start.loaded).filter(|list| seen.insert(list.as_ptr()));
        let lists = lists.take_while(|list| effort.affords(5 * list.iter().map(lines).sum::<usize>()));
        for (first, second) in lists.flat_map(|list| copies(context, list)) {
            let (copy, original) =
                if is_the_original(context, second, first) { (first, second) } else { (second, first) };
            let key = if pairs.contains_key(&(original, copy)) { (original, copy) } else { (copy, original) };
            pairs.entry(key).or_default().add(survey.agent, Severity::Warning);
        }
    }
    let size = |id: FileId| context.snapshot[id].bytes_read();
    let pairs = pairs
        .into_iter()
        .take_while(|((copy, original), _)| effort.affords((size(*copy) + size(*original)) / 16));
    let drafts = pairs.map(|((copy, original), affected)| {
        let (overlap, shown) = (context.overlap(copy, original), context.show(original));
        let (lines, tokens) = (count(overlap.lines, "line"), number(overlap.tokens));
        let message = format!(
            "{} both this file and {shown}, which share {lines}. That wastes {tokens} tokens in each chat.",
            affected.they("sends", "send")
        );
        let fix = imports(context, copy, original)
            .then(|| drop_imported_text(context, copy, original, overlap.bytes))
            .flatten();
        Draft::new((copy, overlap.offset), message, "Keep the shared text in one of them.")
            .about(shown)
            .affecting(affected)
            .fixed_by(fix)
    });
    let mut drafts: Vec<_> = drafts.collect();
    drafts.extend(limit_reached::if_spent(&effort, "compare all the files that load together"));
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

/// Removes whole sections and one-line list items. Less than that could leave half a thought behind.
fn drop_imported_text(context: &Context, copy: FileId, original: FileId, shared_bytes: usize) -> Option<Fix> {
    let (document, theirs) =
        (context.snapshot[copy].document.as_deref()?, context.snapshot[original].document.as_deref()?);
    let known: HashSet<&str> =
        text::lines(&theirs.text).map(|line| line.text.trim_matches(text::is_space)).collect();
    let is_known = |line: &str| known.contains(line.trim()) && !line.contains('@');
    let mut removed: Vec<Span> = Vec::new();
    let sections = sections(document);
    let first_section = sections
        .iter()
        .map(|section| section.start)
        .find(|&start| document.text[start..].starts_with('#'))
        .unwrap_or(0);
    for section in sections {
        let lines: Vec<_> = text::lines(&document.text[section.clone()]).collect();
        // Under a heading of its own, a shared line may mean something else.
        let is_title = lines[0].text.starts_with("# ") && section.start == first_section;
        if lines[0].text.starts_with('#') && !is_title && !is_known(lines[0].text) {
            continue;
        }
        let body = || {
            lines
                .iter()
                .skip(usize::from(lines[0].text.starts_with('#')))
                .filter(|line| !line.text.trim().is_empty())
        };
        if body().next().is_some() && body().all(|line| is_known(line.text)) {
            removed.push(section);
            continue;
        }
        let is_item = |line: &str| line.starts_with("- ") || line.starts_with("* ");
        let whole_items = lines
            .windows(2)
            .filter(|pair| is_item(pair[0].text) && (is_item(pair[1].text) || pair[1].text.is_empty()));
        let spans = whole_items
            .filter(|pair| is_known(pair[0].text))
            .map(|pair| section.start + pair[0].start..section.start + pair[0].end);
        removed.extend(spans.filter(|span| !markdown::covers(&document.markdown().fences, span.start)));
    }
    let is_enough = removed.iter().map(Span::len).sum::<usize>() * 10 >= shared_bytes * 9;
    let edits = removed.into_iter().map(|span| (span, String::new())).collect();
    is_enough.then(|| Fix::new(copy, "Remove the text that the import brings", Change::Edit(edits)))
}

/// The body, split before each heading.
fn sections(document: &Document) -> Vec<Span> {
    let start = document.frontmatter().body_start.max(text::bom_len(&document.text));
    let headings = text::lines(&document.text)
        .filter(|line| line.start > start && line.text.starts_with('#'))
        .map(|line| line.start);
    let starts: Vec<usize> = [start]
        .into_iter()
        .chain(headings.filter(|&at| !markdown::covers(&document.markdown().fences, at)))
        .chain([document.text.len()])
        .collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).filter(|span| !span.is_empty()).collect()
}
