use bloodstream_handoff::{
    FileState, GitFacts, HandoffInput, Mark, SeenFile, StoredNote, Task, brief, mark, restore_plan, tasks,
};

use crate::support::{
    DAY, MONDAY, assert_has, capture, file, file_that_is, input, named, on, set, store, write,
};

/// As version 1 stores it. Every later release must go on reading this.
const VERSION_1: &str = r#"{"version":1,"folder":"5b78b3b166971bbe","branch":"main","fields":{"name":"Login","objective":"","nextStep":"","blockers":"","assumptions":"","done":"","notes":""},"writtenAt":1767603600000,"chosenAt":1767603600000,"chosenOn":"main","resolvedAt":null,"capture":{"at":1767603600000,"commit":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","files":[{"path":"src/a.ts","fingerprint":"1","cursor":{"line":41,"column":3}}],"problems":{"errors":0,"warnings":0},"context":null}}"#;

fn current(input: &HandoffInput) -> Option<Task> {
    tasks(input).tasks.into_iter().find(|task| task.current)
}

fn title(input: &HandoffInput) -> String {
    current(input).unwrap().title
}

#[test]
fn version_1_is_written_and_read() {
    let mut input = input();
    assert_eq!(write(&input, None, &named("Login"), Some(&[file("src/a.ts", "1")])).note.text, VERSION_1);
    input.stored.push(StoredNote { id: "7".into(), text: VERSION_1.into() });
    assert_eq!(current(&input).unwrap().paths, ["src/a.ts"]);
}

#[test]
fn notes_are_kept_for_each_folder_branch_and_name() {
    let mut input = input();
    let login = capture(&mut input, &named("Login"), &[]);
    capture(&mut input, &named("Search"), &[]);
    input.git = on("fix");
    assert!(current(&input).unwrap().elsewhere);
    capture(&mut input, &named("Crash"), &[]);
    assert_eq!(title(&input), "Crash");

    input.git = on("main");
    assert_eq!(title(&input), "Search");
    set(&mut input, &login, Mark::Current);
    assert_eq!(title(&input), "Login");

    input.folder = "file:///home/ada/other".into();
    assert_eq!(tasks(&input).tasks, []);
}

#[test]
fn a_task_of_another_branch_can_be_switched_to() {
    let mut input = input();
    let login = capture(&mut input, &named("Login"), &[]);
    input.git = on("fix");
    capture(&mut input, &named("Crash"), &[]);
    set(&mut input, &login, Mark::Current);
    assert_eq!(title(&input), "Login");
}

#[test]
fn without_git_the_latest_note_is_current() {
    let mut input = input();
    capture(&mut input, &named("Login"), &[]);
    input.git = None;
    assert!(!current(&input).unwrap().elsewhere);
    assert_has(&brief(&input, &[]).unwrap(), "not compared, because Git is not available here");
}

#[test]
fn resolving_passes_to_the_next_task_and_can_be_undone() {
    let mut input = input();
    let login = capture(&mut input, &named("Login"), &[]);
    let search = capture(&mut input, &named("Search"), &[]);
    set(&mut input, &search, Mark::Resolved);
    assert_eq!(title(&input), "Login");
    set(&mut input, &login, Mark::Resolved);
    assert_eq!((current(&input), brief(&input, &[])), (None, None));
    set(&mut input, &search, Mark::Current);
    assert_eq!(title(&input), "Search");
}

#[test]
fn an_edit_keeps_the_working_set_and_a_capture_replaces_it() {
    let mut input = input();
    let id = capture(&mut input, &named("Login"), &[file("a.ts", "1"), file("b.ts", "1")]);
    let edited = write(&input, Some(&id), &named(" Log\n in "), None);
    store(&mut input, edited.note);
    assert_eq!((title(&input), current(&input).unwrap().paths.len()), ("Log in".into(), 2));

    let unseen_cursor = SeenFile { cursor: None, ..file("b.ts", "2") };
    let captured = write(&input, Some(&id), &named("Login"), Some(&[unseen_cursor]));
    assert_has(&captured.message, "saved with 1 open file. To record every cursor's position");
    store(&mut input, captured.note);
    assert_eq!(input.stored.len(), 1);
    assert_has(&brief(&input, &[]).unwrap(), "`b.ts:42`");
}

#[test]
fn a_name_in_use_gets_a_number() {
    let mut input = input();
    capture(&mut input, &named("Login"), &[]);
    capture(&mut input, &named("Login"), &[]);
    assert_eq!(title(&input), "Login (2)");
}

