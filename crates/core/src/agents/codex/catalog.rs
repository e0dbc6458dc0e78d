//! The skills and subagents that Codex offers, with those of its plugins.

use super::{SPEC, skill_policy};
use crate::base::parse::data::Node;
use crate::base::parse::frontmatter::Laxity;
use crate::base::path::{ScanPath, is_plain_name};
use crate::model::marketplaces::{self, Switch};
use crate::model::plugins::{self, Plugin};
use crate::model::{ConfiguredLocation, Settings, settings_of};
use crate::predict::{Catalog, Clash, EntryRules, Listed, Offer, OnMissing, Simulation, SkillLayout};
use crate::snapshot::{FileOffset, Snapshot};
use crate::spec::Kind;
use crate::spec::plugin::{self as parts, PluginFormat};

const SKILLS: EntryRules = EntryRules {
    layout: SkillLayout {
        exact_name: true,
        depth: 6,
        inside_skills: true,
        dot_folders: false,
        at_top: true,
        linked_files: false,
    },
    forgives: Laxity::Unquoted,
    longest_name: 64,
    rejects_bom: true,
    decodes: None,
    listed: Listed::WithPath,
    clash: Clash::AllStay,
    holds_back: skill_policy::holds_back,
    ..EntryRules::SKILL
};

const SUBAGENTS: EntryRules = EntryRules { no_name: OnMissing::Drops, decodes: None, ..EntryRules::SUBAGENT };

pub static PLUGIN_FORMAT: PluginFormat = PluginFormat {
    manifests: &[".codex-plugin/plugin.json", ".claude-plugin/plugin.json"],
    own_manifest: ".codex-plugin/plugin.json",
    marketplace: Some(".agents/plugins/marketplace.json"),
    parts: &[&parts::SKILLS, &parts::HOOKS, &parts::SERVERS],
    unchecked: &[".app.json"],
    root_variables: &["PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"],
    ..PluginFormat::DEFAULT
};

/// The list of skills is measured in units of four bytes. It may have 5,440. The built-in skills' lines take
/// 50 of those, and the table of skill folders a few, by the length of their paths.
const LIST_UNITS: usize = 5_385;
const LONGEST_DESCRIPTION: usize = 1_024;
/// In bytes.
const BUILT_IN_DESCRIPTIONS: [usize; 4] = [571, 625, 107, 226];

pub fn catalog(simulation: &Simulation) {
    let listed = if sends_descriptions(simulation) { Listed::WithDescription } else { Listed::WithPath };
    let skills = EntryRules { listed, ..SKILLS };
    Catalog::new(simulation)
        .without("skills.config", disabled_skills(simulation))
        .project(simulation.repository(), &skills)
        .personal(&skills)
        .plugins(&enabled_plugins(simulation), &parts::SKILLS, &skills, true)
        .finish_within(|offers| fit(offers, listed));
    Catalog::new(simulation).project(simulation.repository(), &SUBAGENTS).personal(&SUBAGENTS).finish();
    simulation.offer_all_to_user(Kind::Prompt);
}

pub fn of_plugins(simulation: &Simulation, plugins: &[Plugin]) {
    Catalog::new(simulation).plugins(plugins, &parts::SKILLS, &SKILLS, true).finish();
}

pub fn sends_descriptions(simulation: &Simulation) -> bool {
    simulation.layers().flag(&["features", "omit_skill_descriptions"]) == Some(false)
}

/// Each by its path or its name.
fn disabled_skills<'s>(simulation: &'s Simulation) -> impl Iterator<Item = (&'s str, FileOffset)> {
    let personal =
        simulation.layers().all(&["skills", "config"]).filter(|it| it.file.reader.location.is_personal());
    personal.flat_map(|setting| {
        let disabled =
            setting.node.items().iter().filter(|it| it.get("enabled").and_then(Node::flag) == Some(false));
        let names = disabled.filter_map(|entry| entry.get("path").or(entry.get("name")));
        names.filter_map(move |name| Some((name.text()?, setting.file.place_of(name))))
    })
}

/// Each folder of skills has a short name such as `r1`.
pub fn line(offer: &Offer) -> String {
    let Offer { name, description, path, searched, .. } = offer;
    let space = if description.is_empty() { "" } else { " " };
    format!("- {name}: {description}{space}(file: r1/{})\n", path.seen_from(searched))
}

/// The descriptions share what the bare lines leave, in equal parts. A line that does not fit is left out.
fn fit(offers: &mut [Offer], listed: Listed) {
    let mut room = LIST_UNITS;
    let mut lengths =
        if listed == Listed::WithDescription { BUILT_IN_DESCRIPTIONS.to_vec() } else { Vec::new() };
    for offer in offers.iter_mut() {
        match room.checked_sub((line(offer).len() - offer.description.len()).div_ceil(4)) {
            Some(left) => room = left,
            None => offer.leave_out(),
        }
        lengths.push(offer.description.len());
    }
    let fits = |share: &usize| lengths.iter().map(|length| length.min(share)).sum::<usize>() <= room * 4;
    let shares: Vec<usize> = (1..=LONGEST_DESCRIPTION).collect();
    let share = shares.partition_point(fits);
    for offer in offers.iter_mut().filter(|offer| offer.shortening.is_none()) {
        offer.cut_description(share);
    }
}

pub fn plugin_locations(snapshot: &Snapshot) -> Vec<ConfiguredLocation> {
    let files: Vec<Settings> = settings_of(snapshot, &SPEC).collect();
    let mut locations = Vec::new();
    for switch in marketplaces::possibly_on(users_switches(snapshot, &files)) {
        locations.extend(versions_folder(snapshot, &switch).map(ConfiguredLocation::listing));
        locations.extend(installed(snapshot, &switch).iter().flat_map(|plugin| plugin.locations(snapshot)));
    }
    locations
}

pub fn enabled_plugins<'a>(simulation: &Simulation<'a>) -> Vec<Plugin<'a>> {
    let switches = users_switches(simulation.snapshot, &simulation.layers().files);
    marketplaces::switched_on(switches).filter_map(|switch| installed(simulation.snapshot, &switch)).collect()
}

fn users_switches<'a>(snapshot: &Snapshot, files: &[Settings<'a>]) -> Vec<Switch<'a>> {
    marketplaces::switches(snapshot, files, "plugins").into_iter().filter(|switch| switch.is_users).collect()
}

fn versions_folder(snapshot: &Snapshot, switch: &Switch) -> Option<ScanPath> {
    let cache = snapshot.layout.personal(&SPEC, ".codex/plugins/cache")?;
    let is_plain = is_plain_name(switch.marketplace) && is_plain_name(switch.plugin);
    is_plain.then(|| cache.join(switch.marketplace).join(switch.plugin))
}

/// The newest of its versions.
fn installed<'a>(snapshot: &Snapshot, switch: &Switch) -> Option<Plugin<'a>> {
    let folder = versions_folder(snapshot, switch)?;
    let numbers = |version: &&str| version.split('.').map(|it| it.parse().ok()).collect::<Vec<Option<u64>>>();
    let newest =
        plugins::names_in(snapshot, &folder).max_by_key(|version| (*version == "local", numbers(version)))?;
    Some(switch.plugin_at(folder.join(newest), &PLUGIN_FORMAT))
}
