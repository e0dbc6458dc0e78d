//! Findings with one cause, or one wording, read as one problem.

use bloodstream_report::render::terminal::{self, TerminalOptions};
use bloodstream_report::render::{github, markdown};
use bloodstream_report::{Finding, Report, RootCause, Severity};
use expect_test::expect;

use crate::sample::{self, baselined};

/// A report with one warning in each of eight packages.
fn report_with(adjust: impl Fn(usize, &mut Finding)) -> Report {
    let template = sample::report().findings.remove(1);
    let findings = (0..8).map(|n| {
        let mut finding = Finding { path: Some(format!("p{n}/AGENTS.md")), ..template.clone() };
        adjust(n, &mut finding);
        finding
    });
    Report { findings: findings.collect(), complete: true, ..Report::default() }
}

/// The last of the eight is only a hint.
fn with_one_cause() -> Report {
    report_with(|n, finding| {
        finding.code = "cut-off".into();
        finding.message = format!("Codex loses {n} lines.");
        finding.severity = if n == 7 { Severity::Info } else { Severity::Warning };
        finding.cause = Some(RootCause {
            path: "AGENTS.md".into(),
            line: None,
            message: "It leaves no room.".into(),
            remedy: "Shorten it.".into(),
        });
    })
}

fn text(report: &Report, all: bool) -> String {
    anstream::adapter::strip_str(&terminal::report(baselined(report), TerminalOptions { width: None, all }))
        .to_string()
}

#[test]
fn one_cause_is_one_problem_that_names_the_file_to_blame() {
    expect![[r#"
        warning  AGENTS.md  [cut-off]
          It leaves no room.
          Shorten it.
          This affects 8 places:
            p0/AGENTS.md:12
            p1/AGENTS.md:12
            p2/AGENTS.md:12
            p3/AGENTS.md:12
            p4/AGENTS.md:12
            and 3 more (--all shows them)

        Found no files for agents.
        1 warning.
    "#]]
    .assert_eq(&text(&with_one_cause(), false));
}

#[test]
fn every_place_can_be_seen() {
    let report = with_one_cause();
    let export = markdown::export(&report, None);
    assert_eq!(export.matches("**Warning** in `AGENTS.md`").count(), 1);
    for output in [export, text(&report, true)] {
        assert!((0..8).all(|n| output.contains(&format!("p{n}/AGENTS.md:12"))));
        assert!((0..8).all(|n| output.contains(&format!("Codex loses {n} lines."))));
    }
    assert_eq!(github::annotations(baselined(&report), "").lines().count(), 8);
}

#[test]
fn the_same_words_in_many_files_are_one_problem_for_each_level() {
    let report = report_with(|n, finding| match n {
        0 => finding.severity = Severity::Error,
        1 => finding.remedy = "Do something else.".into(),
        _ => {}
    });
    expect![[r#"
        error  p0/AGENTS.md:12  [dead-link]
          The link to `api` leads nowhere.
          Mend `api`.

        warning  p1/AGENTS.md:12  [dead-link]
          The link to `api` leads nowhere.
          Do something else.

        warning  6 places  [dead-link]
          The link to `api` leads nowhere.
          Mend `api`.
            p2/AGENTS.md:12
            p3/AGENTS.md:12
            p4/AGENTS.md:12
            p5/AGENTS.md:12
            p6/AGENTS.md:12
            p7/AGENTS.md:12

        Found no files for agents.
        1 error, 2 warnings.
    "#]]
    .assert_eq(&text(&report, false));
}
