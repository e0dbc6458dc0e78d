//! Finds the commands, paths and links that a rewritten text no longer has.

use std::collections::HashSet;

use pulldown_cmark::{Event, Parser, Tag, TagEnd, TextMergeStream};

pub fn dropped(before: &str, after: &str) -> Vec<String> {
    let (kept, mut seen) = (mentions(after), HashSet::new());
    let is_lost =
        |item: &String| !kept.contains(item) && !stands_alone(item, after) && seen.insert(item.clone());
    mentions(before).into_iter().filter(is_lost).collect()
}

fn mentions(text: &str) -> Vec<String> {
    let (mut found, mut is_code) = (Vec::new(), false);
    for event in TextMergeStream::new(Parser::new(text)) {
        match event {
            Event::Start(Tag::CodeBlock(_)) => is_code = true,
            Event::End(TagEnd::CodeBlock) => is_code = false,
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                found.push(dest_url.to_string())
            }
            Event::Code(code) => found.push(code.to_string()),
            Event::Text(code) if is_code => {
                let lines = code.lines().filter_map(|line| line.split(" # ").next()).map(str::trim);
                found.extend(lines.filter(|line| !line.starts_with("# ")).map(String::from));
            }
            Event::Text(prose) => {
                found.extend(prose.split_whitespace().filter_map(path_in).map(String::from))
            }
            _ => {}
        }
    }
    found.retain(|item| item.contains(char::is_alphanumeric));
    found
}

/// A path, an import or an address, but not `and/or` or `e.g.`.
fn path_in(word: &str) -> Option<&str> {
    let word = word
        .trim_start_matches(['(', '"', '\''])
        .trim_end_matches([')', '"', '\'', ',', '.', ';', ':', '!', '?']);
    let is_ending = |it: &str| (2..=5).contains(&it.len()) && it.chars().all(|it| it.is_ascii_lowercase());
    let has_ending = word.rsplit_once('.').is_some_and(|(_, ending)| is_ending(ending));
    let is_folder = word.contains('/') && (word.starts_with(['.', '~', '/', '@']) || word.ends_with('/'));
    (has_ending || is_folder || word.matches('/').count() > 1).then_some(word)
}

/// `make test` is not kept by `make test-all`, nor `a.md` by `data.md`.
fn stands_alone(item: &str, text: &str) -> bool {
    let joins = |it: char| it.is_alphanumeric() || "-_/".contains(it);
    text.match_indices(item)
        .any(|(at, _)| !text[..at].ends_with(joins) && !text[at + item.len()..].starts_with(joins))
}
