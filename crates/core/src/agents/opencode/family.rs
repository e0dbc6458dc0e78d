//! The rules that opencode shares with the agents that are built on it.

use bloodstream_report::PartKind::{Framing, Listings};

use super::extra;
use crate::base::path::ScanPath;
use crate::predict::{
    Clash, EntryRules, Fault, Found, Hit, LoadDecision, LoadState, ON_THE_WAY_TO_THE_WORK, OnMissing,
    PERSONAL, Simulation, SkillLayout, Tally,
};

const NAMES: [&str; 3] = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"];

/// `own_file` is its personal `AGENTS.md`, and `folders` are those that it searches, from the top down.
pub fn instructions(simulation: &Simulation, own_file: &str, folders: &[ScanPath]) {
    let mut personal = [own_file, ".claude/CLAUDE.md"].into_iter().map(|name| simulation.find_personal(name));
    simulation.send_found(personal.find(Found::may_exist).unwrap_or(Found::No), LoadState::SENT, PERSONAL);
    send_first_name(simulation, folders);
    for settings in &simulation.layers().files {
        extra::send(simulation, settings);
    }
    for folder in &simulation.below {
        let hit = NAMES.iter().find_map(|name| simulation.find(folder, name).hit());
        // It knows a file by its name, so a link brings its target again.
        if let Some(hit) = hit.filter(|hit| hit.is_linked() || !simulation.has_sent(hit.id)) {
            simulation.add(hit.whole(LoadState::Attached, ON_THE_WAY_TO_THE_WORK));
        }
    }
}

/// A name that exists anywhere on the walk, even as an empty file, switches the later names off.
fn send_first_name(simulation: &Simulation, folders: &[ScanPath]) {
    let mut winner = Found::No;
    for name in NAMES {
        let nearest_first = folders.iter().rev();
        let searched: Vec<_> = nearest_first.map(|folder| (folder, simulation.find(folder, name))).collect();
        for (folder, found) in &searched {
            let Found::Yes(hit) = found else { continue };
            match &winner {
                Found::No => simulation.send_once(hit, LoadState::SENT, simulation.place_of(folder)),
                Found::Yes(winner) if !simulation.has_sent(hit.id) => {
                    simulation.add(switched_off(hit, winner))
                }
                Found::Yes(_) | Found::Maybe => {}
            }
        }
        if !winner.may_exist() {
            let highest = searched.into_iter().map(|(_, found)| found).rfind(Found::may_exist);
            winner = highest.unwrap_or(Found::No);
        }
    }
}

fn switched_off(loser: &Hit, winner: &Hit) -> LoadDecision {
    // CONTEXT.md is too common a name to have been meant for this agent.
    let is_a_loss =
        winner.document.is_blank() && !loser.document.is_blank() && loser.name.name() != "CONTEXT.md";
    let reason = format!("it is read only when there is no {}", winner.name.name());
    loser.ignored(reason).by(winner.id.at(0)).fault(is_a_loss.then_some(Fault::SwitchedOff))
}

pub const SKILLS: EntryRules = EntryRules {
    layout: SkillLayout {
        depth: usize::MAX,
        inside_skills: true,
        at_top: true,
        exact_name: true,
        ..SkillLayout::FLAT
    },
    no_name: OnMissing::Drops,
    empty_description: OnMissing::Improvises,
    clash: Clash::AnyWins,
    ..EntryRules::SKILL
};

pub const SUBAGENTS: EntryRules = EntryRules {
    no_frontmatter: OnMissing::Improvises,
    no_description: OnMissing::Improvises,
    empty_description: OnMissing::Improvises,
    hiding_key: |frontmatter| {
        if frontmatter.is_true("disable") {
            Some("disable")
        } else {
            (frontmatter.text("mode") == Some("primary")).then_some("mode")
        }
    },
    ..EntryRules::SUBAGENT
};

pub fn count_files_and_lists(tally: &mut Tally) {
    let simulation = tally.simulation;
    tally.mention(&simulation.start, 1);
    tally.mention(simulation.git_root().unwrap_or(&simulation.start.top()), 1);
    for file in tally.files() {
        tally.count(Framing, &format!("Instructions from: {}\n", tally.spell(&file.name)));
    }
    for (_, offer) in tally.skills() {
        tally.count_skill_element(offer, str::to_owned);
    }
    for (_, offer) in tally.subagents() {
        tally.count(Listings, &format!("- {}: {}\n", offer.name, offer.description));
    }
}
