//! What is found and how it is read: ignore rules, strict readers, slips in names, and encodings.

use bloodstream_core::ProposedChange;
use bloodstream_core::host::Extension;

use crate::memory::{Node, REPO, Tree, findings, names, paths, problems, skill, tree, utf16};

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

    let filtered = without_git_ignored(&files);
    let report = filtered.scan();
    assert_eq!(paths(&report), [".claude/rules/team.md", "AGENTS.md"]);
    assert_eq!(findings(&report), NONE);
    assert!(report.complete);
    assert_eq!(report.coverage.skipped_paths, [".cursor/mcp.json", "CLAUDE.local.md", "GEMINI.md"]);

    let committed = tree(&[files[3], files[10]]);
    assert_eq!(filtered.explain("claude", ".", None), committed.explain("claude", ".", None));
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

const SERVERS: &str =
    "{\n  \"mcpServers\": {\n    \"docs\": {\n      \"command\": \"docs-server\"\n    }\n  }\n}\n";

/// The same JSON with a comment, a trailing comma, a byte order mark and no-break spaces.
fn lax_forms(json: &str) -> [String; 4] {
    [
        format!("// Ours.\n{json}"),
        json.replace("\n}\n", ",\n}\n"),
        format!("\u{FEFF}{json}"),
        json.replace("  ", "\u{A0}\u{A0}"),
    ]
}

#[test]
fn json_is_held_to_what_each_reader_accepts() {
    let settings = "{\n  \"model\": \"a\u{A0}b\"\n}\n";
    let vscode = SERVERS.replace("mcpServers", "servers");
    for (path, json, finding, rejected) in [
        (".gemini/settings.json", settings, "error syntax-error", [false, true, true, true]),
        (".gemini/settings.json", SERVERS, "error syntax-error", [false, true, true, true]),
        ("~/.gemini/settings.json", settings, "warning syntax-error", [false, true, true, true]),
        (".claude/settings.json", settings, "error syntax-error", [true, true, false, true]),
        (".mcp.json", SERVERS, "warning mcp-strict-json", [true; 4]),
        (".github/mcp.json", SERVERS, "warning mcp-strict-json", [true; 4]),
        (".roo/mcp.json", SERVERS, "warning mcp-strict-json", [true; 4]),
        (".vscode/mcp.json", &vscode, "", [false; 4]),
        (".vscode/settings.json", settings, "", [false; 4]),
        (".cursor/mcp.json", SERVERS, "", [false; 4]),
        ("fixtures/a/.gemini/settings.json", settings, "", [false; 4]),
    ] {
        assert_eq!(findings(&tree(&[(path, json)]).scan()), NONE, "{path}");
        for (text, is_rejected) in lax_forms(json).iter().zip(rejected) {
            let report = tree(&[(path, text)]).scan();
            let found = findings(&report);
            assert_eq!(found.len(), usize::from(is_rejected), "{path}: {text}: {found:?}");
            assert!(found.iter().all(|it| it.starts_with(finding)), "{path}: {text}: {found:?}");
            assert!(report.complete);
        }
    }
}

#[test]
fn a_rejected_file_names_every_cause_and_keeps_its_comments() {
    let text = "\u{FEFF}{\n\u{A0}\u{2003}// Ours.\n  \"model\": \"a\u{A0}b\",\n}\n";
    let analysis = tree(&[(".gemini/settings.json", text)]).analyse();
    assert_eq!(
        analysis.report().findings[0].message,
        "Gemini CLI rejects this whole file, because it has an invisible byte order mark, a trailing comma and \
         a no-break space or other unusual space, which standard JSON does not allow."
    );
    let Some(ProposedChange::Edit { after, .. }) =
        tree(&[(".gemini/settings.json", &text[3..])]).analyse().proposal(0, 0).map(|it| it.change)
    else {
        panic!("there is no edit");
    };
    assert_eq!(after, "{\n  // Ours.\n  \"model\": \"a\u{A0}b\"\n}\n");
    let marked = tree(&[(".gemini/settings.json", "\u{FEFF}{\n}\n")]).analyse().patch().text;
    assert!(marked.ends_with("-\u{FEFF}{\n+{\n"), "{marked}");
    assert!(!tree(&[(".claude/settings.json", text)]).scan().findings[0].fixable);
}

#[test]
fn settings_that_claude_rejects_exclude_nothing() {
    let loaded = |comma: &str| {
        let settings = format!("{{ \"claudeMdExcludes\": [\"**/CLAUDE.md\"]{comma} }}");
        tree(&[(".claude/settings.json", &settings), ("CLAUDE.md", "A.\n")])
            .explain("claude", ".", None)
            .loaded
            .len()
    };
    assert_eq!((loaded(""), loaded(",")), (0, 1));
}

