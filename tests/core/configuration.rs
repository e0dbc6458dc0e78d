//! `.bloodstream.jsonc` and inline comments.

use crate::memory::{findings, paths, problems, tree};

const CONFIG: &str = ".bloodstream.jsonc";

#[test]
fn skipped_paths_are_shown_and_included_folders_are_searched() {
    let mut tree = tree(&[
        (
            CONFIG,
            "{ // Ours.\n \"version\": 1, \"skip\": [\"legacy/\", \"**/GEMINI.md\"], \"include\": [\"tools/build\"], }",
        ),
        ("legacy/AGENTS.md", "[a](a.md)\n"),
        ("a/GEMINI.md", "G.\n"),
        ("tools/build/AGENTS.md", "B.\n"),
        ("build/AGENTS.md", "Skipped by name.\n"),
    ]);
    let report = tree.scan();
    assert_eq!(
        (paths(&report), report.complete, report.findings.len()),
        (vec!["tools/build/AGENTS.md"], true, 0)
    );
    assert_eq!(report.coverage.skipped_paths, ["a/GEMINI.md", "legacy"]);
    tree.input.trusted = false;
    assert_eq!(paths(&tree.scan()), ["a/GEMINI.md", "legacy/AGENTS.md", "tools/build/AGENTS.md"]);
}

#[test]
fn silenced_findings_are_counted_and_restricted_mode_silences_none() {
    let mut tree = tree(&[
        (
            CONFIG,
            r#"{ "checks": { "merge-conflict": "off", "path-case": "error", "missing-script": "info" } }"#,
        ),
        (
            "AGENTS.md",
            "<!-- bloodstream-ignore dead-link -->\n[a](a.md)\n[b](b.md)\n[c](C.md) `npm run gone`\n<<<<<<< a\n=======\n>>>>>>> b\n",
        ),
        (
            ".agents/skills/a/SKILL.md",
            "---\nname: b\ndescription: A.\n---\n<!-- bloodstream-ignore-file bad-name -->\n",
        ),
        ("c.md", ""),
        ("package.json", "{}"),
    ]);
    let report = tree.scan();
    assert_eq!(
        findings(&report),
        ["error path-case AGENTS.md:4", "warning dead-link AGENTS.md:3", "info missing-script AGENTS.md:4"]
    );
    assert_eq!(
        report.silenced.iter().map(|it| it.code.as_str()).collect::<Vec<_>>(),
        ["bad-name", "dead-link", "merge-conflict"]
    );
    tree.input.trusted = false;
    let restricted = tree.scan();
    assert_eq!((problems(&restricted).len(), restricted.silenced.len()), (6, 0));
    assert!(restricted.findings.iter().all(|finding| !finding.fixable));
}

#[test]
fn a_coverage_gap_cannot_be_switched_off() {
    let report =
        tree(&[(CONFIG, r#"{ "checks": { "unreadable": "off" } }"#), ("AGENTS.md", "(unreadable)")]).scan();
    assert_eq!((findings(&report), report.complete), (vec!["warning unreadable AGENTS.md".into()], false));
}

#[test]
fn a_budget_holds_from_every_starting_folder() {
    let files = |budget| {
        tree(&[
            (CONFIG, &format!("{{\n\"budgets\": {{ \"codex\": {budget} }} }}")),
            ("AGENTS.md", "One two.\n"),
            ("a/AGENTS.md", "Three four five.\n"),
        ])
    };
    assert_eq!(findings(&files(7).scan()), [""; 0]);
    let report = files(6).scan();
    assert_eq!(findings(&report), ["error over-budget .bloodstream.jsonc:2"]);
    assert_eq!(
        report.findings[0].message,
        "Codex loads 7 tokens when it starts in `a`, but the budget set here is 6."
    );
}

#[test]
fn each_mistake_has_its_line_and_the_rest_applies() {
    let config = "{\n\"version\": 2,\n\"agnets\": [],\n\"skip\": [\"../a\", 1,\n\"b\"],\n\"checks\": { \"dead-lnk\": \"off\",\n\"dead-link\": \"no\" },\n\"budgets\": { \"codex\": -1,\n\"roo\": 5 } }";
    let report = tree(&[(CONFIG, config), ("b/AGENTS.md", "B.\n")]).scan();
    assert_eq!(
        report.findings.iter().map(|it| it.line.unwrap()).collect::<Vec<_>>(),
        [2, 3, 4, 4, 6, 7, 8, 9]
    );
    assert_eq!(report.coverage.skipped_paths, ["b"]);
}

#[test]
fn a_misspelled_word_gets_a_suggestion() {
    let config =
        r#"{ "budget": {}, "agents": ["Claude-Code"], "checks": { "dead-links": "off" }, "zzz": 1 }"#;
    let findings = tree(&[(CONFIG, config)]).scan().findings;
    let hints: Vec<_> = findings.iter().map(|it| it.remedy.split_once(" Until").unwrap().0).collect();
    assert_eq!(
        hints,
        [
            "Did you mean `claude`?",
            "Did you mean `budgets`?",
            "Did you mean `dead-link`?",
            "The choices are agents, skip, include, checks, budgets and maxGrowth."
        ]
    );
}

/// The file is the example in the manual of release 0.1.0, which found the same two sources and nothing wrong.
#[test]
fn a_configuration_for_0_1_0_still_applies_whole() {
    let mut tree = tree(&[
        (".bloodstream.jsonc", include_str!("../fixtures/released/config-0.1.0.jsonc")),
        ("AGENTS.md", "See `src/gone.ts`.\n"),
        ("src/main.ts", ""),
        ("examples/AGENTS.md", "Sample.\n"),
        ("tools/build/AGENTS.md", "Build.\n"),
    ]);
    let report = tree.scan();
    assert_eq!((paths(&report), findings(&report)), (vec!["AGENTS.md", "tools/build/AGENTS.md"], vec![]));
    tree.write("AGENTS.md", "(40000 bytes)");
    let found = findings(&tree.scan()).join(", ");
    assert!(found.contains("error cut-off") && found.contains("error over-budget"), "{found}");
}
