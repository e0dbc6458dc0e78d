//! What a baseline excuses, and what it does not. Release 0.1.0 wrote the files in `tests/fixtures/baselines/`.

use std::fs;

use serde_json::json;

use crate::sandbox::{DEAD_LINK, Run, SOUND, Sandbox, paths};

fn gate(sandbox: &Sandbox, format: &str) -> Run {
    sandbox.run(&format!("scan --fail-on warning --baseline ../old.json --format {format}"))
}

/// The gate and `compare` must both find one new problem, and say this about it.
#[track_caller]
fn assert_one_new(sandbox: &Sandbox, said: &str) {
    let run = gate(sandbox, "text");
    assert!(run.status == 1 && run.out.contains(said), "{}", run.out);
    sandbox.store("new.json");
    let comparison = sandbox.run("compare ../old.json ../new.json").out;
    assert!(comparison.contains("1 new problem, 0 fixed") && comparison.contains(said), "{comparison}");
}

#[track_caller]
fn assert_nothing_new(sandbox: &Sandbox) {
    let run = gate(sandbox, "text");
    assert!(run.status == 0 && run.out.contains("No new problems"), "{}", run.out);
    sandbox.store("new.json");
    assert!(sandbox.run("compare ../old.json ../new.json").out.contains("0 new problems"));
}

fn rules(topic: &str, count: usize) -> String {
    (0..count).map(|n| format!("- Follow {topic} rule {n}.\n")).collect()
}

/// Codex is over its budget in `api` and in `web`. The first baseline is this release's.
fn over_budget_with_each_baseline() -> [Sandbox; 2] {
    let sandboxes = [(); 2].map(|()| {
        Sandbox::with(&[
            (".bloodstream.jsonc", "{ \"budgets\": { \"codex\": 50 } }\n"),
            ("AGENTS.md", &rules("root", 1)),
            ("api/AGENTS.md", &rules("api", 20)),
            ("web/AGENTS.md", &rules("web", 10)),
            ("docs/AGENTS.md", &rules("docs", 1)),
        ])
    });
    sandboxes[0].store("old.json");
    sandboxes[1].write("../old.json", include_str!("../fixtures/baselines/over-budget-0.1.0.json"));
    sandboxes
}

#[test]
fn any_growth_in_a_folder_that_is_over_the_budget_is_new() {
    for (path, text, said) in [
        ("api/AGENTS.md", rules("api", 21), "in `api` has grown from 147 to 154 tokens"),
        ("web/AGENTS.md", rules("web", 11), "in `web` has grown from 77 to 84 tokens"),
        ("docs/AGENTS.md", rules("docs", 7), "in `docs` has grown from 14 to 56 tokens"),
        ("web/shop/AGENTS.md", rules("shop", 1), "in `web/shop` has grown from 77 to 84 tokens"),
    ] {
        for sandbox in over_budget_with_each_baseline() {
            sandbox.write(path, &text);
            assert_one_new(&sandbox, said);
        }
    }
}

#[test]
fn shrinking_over_the_budget_and_growing_within_it_are_not_new() {
    for sandbox in over_budget_with_each_baseline() {
        assert_nothing_new(&sandbox);
        sandbox.write("api/AGENTS.md", &rules("api", 19));
        sandbox.write("docs/AGENTS.md", &rules("docs", 3));
        assert_nothing_new(&sandbox);
    }
}

#[test]
fn a_finding_that_became_more_severe_is_new() {
    let sandbox = Sandbox::with(&[
        ("AGENTS.md", DEAD_LINK),
        ("../old.json", include_str!("../fixtures/baselines/two-warnings-0.1.0.json")),
    ]);
    fs::write(sandbox.path("CLAUDE.md"), b"@AGENTS.md\n\nCaf\xe9 rules.\n").unwrap();
    assert_nothing_new(&sandbox);

    let utf16: Vec<u8> =
        "\u{feff}@AGENTS.md\n\nCafé rules.\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(sandbox.path("CLAUDE.md"), utf16).unwrap();
    assert_one_new(&sandbox, "In the earlier scan this was only a warning.");
}

#[test]
fn a_hint_that_became_a_warning_is_new() {
    let as_hint = r#"{ "checks": { "dead-link": "info" } }"#;
    let sandbox = Sandbox::with(&[("AGENTS.md", DEAD_LINK), (".bloodstream.jsonc", as_hint)]);
    sandbox.store("old.json");
    sandbox.write(".bloodstream.jsonc", "{}");
    assert_one_new(&sandbox, "In the earlier scan this was only a hint.");
}

