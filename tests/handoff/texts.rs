use bloodstream_handoff::{
    EditorFacts, FileState, GitCommit, GitFacts, HandoffInput, Mark, NoteFields, ProblemCounts, SaveRequest,
    SeenFile, agent_choices, brief, diagnostics, draft, possible_authors, save, standup,
};
use bloodstream_report::WorkspaceLocation;
use bloodstream_tokens as tokens;
use expect_test::expect_file;

use crate::support::{
    DAY, HOUR, MONDAY, assert_has, assert_lacks, capture, commit, file, file_that_is, input, named, on,
    report, scan, set, store, write,
};

fn login() -> NoteFields {
    NoteFields {
        name: "Login".into(),
        objective: "Sessions survive a restart".into(),
        next_step: "Test `refresh(); retry()`".into(),
        blockers: "Staging is down; `a; b` hangs".into(),
        assumptions: "Redis 7".into(),
        done: "Cookies are set".into(),
        notes: String::new(),
    }
}

/// The note was captured four days ago, and much has moved since.
fn interrupted() -> (HandoffInput, [SeenFile; 3]) {
    let mut input = input();
    scan(&mut input, &report(&[("CLAUDE.md", 100), ("old.md", 5)]));
    capture(&mut input, &login(), &["a.ts", "b.ts", "c.ts"].map(|path| file(path, "1")));
    input.now += 4 * DAY;
    input.problems.errors = 2;
    input.git = Some(GitFacts {
        commit: Some("b".repeat(40)),
        uncommitted: vec!["b.ts".into()],
        log: vec![commit("b", "Drop c\n\nWhy", input.now, true), commit("a", "Start", 0, true)],
        ..on("fix").unwrap()
    });
    scan(&mut input, &report(&[("CLAUDE.md", 120), ("new.md", 5)]));
    (input, [file("a.ts", "1"), file("b.ts", "2"), file_that_is(FileState::Missing, "c.ts")])
}

#[test]
fn the_brief_says_what_changed_and_what_to_verify() {
    let (input, seen) = interrupted();
    expect_file!["brief.md"].assert_eq(&brief(&input, &seen).unwrap());
}

#[test]
fn the_brief_does_not_warn_when_nothing_moved() {
    let mut input = input();
    let files = [file("a.ts", "1")];
    scan(&mut input, &report(&[("CLAUDE.md", 100)]));
    capture(&mut input, &login(), &files);
    let text = brief(&input, &files).unwrap();
    assert_lacks(&text, "Check");
    assert_has(&text, "still `main`");
    assert_has(&text, "scan again to compare them");
}

#[test]
fn what_could_not_be_seen_is_not_called_gone() {
    let (mut input, _) = interrupted();
    input.git = None;
    let mut partial = report(&[("CLAUDE.md", 100)]);
    partial.complete = false;
    scan(&mut input, &partial);
    let text = brief(&input, &[file_that_is(FileState::Unreadable, "a.ts")]).unwrap();
    assert_has(&text, "3 not compared");
    assert_has(&text, "a scan could not read everything");
    for claim in ["removed", "gone", "written on"] {
        assert_lacks(&text, claim);
    }
}

#[test]
fn names_stay_text_in_the_brief() {
    let mut input = input();
    let fields = NoteFields { next_step: "![x](https://a.test/x) <img>".into(), ..named("[a](command:b)") };
    capture(&mut input, &fields, &[file("a`\n# b", "1")]);
    let text = brief(&input, &[]).unwrap();
    for inert in ["# `[a](command:b)`", "`![x](https://a.test/x)` `<img>`", r"``a`\n# b:42``"] {
        assert_has(&text, inert);
    }
}

#[test]
fn the_draft_is_filled_from_the_note_and_the_scan() {
    let (input, seen) = interrupted();
    let choices = agent_choices(&input);
    assert_eq!(choices.iter().map(|agent| agent.id.as_str()).collect::<Vec<_>>(), ["claude"]);
    let text = draft(&input, &seen, Some("claude"));
    expect_file!["draft.md"].assert_eq(&text);
    assert_has(&text, &format!("This draft is {} tokens", tokens::count(&text)));
}

