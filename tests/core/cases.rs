//! Right answers from outside the code: recordings of real agents, a separate implementation of the
//! measures, and public bug reports rebuilt small.

use bloodstream_core::Question;
use bloodstream_report::{Entry, Severity};
use serde_json::Value;

use crate::memory::{Node, REPO, Tree, place, problems, utf16};

pub fn load(name: &str) -> Vec<Value> {
    let text =
        std::fs::read_to_string(format!("{}/tests/fixtures/cases/{name}.json", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
    serde_json::from_str::<Value>(&text).unwrap()["cases"].as_array().unwrap().clone()
}

fn bytes(content: &Value) -> Vec<u8> {
    let part = |key: &str| content[key].as_str().unwrap_or_default();
    let repeated = part("repeat").repeat(content["times"].as_u64().unwrap_or(0) as usize);
    let text = content
        .as_str()
        .map_or_else(|| [part("head"), part("text"), &repeated, part("tail")].concat(), String::from);
    match part("encoding") {
        "utf-16-le" => utf16(&text),
        "latin-1" => text.chars().map(|character| character as u8).collect(),
        _ => text.into(),
    }
}

/// A case spells paths from the folder above the workspace.
pub fn lay_out(case: &Value) -> Tree {
    let (mut tree, cwd) = (Tree::bare(), format!("/top/{}", case["cwd"].as_str().unwrap_or("repo")));
    tree.add_folder(&cwd);
    match &case["git"] {
        Value::Array(repositories) => {
            repositories.iter().for_each(|it| tree.add_folder(&format!("/top/{}/.git", it.as_str().unwrap())))
        }
        Value::Bool(false) => {}
        _ => tree.add_folder(".git"),
    }
    for (path, content) in case["files"].as_object().unwrap() {
        tree.add(&format!("/top/{path}"), Node::File(bytes(content)));
    }
    for (path, target) in case["symlinks"].as_object().into_iter().flatten() {
        tree.add(&format!("/top/{path}"), Node::Link(target.as_str().unwrap().into()));
    }
    if !cwd.starts_with(REPO) {
        tree.input.folders[0].place = place(&cwd);
    }
    tree.input.focus = vec![place(&cwd)];
    tree
}

#[test]
fn measures_and_repetition_agree_with_a_separate_implementation() {
    for case in load("text") {
        let report = serde_json::to_value(lay_out(&case).scan()).unwrap();
        for (path, measures) in case["measures"].as_object().unwrap() {
            let source = report["sources"]
                .as_array()
                .unwrap()
                .iter()
                .find(|it| it["path"] == path["repo/".len()..])
                .unwrap();
            measures
                .as_object()
                .unwrap()
                .iter()
                .for_each(|(key, want)| assert_eq!(&source[key], want, "{} {key}", case["name"]));
        }
        for key in ["eligibleLines", "repeatedLines"] {
            assert_eq!(report["repetition"][key], case["repetition"][key], "{} {key}", case["name"]);
        }
    }
}

#[test]
fn predictions_agree_with_the_recorded_runs() {
    for case in load("loading") {
        let tree = lay_out(&case);
        let analysis = tree.analyse();
        let explanation = analysis
            .explain(&Question { from: Some(tree.input.focus[0].clone()), ..Question::default() })
            .unwrap();
        let spell = |entry: &Entry| analysis.place(&entry.path).unwrap().path["/top/".len()..].to_string();
        for (agent, seen) in case["observed"].as_object().unwrap() {
            let said = &explanation.agents[if agent == "copilot" { "copilot-cli" } else { agent }].prediction;
            let loaded: Vec<String> = said.loaded.iter().map(spell).collect();
            let truncated = said.loaded.iter().filter(|entry| entry.truncated).map(spell).collect();
            for (keys, mut got) in [
                (&["loaded", "garbled"][..], loaded.clone()),
                (&["truncated"], truncated),
                (&["listed"], said.listed.iter().map(spell).collect()),
            ] {
                let mut want: Vec<&str> = keys
                    .iter()
                    .flat_map(|key| seen[key].as_array().into_iter().flatten())
                    .flat_map(Value::as_str)
                    .collect();
                // The order of one folder's rules and of listed entries varied between real runs.
                if keys[0] != "loaded"
                    || want.iter().any(|path| path.contains("/rules/") || path.contains("/instructions/"))
                {
                    want.sort_unstable();
                    got.sort();
                }
                assert!(
                    seen[keys[0]].is_null() || got == want,
                    "{} {agent} {}: {got:?}, not {want:?}",
                    case["name"],
                    keys[0]
                );
            }
        }
    }
}

#[test]
fn rebuilt_bug_reports_are_flagged_and_their_mended_trees_are_quiet() {
    for case in load("faults") {
        let (report, expect) = (lay_out(&case).scan(), &case["expect"]);
        if expect.is_null() {
            assert_eq!(problems(&report), [""; 0], "{}", case["name"]);
            continue;
        }
        let flagged: Vec<_> =
            report.findings.iter().filter(|finding| finding.severity != Severity::Info).collect();
        assert_eq!(flagged.len(), 1, "{}: one cause, one finding: {:?}", case["name"], problems(&report));
        assert_eq!(format!("repo/{}", flagged[0].path.as_ref().unwrap()), expect["path"], "{}", case["name"]);
        assert!(
            expect["lines"].as_array().is_none_or(|lines| lines.contains(&flagged[0].line.into())),
            "{}",
            case["name"]
        );
        assert_eq!(problems(&lay_out(&case["fixed"]).scan()), [""; 0], "{}", case["name"]);
    }
}
