//! The program and the variables with which an agent is started. Its environment is built up from nothing, so no
//! key or address of the user's reaches it.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::agents::{Driver, Invocation};
use crate::bill;
use crate::mirror::Mirror;
use crate::process::search_path;

/// What any program needs from the system.
const SYSTEM_VARIABLES: &[&str] = &[
    "COMSPEC",
    "LANG",
    "LC_ALL",
    "LOGNAME",
    "PATHEXT",
    "PROGRAMFILES",
    "SHELL",
    "SYSTEMDRIVE",
    "SYSTEMROOT",
    "TZ",
    "USER",
    "USERNAME",
    "WINDIR",
];

/// An agent that a version manager installed is found through these, by default below the real home folder.
const VERSION_MANAGERS: &[(&str, &str)] = &[
    ("ASDF_DATA_DIR", ".asdf"),
    ("MISE_CONFIG_DIR", ".config/mise"),
    ("MISE_DATA_DIR", ".local/share/mise"),
    ("NODENV_ROOT", ".nodenv"),
    ("VOLTA_HOME", ".volta"),
];

const PROXY_VARIABLES: &[&str] =
    &["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY", "all_proxy", "http_proxy", "https_proxy"];

const FIXED: &[(&str, &str)] = &[
    ("NO_COLOR", "1"),
    ("NO_PROXY", "127.0.0.1"),
    ("no_proxy", "127.0.0.1"),
    // Agents fetch plugins with Git and npm, and SSH would not ask the proxy.
    ("GIT_ALLOW_PROTOCOL", "none"),
    ("GIT_OPTIONAL_LOCKS", "0"),
    ("npm_config_ignore_scripts", "true"),
    ("npm_config_offline", "true"),
];

/// For a program that npm installed. Asking it can take as long as measuring it.
pub fn packaged_version(driver: &Driver, program: &Path) -> Option<String> {
    let package = fs::canonicalize(program).ok()?.ancestors().nth(2)?.join("package.json");
    let manifest: Value = serde_json::from_slice(&fs::read(package).ok()?).ok()?;
    manifest["bin"].get(driver.program)?;
    bill::version_at(manifest["version"].as_str()?)
}

pub fn variables(
    driver: &Driver,
    mirror: &Mirror,
    invocation: &Invocation,
    stand_in: &str,
) -> BTreeMap<&'static str, OsString> {
    let inherited =
        |names: &'static [&'static str]| names.iter().filter_map(|&name| Some((name, env::var_os(name)?)));
    let places = mirror.places;
    let mut variables: BTreeMap<_, OsString> = inherited(SYSTEM_VARIABLES).collect();
    variables.insert("PATH", search_path());
    for &(name, default) in VERSION_MANAGERS {
        let folder = env::var_os(name).map_or_else(|| places.home.join(default), PathBuf::from);
        variables.extend(folder.is_dir().then(|| (name, folder.into())));
    }

    let home = mirror.place(&places.home);
    variables.extend(["HOME", "USERPROFILE"].map(|name| (name, home.clone().into())));
    if cfg!(windows) {
        variables.insert("APPDATA", home.join(r"AppData\Roaming").into());
        variables.insert("LOCALAPPDATA", home.join(r"AppData\Local").into());
    }
    variables.extend(["TMPDIR", "TEMP", "TMP"].map(|name| (name, mirror.temporary_folder().into())));
    variables.insert("PWD", mirror.place(&places.start).into());
    variables.insert("GIT_CEILING_DIRECTORIES", mirror.root().into());
    for (name, _) in driver.personal_folders.iter().filter_map(|folder| folder.moved_by) {
        variables.extend(mirror.moved_variable(name).map(|folder| (name, folder.into())));
    }
    for (name, value) in inherited(driver.path_variables) {
        let value = value.to_string_lossy();
        let paths = value.split(',').map(Path::new).filter(|path| path.is_absolute());
        let moved: Vec<String> = paths.map(|path| mirror.place(path).to_string_lossy().into()).collect();
        variables.insert(name, moved.join(",").into());
    }

    variables.extend(PROXY_VARIABLES.iter().map(|&name| (name, stand_in.into())));
    variables.extend(FIXED.iter().map(|&(name, value)| (name, value.into())));
    variables.extend(invocation.variables.iter().map(|(name, value)| (*name, value.into())));
    variables.extend(inherited(driver.variables));
    variables
}
