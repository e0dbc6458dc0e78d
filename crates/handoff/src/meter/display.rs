//! What the meter's status item and its menu say. `$(name)` is one of the editor's icons.

use bloodstream_report::words::{count, number};

use super::{MeterAction, MeterInput, MeterState, Score};
use crate::time::{MINUTE, span};

exchanged! {
    pub struct MeterDisplay {
        pub text: String,
        pub headline: String,
        /// At or over the threshold, and neither snoozed nor switched off.
        pub heavy: bool,
        /// Markdown that shows how the score comes about.
        pub explanation: String,
        pub actions: Vec<MenuEntry>,
    }

    pub struct MenuEntry {
        pub label: String,
        pub description: String,
        pub action: MeterAction,
    }
}

pub(super) fn of(score: &Score, state: &MeterState, heavy: bool, input: &MeterInput) -> MeterDisplay {
    let total = score.total();
    let (icon, mode) = match (state.using_ai, state.snoozed_until) {
        (Some(false), _) => {
            ("debug-pause", Some("The meter is not counting, because \"using AI\" is off.".to_owned()))
        }
        (_, Some(end)) => {
            ("bell-slash", Some(format!("Snoozed for {}.", span(end - input.now + MINUTE - 1))))
        }
        _ if heavy => ("warning", None),
        _ => ("pulse", None),
    };
    let headline = format!("Context meter: about {total} of 100 (an estimate)");
    let remarks = [
        mode,
        score.damped.then(|| "No agent is detected, so your activity counts half.".into()),
        score
            .load
            .is_idle()
            .then(|| "While you are idle, the points for activity halve every 30 minutes.".into()),
        Some(format!("The meter warns at {}.", input.threshold.round() as i64)),
    ];
    let remarks = remarks.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let caveat = "The editor does not tell extensions how long a chat is. The meter therefore counts how \
                  often you edit, move between files and use the terminal. A burst is up to a minute of one \
                  such activity. The meter never records what you type, open or run.";
    MeterDisplay {
        text: format!("$({icon}) Chat ~{total}"),
        explanation: format!("**{headline}**\n\n{}\n{remarks}\n\n{caveat}\n", table(score)),
        headline,
        heavy,
        actions: actions(score, state),
    }
}

fn table(score: &Score) -> String {
    let row = |what: &str, points: f64| {
        let tenths = (points * 10.0).round() as u64;
        format!("| {what} | {}.{} |\n", tenths / 10, tenths % 10)
    };
    let mut table = "| From | Points |\n|:--|--:|\n".to_owned();
    table += &match score.start {
        Some((agent, tokens)) => {
            row(&format!("{} tokens that {agent} loads at start", number(tokens)), score.start_points())
        }
        None => "| Tokens loaded at start (run a scan to count them) | unknown |\n".into(),
    };
    let load = score.load;
    table += &row(&format!("{} of work", span(load.working_time)), score.weight() * load.time_points);
    for (bursts, noun) in load.bursts.iter().zip(["edit burst", "navigation burst", "terminal burst"]) {
        table += &row(&count(bursts.count, noun), score.weight() * bursts.points);
    }
    table
}

fn actions(score: &Score, state: &MeterState) -> Vec<MenuEntry> {
    let entry = |label: &str, description: &str, action| MenuEntry {
        label: label.into(),
        description: description.into(),
        action,
    };
    let mut entries = vec![entry("$(add) Mark a new chat", "resets the score", MeterAction::NewChat)];
    if score.damped || state.using_ai == Some(false) {
        entries.push(entry(
            "$(play) Switch \"using AI\" on",
            "counts your activity in full",
            MeterAction::UsingAi(true),
        ));
    }
    if state.using_ai != Some(false) {
        entries.push(entry(
            "$(debug-pause) Switch \"using AI\" off",
            "stops counting",
            MeterAction::UsingAi(false),
        ));
    }
    if state.snoozed_until.is_some() {
        entries.push(entry("$(bell) End the snooze", "", MeterAction::Snooze(0)));
    } else {
        entries.extend([1, 4, 24].map(|hours| {
            entry(
                &format!("$(bell-slash) Snooze for {}", count(hours, "hour")),
                "",
                MeterAction::Snooze(hours * 60),
            )
        }));
    }
    entries
}
