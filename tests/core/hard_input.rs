//! Input that is small but expensive ends, with a finding. How fast is the benchmark's business.

use crate::memory::{Tree, findings, paths, skill, tree};

fn codes(tree: &Tree) -> Vec<String> {
    let mut codes: Vec<_> = tree.scan().findings.into_iter().map(|finding| finding.code).collect();
    codes.sort();
    codes.dedup();
    codes
}

#[test]
fn deep_nesting_and_costly_patterns() {
    let skill = ".claude/skills/a/SKILL.md";
    let rule = |pattern: String| format!("---\npaths:\n  - '{pattern}'\n---\nA.\n");
    for (path, text, code) in [
        (".mcp.json", "[".repeat(100_000), "syntax-error"),
        (".codex/config.toml", format!("a = {}", "[".repeat(100_000)), "syntax-error"),
        (".codex/config.toml", format!("{}b = 1", "a.".repeat(100_000)), "syntax-error"),
        (skill, format!("---\na: {}\n---\n", "[".repeat(100_000)), "limit-reached"),
        (skill, format!("---\na:\n  {}b\n---\n", "- ".repeat(100_000)), "limit-reached"),
        ("CLAUDE.md", format!("{}a\n", "> ".repeat(100_000)), "limit-reached"),
        ("CLAUDE.md", format!("{}a\n", "- ".repeat(100_000)), "limit-reached"),
        ("CLAUDE.md", "a.".repeat(1_100_000), "limit-reached"),
        (".claude/rules/a.md", rule("{a,b}".repeat(24)), "bad-glob"),
        (".claude/rules/a.md", rule("**/*/".repeat(24) + "b"), "bad-glob"),
        (".claude/rules/a.md", rule("*a".repeat(100) + "b"), "glob-matches-nothing"),
    ] {
        assert_eq!(codes(&tree(&[(path, &text), (&"a".repeat(200), "")])), [code], "{}", &text[..30]);
    }
}

#[test]
fn imports_that_fan_out() {
    let mut tree = tree(&[("GEMINI.md", &"@n1.md\n".repeat(100)), ("n5.md", "The end.\n")]);
    for n in 1..5 {
        tree.write(&format!("n{n}.md"), &format!("@n{}.md\n", n + 1).repeat(100));
    }
    assert!(codes(&tree).contains(&"limit-reached".into()));
    assert_eq!(tree.explain("gemini", ".", None).unknown.len(), 1);
}

#[test]
fn linked_folders_that_fan_out_or_loop() {
    let mut tree = tree(&[
        (".claude/skills/all", "(link to ../../d0)"),
        ("d40/SKILL.md", &skill("d40")),
        ("d40/up", "(link to ..)"),
    ]);
    for (n, name) in (0..40).flat_map(|n| [(n, "a"), (n, "b")]) {
        tree.write(&format!("d{n}/{name}"), &format!("(link to ../d{})", n + 1));
    }
    assert_eq!(paths(&tree.scan()), ["d40/SKILL.md"]);
    assert!(codes(&tree).contains(&"bad-link".into()));
}

#[test]
fn a_million_identical_lines() {
    let report = tree(&[("AGENTS.md", &"a\n".repeat(1_000_000))]).scan();
    assert_eq!(
        (report.repetition.repeated_lines, findings(&report)),
        (999_999, vec!["warning cut-off AGENTS.md:16385".into()])
    );
}

fn many(count: usize, piece: &str) -> String {
    (0..count).map(|n| piece.replace('§', &n.to_string())).collect()
}

#[track_caller]
fn assert_stops_early(tree: &Tree, says: &str) {
    let report = tree.scan();
    let limits: Vec<_> = report.findings.iter().filter(|it| it.code == "limit-reached").collect();
    assert!(!report.complete && limits.iter().any(|it| it.message.contains(says)), "{says}: {limits:?}");
}

#[test]
fn work_that_multiplies_stops_and_says_so() {
    let costly = "{a,b}".repeat(24);
    let excludes =
        format!("{{ \"claudeMdExcludes\": [{}\"**/a\"] }}", many(2_600, &format!("\"{costly}§\",")));
    assert_stops_early(&tree(&[(".claude/settings.json", &excludes)]), "too many patterns or settings");
    let rule = format!("---\npaths:\n{}---\nA.\n", many(1_300, &format!("  - '{costly}§'\n")));
    assert_stops_early(
        &tree(&[(".claude/rules/a.md", &rule), (".claude/rules/b.md", &rule)]),
        "every rule's patterns",
    );
    let ignored = many(5_000, "§.log\n");
    let links = many(2_000, "[a](§/a.md)\n");
    assert_stops_early(&tree(&[(".gitignore", &ignored), ("AGENTS.md", &links)]), "too many mentioned paths");
}

#[test]
fn a_link_is_not_called_dead_when_the_ignore_rules_are_too_many_to_read() {
    let ignored = many(5_000, "§.log\n") + "made.md\n";
    let report = tree(&[(".gitignore", &ignored), ("AGENTS.md", "[a](made.md)\n")]).scan();
    assert_eq!(findings(&report), ["warning limit-reached .gitignore"]);
}

#[test]
fn a_moved_file_is_found_among_many_of_its_name() {
    let mut tree = tree(&[("AGENTS.md", "[a](old/p7/guide.md) `p8/guide.md`\n")]);
    for n in 0..100 {
        tree.write(&format!("docs/p{n}/guide.md"), "");
    }
    let remedies: Vec<_> = tree.scan().findings.into_iter().map(|finding| finding.remedy).collect();
    assert_eq!(remedies, ["Did you mean `docs/p7/guide.md`?"]);
}