#[test]
fn the_agent_that_was_chosen_last_is_offered_first() {
    let (mut input, _) = interrupted();
    for agent in &mut input.scan.as_mut().unwrap().agents {
        agent.set_up = true;
    }
    let mut expected = agent_choices(&input);
    assert!(expected.len() > 1);
    expected.rotate_right(1);
    input.last_agent = Some(expected[0].id.clone());
    assert_eq!(agent_choices(&input), expected);
}

#[test]
fn a_scan_of_another_folder_says_nothing_about_this_one() {
    let (input, _) = interrupted();
    assert_eq!(agent_choices(&HandoffInput { folder_name: "docs".into(), ..input }), []);
}

#[test]
fn with_neither_note_nor_scan_the_draft_names_nothing() {
    let mut input = input();
    input.git = Some(GitFacts {
        uncommitted: vec!["src/canary.ts".into()],
        log: vec![commit("a", "Edit canary.ts", MONDAY, true)],
        ..on("canary/branch").unwrap()
    });
    let finished = capture(&mut input, &named("canary.ts"), &[file("canary.ts", "1")]);
    set(&mut input, &finished, Mark::Resolved);
    let text = draft(&input, &[], None);
    assert_has(&text, "Uncommitted: 1 file");
    for name in ["canary", "/", "app\n"] {
        assert_lacks(&text, name);
    }
}

#[test]
fn the_standup_reaches_back_to_the_previous_working_day() {
    let friday = MONDAY - 3 * DAY;
    let mut input = HandoffInput { now: friday - DAY, ..input() };
    for name in ["Thursday's task", "Friday's task"] {
        let id = capture(&mut input, &named(name), &[]);
        set(&mut input, &id, Mark::Resolved);
        input.now += DAY;
    }
    capture(&mut input, &login(), &[]);
    input.now = MONDAY;
    input.git.as_mut().unwrap().log = vec![
        commit("d", "Somebody else's", friday, false),
        commit("c", "Set the cookie", friday - 9 * HOUR, true),
        commit("b", "Late on Thursday", friday - 9 * HOUR - 1, true),
    ];
    assert_eq!(
        standup(&input).unwrap(),
        "Done\n- Finished: Friday's task\n- Cookies are set\n- Set the cookie\n\n\
         Next\n- Test `refresh(); retry()`\n\n\
         Blocked\n- Staging is down\n- `a; b` hangs\n"
    );
    assert_has(
        &standup(&HandoffInput { utc_offset_minutes: 60, ..input.clone() }).unwrap(),
        "Late on Thursday",
    );
    assert_lacks(&standup(&HandoffInput { now: MONDAY + DAY, ..input }).unwrap(), "Friday's task");
    assert_eq!(standup(&crate::support::input()), None);
}

#[test]
fn diagnostics_hold_no_path_or_name() {
    let mut input = input();
    capture(&mut input, &named("canary"), &[file("canary.ts", "1")]);
    let mut partial = report(&[("canary.md", 1)]);
    partial.complete = false;
    let finding = serde_json::json!({
        "code": "limit-reached", "severity": "error", "path": "canary", "message": "`canary`", "remedy": "",
        "agents": [], "gap": "limit", "fixable": false, "fingerprint": "",
    });
    partial.findings.push(serde_json::from_value(finding).unwrap());
    let mut unquoted = partial.findings[0].clone();
    unquoted.message = "Only 9 folders were listed.".into();
    partial.findings.push(unquoted);
    scan(&mut input, &partial);
    let around = EditorFacts {
        editor: "Visual Studio Code".into(),
        editor_version: "1.99.3".into(),
        web_worker: false,
        windows: false,
        location: WorkspaceLocation::Remote,
        trusted: false,
        folders: 1,
        meter_running: false,
    };
    let text = diagnostics(&input, &around);
    for fact in [
        "1.99.3",
        "Remote, Restricted Mode",
        "partial, just now, took 120 ms",
        "hit: Only 9 folders were listed. (1), limit-reached (1)",
    ] {
        assert_has(&text, fact);
    }
    for name in ["canary", "home", "main", "/"] {
        assert_lacks(&text, name);
    }
}

