//! Words around a mention that keep it from being a plain claim that something exists.

use crate::base::parse::Document;

/// In a sentence, these mark an example, or a file that is made later or elsewhere.
#[rustfmt::skip]
const NOT_HERE_OR_NOT_YET: &[&str] = &[
    "e.g", "example", "such as", "for instance", "like `", "like [", "sample", "例如", "示例", "例えば",
    "create", "generate", "will be", "` will ", "output", "write to", "writes", "written", "save", "new ",
    "if present", "if it exists", "if exists", "if available", "when available", "if defined", "optional",
    "after `", "after running", "at runtime", "at run time", "in your project", "in the user's", "in the target",
];

/// In a sentence, these mark something that is gone, or that should not be used.
#[rustfmt::skip]
const WRONG_OR_GONE: &[&str] = &[
    "no longer", "removed", "deleted", "former", "previously", "legacy", "deprecated", "the old `", "→",
    "does not exist", "there is no", "there are no", "do not ", "don't", "never ", "not `", "instead of",
    "rather than", "avoid", "bad:", "wrong:", "incorrect", "❌",
];

/// A lead is the heading, comment or sentence directly above a list. One that is only such a word disowns the list.
const DISOWNING_LEADS: &[&str] = &["wrong", "bad", "avoid", "don't", "never", "❌"];

/// These disown a list from anywhere within its lead.
#[rustfmt::skip]
const DISOWNING_IN_A_LEAD: &[&str] = &[
    "not exist", "no longer", "deprecated", "removed", "deleted", "obsolete", "renamed", "planned", "incorrect",
];

/// A list under a lead-in with one of these is of things to come, or of examples.
#[rustfmt::skip]
const ANNOUNCEMENTS: &[&str] = &[
    "create", "generate", "installs", "produce", "writes", "output", "new file", "example", "such as", "e.g",
];

/// Sections about the past or the future.
#[rustfmt::skip]
const OTHER_TIMES: &[&str] = &[
    "changelog", "change log", "recent changes", "recent updates", "history", "removed", "deleted", "planned",
    "roadmap",
];

/// Sections and lead-ins that introduce a text for the agent to write.
const TEMPLATES: &[&str] = &["template", "output", "example", "format", "skeleton"];

/// Whether the mention at `offset` is an example, or something that is not there yet or any more.
pub fn is_illustration(document: &Document, offset: usize) -> bool {
    let sentence = sentence(document, offset);
    has_any(&sentence, NOT_HERE_OR_NOT_YET)
        || disowns(&sentence, document, offset)
        || lead_in(document, offset).is_some_and(|lead| has_any(&lead, ANNOUNCEMENTS))
        || is_in_a_section_on(document, offset, OTHER_TIMES)
}

/// Whether the mention at `offset` is part of a text that the agent is to write somewhere else.
pub fn is_in_a_template(document: &Document, offset: usize) -> bool {
    is_in_a_section_on(document, offset, TEMPLATES)
        || lead_in(document, offset).is_some_and(|lead| has_any(&lead, TEMPLATES))
}

fn has_any(text: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| text.contains(sign))
}

fn is_in_a_section_on(document: &Document, offset: usize, topics: &[&str]) -> bool {
    const LONGEST_TITLE: usize = 120;
    let headings =
        document.markdown().sections_at(offset).filter(|heading| heading.span.len() <= LONGEST_TITLE);
    let mut titles = headings.map(|heading| document.text[heading.span.clone()].to_lowercase());
    titles.any(|title| topics.iter().any(|topic| has_word_starting_with(&title, topic)))
}

/// A plain search would find "format" in "information".
fn has_word_starting_with(text: &str, prefix: &str) -> bool {
    text.match_indices(prefix).any(|(start, _)| !text[..start].ends_with(char::is_alphabetic))
}

/// Whether the mention at `offset` is named as what not to write or run.
pub fn is_counterexample(document: &Document, offset: usize) -> bool {
    disowns(&sentence(document, offset), document, offset)
}

fn disowns(sentence: &str, document: &Document, offset: usize) -> bool {
    let lead = lead(document, offset).unwrap_or_default();
    has_any(sentence, WRONG_OR_GONE)
        || DISOWNING_LEADS.contains(&lead.trim_matches(['#', '*', '/', ':', ' ']))
        || has_any(&lead, DISOWNING_IN_A_LEAD)
}

/// Whether the sentence says to run the command at `offset` in a folder or repository that it names.
pub fn is_run_elsewhere(document: &Document, offset: usize) -> bool {
    let near = near(document, offset).to_lowercase();
    let words: Vec<&str> = near.split(' ').map(|word| word.trim_end_matches([',', '.', ':'])).collect();
    (0..words.len()).any(|start| match words[start..] {
        ["in", "the", _, "repository" | "repo", next, ..] => next != "root",
        ["in" | "from" | "inside", folder, ..] => folder.ends_with("/`"),
        _ => false,
    })
}

/// The part of the line around `offset`.
fn near(document: &Document, offset: usize) -> &str {
    const BYTES_EACH_SIDE: usize = 160;
    let text = &document.text;
    let line = document.line_span(document.line_at(offset));
    let start = text.ceil_char_boundary(offset.saturating_sub(BYTES_EACH_SIDE)).max(line.start);
    let end = text.floor_char_boundary(offset + BYTES_EACH_SIDE).min(line.end);
    text[start..end].trim_end()
}

/// The words around `offset`, in lower case.
fn sentence(document: &Document, offset: usize) -> String {
    let words: Vec<&str> = near(document, offset).split(' ').map(without_path).collect();
    words.join(" ").to_lowercase()
}

/// The names in a path are no hedges. Only its opening mark stays, because signs such as "like [" end in one.
fn without_path(word: &str) -> &str {
    if !word.contains('/') {
        word
    } else if word.starts_with(['`', '[']) {
        &word[..1]
    } else {
        ""
    }
}

/// The heading, comment or lead-in directly above the line or its list, in lower case.
fn lead(document: &Document, offset: usize) -> Option<String> {
    const LONGEST_LIST: usize = 40;
    const LONGEST_LEAD: usize = 80;
    let above = (1..document.line_at(offset)).rev().take(LONGEST_LIST);
    let mut above = above.map(|line| &document.text[document.line_span(line)]);
    let lead = above.find(|line| !is_part_of_a_list(line))?.trim();
    if lead.len() > LONGEST_LEAD || !(lead.starts_with(['#', '/']) || lead.ends_with([':', '*'])) {
        return None;
    }
    Some(lead.to_lowercase())
}

/// A lead that is a sentence, and not a heading or comment.
fn lead_in(document: &Document, offset: usize) -> Option<String> {
    lead(document, offset).filter(|lead| !lead.starts_with(['#', '/']))
}

/// Tables, quotations and the lines that continue an item count too.
fn is_part_of_a_list(line: &str) -> bool {
    let content = line.trim();
    let is_numbered = content.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(". ");
    let is_a_lead = content.starts_with(['#', '/']) || content.ends_with(':');
    content.is_empty()
        || is_numbered
        || (line.starts_with("  ") && !is_a_lead)
        || ["- ", "* ", "+ ", "|", ">", "```", "---"].iter().any(|start| content.starts_with(start))
}