#[test]
fn a_note_turns_stale_and_then_expires() {
    let mut input = input();
    let id = capture(&mut input, &named("Login"), &[]);
    let at = |age| tasks(&HandoffInput { now: MONDAY + age, ..input.clone() });
    assert_eq!(at(3 * DAY - 1).tasks[0].description, "main · 2 days ago");
    assert_eq!(at(3 * DAY).tasks[0].description, "main · 3 days ago · may be out of date");
    assert!(at(30 * DAY - 1).expired.is_empty());
    assert_eq!((at(30 * DAY).expired, at(30 * DAY).tasks), (vec![id], vec![]));
    assert_eq!(at(-400 * DAY).tasks[0].description, "main · just now");
}

#[test]
fn zero_days_is_never() {
    let mut input = HandoffInput { stale_after_days: 0.0, expire_after_days: 0.0, ..input() };
    capture(&mut input, &named("Login"), &[]);
    input.now += 900 * DAY;
    assert_eq!(current(&input).unwrap().description, "main · 900 days ago");
}

#[test]
fn switching_to_a_note_delays_its_expiry_but_leaves_it_stale() {
    let mut input = input();
    let id = capture(&mut input, &named("Login"), &[]);
    input.now += 29 * DAY;
    set(&mut input, &id, Mark::Current);
    input.now += 29 * DAY;
    assert_has(&current(&input).unwrap().description, "out of date");
}

#[test]
fn an_unreadable_note_is_reported_and_never_overwritten_or_expired() {
    let newer = VERSION_1.replace(r#""version":1"#, r#""version":2"#);
    let escaping = VERSION_1.replace("src/a.ts", "../../etc/passwd");
    for (text, cause) in [
        (newer.as_str(), "written by a newer Bloodstream"),
        (&VERSION_1[..90], "damaged"),
        (&escaping, "damaged"),
        ("[object Object]", "damaged"),
    ] {
        let mut input = HandoffInput { now: MONDAY + 99 * DAY, ..input() };
        let id = input.now.to_string();
        input.stored.push(StoredNote { id: id.clone(), text: text.into() });
        let list = tasks(&input);
        assert_has(&list.unreadable.unwrap(), &format!("1 task note could not be read ({cause})"));
        assert!(list.expired.is_empty() && list.tasks.is_empty());
        assert_ne!(write(&input, Some(&id), &named("Login"), Some(&[])).note.id, id);
        assert_eq!(mark(&input, &id, Mark::Resolved), None);
    }
}

#[test]
fn only_paths_inside_the_folder_are_captured() {
    let mut input = input();
    let paths = ["../a", "/etc/a", r"a\..\..\b", "a//b", "", "src/home/ok.ts", ".env", "app/[...slug].ts"];
    capture(&mut input, &named("Login"), &paths.map(|path| file(path, "1")));
    assert_eq!(current(&input).unwrap().paths, paths[5..]);
}

#[test]
fn the_restore_plan_says_what_will_and_will_not_open() {
    let mut input = input();
    capture(&mut input, &named("Login"), &["same", "edited", "gone", "linked"].map(|path| file(path, "1")));
    input.git = on("fix");
    let now = [
        file("same", "1"),
        file("edited", "2"),
        file_that_is(FileState::Missing, "gone"),
        file_that_is(FileState::Linked, "linked"),
    ];
    let plan = restore_plan(&input, &now).unwrap();
    assert_eq!(
        plan.summary,
        "Reopens 2 files. These are gone or cannot be read: gone. The note is from the branch main."
    );
    let rows: Vec<_> =
        plan.files.iter().map(|f| (f.path.as_str(), f.picked, f.description.as_str())).collect();
    assert_eq!(
        rows,
        [
            ("same", true, "line 42"),
            ("edited", true, "line 42 · changed since the note"),
            ("linked", false, "line 42 · behind a symbolic link, which may lead out of the workspace"),
        ]
    );
}

#[test]
fn a_task_says_when_its_branch_is_not_checked_out() {
    let mut input = input();
    capture(&mut input, &named("Login"), &[]);
    let warning = |git| current(&HandoffInput { git, ..input.clone() }).unwrap().branch_warning;
    assert_eq!((warning(on("main")), warning(None)), (None, None));
    assert_eq!(
        warning(on("fix")).unwrap(),
        "The task \"Login\" belongs to the branch main, and you are on fix."
    );
    assert_has(&warning(Some(GitFacts::default())).unwrap(), "no branch is checked out");
}
