//! What is a source, how it is recorded, and what bad input costs.

use bloodstream_core::host::{Extension, HomeAccess, Operation, WorkspaceFolder};
use bloodstream_report::{Gap, Kind, Scope, Status};

use crate::memory::{Node, Tree, findings, paths, place, skill, source, tree, utf16};

#[test]
fn finds_each_kind_and_reads_no_ordinary_file() {
    let tree = tree(&[
        ("AGENTS.md", "@docs/style.md\n"),
        ("docs/style.md", "Short lines.\n"),
        (".github/agents/review.agent.md", &skill("review")),
        (".github/prompts/ship.prompt.md", "Ship.\n"),
        (".claude/skills/build/SKILL.md", &skill("build")),
        (".claude/skills/build/notes.md", "Not a source.\n"),
        (".gemini/settings.json", "{ \"mcpServers\": { \"a\": { \"command\": \"a\" } } }"),
        (".claude/settings.json", "{}"),
        ("src/main.rs", "fn main() {}\n"),
        ("README.md", "# App\n"),
        ("Node_Modules/a/AGENTS.md", "Skipped.\n"),
        ("collection/a.instructions.md", "Published.\n"),
        ("../CLAUDE.local.md", "@repo/AGENTS.md\n"),
        ("~/.codex/AGENTS.md", "Mine.\n"),
    ]);
    let mut read = Vec::new();
    let analysis = tree.analyse_with(None, |request| {
        if request.operation == Operation::Read {
            read.push(request.place.path.clone());
        }
        tree.serve(request)
    });
    let report = analysis.report();
    let found: Vec<_> =
        report.sources.iter().map(|it| (it.path.as_str(), it.kind, it.scope, it.status)).collect();
    assert_eq!(
        found,
        [
            (".claude/skills/build/SKILL.md", Kind::Skill, Scope::Workspace, Status::Active),
            (".gemini/settings.json", Kind::Mcp, Scope::Workspace, Status::Active),
            (".github/agents/review.agent.md", Kind::Agent, Scope::Workspace, Status::Active),
            (".github/prompts/ship.prompt.md", Kind::Prompt, Scope::Workspace, Status::Active),
            ("AGENTS.md", Kind::Instructions, Scope::Workspace, Status::Active),
            ("collection/a.instructions.md", Kind::Instructions, Scope::Workspace, Status::Inactive),
            ("docs/style.md", Kind::Instructions, Scope::Workspace, Status::Active),
            ("../CLAUDE.local.md", Kind::Instructions, Scope::Parent, Status::Active),
            ("~/.codex/AGENTS.md", Kind::Instructions, Scope::Personal, Status::Active),
        ]
    );
    assert_eq!(read.len(), found.len() + 1, "each source once, and the settings: {read:?}");
    assert!(report.complete);
    assert_eq!(
        report.coverage.skipped_folders.iter().map(|it| it.name.as_str()).collect::<Vec<_>>(),
        [".git", "node_modules"]
    );
}

#[test]
fn a_file_reached_in_several_ways_is_one_record_with_all_its_origins() {
    let report =
        tree(&[("AGENTS.md", "A.\n"), ("CLAUDE.md", "(link to AGENTS.md)"), ("GEMINI.md", "@AGENTS.md\n")])
            .scan();
    assert_eq!(paths(&report), ["AGENTS.md", "GEMINI.md"]);
    assert_eq!(
        report.sources[0].origins,
        ["`AGENTS.md`", "`CLAUDE.md`, through the link `CLAUDE.md`", "imported by `GEMINI.md:1`"]
    );
    assert_eq!(report.edges.len(), 2);
}

#[test]
fn equal_paths_in_different_folders_stay_distinct() {
    let mut tree = tree(&[("AGENTS.md", "A.\n"), ("/other/repo/AGENTS.md", "Two words.\n")]);
    tree.input.folders.push(WorkspaceFolder { name: "repo".into(), place: place("/other/repo") });
    let mut remote = place(".");
    remote.authority = "remote".into();
    tree.input.folders.push(WorkspaceFolder { name: "far".into(), place: remote.clone() });
    let analysis = tree.analyse();
    assert_eq!(paths(analysis.report()), ["repo/AGENTS.md", "repo (2)/AGENTS.md", "far/AGENTS.md"]);
    assert_eq!(analysis.place("repo (2)/AGENTS.md"), Some(place("/other/repo/AGENTS.md")));
    assert_eq!(analysis.place("far"), Some(remote));
}

