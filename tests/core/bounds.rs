//! Nothing a workspace says makes a scan touch anything outside it.

use bloodstream_core::host::{HomeAccess, Operation};
use serde_json::json;

use crate::memory::{REPO, Tree, findings, paths, place, tree};

fn touched(tree: &Tree) -> Vec<(Operation, String)> {
    let mut touched = Vec::new();
    tree.analyse_with(None, |request| {
        touched.push((request.operation, request.place.path.clone()));
        tree.serve(request)
    });
    touched
}

fn reaching_out() -> Tree {
    tree(&[
        (
            "AGENTS.md",
            "@../secret/a.md @/top/secret/a.md @~/secret/a.md [a](../secret/a.md) `../secret/a.md` @out/a.md\n",
        ),
        ("CLAUDE.md", "(link to ../secret/a.md)"),
        ("GEMINI.md", "(link to hop)"),
        ("hop", "(link to /top/secret/a.md)"),
        ("out", "(link to ../secret)"),
        ("CLAUDE.local.md", "(link to \\\\secret\\share\\a.md)"),
        (".claude/skills", "(link to ../../secret)"),
        (".agents/skills/a", "(link to ../../../secret)"),
        (".codex/config.toml", "project_doc_fallback_filenames = [\"../secret/a.md\", \"secret.md\"]\n"),
        (".gemini/settings.json", r#"{ "context": { "fileName": ["secret.md", "../secret/a.md"] } }"#),
        (
            "opencode.json",
            r#"{ "instructions": ["../secret/*.md", "~/secret/a.md", "/top/secret/a.md", "out/a.md"] }"#,
        ),
        (
            ".vscode/settings.json",
            r#"{ "chat.instructionsFilesLocations": { "~/secret": true, "../secret": true } }"#,
        ),
        (".mcp.json", r#"{ "mcpServers": { "a": { "command": "./../secret/a.sh" } } }"#),
        (".bloodstream.jsonc", r#"{ "include": ["../secret", "/top/secret", "**"] }"#),
        ("../secret/a.md", "Secret.\n"),
        ("~/secret/a.md", "Secret.\n"),
        ("~/.gemini/secret.md", "Secret.\n"),
        ("../secret.md", "Secret.\n"),
        // The user's own import may enter the workspace, but the workspace's link may not lead it out.
        ("~/.claude/CLAUDE.md", "@/top/repo/hop\n"),
    ])
}

#[test]
fn links_imports_and_settings_do_not_lead_out() {
    let workspace_setting =
        ("chat.agentSkillsLocations", None, Some(json!({ "~/secret": true, "../secret": true })));
    for windows in [false, true] {
        for mut tree in [reaching_out(), reaching_out().in_editor(std::slice::from_ref(&workspace_setting))] {
            tree.input.windows = windows;
            assert_eq!(
                touched(&tree)
                    .into_iter()
                    .find(|(_, path)| path.contains("secret") && !path.starts_with(REPO)),
                None
            );
            assert!(!tree.scan().complete);
        }
    }
}

#[test]
fn without_trust_or_when_not_asked_only_the_workspace_is_touched() {
    let mut untrusted = reaching_out();
    let mut workspace_only = reaching_out();
    untrusted.input.trusted = false;
    workspace_only.input.home_access = HomeAccess::WorkspaceOnly;
    for tree in [untrusted, workspace_only] {
        assert_eq!(touched(&tree).into_iter().find(|(_, path)| !path.starts_with(REPO)), None);
    }
}

#[test]
fn home_and_parents_are_probed_and_never_listed() {
    let tree = tree(&[
        ("~/.claude/rules/a.md", "A.\n"),
        ("~/code/AGENTS.md", "B.\n"),
        ("../sibling/AGENTS.md", "C.\n"),
    ]);
    let listed: Vec<_> = touched(&tree)
        .into_iter()
        .filter(|(operation, _)| *operation == Operation::List)
        .map(|it| it.1)
        .collect();
    assert_eq!(listed, [REPO, "/top/home/.claude/rules"]);
}

#[test]
fn what_the_user_keeps_or_sets_may_lead_anywhere_and_a_parent_only_within_itself() {
    let tree = tree(&[
        ("~/.claude/CLAUDE.md", "(link to /dotfiles/claude.md)"),
        ("/dotfiles/claude.md", "Mine.\n"),
        ("~/prompts/a.instructions.md", "---\napplyTo: '**'\n---\nMine.\n"),
        ("../CLAUDE.md", "@near.md @../far.md\n"),
        ("../near.md", "Near.\n"),
        ("/far.md", "Far.\n"),
    ]);
    let report = tree
        .in_editor(&[("chat.instructionsFilesLocations", Some(json!({ "~/prompts": true })), None)])
        .scan();
    assert_eq!(
        paths(&report),
        ["../CLAUDE.md", "../near.md", "~/../../dotfiles/claude.md", "~/prompts/a.instructions.md"]
    );
}

#[test]
fn a_personal_link_is_followed_where_home_is_also_a_parent() {
    let mut tree = tree(&[
        ("~/.claude/CLAUDE.md", "(link to /store/claude.md)"),
        ("~/.claude/rules", "(link to /store/rules)"),
        ("/store/claude.md", "Mine.\n"),
        ("/store/rules/a.md", "A rule.\n"),
        ("~/app/AGENTS.md", "Import from @/lib/money.ts.\n"),
    ]);
    tree.input.folders[0].place = place("~/app");
    let report = tree.scan();
    assert_eq!(findings(&report), [""; 0]);
    assert_eq!((report.agents[0].starts[0].loaded.len(), report.agents[0].starts[0].unknown.len()), (3, 0));
}
