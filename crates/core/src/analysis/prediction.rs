//! Puts one start's decisions into the report's terms.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use bloodstream_report::{Entry, PluginCost, Prediction, Spot, words};
use foldhash::HashSet;

use super::unmentioned::Unmentioned;
use crate::agents;
use crate::predict::repetition::Repetition;
use crate::predict::{self, LoadDecision, LoadState, Simulation};
use crate::snapshot::{FileOffset, Snapshot};

pub fn of(simulation: &Simulation, decisions: &[LoadDecision], repetition: &Repetition) -> Prediction {
    let snapshot = simulation.snapshot;
    let loading = agents::loading_of(simulation.agent);
    let mut prediction = Prediction {
        from: snapshot.show(&simulation.start),
        tokens: predict::start_tokens(decisions),
        repeated_tokens: repetition.wasted_tokens(&predict::sent(decisions)),
        bill: loading.map(|loading| loading.bill_for(simulation, decisions)).unwrap_or_default(),
        plugins: plugin_costs(decisions),
        ..Prediction::default()
    };
    let used = predict::used_paths(decisions);
    let unmentioned = Unmentioned::among(simulation, decisions);
    let mut said = HashSet::default();
    for decision in decisions.iter().chain(&unmentioned.own) {
        let list = match decision.state {
            LoadState::Loaded { .. } => &mut prediction.loaded,
            LoadState::Listed => &mut prediction.listed,
            LoadState::Attached => &mut prediction.attached,
            // A file that gets through one way is not "ignored" for failing another.
            LoadState::Ignored if used.contains(&decision.path) => continue,
            _ if !said.insert((&decision.path, std::mem::discriminant(&decision.state))) => continue,
            LoadState::Later(_) => &mut prediction.later,
            LoadState::Ignored => &mut prediction.ignored,
            LoadState::Unknown => &mut prediction.unknown,
        };
        list.push(entry(snapshot, decision));
    }
    prediction.listed.sort_by_key(|entry| entry.shortening.is_some());
    let for_others = |decision| Entry { for_other_agents: true, ..entry(snapshot, decision) };
    prediction.ignored.extend(unmentioned.for_other_agents.iter().map(for_others));
    if simulation.is_blind_beyond_workspace() {
        let reason = "personal and parent files were not searched".into();
        prediction.unknown.push(Entry { path: "~/".into(), reason, ..Entry::default() });
    }
    prediction
}

fn entry(snapshot: &Snapshot, decision: &LoadDecision) -> Entry {
    let (cut, again) =
        if let LoadState::Loaded { cut, again } = decision.state { (cut, again) } else { (None, false) };
    let mut reason = decision.reason.to_string();
    if snapshot.tree.is_miscased(&decision.name) {
        reason += &format!(" (as `{}`, since this disk ignores letter case)", snapshot.show(&decision.name));
    } else if decision.name != decision.path {
        reason += &format!(" (as the link `{}`)", snapshot.show(&decision.name));
    }
    Entry {
        path: snapshot.show(&decision.path),
        tokens: decision.tokens,
        reason,
        decided_by: decision.decided_by.map(|place| spot(snapshot, place)),
        truncated: cut.is_some(),
        cut_line: cut.zip(decision.file).map(|(offset, id)| snapshot.line(id, offset)),
        again,
        for_other_agents: false,
        plugin: decision.plugin.as_deref().map(words::excerpt),
        shortening: decision.offer.as_ref().and_then(|offer| offer.shortening),
    }
}

pub fn spot(snapshot: &Snapshot, FileOffset { file, offset }: FileOffset) -> Spot {
    Spot { path: snapshot.show(&snapshot[file].path), line: Some(snapshot.line(file, offset)) }
}

fn plugin_costs(decisions: &[LoadDecision]) -> Vec<PluginCost> {
    let mut by_name: BTreeMap<&str, PluginCost> = BTreeMap::new();
    for decision in decisions.iter().filter(|decision| decision.start_tokens() > 0) {
        let Some(name) = decision.plugin.as_deref() else { continue };
        let cost =
            by_name.entry(name).or_insert(PluginCost { name: words::excerpt(name), tokens: 0, files: 0 });
        cost.tokens += decision.start_tokens();
        cost.files += 1;
    }
    let mut costs: Vec<PluginCost> = by_name.into_values().collect();
    costs.sort_by_key(|cost| Reverse(cost.tokens));
    costs
}