#[test]
fn bad_input_gives_one_located_finding_and_the_rest_stands() {
    for (path, content, finding, cause) in [
        (
            ".vscode/mcp.json",
            "{\n\"servers\": {\n\"a\" {} } }",
            "error syntax-error .vscode/mcp.json:3",
            "colon",
        ),
        (".vscode/mcp.json", "", "error syntax-error .vscode/mcp.json:1", "empty"),
        (".vscode/mcp.json", "{\n\"servers\": [] }", "error mcp-shape .vscode/mcp.json:2", "not an object"),
        (
            ".vscode/mcp.json",
            "{ \"servers\": {},\n\"mcpServers\": {} }",
            "error mcp-shape .vscode/mcp.json:2",
            "both",
        ),
        (".vscode/mcp.json", "{}", "error mcp-shape .vscode/mcp.json:1", "no `servers`"),
        (".vscode/mcp.json", "(UTF-16){}", "error text-encoding .vscode/mcp.json:1", "UTF-16"),
        (".codex/config.toml", "a = 1\na = 2\n", "error syntax-error .codex/config.toml:2", "twice"),
        ("a/AGENTS.md", "(unreadable)", "warning unreadable a/AGENTS.md", "permission"),
        ("a", "(unreadable folder)", "warning unreadable a", "permission"),
        (".claude/skills", "(unreadable folder)", "warning unreadable .claude/skills", "permission"),
        ("a/AGENTS.md", "(vanishes)", "warning unreadable a/AGENTS.md", "disappeared"),
        ("a/AGENTS.md", "(pipe)", "warning unreadable a/AGENTS.md", "pipe"),
        ("a/AGENTS.md", "(link to AGENTS.md)", "warning bad-link a/AGENTS.md", "loop"),
        ("a/AGENTS.md", "(link to /etc/passwd)", "warning link-outside a/AGENTS.md", "outside"),
        (".claude", "(link to ../home/.claude)", "warning link-outside .claude", "outside"),
        ("shared", "(link to ../team)", "info link-outside shared", "outside"),
    ] {
        let report = tree(&[("AGENTS.md", "Still here.\n"), (path, content)]).scan();
        assert_eq!(findings(&report), [finding]);
        assert!(report.findings[0].message.contains(cause), "{}", report.findings[0].message);
        assert!(!report.complete, "{finding}");
        assert_eq!(source(&report, "AGENTS.md").words, Some(2));
        assert!(
            report.sources.iter().flat_map(|it| &it.mcp).all(|mcp| mcp.servers.is_none()),
            "unknown is not zero"
        );
    }
}

#[test]
fn text_in_another_encoding_is_located_and_not_measured() {
    let mut tree = tree(&[]);
    tree.add("AGENTS.md", Node::File(b"One.\nCaf\xE9.\n".into()));
    tree.add("a/AGENTS.md", Node::File(utf16("No mark.\n")));
    let report = tree.scan();
    assert_eq!(
        findings(&report),
        ["warning text-encoding AGENTS.md:2", "warning text-encoding a/AGENTS.md:1"]
    );
    assert!(report.findings[0].message.contains("Latin-1") && report.findings[1].message.contains("UTF-16"));
    assert_eq!(
        (report.sources[0].bytes, report.sources[0].words, report.sources[0].tokens),
        (Some(11), None, None)
    );
}

#[test]
fn bytes_are_those_read_and_not_those_that_stat_promised() {
    let report = tree(&[("AGENTS.md", "(grows)")]).scan();
    assert_eq!(
        (report.sources[0].bytes, findings(&report)),
        (Some(12), vec!["info file-changed AGENTS.md".into()])
    );
}

