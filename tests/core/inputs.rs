//! What is found and how it is read: ignore rules, strict readers, slips in names, and encodings.

use crate::memory::{Tree, findings, paths, problems, tree};

const NONE: [&str; 0] = [];

fn without_git_ignored(files: &[(&str, &str)]) -> Tree {
    let mut tree = tree(files);
    tree.input.skips_git_ignored = true;
    tree
}

#[test]
fn git_ignored_files_are_left_out_only_on_request() {
    let files = [
        (".gitignore", ".cursor/mcp.json\nscratch/\n*.local.md\n.claude/rules/*\n"),
        (".git/info/exclude", "GEMINI.md\n"),
        (".bloodstream.jsonc", r#"{ "budgets": { "claude": 12 } }"#),
        ("AGENTS.md", "Keep money in whole cents.\n"),
        ("CLAUDE.local.md", "These private notes switch AGENTS.md off, and are longer than the budget.\n"),
        ("GEMINI.md", "(UTF-16) Mine."),
        (".cursor/mcp.json", "{ broken"),
        ("scratch", "(unreadable folder)"),
        (".claude/rules/.gitignore", "!team.md\n"),
        (".claude/rules/mine.md", "(unreadable)"),
        (".claude/rules/team.md", "Use tabs.\n"),
    ];
    let everything = tree(&files).scan();
    assert!(problems(&everything).contains(&"error syntax-error .cursor/mcp.json:1".into()));
    assert!(!everything.complete);

    let tree = without_git_ignored(&files);
    let report = tree.scan();
    assert_eq!(paths(&report), [".claude/rules/team.md", "AGENTS.md"]);
    assert_eq!(findings(&report), NONE);
    assert!(report.complete);
    assert_eq!(report.coverage.skipped_paths, [".cursor/mcp.json", "CLAUDE.local.md", "GEMINI.md"]);

    let committed = crate::memory::tree(&[files[3], files[10]]);
    assert_eq!(tree.explain("claude", ".", None), committed.explain("claude", ".", None));
}

#[test]
fn references_to_git_ignored_files_stay_excused() {
    let report = without_git_ignored(&[
        (".gitignore", "local/\n"),
        ("cache/.gitignore", "*\n"),
        ("cache/index.md", "Generated.\n"),
        ("CLAUDE.md", "@local/me.md\n\nSee [mine](local/me.md), [it](cache/index.md) and [this](gone.md).\n"),
        ("GEMINI.md", "(link to local/me.md)"),
        ("local/me.md", "Mine.\n"),
        ("local/tool.sh", ""),
        (".mcp.json", r#"{ "mcpServers": { "tool": { "command": "./local/tool.sh" } } }"#),
    ])
    .scan();
    assert_eq!(problems(&report), ["warning dead-link CLAUDE.md:3"]);
    assert!(report.complete);
}
