//! Puts one start's outcomes into the report's terms.

use foldhash::HashSet;

use super::unmentioned::Unmentioned;
use crate::predict::{self, Fate, Outcome, Session};
use crate::repetition::Repetition;
use crate::report::{Entry, Prediction, Spot};
use crate::snapshot::Snapshot;

pub fn of(session: &Session, outcomes: &[Outcome], repetition: &Repetition) -> Prediction {
    let snapshot = session.snapshot;
    let mut prediction = Prediction {
        from: snapshot.show(&session.start),
        tokens: predict::start_tokens(outcomes),
        repeated_tokens: repetition.wasted_tokens(&predict::sent(outcomes)),
        ..Prediction::default()
    };
    let used = predict::used_paths(outcomes);
    let (unmentioned, mut said) = (Unmentioned::among(session, outcomes), HashSet::default());
    for outcome in outcomes.iter().chain(&unmentioned.own) {
        let list = match outcome.fate {
            Fate::Loaded { .. } => &mut prediction.loaded,
            Fate::Listed => &mut prediction.listed,
            // A file that gets through one way is not "ignored" for failing another.
            Fate::Ignored if used.contains(&outcome.path) => continue,
            _ if !said.insert((&outcome.path, std::mem::discriminant(&outcome.fate))) => continue,
            Fate::Attached => &mut prediction.attached,
            Fate::Later(_) => &mut prediction.later,
            Fate::Ignored => &mut prediction.ignored,
            Fate::Unknown => &mut prediction.unknown,
        };
        list.push(entry(snapshot, outcome));
    }
    let for_others = |outcome| Entry { for_other_agents: true, ..entry(snapshot, outcome) };
    prediction.ignored.extend(unmentioned.for_other_agents.iter().map(for_others));
    if session.is_blind_beyond_workspace() {
        let reason = "personal and parent files were not searched".into();
        prediction.unknown.push(Entry { path: "~/".into(), reason, ..Entry::default() });
    }
    prediction
}

fn entry(snapshot: &Snapshot, outcome: &Outcome) -> Entry {
    let (cut, again) =
        if let Fate::Loaded { cut, again } = outcome.fate { (cut, again) } else { (None, false) };
    let mut reason = outcome.reason.to_string();
    if outcome.name != outcome.path {
        reason += &format!(" (as the link `{}`)", snapshot.show(&outcome.name));
    }
    let spot = |(id, offset)| Spot {
        path: snapshot.show(&snapshot[id].path),
        line: Some(snapshot.line(id, offset)),
    };
    Entry {
        path: snapshot.show(&outcome.path),
        tokens: outcome.tokens,
        reason,
        decided_by: outcome.decided_by.map(spot),
        truncated: cut.is_some(),
        cut_line: cut.zip(outcome.file).map(|(offset, id)| snapshot.line(id, offset)),
        again,
        for_other_agents: false,
    }
}
