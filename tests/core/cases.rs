//! Right answers from outside the code: recordings of real agents, a separate implementation of the
//! measures, and public bug reports rebuilt small.

use std::fs;

use bloodstream_core::Question;
use bloodstream_report::{Entry, Severity};
use serde_json::Value;

use crate::memory::{Node, REPO, Tree, place, problems, utf16};

pub fn load(name: &str) -> Vec<Value> {
    let path = format!("{}/tests/fixtures/cases/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let file: Value = serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap();
    let cases = required(&file, "cases").as_array().unwrap();
    assert!(!cases.is_empty(), "{name}");
    cases.clone()
}

/// Indexing gives null for a missing key, so a misspelled one would compare equal to another, or skip a test.
#[track_caller]
fn required<'a>(object: &'a Value, key: &str) -> &'a Value {
    object.get(key).unwrap_or_else(|| panic!("`{key}` is not in {object}"))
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
    let mut tree = Tree::bare();
    let cwd = format!("/top/{}", case["cwd"].as_str().unwrap_or("repo"));
    tree.add_folder(&cwd);
    match &case["git"] {
        Value::Array(repositories) => {
            for repository in repositories {
                tree.add_folder(&format!("/top/{}/.git", repository.as_str().unwrap()));
            }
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
        let name = &case["name"];
        let report = serde_json::to_value(lay_out(&case).scan()).unwrap();
        let sources = report["sources"].as_array().unwrap();
        for (path, measures) in case["measures"].as_object().unwrap() {
            let source = sources.iter().find(|source| source["path"] == path["repo/".len()..]).unwrap();
            for (key, want) in measures.as_object().unwrap() {
                assert_eq!(required(source, key), want, "{name} {key}");
            }
        }
        for key in ["eligibleLines", "repeatedLines"] {
            assert_eq!(
                required(&report["repetition"], key),
                required(&case["repetition"], key),
                "{name} {key}"
            );
        }
    }
}

/// The paths that a recording lists under this key.
#[track_caller]
fn recorded(run: &Value, key: &str) -> Vec<String> {
    serde_json::from_value(required(run, key).clone()).unwrap()
}

fn sorted(mut paths: Vec<String>) -> Vec<String> {
    paths.sort();
    paths
}

#[test]
fn predictions_agree_with_the_recorded_runs() {
    let mut without_a_listing = Vec::new();
    for case in load("loading") {
        let tree = lay_out(&case);
        let analysis = tree.analyse();
        let question = Question { from: Some(tree.input.focus[0].clone()), ..Question::default() };
        let explanation = analysis.explain(&question).unwrap();
        let spell = |entry: &Entry| analysis.place(&entry.path).unwrap().path["/top/".len()..].to_string();
        for (agent, run) in case["observed"].as_object().unwrap() {
            let label = format!("{} {agent}", case["name"].as_str().unwrap());
            let id = if agent == "copilot" { "copilot-cli" } else { agent };
            let prediction = &explanation.agents[id].prediction;

            let mut predicted: Vec<_> = prediction.loaded.iter().map(spell).collect();
            let mut sent = recorded(run, "loaded");
            if run.get("garbled").is_some() {
                sent.extend(recorded(run, "garbled"));
            }
            // The order of one folder's rules and of listed entries varied between real runs.
            if sent.iter().any(|path| path.contains("/rules/") || path.contains("/instructions/")) {
                predicted.sort();
                sent.sort();
            }
            assert_eq!(predicted, sent, "{label}: loaded");

            let truncated = prediction.loaded.iter().filter(|entry| entry.truncated).map(spell).collect();
            assert_eq!(sorted(truncated), sorted(recorded(run, "truncated")), "{label}: truncated");

            if run.get("listed").is_some() {
                let listed = prediction.listed.iter().map(spell).collect();
                assert_eq!(sorted(listed), sorted(recorded(run, "listed")), "{label}: listed");
            } else {
                without_a_listing.push(label);
            }
        }
    }
    assert_eq!(without_a_listing, ["skills-same-name opencode"]);
}

#[test]
fn rebuilt_bug_reports_are_flagged_and_their_mended_trees_are_quiet() {
    for case in load("faults") {
        let report = lay_out(&case).scan();
        let expect = required(&case, "expect");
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
        assert_eq!(problems(&lay_out(required(&case, "fixed")).scan()), [""; 0], "{}", case["name"]);
    }
}
