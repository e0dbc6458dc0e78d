//! Where a search starts, and the pieces that mean something to one parser or another.

use std::collections::BTreeSet;

use bloodstream_core::CHECKS;
use bloodstream_graph::{file, starters};

use crate::targets::Target;

#[rustfmt::skip]
pub const PIECES: &[&str] = &[
    "\n", "\r", "\r\n", "\t", " ", "---", "---\n", ": ", "- ", "#", "@", "`", "```\n", "~~~", "\\", "\\ ", "\"", "'",
    "[", "]", "](", "]: ", "(", ")", "{", "}", ",", "*", "**", "/", "../", "<!--", "-->", "|", ">", "&a ", "? ", "!",
    "é", "語", "\u{FEFF}", "\u{A0}", "\u{2028}", "\u{85}", "\u{202E}", "\u{1F3F4}", "\u{E007F}", "\0", "%",
    "npm run ", "&&", "name: ", "paths:", "applyTo: ", "globs: ", "description: ", "bloodstream-ignore ", "${input:",
    "docs/Guide.md", "#file:", "password=", "token: ", "://", "/home/", "-----BEGIN PRIVATE KEY-----", "'s",
    "$(", "${", "<<", ";", "Bash(", "mcp__", ":*", "~/", "$CLAUDE_PROJECT_DIR/",
    "## b: B\n", " --> ", "- access: ", "{{ v }}", "{% if v %}", "{% raw %}", "```sh\n", "```mermaid\n",
];

/// The checks' examples, each as the file of the target that has the same ending.
pub fn of(target: &Target) -> Vec<Vec<u8>> {
    // Cursor's `.mdc` counts as `.md`, and `.jsonc` as `.json`.
    let ending = |path: &str| path.rsplit('.').next().map(|ending| ending.trim_end_matches('c').to_owned());
    let mut seeds = BTreeSet::new();
    for (example, text) in CHECKS.iter().flat_map(|check| check.bad.iter().chain(check.good)) {
        for (choice, path) in (0..).zip(target.files) {
            if !path.contains('.') || ending(path) == ending(example) {
                seeds.insert([&[choice], text.as_bytes()].concat());
            }
        }
    }
    if target.name == "graph" {
        let graphs = [starters::tour(), starters::ticket("a", "Fix it")];
        seeds.extend(graphs.map(|graph| [&[0], file::write(&graph).unwrap().as_bytes()].concat()));
    }
    seeds.into_iter().collect()
}
