//! Looks for the settings that would let an agent act unasked, and that Live cannot override.

use std::path::{Path, PathBuf};
use std::{env, fs};

use bloodstream_report::words::quote;
use serde_json::Value;

use crate::agents::moved_to;
use crate::agents::steering::{Effect, Sign, Steering};
use crate::settings::{Settings, fits, members};

const DEEPEST_FOLDER: usize = 8;

pub struct Found {
    pub effect: Effect,
    pub is_personal: bool,
    path: PathBuf,
    /// The key or the variable. Never a value.
    key: Option<String>,
}

impl Found {
    pub fn clause(&self) -> String {
        let what = self.key.as_deref().map(|key| format!("{} in ", quote(key))).unwrap_or_default();
        let effect = match self.effect {
            Effect::SkipsApproval => "can let it act without asking",
            Effect::StartsProgram => "can make it start a program unasked",
            Effect::Reroutes => "can bill an API key or send its requests to another address",
        };
        format!("{what}`{}` {effect}", self.path.display())
    }
}

/// A folder below which settings are looked for.
struct Base {
    folder: PathBuf,
    is_personal: bool,
}

fn own_base(steering: &Steering) -> Option<Base> {
    let own = steering.own_folder;
    let moved = own.moved_by.and_then(|(variable, below)| Some(moved_to(variable)?.join(below)));
    Some(Base { folder: moved.or_else(|| Some(env::home_dir()?.join(own.path)))?, is_personal: true })
}

/// Agents differ in how far up they look, so this goes all the way. What the home folder holds is the user's own.
fn project_bases(folder: &Path) -> Vec<Base> {
    let home = env::home_dir().and_then(|home| dunce::canonicalize(home).ok());
    let folders = folder.ancestors().filter(|folder| Some(*folder) != home.as_deref());
    folders.map(|folder| Base { folder: folder.into(), is_personal: false }).collect()
}

pub fn personal(steering: &Steering) -> Vec<Found> {
    own_base(steering).iter().flat_map(|base| found_below(steering, base)).collect()
}

pub fn in_project(steering: &Steering, folder: &Path) -> Vec<Found> {
    project_bases(folder).iter().flat_map(|base| found_below(steering, base)).collect()
}

fn found_below(steering: &Steering, base: &Base) -> Vec<Found> {
    let mut found = Vec::new();
    for hazard in steering.hazards {
        for path in hazard.files.iter().flat_map(|pattern| base.files(pattern)) {
            let key =
                |key| Found { effect: hazard.effect, is_personal: base.is_personal, path: path.clone(), key };
            found.extend(seen(&hazard.sign, &path).map(key));
        }
    }
    found
}

pub fn server_names(steering: &Steering, folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for base in project_bases(folder).into_iter().chain(own_base(steering)) {
        for (pattern, key) in steering.server_tables {
            for settings in base.files(pattern).iter().filter_map(|path| Settings::read(path)?.value) {
                let table = if key.is_empty() { &settings } else { &settings[key] };
                names.extend(members(table).map(|(name, _)| name.clone()));
            }
        }
    }
    names.sort();
    names.dedup();
    names
}

pub fn could_be_in(steering: &Steering, relative: &Path) -> bool {
    let names: Vec<String> = relative.iter().map(|name| name.to_string_lossy().to_lowercase()).collect();
    let mut patterns = steering.hazards.iter().flat_map(|hazard| hazard.files);
    patterns.any(|pattern| {
        let parts: Vec<&str> = pattern.split('/').collect();
        names.windows(parts.len()).any(|window| parts.iter().zip(window).all(|(part, name)| fits(part, name)))
    })
}

impl Base {
    fn files(&self, pattern: &str) -> Vec<PathBuf> {
        if pattern.starts_with("~/") != self.is_personal {
            return Vec::new();
        }
        let mut paths = vec![self.folder.clone()];
        for part in pattern.trim_start_matches("~/").split('/') {
            let is_named =
                |path: &PathBuf| path.file_name().is_some_and(|name| fits(part, &name.to_string_lossy()));
            paths = match part.contains('*') {
                true => paths.iter().flat_map(|folder| entries(folder)).filter(is_named).collect(),
                false => paths.iter().map(|folder| folder.join(part)).collect(),
            };
        }
        paths.iter().flat_map(|path| files_at(path, DEEPEST_FOLDER)).collect()
    }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
    paths.sort();
    paths
}

fn files_at(path: &Path, depth: usize) -> Vec<PathBuf> {
    match depth.checked_sub(1) {
        Some(depth) if path.is_dir() => {
            entries(path).iter().flat_map(|entry| files_at(entry, depth)).collect()
        }
        _ => path.is_file().then(|| path.into()).into_iter().collect(),
    }
}

/// Some if the file shows the sign, with the key that does. A file that Live cannot read may still be read by the agent.
fn seen(sign: &Sign, path: &Path) -> Option<Option<String>> {
    let text =
        || fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).unwrap_or_default();
    let is_settings =
        path.extension().is_some_and(|it| ["json", "jsonc", "toml"].iter().any(|known| it == *known));
    let in_settings =
        |find: &dyn Fn(&Value) -> Option<String>| match Settings::read(path).and_then(|it| it.value) {
            Some(settings) => find(&settings).map(Some),
            None => Some(None),
        };
    let is_among = |patterns: &[&str], name: &str| patterns.iter().any(|pattern| fits(pattern, name));
    match sign {
        Sign::Exists => Some(None),
        Sign::Text(words) => {
            Some(text()).filter(|text| words.iter().any(|word| text.contains(word))).map(|_| None)
        }
        Sign::Keys(_) if !is_settings => None,
        Sign::Keys(keys) => in_settings(&|settings| keys.iter().find_map(|key| set_key(settings, key))),
        Sign::Variables(names) if is_settings => in_settings(&|settings| {
            members(&settings["env"])
                .find(|(name, _)| is_among(names, name))
                .map(|(name, _)| format!("env.{name}"))
        }),
        Sign::Variables(names) => {
            let text = text();
            let assigned = text.lines().filter_map(|line| line.split_once(['=', ':']));
            let mut assigned = assigned.map(|(name, _)| {
                name.trim_start_matches('\u{feff}').trim().trim_start_matches("export ").trim()
            });
            assigned
                .find(|name| !name.starts_with('#') && is_among(names, name))
                .map(|name| Some(name.into()))
        }
    }
}

fn set_key(value: &Value, dotted: &str) -> Option<String> {
    let (first, rest) = dotted.split_once('.').unwrap_or((dotted, ""));
    members(value).filter(|(name, _)| fits(first, name)).find_map(|(name, member)| match rest {
        "" => is_set(member).then(|| name.clone()),
        _ => Some(format!("{name}.{}", set_key(member, rest)?)),
    })
}

fn is_set(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::Array(items) => items.iter().any(is_set),
        Value::Object(members) => members.values().any(is_set),
        _ => true,
    }
}