#[test]
fn a_misnamed_configuration_is_an_error_and_a_stored_report_is_not() {
    let config = r#"{ "budgets": { "codex": 1 } }"#;
    for name in [".bloodstream.json", "bloodstream.jsonc", ".Bloodstream.jsonc", ".bloodstreamrc"] {
        assert_eq!(findings(&tree(&[(name, config)]).scan()), [format!("error config-mistake {name}:1")]);
    }
    let stored = serde_json::to_string(&tree(&[("AGENTS.md", "A.\n")]).scan()).unwrap();
    for (name, text) in
        [("bloodstream.json", stored.as_str()), ("bloodstream.json", ""), ("bloodstream", config)]
    {
        assert_eq!(findings(&tree(&[(name, text)]).scan()), NONE, "{name}");
    }
}

#[test]
fn a_configuration_in_utf16_says_so_and_one_of_comments_is_fine() {
    let report = tree(&[(".bloodstream.jsonc", "(UTF-16){}")]).scan();
    assert_eq!(report.findings[0].message, "The configuration is saved as UTF-16.");
    // As version 0.1.0 stored it.
    assert_eq!(report.findings[0].fingerprint, "7edfc614a9933ac5");
    for text in ["// Nothing yet.\n", ""] {
        assert_eq!(findings(&tree(&[(".bloodstream.jsonc", text)]).scan()), NONE);
    }
}

#[test]
fn a_slip_in_letter_case_is_found_in_any_segment() {
    let rule = "---\nalwaysApply: true\napplyTo: '**'\n---\nA.\n";
    let notes = skill("notes");
    for (path, text, right) in [
        (".claude/Rules/a.md", "A.\n", "`.claude/rules`"),
        ("pkg/.Claude/Rules/web/a.md", "A.\n", "`pkg/.claude/rules`"),
        (".cursor/Rules/a.mdc", rule, "`.cursor/rules`"),
        (".github/Instructions/a.instructions.md", rule, "`.github/instructions`"),
        (".GitHub/copilot-instructions.md", "A.\n", "`.github`"),
        (".Claude/skills/notes/SKILL.md", &notes, "`.claude`"),
        (".Claude/CLAUDE.md", "A.\n", "`.claude`"),
        (".claude/claude.md", "A.\n", "`.claude/CLAUDE.md`"),
        (".claude/Settings.json", "{}", "`.claude/settings.json`"),
        (".Gemini/Settings.json", "{}", "`.gemini/settings.json`"),
        (".roo/Rules-code/a.md", "A.\n", "`.roo/rules-code`"),
        (".MCP.json", &SERVERS.replace("docs-server", "${input:docs}"), "`.mcp.json`"),
        ("OpenCode.json", "{}", "`opencode.json`"),
    ] {
        let report = tree(&[(path, text)]).scan();
        assert_eq!(findings(&report), [format!("warning wrong-file-name {path}:1")]);
        assert!(report.findings[0].remedy.contains(right), "{}", report.findings[0].remedy);
    }
    for path in ["fixtures/a/.claude/Rules/a.md", ".claude/Rules/logo.png", "src/Rules/a.md", "context.md"] {
        assert_eq!(findings(&tree(&[(path, "A.\n")]).scan()), NONE, "{path}");
    }
}

#[test]
fn a_miscased_folder_is_the_one_cause_for_its_files() {
    let report = tree(&[(".claude/Rules/a.md", "A.\n"), (".claude/Rules/web/b.md", "B.\n")]).scan();
    let causes: Vec<_> = report.findings.iter().map(|finding| finding.cause.clone().unwrap()).collect();
    assert_eq!((causes.len(), &causes[0]), (2, &causes[1]));
    assert_eq!(causes[0].remedy, "Rename the folder `.claude/Rules` to `.claude/rules`.");
}

#[test]
fn a_scope_key_in_the_wrong_case_is_found() {
    for (path, key) in [
        (".claude/rules/a.md", "Paths"),
        (".claude/rules/a.md", "GLOBS"),
        (".cursor/rules/a.mdc", "Globs"),
        (".github/instructions/a.instructions.md", "ApplyTo"),
    ] {
        let report = tree(&[(path, &format!("---\n{key}: \"web/**\"\n---\nA.\n")), ("web/a.css", "")]).scan();
        assert_eq!(findings(&report), [format!("warning wrong-scope-key {path}:2")]);
        assert!(report.findings[0].message.contains(key));
    }
}

#[test]
fn utf16_appended_to_utf8_is_found_on_its_line() {
    for appended in ["Use tabs.\r\n", "Pr\u{E9}f\u{E9}rez les tabulations.\r\n", "\u{FEFF}Use tabs.\r\n"] {
        let mut tree = tree(&[]);
        tree.add("CLAUDE.md", Node::File([b"# Rules\r\n\r\n".to_vec(), utf16(appended)].concat()));
        let report = tree.scan();
        assert_eq!(findings(&report), ["error text-encoding CLAUDE.md:3"]);
        assert!(report.findings[0].message.contains("changes from UTF-8 to UTF-16"));
    }
}

