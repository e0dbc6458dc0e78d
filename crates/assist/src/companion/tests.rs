use bloodstream_handoff::time::{DAY, HOUR, MINUTE};
use bloodstream_handoff::{GitFacts, HandoffInput, NoteFields, SaveRequest, save};
use fastrand::Rng;
use serde_json::json;

use super::{
    Action, Event, Facts, Grouping, Happening, Memory, Offer, RunKind, Settings, Surface, Visit, VisitResult,
    Wish,
};

/// Midnight at the start of a Monday.
const MONDAY: i64 = 1_798_416_000_000;
const SECRET: &str = "ghp_0123456789abcdefghijABCDEFGHIJ012345";

struct Desk {
    memory: Memory,
    input: HandoffInput,
    settings: Settings,
}

impl Desk {
    fn new() -> Self {
        let input = HandoffInput {
            now: MONDAY + 10 * HOUR,
            folder: "file:///home/ada/app".into(),
            ..HandoffInput::default()
        };
        let settings = Settings {
            cap: Surface::Notification,
            interruptions_per_day: 3,
            quiet_hours: String::new(),
            idle_minutes: 15.0,
            retention_days: 30,
            can_refine: false,
        };
        let mut desk = Self { memory: Memory::default(), input, settings };
        desk.check_out("main");
        desk
    }

    fn check_out(&mut self, branch: &str) {
        self.input.git = Some(GitFacts { branch: Some(branch.into()), ..GitFacts::default() });
    }

    fn note(&mut self, objective: &str) {
        let fields = NoteFields {
            objective: objective.into(),
            next_step: "Write the test".into(),
            ..NoteFields::default()
        };
        let request: SaveRequest =
            serde_json::from_value(json!({ "fields": fields, "kept": [], "openFiles": [] })).unwrap();
        self.input.stored.push(save(&self.input, &request).note);
    }

    fn facts(&self) -> Facts {
        Facts { input: self.input.clone(), seen: Vec::new() }
    }

    /// What is stored makes a round trip through JSON, as it does between two visits.
    fn visit(&mut self, happenings: &[Happening], wish: Option<Wish>) -> VisitResult {
        let events = happenings.iter().map(|what| Event { at: self.input.now, what: what.clone() }).collect();
        let visit = Visit {
            facts: self.facts(),
            settings: self.settings.clone(),
            events,
            wish,
            grouping: Grouping::File,
        };
        let result = self.memory.visit(&visit).unwrap();
        self.memory = serde_json::from_str(&self.stored()).unwrap();
        result
    }

    fn stored(&self) -> String {
        serde_json::to_string(&self.memory).unwrap()
    }

    fn be_away(&mut self, time: i64) -> VisitResult {
        self.visit(&[Happening::Left], None);
        self.input.now += time;
        self.visit(&[Happening::Returned], None)
    }
}

fn edit(path: &str) -> Happening {
    Happening::Edited { path: path.into(), line: 7 }
}

fn ran(of: RunKind, name: &str, code: i32) -> Happening {
    Happening::Ran { of, name: name.into(), code: Some(code), milliseconds: 5000 }
}

/// The checks here keep their own books, and use nothing of the policy's.
#[test]
fn in_a_working_week_it_keeps_to_the_users_limits_and_can_say_why_it_spoke() {
    let mut heard = Vec::new();
    for seed in 0..30 {
        let (mut desk, mut random) = (Desk::new(), Rng::with_seed(seed));
        let (quiet_from, quiet_to) = (random.i64(0..24), random.i64(0..24));
        desk.input.utc_offset_minutes = random.i32(-11..=12) * 60;
        desk.settings.quiet_hours = format!("{quiet_from}:00-{quiet_to:02}:00");
        desk.settings.interruptions_per_day = random.usize(0..5);
        desk.settings.retention_days = random.u32(1..10);
        desk.settings.cap = [Surface::StatusBar, Surface::Panel, Surface::Notification][seed as usize % 3];
        let (mut interruptions, mut silent_until, mut has_changed) = (Vec::new(), 0, true);
        while desk.input.now < MONDAY + 5 * DAY {
            desk.input.now += random.i64(1..30) * MINUTE;
            let action = random.u8(0..40);
            has_changed |= action < 14;
            let result = match action {
                0..6 => desk.visit(&[edit(&format!("{}.rs", random.u8(..9)))], None),
                6..9 => desk.visit(&[ran(RunKind::Task, "test", random.i32(0..2))], None),
                9..13 => {
                    desk.check_out(["main", "fix", "idea"][random.usize(..3)]);
                    desk.visit(&[], None)
                }
                13 => {
                    desk.note("Mend the parser");
                    desk.visit(&[], None)
                }
                14 => {
                    silent_until = silent_until.max(desk.input.now + 2 * HOUR);
                    desk.visit(&[], Some(Wish::Snooze))
                }
                15 => {
                    silent_until = i64::MAX;
                    desk.visit(&[], Some(Wish::Pause))
                }
                16..20 => {
                    silent_until = 0;
                    desk.visit(&[], Some(Wish::GoOn))
                }
                20..24 => desk.visit(&[Happening::Arrived], None),
                _ => desk.be_away(random.i64(1..120) * MINUTE),
            };
            let now = desk.input.now;
            if result.surface == Surface::Nothing {
                continue;
            }
            let hour = (now / HOUR + i64::from(desk.input.utc_offset_minutes / 60)) % 24;
            assert!(
                (hour - quiet_from).rem_euclid(24) >= (quiet_to - quiet_from).rem_euclid(24),
                "quiet, seed {seed}"
            );
            assert!(now >= silent_until && result.surface <= desk.settings.cap, "seed {seed}");
            assert!(std::mem::take(&mut has_changed), "nothing changed, seed {seed}");
            assert!(
                result.why.starts_with("The companion last spoke just now. ")
                    && result.why.contains("It found")
            );
            interruptions.extend((result.surface > Surface::StatusBar).then_some(now));
            interruptions.retain(|at| now - at < DAY);
            assert!(interruptions.len() <= desk.settings.interruptions_per_day, "budget, seed {seed}");
            heard.push(result.surface);
        }
    }
    for surface in [Surface::StatusBar, Surface::Panel, Surface::Notification] {
        assert!(heard.iter().filter(|it| **it == surface).count() >= 5, "{surface:?} was hardly tried");
    }
}