#[test]
fn one_more_file_that_is_switched_off_is_new() {
    let sandbox = Sandbox::with(&[("AGENTS.md", SOUND), ("CLAUDE.md", "Plan before editing.\n")]);
    sandbox.store("old.json");
    sandbox.write("api/AGENTS.md", "Use UTC.\n");
    assert_one_new(&sandbox, "has grown from 1 to 2");
}

#[test]
fn more_hidden_characters_are_new_and_fewer_are_not() {
    let sandbox = Sandbox::with(&[("AGENTS.md", "Use \u{202e}UTC \u{202e}always.\n")]);
    sandbox.store("old.json");
    sandbox.write("AGENTS.md", "Use \u{202e}UTC always.\n");
    assert_nothing_new(&sandbox);
    sandbox.write("AGENTS.md", "Use \u{202e}UTC \u{202e}always.\u{e0041}\u{e0042}\n");
    assert_one_new(&sandbox, "has grown from 2 to 4");
}

fn dead_links(count: usize) -> String {
    (0..count).map(|n| format!("- See [it](gone/{n}.md).\n")).collect()
}

/// Ten files with this many dead links each.
fn many_findings(each: usize) -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    for n in 0..10 {
        sandbox.write(&format!("a{n}/AGENTS.md"), &dead_links(each));
    }
    sandbox.store("old.json");
    sandbox
}

#[test]
fn a_new_finding_past_the_reports_limit_fails_and_is_shown() {
    let sandbox = many_findings(101);
    sandbox.write("z/AGENTS.md", DEAD_LINK);
    for format in ["text", "markdown", "github"] {
        let run = gate(&sandbox, format);
        assert!(run.status == 1 && run.out.contains("guides/money.md"), "{format}");
        assert!((run.out + &run.err).contains("New: 1 warning (1,010 findings already in the baseline)"));
    }
    let report = gate(&sandbox, "json").json();
    assert_eq!(report["newFindings"], json!([]));
    assert_eq!(paths(&report["newOmittedFindings"]), ["z/AGENTS.md"]);
    let log = gate(&sandbox, "sarif").json();
    let results = log["runs"][0]["results"].as_array().unwrap();
    assert_eq!(results.iter().filter(|result| result["baselineState"] == "new").count(), 1);
    assert_one_new(&sandbox, "z/AGENTS.md:3");
}

#[test]
fn a_fix_does_not_make_a_finding_from_past_the_limit_look_new() {
    let sandbox = many_findings(101);
    sandbox.write("a0/AGENTS.md", &dead_links(100));
    assert_nothing_new(&sandbox);
}

#[test]
fn reaching_the_reports_limit_is_not_itself_a_new_problem() {
    let sandbox = many_findings(100);
    sandbox.write("z/AGENTS.md", DEAD_LINK);
    let report = sandbox.run("scan --format json").json();
    assert!(report["omittedFindings"].is_array());
    let run = gate(&sandbox, "text");
    assert!(
        run.out.contains("New: 1 warning (1,000 findings") && !run.out.contains("limit-reached"),
        "{}",
        run.out
    );
}

#[test]
fn a_baseline_that_only_counts_its_last_findings_excuses_that_many_and_says_so() {
    let sandbox = many_findings(101);
    // This is how release 0.1.0 wrote a list that was too long.
    let mut baseline = sandbox.run("scan --format json").json();
    baseline.as_object_mut().unwrap().remove("omittedFindings").unwrap();
    let mut findings = baseline["findings"].as_array_mut().unwrap().iter_mut();
    findings.find(|finding| finding["code"] == "limit-reached").unwrap()["message"] =
        json!("Limit reached: there are 1,010 findings, and the most severe 1,000 are kept.");
    sandbox.write("../old.json", &baseline.to_string());

    let unchanged = gate(&sandbox, "text");
    assert_eq!(unchanged.status, 0);
    assert!(unchanged.err.contains("leaves out 11 findings"), "{}", unchanged.err);

    sandbox.write("z/AGENTS.md", DEAD_LINK);
    let one_more = gate(&sandbox, "text");
    assert!(one_more.status == 1 && one_more.out.contains("this one may be old"), "{}", one_more.out);

    // A fix among the findings that were left out does not excuse a new one in the part that was listed.
    sandbox.write("z/AGENTS.md", SOUND);
    sandbox.write("a9/AGENTS.md", &dead_links(95));
    sandbox.write("a0/AGENTS.md", &dead_links(102));
    assert!(gate(&sandbox, "text").out.contains("New: 1 warning"));
}