#[test]
fn a_yaml_alias_stands_for_its_value_within_a_bound() {
    let path = ".agents/skills/notes/SKILL.md";
    let aliased =
        tree(&[(path, "---\nname: notes\nabout: &d Drafts release notes.\ndescription: *d\n---\nA.\n")]);
    assert_eq!(findings(&aliased.scan()), NONE);
    assert_eq!(
        aliased.explain("codex", ".", None).tokens,
        tree(&[(path, &skill("notes"))]).explain("codex", ".", None).tokens
    );

    let levels: String = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect();
    let exploding = format!("---\nname: notes\ndescription: A.\na0: &a0 x\n{levels}---\nA.\n");
    assert_eq!(findings(&tree(&[(path, &exploding)]).scan()), [format!("warning limit-reached {path}:1")]);
}

#[test]
fn codex_settings_of_the_wrong_type_are_reported() {
    let scan = |text| findings(&tree(&[(".codex/config.toml", text)]).scan());
    assert_eq!(
        scan("project_doc_max_bytes = \"5\"\nproject_doc_fallback_filenames = \"CLAUDE.md\"\n"),
        ["warning ignored-setting .codex/config.toml:1", "warning ignored-setting .codex/config.toml:2"]
    );
    assert_eq!(scan("project_doc_max_bytes = 65_536\nproject_doc_fallback_filenames = []\n"), NONE);
}

#[test]
fn an_inactive_file_never_makes_the_scan_partial() {
    let broken = [
        Node::File(b"Caf\xE9\n".into()),
        Node::File(utf16("\u{FEFF}A.\n")),
        Node::File(vec![b'a'; (8 << 20) + 1]),
        Node::Unreadable,
        Node::Vanishes,
        Node::Pipe,
        Node::Link("/etc/elsewhere".into()),
    ];
    for node in broken {
        for path in
            ["fixtures/a/AGENTS.md", "fixtures/a/.gemini/settings.json", "docs/a.prompt.md", "AGENTS.md"]
        {
            let mut tree = tree(&[]);
            tree.add(path, node.clone());
            let report = tree.scan();
            let is_inactive = path != "AGENTS.md";
            assert_eq!(report.findings.len(), 1, "{path}: {:?}", findings(&report));
            assert_eq!(report.complete, is_inactive, "{:?}", findings(&report));
            assert_eq!(problems(&report).is_empty(), is_inactive, "{:?}", findings(&report));
        }
    }
    // An import makes a fixture active.
    let imported =
        tree(&[("CLAUDE.md", "@fixtures/a/AGENTS.md\n"), ("fixtures/a/AGENTS.md", "(unreadable)")]);
    assert!(!imported.scan().complete);
}

#[test]
fn only_claude_keeps_servers_for_each_project() {
    let codex = format!("[projects.\"{REPO}\".mcp_servers.docs]\ncommand = \"docs-server\"\n");
    let claude = format!("{{ \"projects\": {{ \"{REPO}\": {SERVERS} }} }}");
    let report = tree(&[("~/.codex/config.toml", &codex), ("~/.claude.json", &claude)]).scan();
    assert_eq!(paths(&report), ["~/.claude.json"]);
}

#[test]
fn documents_is_touched_only_where_cline_is_in_use() {
    let touches_documents = |mut tree: Tree| {
        tree.write("~/Documents/Cline/Rules/mine.md", "Mine.\n");
        let mut is_touched = false;
        let analysis = tree.analyse_with(None, |request| {
            is_touched |= request.place.path.contains("/Documents");
            tree.serve(request)
        });
        assert_eq!(paths(analysis.report()).contains(&"~/Documents/Cline/Rules/mine.md"), is_touched);
        let prediction = tree.explain("cline", ".", None);
        assert_eq!(names(&prediction.loaded).contains(&"~/Documents/Cline/Rules/mine.md"), is_touched);
        assert_eq!(names(&prediction.unknown), NONE);
        is_touched
    };
    assert!(!touches_documents(tree(&[
        ("CLAUDE.md", "A.\n"),
        ("AGENTS.md", "A.\n"),
        ("~/.agents/AGENTS.md", "B.\n")
    ])));
    assert!(touches_documents(tree(&[(".clinerules/a.md", "A.\n")])));
    assert!(touches_documents(tree(&[("~/.cline/data/state.json", "{}")])));
    assert!(touches_documents(tree(&[(".bloodstream.jsonc", r#"{ "agents": ["cline"] }"#)])));

    let mut installed = tree(&[]).in_editor(&[]);
    let cline = Extension { id: "saoudrizwan.claude-dev".into(), ..Extension::default() };
    installed.input.editor.as_mut().unwrap().extensions = Some(vec![cline]);
    assert!(touches_documents(installed));
}

#[test]
fn skip_is_suggested_only_for_what_it_can_hold() {
    for content in ["(unreadable)", "(8388609 bytes)"] {
        for (path, can_be_skipped) in [("CLAUDE.md", true), ("~/.claude/CLAUDE.md", false)] {
            let report = tree(&[(path, content)]).scan();
            assert_eq!(report.findings[0].remedy.contains("`skip`"), can_be_skipped, "{path}");
        }
    }
}
