//! The points that working time and bursts of activity add to a chat, and that idleness takes away.

use crate::time::{MINUTE, SECOND, since};

/// Events of one kind are one burst until they pause for this long, or have gone on for `LONGEST_BURST`.
const BURST_GAP: i64 = 10 * SECOND;
const LONGEST_BURST: i64 = MINUTE;
const IDLE_AFTER: i64 = 5 * MINUTE;
const HALF_LIFE: i64 = 30 * MINUTE;
/// The weights are a judgement: about an hour of steady work with an agent reaches 75.
const POINTS_FOR_A_MINUTE: f64 = 0.5;

shell_types! {
    #[derive(Copy)]
    pub enum Activity { Edit, Navigation, Terminal }

    pub struct ActivityPoints {
        /// Time is accounted for up to here.
        clock: i64,
        idle_from: i64,
        pub(super) working_time: i64,
        pub(super) time_points: f64,
        /// Indexed by [`Activity`].
        pub(super) bursts: [Bursts; 3],
    }

    #[derive(Copy, Default)]
    pub struct Bursts {
        pub(super) count: u32,
        pub(super) points: f64,
        latest: Option<Burst>,
    }

    /// The times of a burst's first and last event.
    #[derive(Copy)]
    pub struct Burst {
        first: i64,
        last: i64,
    }
}

impl Activity {
    fn points_for_a_burst(self) -> f64 {
        match self {
            Self::Edit => 0.6,
            Self::Navigation => 0.25,
            Self::Terminal => 1.0,
        }
    }
}

impl Burst {
    fn goes_on_at(self, at: i64) -> bool {
        (0..BURST_GAP).contains(&(at - self.last)) && at - self.first < LONGEST_BURST
    }
}

impl ActivityPoints {
    pub(super) fn new(now: i64) -> Self {
        let bursts = Default::default();
        Self { clock: now, idle_from: now + IDLE_AFTER, working_time: 0, time_points: 0.0, bursts }
    }

    pub(super) fn record(&mut self, activity: Activity, at: i64) {
        self.advance(at);
        self.idle_from = at + IDLE_AFTER;
        let bursts = &mut self.bursts[activity as usize];
        if let Some(burst) = &mut bursts.latest
            && burst.goes_on_at(at)
        {
            burst.last = at;
        } else {
            bursts.latest = Some(Burst { first: at, last: at });
            bursts.count += 1;
            bursts.points += activity.points_for_a_burst();
        }
    }

    /// Moves the clock on. Working time adds points, and idle time lets all points decay.
    pub(super) fn advance(&mut self, to: i64) {
        let working = since(self.clock, to.min(self.idle_from));
        let idle = since(self.clock, to) - working;
        let share_left = 0.5_f64.powf(idle as f64 / HALF_LIFE as f64);
        self.working_time += working;
        self.time_points =
            (self.time_points + POINTS_FOR_A_MINUTE * working as f64 / MINUTE as f64) * share_left;
        for bursts in &mut self.bursts {
            bursts.points *= share_left;
        }
        self.clock = to;
        self.idle_from = self.idle_from.min(to + IDLE_AFTER);
    }

    pub(super) fn idle_from_now(&mut self) {
        self.idle_from = self.idle_from.min(self.clock);
    }

    pub(super) fn is_idle(&self) -> bool {
        self.clock >= self.idle_from
    }

    pub(super) fn points(&self) -> f64 {
        self.time_points + self.bursts.iter().map(|bursts| bursts.points).sum::<f64>()
    }
}
