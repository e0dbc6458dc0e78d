//! Release 0.1.0 wrote the note in `tests/fixtures/released`.

use bloodstream_handoff::{HandoffInput, Mark, StoredNote, brief, mark, open_tasks};
use serde_json::Value;

const NOTE: &str = include_str!("../fixtures/released/note-0.1.0.json");

#[test]
fn a_note_from_0_1_0_opens_whole_and_is_stored_again_unchanged() {
    let input = HandoffInput {
        now: 1_798_200_000_000,
        folder: "file:///home/ada/app".into(),
        stored: vec![StoredNote { id: "1".into(), text: NOTE.into() }],
        ..HandoffInput::default()
    };
    let brief = brief(&input, &[]).unwrap();
    for part in [
        "Sessions survive a restart",
        "No test account",
        "One server",
        "The form",
        "Größe prüfen",
        "src/login.ts:7",
    ] {
        assert!(brief.contains(part), "{part} is not in {brief}");
    }
    let task = open_tasks(&input, &[]).remove(0);
    assert_eq!(
        (task.next_step.as_str(), task.branch.as_deref()),
        ("Store the token in ~/keys", Some("fix-login"))
    );

    let mut again: Value = serde_json::from_str(&mark(&input, "1", Mark::Resolved).unwrap().text).unwrap();
    assert_eq!(again["resolvedAt"].take(), input.now);
    assert_eq!(again, serde_json::from_str::<Value>(NOTE).unwrap());
}