#[test]
fn a_failed_task_blocks_until_it_passes_and_the_tasks_branch_comes_first() {
    let mut desk = Desk::new();
    desk.note("Mend <b>the</b> parser");
    assert_eq!(desk.visit(&[edit("a.rs"), ran(RunKind::Task, "test", 1)], None).surface, Surface::Nothing);
    assert_eq!(desk.be_away(14 * MINUTE).surface, Surface::Nothing);
    desk.check_out("other");
    let VisitResult { surface, panel, status, .. } = desk.visit(&[], None);
    assert_eq!((surface, status.text.as_str()), (Surface::Panel, "Mend <b>the</b> parser: 2 blockers"));
    assert!(panel.body.contains(" failed with exit code 1") && !panel.body.contains("<b>"));
    assert_eq!(
        (panel.body.matches("primary").count(), &panel.actions[1]),
        (1, &Action::Checkout { branch: "main".into() })
    );

    desk.check_out("main");
    desk.visit(&[], None);
    desk.input.now += HOUR;
    let result = desk.visit(
        &[ran(RunKind::Task, "test", 0), ran(RunKind::Command, "tset", 127), Happening::Arrived],
        None,
    );
    assert!(result.surface == Surface::StatusBar && result.status.text.ends_with("ready"));
}

#[test]
fn an_offer_to_capture_ends_when_it_is_dismissed_and_is_counted() {
    let mut desk = Desk::new();
    desk.visit(&[edit("a.rs")], None);
    let result = desk.be_away(HOUR);
    assert_eq!((result.surface, result.offer), (Surface::Notification, Offer::Capture));
    desk.input.now += 4000;
    desk.visit(&[edit("b.rs")], Some(Wish::Dismiss));
    assert_eq!(desk.be_away(HOUR).surface, Surface::Nothing);
    let (json, csv) = desk.memory.conduct.export();
    assert!(
        json.contains("\"dismissed\": 1") && csv.ends_with(",return,notification,capture,dismissed,4000\n"),
        "{csv}"
    );
}

#[test]
fn quiet_hours_that_cannot_be_read_keep_it_quiet_and_it_says_so() {
    let mut desk = Desk::new();
    desk.settings.quiet_hours = "evenings".into();
    desk.note("Mend it");
    let result = desk.visit(&[Happening::Arrived], None);
    assert!(result.surface == Surface::Nothing && result.why.contains("not written as in 18:00-09:00"));
}

#[test]
fn what_is_stored_is_redacted_bounded_and_expires() {
    let mut desk = Desk::new();
    let jot = Wish::Jot { task: String::new(), text: format!("Use {SECRET} in /home/ada/app") };
    let events =
        [ran(RunKind::Command, &format!("deploy --token {SECRET}"), 1), edit(SECRET), edit("../out")];
    assert_eq!(desk.visit(&events, Some(jot)).scratchpad, "Use [redacted] in ~/app");
    assert!(
        desk.stored().contains("deploy")
            && !["ghp_", "ada", "../out"].iter().any(|it| desk.stored().contains(it))
    );

    for folder in 0..25 {
        desk.input.folder = folder.to_string();
        desk.visit(&(0..300).map(|file| edit(&file.to_string())).collect::<Vec<_>>(), None);
    }
    assert_eq!(desk.stored().matches("edited").count(), 20 * 200);
    desk.input.now += 30 * DAY;
    desk.visit(&[], None);
    assert!(desk.stored().len() < 400, "{}", desk.stored());
}

#[test]
fn the_debrief_names_an_abandoned_task() {
    let mut desk = Desk::new();
    desk.note("Old idea");
    desk.input.now += 8 * DAY;
    desk.note("New work");
    assert!(desk.visit(&[], None).panel.body.contains(" seems abandoned. You last took it up 8 days ago."));
}

#[test]
fn a_refinement_is_refused_if_a_secret_may_remain() {
    let payload = |objective: &str| {
        let mut desk = Desk::new();
        desk.note(objective);
        super::payload(&desk.facts())
    };
    assert!(payload(&format!("Move parseBase64ChunksAsUtf8 off {SECRET}")).unwrap().contains("redacted"));
    assert!(payload("Log in with k3Jx9Qw2Lm8Zt5Vb").unwrap_err().contains("`k3Jx` may be a secret"));
}
