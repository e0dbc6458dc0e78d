//! The skills, commands and subagents that Copilot CLI offers, with those of its plugins.

use super::SPEC;
use crate::agents::claude;
use crate::base::limits;
use crate::base::parse::Document;
use crate::base::parse::data::Node;
use crate::base::parse::frontmatter::Laxity;
use crate::model::marketplaces::{self, Marketplace, Switch};
use crate::model::plugins::Plugin;
use crate::model::{ConfiguredLocation, Settings, settings_of};
use crate::predict::{
    Catalog, DescriptionLimit, EntryRules, MANUAL_ONLY, Offer, OnMissing, Simulation, SkillLayout, escape_xml,
};
use crate::snapshot::Snapshot;
use crate::spec::Kind;
use crate::spec::plugin::{self as parts, PluginFormat, PluginPart};

const SKILLS: EntryRules = EntryRules {
    layout: SkillLayout {
        depth: usize::MAX,
        dot_folders: false,
        at_top: true,
        exact_name: true,
        ..SkillLayout::FLAT
    },
    forgives: Laxity::Strict,
    no_description: OnMissing::Improvises,
    empty_description: OnMissing::Improvises,
    longest_name: 64,
    longest_description: Some(DescriptionLimit::DropsOver(1_024)),
    hidden_by: &[MANUAL_ONLY],
    refusal: list_as_hint,
    improvise: opening_text,
    ..EntryRules::SKILL
};

/// These files are written for Claude Code, so what keeps one out is no fault.
const COMMANDS: EntryRules = EntryRules {
    hidden_by: &[MANUAL_ONLY],
    refusal: |document| {
        let frontmatter = document.frontmatter();
        if frontmatter.laxity > Laxity::Strict {
            Some("its frontmatter is not valid YAML")
        } else if frontmatter.text("name").is_some_and(|name| name.starts_with('/')) {
            Some("its `name` starts with a `/`")
        } else {
            list_as_hint(document)
        }
    },
    improvise: opening_text,
    appends: None,
    ..claude::COMMANDS
};

const SUBAGENTS: EntryRules = EntryRules {
    forgives: Laxity::Strict,
    decodes: None,
    hidden_by: &[MANUAL_ONLY],
    hiding_key: |frontmatter| (frontmatter.field("infer")?.node.flag() == Some(false)).then_some("infer"),
    ..EntryRules::SUBAGENT
};

/// The first three lines that are no headings, as one line.
fn opening_text(document: &Document) -> String {
    let lines =
        document.body().lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.take(3).flat_map(|line| " ".chars().chain(line.chars())).skip(1).take(1_024).collect()
}

fn list_as_hint(document: &Document) -> Option<&'static str> {
    let hint = document.frontmatter().field("argument-hint")?;
    hint.node.is_list().then_some("its `argument-hint` has brackets and no quotes, which makes it a list")
}

pub static PLUGIN_FORMAT: PluginFormat = PluginFormat {
    manifests: &["plugin.json", ".github/plugin/plugin.json", ".claude-plugin/plugin.json"],
    // Many programs have a `plugin.json`, so that name alone shows nothing.
    own_manifest: ".github/plugin/plugin.json",
    marketplace: Some(".github/plugin/marketplace.json"),
    parts: &[
        &parts::SKILLS,
        &parts::COMMANDS,
        &parts::SUBAGENTS,
        &parts::HOOKS,
        &HOOKS_AT_THE_TOP,
        &parts::SERVERS,
    ],
    unchecked: &["lsp.json", "extensions"],
    root_variables: &["PLUGIN_ROOT", "COPILOT_PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"],
    required: &["name"],
    ..PluginFormat::DEFAULT
};

static HOOKS_AT_THE_TOP: PluginPart = PluginPart { usual_place: "hooks.json", ..parts::HOOKS };

/// The characters for whole entries, and then for bare names.
const ENTRY_CHARACTERS: usize = 15_000;
const NAME_CHARACTERS: usize = 4_954;
/// The built-in skills stand between the user's skills and commands.
const BUILT_IN_CHARACTERS: usize = 767;
const SWITCHES: &str = "enabledPlugins";

