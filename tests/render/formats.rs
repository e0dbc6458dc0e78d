//! Each text format, whole, so that a change of wording shows as a diff.

use bloodstream_report::render::terminal::{self, TerminalOptions};
use bloodstream_report::render::{github, markdown, sarif};
use expect_test::expect_file;
use serde_json::{Value, json};

use crate::sample::{self, baselined};

fn unstyled(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

#[test]
fn the_export() {
    expect_file!["expected/export.md"]
        .assert_eq(&markdown::export(&sample::report(), Some(&sample::stamp())));
}

#[test]
fn the_explanation() {
    let explanation = sample::explanation(&sample::report());
    expect_file!["expected/explanation.md"].assert_eq(&markdown::explanation(&explanation));
    expect_file!["expected/explanation.txt"]
        .assert_eq(&unstyled(&terminal::explanation(&explanation, TerminalOptions::default())));
}

#[test]
fn the_text_report() {
    expect_file!["expected/report.txt"]
        .assert_eq(&unstyled(&terminal::report(baselined(&sample::report()), TerminalOptions::default())));
}

#[test]
fn text_wraps_to_a_terminal() {
    let text = unstyled(&terminal::report(
        baselined(&sample::report()),
        TerminalOptions { width: Some(44), all: true },
    ));
    assert_eq!(text.lines().find(|line| line.chars().count() > 44), None);
}

#[test]
fn annotations() {
    expect_file!["expected/annotations.txt"]
        .assert_eq(&github::annotations(baselined(&sample::report()), "app/"));
}

#[test]
fn a_sarif_result_is_located_and_literal() {
    let log: Value = serde_json::from_str(&sarif::log(
        baselined(&sample::named("[a b]{0}")),
        &bloodstream_core::check_docs(),
        "",
    ))
    .unwrap();
    let result = &log["runs"][0]["results"][1];
    assert_eq!(result["level"], "warning");
    assert_eq!(result["message"]["text"], r"The link to `\[a b\]{{0}}` leads nowhere. Mend `\[a b\]{{0}}`.");
    assert_eq!(
        result["locations"][0]["physicalLocation"],
        json!({ "artifactLocation": { "uri": "%5Ba%20b%5D%7B0%7D/AGENTS.md", "uriBaseId": "%SRCROOT%" },
                "region": { "startLine": 12 } })
    );
}

#[test]
fn a_large_graph_is_split_below_mermaids_limits() {
    let mut report = sample::report();
    let edge = report.edges[0].clone();
    report.edges = (0..600)
        .map(|n| {
            let mut edge = edge.clone();
            edge.to = format!("{}{n}", "_".repeat(900));
            edge
        })
        .collect();
    let export = markdown::export(&report, None);
    let graphs: Vec<_> =
        export.split("```mermaid").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert_eq!(graphs.iter().map(|graph| graph.matches("-->").count()).sum::<usize>(), 600);
    assert!(graphs.iter().all(|graph| graph.len() < 50_000 && graph.matches("-->").count() < 500));
}