#[test]
fn personal_state_gives_up_server_names_and_nothing_else() {
    let state = r#"{ "history": ["x"], "mcpServers": { "mine": { "url": "https://a.test" } },
        "projects": { "/top/repo": { "mcpServers": { "here": {} } }, "/elsewhere": { "mcpServers": { "there": {} } } } }"#;
    let report = tree(&[("~/.claude.json", state)]).scan();
    let file = source(&report, "~/.claude.json");
    let servers = file.mcp.as_ref().unwrap().servers.as_ref().unwrap();
    assert_eq!(servers.iter().map(|it| it.name.as_str()).collect::<Vec<_>>(), ["mine", "here"]);
    assert_eq!((file.bytes, file.words, file.tokens, report.findings.len()), (None, None, None, 0));
}

#[test]
fn what_is_out_of_reach_is_a_gap_and_what_was_not_asked_for_is_not() {
    let mut tree = tree(&[("~/.claude/CLAUDE.md", "Mine.\n"), ("../CLAUDE.md", "Above.\n")]);
    let reachable = tree.input.home_access.clone();
    for (trusted, home_access, gap) in [
        (false, reachable, true),
        (true, HomeAccess::Unreachable, true),
        (true, HomeAccess::WorkspaceOnly, false),
    ] {
        tree.input.trusted = trusted;
        tree.input.home_access = home_access;
        let report = tree.scan();
        assert_eq!((report.sources.len(), report.complete), (0, !gap));
        assert_eq!(report.findings.first().and_then(|it| it.gap), gap.then_some(Gap::Visibility));
        assert_eq!(
            report.agents[0].starts[0].unknown.len(),
            usize::from(gap),
            "zero tokens must not look certain"
        );
    }
}

#[test]
fn an_agent_is_installed_by_its_extension_its_editor_or_a_setting() {
    let mut tree = tree(&[]).in_editor(&[]);
    let editor = tree.input.editor.as_mut().unwrap();
    editor.app_name = "Cursor".into();
    let ids = ["Anthropic.Claude-Code", "GitHub.copilot-chat", "acme.codex-fork"];
    editor.extensions = Some(ids.map(|id| Extension { id: id.into(), ..Extension::default() }).into());
    editor.agent_extensions =
        serde_json::from_str(r#"[{ "agent": "codex", "extension": "acme.codex-fork" }]"#).unwrap();
    let installed: Vec<_> =
        tree.scan().agents.into_iter().filter(|it| it.installed).map(|it| it.id).collect();
    assert_eq!(installed, ["claude", "codex", "cursor"]);
}

#[test]
fn each_folder_with_context_has_a_cost_and_fixtures_have_none() {
    let report = tree(&[
        ("AGENTS.md", "One two.\n"),
        ("a/AGENTS.md", "Three four five.\n"),
        ("fixtures/b/AGENTS.md", "(9000 bytes)"),
    ])
    .scan();
    let codex = |row: &bloodstream_report::FolderCost| {
        row.agents.iter().find(|it| it.agent == "codex").unwrap().tokens
    };
    assert_eq!(
        report.folder_costs.iter().map(|row| (row.folder.as_str(), codex(row))).collect::<Vec<_>>(),
        [(".", 3), ("a", 7)]
    );
    assert_eq!(report.agents[1].costliest.as_ref().map(|it| it.folder.as_str()), Some("a"));
}

#[test]
fn each_folders_cost_is_what_explain_gives_from_there() {
    let text = "Be brief.\n";
    // Folders that see the same skill folders, but not from the same side of a repository's root.
    for mut tree in [Tree::bare(), tree(&[])] {
        for folder in [".", "a", "a/b", "nested", "nested/c", "own", "own/d", "z"] {
            tree.write(&format!("{folder}/AGENTS.md"), text);
        }
        for place in [".agents", ".claude", ".gemini"] {
            tree.write(&format!("{place}/skills/top/SKILL.md"), &skill("top"));
            tree.write(&format!("own/{place}/skills/own/SKILL.md"), &skill("own"));
        }
        tree.add_folder("nested/.git");
        let rows = tree.scan().folder_costs;
        assert_eq!(rows.len(), 8);
        for (folder, cost) in rows.iter().flat_map(|row| row.agents.iter().map(|cost| (&row.folder, cost))) {
            assert_eq!(
                cost.tokens,
                tree.explain(&cost.agent, folder, None).tokens,
                "{} in {folder}",
                cost.agent
            );
        }
    }
}