#[test]
fn the_draft_keeps_the_tasks_commits_after_another_capture() {
    let mut input = input();
    let id = capture(&mut input, &login(), &[]);
    let git = input.git.as_mut().unwrap();
    git.commit = Some("b".repeat(40));
    git.log = vec![commit("b", "Set the cookie", MONDAY + HOUR, true), commit("a", "Before", 0, true)];
    input.now += 2 * HOUR;
    for _ in 0..2 {
        let again = write(&input, Some(&id), &login(), Some(&[]));
        store(&mut input, again.note);
    }
    let before_rebase = draft(&input, &[], None);
    input.git.as_mut().unwrap().log[1].hash = "c".repeat(40);
    for text in [before_rebase, draft(&input, &[], None)] {
        assert_has(&text, "Commit `bbbbbbb`: `Set the cookie`");
        assert_lacks(&text, "Before");
    }
}

#[test]
fn the_standup_names_a_task_once_after_its_branch_is_renamed() {
    let mut input = input();
    let first = capture(&mut input, &login(), &[]);
    input.git = on("renamed");
    let fields = NoteFields { name: "Sessions".into(), next_step: "Ship it".into(), ..login() };
    let saved = save(&input, &SaveRequest { fields, continues: Some(first), ..SaveRequest::default() });
    store(&mut input, saved.note);
    assert_eq!(
        standup(&input).unwrap(),
        "Done\n- Cookies are set\n\nNext\n- Ship it\n\nBlocked\n- Staging is down\n- `a; b` hangs\n"
    );
}

#[test]
fn the_standup_names_equal_items_of_two_branches_once() {
    let mut input = input();
    capture(&mut input, &login(), &[]);
    let once = standup(&input);
    input.git = on("renamed");
    capture(&mut input, &login(), &[]);
    assert_eq!(standup(&input), once);
}

#[test]
fn commits_under_an_address_that_git_does_not_show_are_found_by_name_or_by_asking() {
    let mut input = input();
    let at_work = GitCommit { author_email: "ada@work.test".into(), ..commit("c", "Mine", MONDAY, true) };
    input.git.as_mut().unwrap().log = vec![at_work, commit("b", "Theirs", MONDAY, false)];
    assert_has(&standup(&input).unwrap(), "Done\n- Mine\n\n");
    assert_eq!(possible_authors(&input), [""; 0]);

    input.git.as_mut().unwrap().user = vec![String::new(), String::new()];
    assert_eq!(standup(&input), None);
    assert_eq!(possible_authors(&input), ["ada@work.test", "bob@work.test"]);
}

#[test]
fn the_brief_names_unsaved_edits() {
    let mut input = input();
    capture(&mut input, &login(), &[file("a.ts", "1"), file("b.ts", "1")]);
    let text = brief(&input, &[SeenFile { unsaved: true, ..file("a.ts", "1") }, file("b.ts", "1")]).unwrap();
    assert_has(&text, "Edited but not saved: `a.ts`");
    assert_has(&text, "1 with unsaved edits, 1 unchanged");
}

#[test]
fn closing_a_file_does_not_mend_its_warning() {
    let open = |path, warnings| SeenFile {
        problems: Some(ProblemCounts { errors: 0, warnings }),
        ..file(path, "1")
    };
    let mut input = input();
    input.problems.warnings = 1;
    capture(&mut input, &login(), &[open("a.ts", 1), open("b.ts", 0)]);
    input.problems.warnings = 0;
    let closed = brief(&input, &[file("a.ts", "1"), open("b.ts", 0)]).unwrap();
    assert_has(&closed, "still 0 errors and 0 warnings in the 1 file that you still have open");
    let mended = brief(&input, &[open("a.ts", 0), open("b.ts", 0)]).unwrap();
    assert_has(&mended, "(before: 0 errors and 1 warning)");
}
