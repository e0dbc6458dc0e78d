//! `fix`, with the real `git apply`.

use std::fs;

use crate::sandbox::{Run, SOUND, Sandbox};

const MISSPELT_LINK: &str = "See [money](Money.md).\n";
const MENDED_LINK: &str = "See [money](money.md).\n";

/// Runs the command that the closing note gives, split into words as a shell would.
fn follow_advice(sandbox: &Sandbox, fix: &Run, folder: &str) {
    let advice = fix.err.lines().last().unwrap().split('`').nth(1).unwrap();
    let words = shlex::split(advice).unwrap();
    let run = Run::of(sandbox.program(&words[0]).args(&words[1..]).current_dir(sandbox.path(folder)));
    assert_eq!(run.status, 0, "{advice}: {}", run.err);
}

#[test]
fn output_holds_the_patch_that_would_be_printed() {
    let sandbox = Sandbox::with(&[("AGENTS.md", MISSPELT_LINK), ("money.md", SOUND)]);
    let saved = || fs::read_to_string(sandbox.path("../fix.patch")).unwrap();
    let run = sandbox.run("fix --output ../fix.patch");
    assert_eq!((run.status, run.out.as_str()), (0, ""));
    assert_eq!(saved(), sandbox.run("fix").out);

    follow_advice(&sandbox, &run, ".");
    assert_eq!(fs::read_to_string(sandbox.path("AGENTS.md")).unwrap(), MENDED_LINK);
    sandbox.run("fix --output ../fix.patch");
    assert_eq!(saved(), "", "the earlier patch is not left to be applied again");
}

#[test]
fn an_output_that_cannot_be_written_says_why() {
    let run = Sandbox::with(&[]).run("fix --output nowhere/fix.patch");
    assert_eq!(run.status, 2);
    assert!(run.err.contains("cannot write `nowhere/fix.patch`: its folder does not exist"), "{}", run.err);
}

#[test]
fn the_advised_command_quotes_its_paths() {
    let sandbox = Sandbox::with(&[("my pkg's/AGENTS.md", MISSPELT_LINK), ("my pkg's/money.md", SOUND)]);
    sandbox.git("init");
    let run = Run::of(sandbox.command("fix").args(["my pkg's", "--output", "../my fix.patch"]));
    follow_advice(&sandbox, &run, "my pkg's");
    assert_eq!(fs::read_to_string(sandbox.path("my pkg's/AGENTS.md")).unwrap(), MENDED_LINK);
}

#[test]
fn an_inserted_line_leaves_a_crlf_file_with_crlf_throughout() {
    for autocrlf in ["true", "input", "false"] {
        let sandbox = Sandbox::with(&[
            ("AGENTS.md", "Keep cents.\r\n"),
            ("CLAUDE.md", "Plan first.\r\nThen edit.\r\n"),
        ]);
        sandbox.git("init");
        sandbox.git(&format!("config core.autocrlf {autocrlf}"));
        sandbox.git("add .");
        follow_advice(&sandbox, &sandbox.run("fix --output ../fix.patch"), ".");
        assert_eq!(
            fs::read_to_string(sandbox.path("CLAUDE.md")).unwrap(),
            "@AGENTS.md\r\n\r\nPlan first.\r\nThen edit.\r\n",
            "with core.autocrlf={autocrlf}"
        );
    }
}

#[test]
fn write_mends_the_chosen_findings_and_then_has_nothing_to_do() {
    let rule = "---\nglobs: \"*.md\"\n---\nBe brief.\n";
    let sandbox =
        Sandbox::with(&[("AGENTS.md", MISSPELT_LINK), ("money.md", SOUND), (".claude/rules/a.md", rule)]);
    let run = sandbox.run("fix --write --only wrong-scope-key");
    assert_eq!((run.status, run.out.as_str()), (0, "edit   .claude/rules/a.md\nFixed 1 finding.\n"));
    assert_eq!(sandbox.read(".claude/rules/a.md"), rule.replace("globs:", "paths:\n  -"));
    assert_eq!(sandbox.read("AGENTS.md"), MISSPELT_LINK);

    sandbox.run("fix --write");
    assert_eq!(sandbox.read("AGENTS.md"), MENDED_LINK);
    let run = sandbox.run("fix --write");
    assert_eq!((run.status, run.out.as_str()), (0, "There is nothing to fix, so no file was changed.\n"));
    assert_eq!(sandbox.run("fix --write --only no-such-check").status, 2);
}

#[test]
fn write_does_not_call_a_fix_that_it_leaves_nothing_to_fix() {
    let skill = "---\nname: a\ndescription: Do a.\n---\nA.\n";
    let run = Sandbox::with(&[(".claude/skills/a/skill.md", skill)]).run("fix --write");
    assert_eq!((run.status, run.out.as_str()), (0, "No file was changed.\n"));
    assert!(run.err.contains("`git mv -- .claude/skills/a/skill.md"), "{}", run.err);
}