pub fn catalog(simulation: &Simulation) {
    // Outside a repository it goes on up, as far as the home folder.
    let folders = simulation.repository_or_all();
    let home = folders.iter().position(|folder| Some(folder) == simulation.home());
    let folders = &folders[home.filter(|_| simulation.git_root().is_none()).map_or(0, |index| index + 1)..];
    let plugins = enabled_plugins(simulation);
    Catalog::new(simulation)
        .without("disabledSkills", simulation.layers().texts(&["disabledSkills"]))
        .project(folders, &SKILLS)
        .personal(&SKILLS)
        .plugins(&plugins, &parts::SKILLS, &SKILLS, false)
        .project(folders, &COMMANDS)
        .plugins(&plugins, &parts::COMMANDS, &COMMANDS, false)
        .finish_within(fit);
    Catalog::new(simulation)
        .project(folders, &SUBAGENTS)
        .personal(&SUBAGENTS)
        .plugins(&plugins, &parts::SUBAGENTS, &SUBAGENTS, true)
        .finish();
}

pub fn of_plugins(simulation: &Simulation, plugins: &[Plugin]) {
    let skills = Catalog::new(simulation).plugins(plugins, &parts::SKILLS, &SKILLS, false);
    skills.plugins(plugins, &parts::COMMANDS, &COMMANDS, false).finish();
    Catalog::new(simulation).plugins(plugins, &parts::SUBAGENTS, &SUBAGENTS, true).finish();
}

pub fn element(offer: &Offer) -> String {
    let (name, description) = (escape_xml(&offer.name), escape_xml(&offer.description));
    let origin = if offer.is_personal { "user" } else { "project" };
    format!(
        "<skill>\n  <name>{name}</name>\n  <description>{description}</description>\n  \
         <location>{origin}</location>\n</skill>"
    )
}

/// From the first entry that does not fit, only names follow, and then only their number.
fn fit(offers: &mut [Offer]) {
    let (mut entries, mut names) = (0, 0);
    for offer in offers {
        entries += element(offer).chars().count();
        let built_in = if offer.kind == Kind::Prompt { BUILT_IN_CHARACTERS } else { 0 };
        if entries + built_in <= ENTRY_CHARACTERS {
            continue;
        }
        names += offer.name.chars().count() + ", ".len();
        if names <= NAME_CHARACTERS { offer.drop_description() } else { offer.leave_out() }
    }
}

pub fn plugin_locations(snapshot: &Snapshot) -> Vec<ConfiguredLocation> {
    let files: Vec<Settings> = settings_of(snapshot, &SPEC).collect();
    let mut locations = Vec::new();
    let mut plugins = installed(snapshot, &files);
    for switch in marketplaces::possibly_on(marketplaces::switches(snapshot, &files, SWITCHES)) {
        let marketplace = Marketplace::declared(snapshot, &files, switch.marketplace);
        locations.extend(marketplace.iter().flat_map(|marketplace| marketplace.locations(snapshot)));
        plugins.extend(in_a_local_marketplace(snapshot, &files, &switch));
    }
    locations.extend(plugins.iter().flat_map(|plugin| plugin.locations(snapshot)));
    locations
}

pub fn enabled_plugins<'a>(simulation: &Simulation<'a>) -> Vec<Plugin<'a>> {
    let (snapshot, files) = (simulation.snapshot, &simulation.layers().files);
    let switches = marketplaces::switches(snapshot, files, SWITCHES);
    let mut plugins = installed(snapshot, files);
    plugins.retain(|plugin| {
        switches.iter().rfind(|switch| switch.plugin == plugin.name).is_none_or(|it| it.is_on)
    });
    for switch in marketplaces::switched_on(switches) {
        if let Some(source) = in_a_local_marketplace(snapshot, files, &switch) {
            plugins.retain(|plugin| plugin.name != source.name);
            plugins.push(source);
        }
    }
    plugins
}

fn in_a_local_marketplace<'a>(
    snapshot: &'a Snapshot,
    files: &[Settings],
    switch: &Switch,
) -> Option<Plugin<'a>> {
    Marketplace::declared(snapshot, files, switch.marketplace)?.plugin(snapshot, switch, &PLUGIN_FORMAT)
}

fn installed<'a>(snapshot: &Snapshot, files: &[Settings]) -> Vec<Plugin<'a>> {
    let mut plugins = Vec::new();
    for settings in files.iter().filter(|settings| settings.is_users(snapshot)) {
        let entries = settings.root.get("installedPlugins").map_or(&[][..], Node::items);
        let enabled = entries.iter().filter(|entry| entry.get("enabled").and_then(Node::flag) != Some(false));
        plugins.extend(enabled.take(limits::PLUGINS).filter_map(|entry| {
            Some(Plugin {
                name: entry.get("name")?.text()?.into(),
                root: snapshot.layout.locate_for_user(entry.get("cache_path")?.text()?)?,
                is_users: true,
                switch: Some(settings.place_of(entry)),
                entry: None,
                format: &PLUGIN_FORMAT,
            })
        }));
    }
    plugins
}
