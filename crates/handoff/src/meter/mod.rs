//! The context meter: an estimate, from 0 to 100, of how heavy the chat has become.
//!
//! No editor API shows a chat's real size. The meter sees only when something was edited, visited or run,
//! never what, and its score does not depend on how often it is asked.

mod display;
mod load;

pub use display::{MenuEntry, MeterDisplay};
pub use load::Activity;
use load::Load;

use super::digest::AgentDigest;
use super::time::{HOUR, MINUTE, since};

const LONGEST_SNOOZE: i64 = 24 * HOUR;
const TOKENS_FOR_A_POINT: f64 = 1000.0;
const MOST_START_POINTS: f64 = 40.0;
/// What activity counts for when nothing shows that an agent takes part in it.
const DAMPING: f64 = 0.5;

/// Agents of which Bloodstream knows nothing else.
const OTHER_EXTENSIONS: &[&str] = &["sourcegraph.amp", "augment.vscode-augment"];
const OTHER_EDITORS: &[&str] = &["trae"];

/// What shows that one of the agents that Bloodstream knows is at work.
pub struct KnownAgents {
    pub chat_extensions: Vec<&'static str>,
    /// Words in the name of an editor that has an agent built in.
    pub editors: Vec<&'static str>,
}

exchanged! {
    /// The shell keeps it between readings, in memory only.
    pub struct MeterState {
        load: Load,
        /// The user's word, which overrides detection.
        using_ai: Option<bool>,
        warned_at: Option<i64>,
        snoozed_until: Option<i64>,
    }

    /// What has happened since the last reading, and how things stand.
    #[derive(Default)]
    pub struct MeterInput {
        pub now: i64,
        /// Absent when the meter starts.
        pub state: Option<MeterState>,
        /// Oldest first.
        pub events: Vec<(Activity, i64)>,
        pub action: Option<MeterAction>,
        pub threshold: f64,
        pub cooldown_minutes: f64,
        pub editor: String,
        pub active_extensions: Vec<String>,
        /// From the last scan.
        pub agents: Vec<AgentDigest>,
    }

    #[derive(Copy)]
    pub enum MeterAction {
        NewChat,
        UsingAi(bool),
        /// In minutes; zero ends a snooze.
        Snooze(u32),
    }

    pub struct MeterReading {
        pub state: MeterState,
        pub score: u8,
        pub display: MeterDisplay,
        /// To be shown now, once.
        pub warning: Option<String>,
    }
}

/// What a score is made of.
struct Score<'a> {
    /// The agent whose start costs most, and its tokens.
    start: Option<(&'a str, u32)>,
    damped: bool,
    load: &'a Load,
}

pub fn read_meter(input: &MeterInput, known: &KnownAgents) -> MeterReading {
    let now = input.now;
    let fresh = || MeterState { load: Load::new(now), using_ai: None, warned_at: None, snoozed_until: None };
    let mut state = input.state.clone().unwrap_or_else(fresh);
    let counting = state.using_ai != Some(false);
    for &(activity, at) in input.events.iter().filter(|_| counting) {
        state.load.record(activity, at.min(now));
    }
    state.load.advance(now);
    match input.action {
        Some(MeterAction::NewChat) => state.load = Load::new(now),
        Some(MeterAction::UsingAi(using)) => state.using_ai = Some(using),
        Some(MeterAction::Snooze(minutes)) => state.snoozed_until = Some(now + i64::from(minutes) * MINUTE),
        None => {}
    }
    if state.using_ai == Some(false) {
        state.load.rest();
    }
    // Clamped at every reading, so that setting the clock back cannot prolong either.
    state.snoozed_until =
        state.snoozed_until.filter(|&end| end > now).map(|end| end.min(now + LONGEST_SNOOZE));
    state.warned_at = state.warned_at.map(|at| at.min(now));

    let damped = state.using_ai.is_none() && !detects_agent(input, known);
    let parts = Score { start: costliest_start(input), damped, load: &state.load };
    let score = parts.total();
    let heeded = state.snoozed_until.is_none() && state.using_ai != Some(false);
    let heavy = heeded && f64::from(score) >= input.threshold;
    let display = display::of(&parts, &state, heavy, input);

    // The cooldown was the old chat's. It stays if even an empty chat is heavy, or the warning would repeat at once.
    if input.action == Some(MeterAction::NewChat) && f64::from(score) < input.threshold {
        state.warned_at = None;
    }
    let cooldown = input.cooldown_minutes.max(1.0) * MINUTE as f64;
    let cooled = state.warned_at.is_none_or(|at| since(at, now) as f64 >= cooldown);
    let mut warning = None;
    if heavy && cooled && !state.load.is_idle() {
        state.warned_at = Some(now);
        warning = Some(format!(
            "Your chat has probably grown long (an estimated {score} of 100). A new chat may answer better."
        ));
    }
    MeterReading { state, score, display, warning }
}

impl Score<'_> {
    fn start_points(&self) -> f64 {
        self.start.map_or(0.0, |(_, tokens)| (f64::from(tokens) / TOKENS_FOR_A_POINT).min(MOST_START_POINTS))
    }

    fn weight(&self) -> f64 {
        if self.damped { DAMPING } else { 1.0 }
    }

    fn total(&self) -> u8 {
        (self.start_points() + self.weight() * self.load.points()).round().min(100.0) as u8
    }
}

/// An agent in a terminal has no extension, so a workspace that is set up for one counts too.
fn detects_agent(input: &MeterInput, known: &KnownAgents) -> bool {
    let editor = input.editor.to_lowercase();
    let is_agent = |id: &String| {
        known.chat_extensions.iter().chain(OTHER_EXTENSIONS).any(|other| id.eq_ignore_ascii_case(other))
    };
    known.editors.iter().chain(OTHER_EDITORS).any(|name| editor.contains(name))
        || input.active_extensions.iter().any(is_agent)
        || input.agents.iter().any(AgentDigest::in_use)
}

fn costliest_start(input: &MeterInput) -> Option<(&str, u32)> {
    let agents = input.agents.iter();
    let starts = agents.flat_map(|agent| agent.starts.iter().map(move |start| (agent, start.tokens)));
    let (agent, tokens) = starts.max_by_key(|(agent, tokens)| (agent.in_use(), *tokens))?;
    Some((&agent.name, tokens))
}
