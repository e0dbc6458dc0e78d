//! What the view says in each state.

use bloodstream::unstable::render::html::{ViewState, rows, totals};
use bloodstream::unstable::report::{Gap, Report, Severity, Spot};

use crate::sample::{report, tags_and_text, view, view_in};

fn text_of(html: &str) -> String {
    tags_and_text(html).1
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

fn check_these(report: &Report) -> String {
    between(&text_of(&view(report)), "Check these", "Loaded at start").into()
}

#[test]
fn the_action_follows_the_state() {
    let actions = |state, report| text_of(between(&view_in(state, report, &[]), "</h1>", "</p>"));
    assert_eq!(actions(ViewState::Ready, None), "Scan");
    assert_eq!(actions(ViewState::Failed, None), "Scan");
    let report = report();
    assert_eq!(actions(ViewState::Ready, Some(&report)), "Scan againExport Markdown");
    assert_eq!(actions(ViewState::Scanning, Some(&report)), "Cancel");
    assert!(!view_in(ViewState::Scanning, Some(&report), &[]).contains("exportMarkdown"));
}

#[test]
fn a_cancelled_scan_leaves_the_previous_result_and_says_so() {
    let text = text_of(&view_in(ViewState::Cancelled, Some(&report()), &[]));
    assert!(text.contains("Scan cancelled. Showing the previous result, from 09:41."));
    assert!(text.contains("Check these"));
}

#[test]
fn nothing_is_inline_and_every_link_is_ours() {
    let html = view(&report());
    assert!(html.contains("content=\"default-src 'none'; style-src 'self';"));
    for tag in tags_and_text(&html).0 {
        assert!(!tag.starts_with("script") && !tag.starts_with("style") && !tag.contains(" style="), "{tag}");
        if tag.starts_with("a ") {
            let target = between(tag, "href=\"", "\"").split('?').next().unwrap();
            let command = target.trim_start_matches("command:bloodstream.");
            assert!(
                ["scan", "openSource", "exportMarkdown", "reveal", "#details"].contains(&command),
                "{tag}"
            );
        }
    }
}

#[test]
fn a_findings_link_leads_to_its_line() {
    let report = report();
    let row: usize = between(&view(&report), "reveal?%5B7%2C", "%5D").parse().unwrap();
    assert_eq!(rows(&report)[row], Spot { path: "AGENTS.md".into(), line: Some(12) });
}

#[test]
fn three_problems_lead_and_the_rest_is_counted() {
    let report = report();
    let first = check_these(&report);
    assert!(first.contains("1 error, 3 warnings") && first.contains("over its budget"));
    assert!(!first.contains("not the skill's name") && !first.contains("may have moved"));
    assert!(first.contains("1 more problem, 1 hint, 1 silenced finding, 1 skipped path"));
    assert_eq!(first.matches("Fix available").count(), 1);
    let text = text_of(&view(&report));
    let details = text.rsplit_once("All scan details").unwrap().1;
    assert!(
        ["not the skill's name", "may have moved", "has drifted"].iter().all(|said| details.contains(said))
    );
}

#[test]
fn hints_and_gaps_are_not_problems_but_an_unread_file_is() {
    let mut report = report();
    report.findings.retain(|finding| finding.severity == Severity::Info);
    let text = check_these(&report);
    assert!(text.contains("No problems found in the places scanned") && text.contains("Partial scan"));
    report.sources.clear();
    assert!(check_these(&report).contains("but the scan is incomplete"));
    report.findings[1].gap = Some(Gap::Limit);
    assert!(check_these(&report).contains("1 limit reached"));
    report.findings[1].gap = Some(Gap::Read);
    assert!(check_these(&report).contains("1 unread file"));
}

#[test]
fn bars_show_lower_bounds_and_the_change() {
    let mut report = report();
    let previous = totals(&report);
    report.agents[0].starts[0].tokens += 1_040;
    let html = view_in(ViewState::Ready, Some(&report), &previous);
    let text = text_of(&html);
    assert!(text.contains("Claude Code 10,200 tokens+1,040 since the previous scan"));
    assert!(text.contains("Codex at least 8,100 tokens1 file cut short"));
    assert!(html.contains("width=\"100.0%\"") && html.contains("width=\"79.4%\""));
}

#[test]
fn counts_cover_the_result_and_the_largest_come_first() {
    let mut report = report();
    let filler = report.sources[0].clone();
    report.sources.splice(0..0, vec![filler; 147]);
    let text = text_of(&view(&report));
    let instructions = between(&text, "Instructions ", "Agents & skills");
    assert!(instructions.starts_with("150 filesAGENTS.md"));
    assert!(instructions.contains("100 of 150 shown"));
    assert_eq!(instructions.matches(".md").count(), 100);
}

#[test]
fn without_a_folder_no_agent_is_said_to_lack_a_prediction() {
    let mut report = report();
    report.folders.clear();
    report.agents.iter_mut().for_each(|agent| agent.starts.clear());
    let text = text_of(&view(&report));
    assert!(text.contains("Open a folder") && !text.contains("No prediction"));
}
