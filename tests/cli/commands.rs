//! Exit codes, flags and errors.

use std::fs;

use crate::sandbox::{BROKEN_MCP, DEAD_LINK, Run, SOUND, Sandbox, paths};

#[test]
fn the_exit_code_follows_the_failing_level() {
    for (path, text, expected) in [
        ("AGENTS.md", SOUND, [0, 0, 0]),
        ("AGENTS.md", DEAD_LINK, [0, 1, 0]),
        (".vscode/mcp.json", BROKEN_MCP, [1, 1, 0]),
    ] {
        let sandbox = Sandbox::with(&[(path, text)]);
        for format in ["text", "json", "markdown", "sarif", "github"] {
            let status = |level| sandbox.run(&format!("scan --format {format} {level}")).status;
            assert_eq!(
                ["", "--fail-on warning", "--fail-on never"].map(status),
                expected,
                "{text} as {format}"
            );
        }
    }
}

#[test]
fn what_cannot_run_says_why_and_exits_with_2() {
    let sandbox =
        Sandbox::with(&[("AGENTS.md", SOUND), ("src/a.rs", ""), ("v2.json", r#"{"schemaVersion":2}"#)]);
    for (arguments, said) in [
        ("scan nowhere", "cannot scan `nowhere`: it does not exist"),
        ("scan AGENTS.md", "cannot scan `AGENTS.md`: it is not a folder"),
        ("scan --format xml", "possible values: text, brief, json"),
        ("scan --baseline gone.json", "cannot use `gone.json`: it does not exist"),
        ("scan --baseline AGENTS.md", "not valid JSON at line 1"),
        ("scan --baseline v2.json", "its schemaVersion is 2"),
        ("compare src v2.json", "cannot use `src`"),
        ("explain --agent claud", "'claude'"),
        ("explain --from nowhere", "cannot start in `nowhere`: it does not exist"),
        ("explain --from src/a.rs", "put it after --file"),
        ("explain --from ..", "it is outside the workspace folder"),
        ("explain --file src", "put it after --from"),
        ("explain --file new/../../a.rs", "it is outside the workspace folder"),
        ("explain AGENTS.md", "put it after --file"),
        ("checks dead_link", "Did you mean `dead-link`?"),
        ("checks nonsense", "there is no check called `nonsense`"),
        ("", "Usage:"),
    ] {
        let run = sandbox.run(arguments);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{arguments}");
        assert!(run.err.contains(said), "{arguments}: {}", run.err);
    }
}

#[test]
fn what_leaves_the_machine_holds_the_workspace_alone() {
    let sandbox = Sandbox::with(&[
        ("CLAUDE.md", SOUND),
        ("../home/.claude/CLAUDE.md", "<<<<<<< a\nx\n=======\ny\n>>>>>>> b\n"),
    ]);
    let report = sandbox.run("scan --format json").json();
    assert_eq!(paths(&report["sources"]), ["CLAUDE.md", "~/.claude/CLAUDE.md"]);
    assert_eq!(paths(&report["findings"]), ["~/.claude/CLAUDE.md"]);
    for arguments in
        ["scan --workspace-only --format json", "explain --workspace-only", "scan --format github", "fix"]
    {
        assert!(!sandbox.run(arguments).out.contains("~/.claude/CLAUDE.md"), "{arguments}");
    }
    assert_eq!(sandbox.run("scan --format sarif").json()["runs"][0]["results"], serde_json::json!([]));
}

#[test]
fn explain_takes_paths_relative_to_the_workspace() {
    let sandbox = Sandbox::with(&[
        ("AGENTS.md", SOUND),
        ("build/api/AGENTS.md", "Use UTC.\n"),
        (".claude/rules/css.md", "---\npaths: [\"web/**/*.css\"]\n---\nUse the palette.\n"),
    ]);
    let explain = |question| {
        Run::of(
            sandbox
                .command(&format!("explain ../repo --format json {question}"))
                .current_dir(sandbox.path("../home")),
        )
    };
    let answer = explain("--from ./build/api/ --agent codex").json();
    assert_eq!(answer["agents"].as_object().unwrap().len(), 1);
    assert_eq!(paths(&answer["agents"]["codex"]["loaded"]), ["AGENTS.md", "build/api/AGENTS.md"]);

    let unwritten = explain("--file web/new/site.css");
    assert_eq!(paths(&unwritten.json()["agents"]["claude"]["attached"]), [".claude/rules/css.md"]);
    assert!(unwritten.err.contains("The answer is for a new file"));
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color() {
    let sandbox = Sandbox::with(&[("AGENTS.md", DEAD_LINK)]);
    let coloured = |variables: &[&str]| {
        let run = Run::of(sandbox.command("scan").envs(variables.iter().map(|name| (name, "1"))));
        assert_eq!(run.err, "");
        run.out.contains('\x1b')
    };
    assert_eq!(
        [&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(coloured),
        [false, true, false]
    );
}

#[test]
fn annotations_lead_from_the_checkouts_root() {
    let sandbox = Sandbox::with(&[("app/AGENTS.md", DEAD_LINK)]);
    let annotate = || sandbox.command("scan app --format github");
    assert!(Run::of(&mut annotate()).out.starts_with("::warning file=AGENTS.md,line=3,"));
    let in_workflow = Run::of(annotate().env("GITHUB_WORKSPACE", sandbox.path(".")));
    assert!(in_workflow.out.starts_with("::warning file=app/AGENTS.md,line=3,"));
}

#[test]
fn a_findings_code_leads_to_its_explanation() {
    let sandbox = Sandbox::with(&[("AGENTS.md", DEAD_LINK)]);
    let report = sandbox.run("scan --format json").json();
    let code = report["findings"][0]["code"].as_str().unwrap();
    assert!(sandbox.run("checks").out.lines().any(|line| line.starts_with(code)));
    assert!(sandbox.run(&format!("checks {code}")).out.contains(code));
    let log = sandbox.run("scan --format sarif").json();
    assert!(
        log["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap().iter().any(|rule| rule["id"] == code)
    );
}

#[test]
fn fix_writes_nothing_and_git_takes_its_patch() {
    let broken = "See [money](guides/Money.md).\n";
    let sandbox = Sandbox::with(&[("AGENTS.md", broken), ("guides/money.md", SOUND)]);
    let run = sandbox.run("fix");
    assert_eq!((run.status, fs::read_to_string(sandbox.path("AGENTS.md")).unwrap().as_str()), (0, broken));
    assert!(run.err.contains("fixes 1 finding"));

    sandbox.write("../fix.patch", &run.out);
    assert_eq!(Run::of(sandbox.program("git").args(["apply", "--unidiff-zero", "../fix.patch"])).status, 0);
    assert_eq!(sandbox.run("scan --fail-on warning").status, 0);
    assert_eq!(sandbox.run("fix").out, "");
}

#[test]
fn below_the_repositorys_root_the_advised_command_applies_the_patch() {
    let sandbox = Sandbox::with(&[("app/AGENTS.md", "See [money](Money.md).\n"), ("app/money.md", SOUND)]);
    assert_eq!(Run::of(sandbox.program("git").arg("init")).status, 0);
    let run = sandbox.run("fix app");
    sandbox.write("../fix.patch", &run.out);
    let advised = run.err.split('`').nth(1).unwrap().split(' ').skip(1);
    Run::of(sandbox.program("git").current_dir(sandbox.path("app")).args(advised).arg("../../fix.patch"));
    assert_eq!(fs::read_to_string(sandbox.path("app/AGENTS.md")).unwrap(), "See [money](money.md).\n");
}

#[test]
fn the_pre_commit_hook_leaves_out_what_git_ignores() {
    let hooks = include_str!("../../.pre-commit-hooks.yaml");
    let hook = hooks
        .lines()
        .find_map(|line| line.trim().strip_prefix("entry: extension/action/pre-commit.sh "))
        .unwrap();
    let sandbox = Sandbox::with(&[(".cursor/mcp.json", BROKEN_MCP)]);
    assert_eq!(sandbox.run(hook).status, 1);
    sandbox.write(".gitignore", ".cursor/mcp.json\n");
    assert_eq!(sandbox.run(hook).status, 0);
    assert_eq!(sandbox.run("scan --workspace-only").status, 1);
}

#[test]
fn the_report_says_why_files_are_not_loaded() {
    let skill = "---\nname: notes\ndescription: Drafts notes\n---\nWrite once.\n";
    let sandbox = Sandbox::with(&[("collection/notes/SKILL.md", skill)]);
    let report = sandbox.run("scan --format json").json();
    let reason = report["sources"][0]["statusReason"].as_str().unwrap();
    let text = sandbox.run("scan").out;
    let markdown = sandbox.run("scan --format markdown").out;
    assert!(text.contains(&format!("Not loaded here: 1 skill in collection/notes/ ({reason})")), "{text}");
    assert!(markdown.contains(&format!("1 skill in `collection/notes/` ({reason})")), "{markdown}");
    assert!(sandbox.run("scan --all").out.contains("collection/notes/SKILL.md"));
}
