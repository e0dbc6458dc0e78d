//! The one decision of whether to speak, and where. It is a pure function of what happened and of a clock.

use bloodstream_handoff::time::{DAY, MINUTE, since, span};
use bloodstream_report::words::count;

use super::metrics::Conduct;

/// The least time between two interruptions.
const REST: i64 = 30 * MINUTE;

shared! {
    pub struct Settings {
        /// The loudest way in which it may speak.
        pub cap: Surface,
        pub interruptions_per_day: usize,
        /// As in `18:00-09:00`, or empty.
        pub quiet_hours: String,
        pub idle_minutes: f64,
        pub retention_days: u32,
        pub can_refine: bool,
    }

    /// From the quietest to the loudest.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Surface { Nothing, StatusBar, Panel, Notification }

    #[derive(Copy)]
    pub enum Offer { Nothing, Brief, Capture }
}

#[derive(Clone, Copy)]
pub enum Trigger {
    /// After so many milliseconds away.
    Return(i64),
    Folder,
    Branch,
    Task,
}

#[derive(Clone, Copy)]
pub struct Clock {
    pub now: i64,
    pub utc_offset_minutes: i32,
}

/// How the work stands.
pub struct Signals {
    pub offer: Offer,
    /// Since the companion last spoke about this folder.
    pub has_changed: bool,
    pub blockers: usize,
    pub warnings: usize,
}

pub struct Verdict {
    pub trigger: Trigger,
    pub surface: Surface,
    /// The signals and the rule, in sentences that hold no name.
    pub why: String,
}

impl Surface {
    pub fn interrupts(self) -> bool {
        self >= Self::Panel
    }
}

impl Trigger {
    pub fn name(self) -> &'static str {
        match self {
            Self::Return(_) => "return",
            Self::Folder => "folder",
            Self::Branch => "branch",
            Self::Task => "task",
        }
    }

    fn in_words(self) -> String {
        match self {
            Self::Return(away) => format!("You came back after {}.", span(away)),
            Self::Folder => "You came to this folder.".into(),
            Self::Branch => "The branch changed.".into(),
            Self::Task => "The task changed.".into(),
        }
    }
}

/// Without a trigger there is nothing to decide.
pub fn decide(
    triggers: &[Trigger],
    signals: &Signals,
    conduct: &Conduct,
    clock: Clock,
    settings: &Settings,
) -> Option<Verdict> {
    let is_brief = |it: &Trigger| matches!(*it, Trigger::Return(away) if (away as f64) < settings.idle_minutes * MINUTE as f64);
    let trigger = *triggers.iter().find(|trigger| !is_brief(trigger))?;
    let (surface, rule) = match reason_for_silence(signals, conduct, clock, settings) {
        Some(rule) => (Surface::Nothing, rule.into()),
        None => surface_for(signals, conduct, clock.now, settings),
    };
    let found = format!(
        "It found {} and {} to verify.",
        count(signals.blockers, "blocker"),
        count(signals.warnings, "thing")
    );
    Some(Verdict { trigger, surface, why: format!("{} {found} {rule}", trigger.in_words()) })
}

fn reason_for_silence(
    signals: &Signals,
    conduct: &Conduct,
    clock: Clock,
    settings: &Settings,
) -> Option<&'static str> {
    let is_quiet = is_within(&settings.quiet_hours, clock);
    let rules = [
        (conduct.is_paused, "It is paused."),
        (clock.now < conduct.snoozed_until, "It is snoozed."),
        (
            is_quiet.is_none(),
            "The setting for quiet hours is not written as in 18:00-09:00, so every hour is quiet.",
        ),
        (is_quiet == Some(true), "These are your quiet hours."),
        (signals.offer == Offer::Nothing, "There is no task note, no blocker and no work to make a note of."),
        (!signals.has_changed, "Nothing has changed since it last spoke."),
    ];
    rules.into_iter().find_map(|(applies, rule)| applies.then_some(rule))
}

fn surface_for(signals: &Signals, conduct: &Conduct, now: i64, settings: &Settings) -> (Surface, String) {
    let (wanted, rule) = match signals.offer {
        Offer::Capture => {
            (Surface::Notification, "You have made edits and have no task note, so it offers to capture one.")
        }
        _ if signals.blockers + signals.warnings > 0 => (Surface::Panel, "That calls for the panel."),
        _ => (Surface::StatusBar, "Nothing stands in the way, so the status bar is enough."),
    };
    let allowed = wanted.min(settings.cap);
    let recent: Vec<i64> = conduct.prompts.iter().filter(|it| it.counts_at(now)).map(|it| it.at).collect();
    let (surface, limit) = if allowed.interrupts() && recent.len() >= settings.interruptions_per_day {
        (Surface::StatusBar, " Your budget of interruptions is used up, so it used the status bar.")
    } else if allowed.interrupts() && recent.iter().any(|at| since(*at, now) < REST) {
        (Surface::StatusBar, " It had interrupted you in the last half hour, so it used the status bar.")
    } else {
        (allowed, if allowed < wanted { " Your settings allow only a quieter way." } else { "" })
    };
    (surface, format!("{rule}{limit}"))
}

/// None if the hours cannot be read.
fn is_within(hours: &str, Clock { now, utc_offset_minutes }: Clock) -> Option<bool> {
    if hours.trim().is_empty() {
        return Some(false);
    }
    let minute_of = |time: &str| {
        let (hour, minute) = time.trim().split_once(':')?;
        let (hour, minute): (u8, u8) = (hour.parse().ok()?, minute.parse().ok()?);
        (hour <= 24 && minute < 60).then(|| i64::from(hour) * 60 + i64::from(minute))
    };
    let (start, end) = hours.split_once(['-', '–'])?;
    let (start, end) = (minute_of(start)?, minute_of(end)?);
    let minute = (now + i64::from(utc_offset_minutes) * MINUTE).rem_euclid(DAY) / MINUTE;
    Some(if start <= end { (start..end).contains(&minute) } else { minute >= start || minute < end })
}
