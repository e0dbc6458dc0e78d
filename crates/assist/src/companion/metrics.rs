//! When the companion spoke, and what the user did then. None of it leaves the machine.

use bloodstream_handoff::time::{DAY, HOUR, ago, since};
use serde_json::{Value, json};

use super::Wish;
use super::policy::{Offer, Surface, Verdict};

const SNOOZE: i64 = 2 * HOUR;
const COLUMNS: [&str; 6] = ["at", "trigger", "surface", "offer", "answer", "millisecondsToAction"];

shared! {
    #[derive(Default)]
    #[serde(default)]
    pub struct Conduct {
        pub is_paused: bool,
        pub snoozed_until: i64,
        pub prompts: Vec<Prompt>,
        /// When it last chose silence, and why.
        pub silence: Option<(i64, String)>,
    }

    pub struct Prompt {
        pub at: i64,
        pub trigger: String,
        pub surface: Surface,
        pub offer: Offer,
        pub why: String,
        pub answer: Option<Answer>,
        /// Until the first edit, run or press of something that was offered.
        pub milliseconds_to_action: Option<i64>,
    }

    #[derive(Copy)]
    pub enum Answer { Acted, Skipped, Snoozed, Dismissed }
}

impl Prompt {
    /// Whether it takes a share of the budget.
    pub(super) fn counts_at(&self, now: i64) -> bool {
        self.surface.interrupts() && since(self.at, now) < DAY
    }
}

impl Conduct {
    pub(super) fn note(&mut self, Verdict { trigger, surface, why }: Verdict, offer: Offer, at: i64) {
        if surface == Surface::Nothing {
            self.silence = Some((at, why));
        } else {
            let trigger = trigger.name().into();
            self.silence = None;
            self.prompts.push(Prompt {
                at,
                trigger,
                surface,
                offer,
                why,
                answer: None,
                milliseconds_to_action: None,
            });
        }
    }

    pub(super) fn note_action(&mut self, at: Option<i64>) {
        if let (Some(prompt), Some(at)) = (self.prompts.last_mut(), at) {
            prompt.milliseconds_to_action.get_or_insert(since(prompt.at, at));
        }
    }

    pub(super) fn grant(&mut self, wish: &Wish, now: i64) {
        match wish {
            Wish::Snooze => self.snoozed_until = now + SNOOZE,
            Wish::Pause => self.is_paused = true,
            Wish::GoOn => (self.is_paused, self.snoozed_until) = (false, 0),
            _ => {}
        }
        let answer = match wish {
            Wish::Act => Answer::Acted,
            Wish::Skip => Answer::Skipped,
            Wish::Snooze => Answer::Snoozed,
            Wish::Dismiss => Answer::Dismissed,
            _ => return,
        };
        if let Some(prompt) = self.prompts.last_mut() {
            prompt.answer.get_or_insert(answer);
        }
    }

    pub(super) fn why(&self, now: i64) -> String {
        let spoke =
            self.prompts.last().map(|it| format!("The companion last spoke {}. {}", ago(it.at, now), it.why));
        let kept_quiet =
            self.silence.as_ref().map(|(at, why)| format!("It kept quiet {}. {why}", ago(*at, now)));
        let spoke = spoke.unwrap_or_else(|| "The companion has not spoken yet.".into());
        [spoke].into_iter().chain(kept_quiet).collect::<Vec<_>>().join("\n\n")
    }

    /// As JSON and as CSV. They hold times and fixed words, and no name.
    pub fn export(&self) -> (String, String) {
        let rows: Vec<Vec<Value>> = self
            .prompts
            .iter()
            .map(|it| json!(it))
            .map(|it| COLUMNS.map(|column| it[column].clone()).into())
            .collect();
        let object = |row: &Vec<Value>| COLUMNS.into_iter().zip(row.clone()).collect::<Value>();
        let is_dismissed = |it: &&Prompt| it.answer.is_some_and(|answer| answer != Answer::Acted);
        let json = json!({
            "schemaVersion": 1,
            "shown": self.prompts.len(),
            "dismissed": self.prompts.iter().filter(is_dismissed).count(),
            "prompts": rows.iter().map(object).collect::<Value>(),
        });
        let cell =
            |value: &Value| if value.is_null() { String::new() } else { value.to_string().replace('"', "") };
        let lines = rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(",") + "\n");
        (format!("{json:#}\n"), format!("{}\n{}", COLUMNS.join(","), lines.collect::<String>()))
    }
}
