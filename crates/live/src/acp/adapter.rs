//! Finds and installs the program that lets an agent speak the protocol.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::agent::steered;
use crate::agents::steering::Adapter;
use crate::process::find_program;
use crate::{Result, files};

/// Under an older Node, npm would quietly pick an older adapter.
const OLDEST_NODE: u32 = 22;

fn folder(adapter: &Adapter) -> Result<PathBuf> {
    Ok(files::personal_folder()?.join("adapters").join(format!("{}-{}", adapter.program, adapter.version)))
}

/// The one that Live installed, or else the user's own.
pub(super) fn find(adapter: &Adapter) -> Option<PathBuf> {
    let installed = |folder: PathBuf| {
        which::which_in_global(adapter.program, Some(folder.join("node_modules/.bin"))).ok()?.next()
    };
    folder(adapter).ok().and_then(installed).or_else(|| find_program(adapter.program))
}

pub(super) fn is_new_enough(adapter: &Adapter, version: &str) -> bool {
    let numbers = |version: &str| version.split('.').map_while(|it| it.parse().ok()).collect::<Vec<u32>>();
    numbers(version) >= numbers(adapter.version)
}

/// The download of one adapter, at its pinned version.
pub struct Installation(&'static Adapter);

pub fn missing(agent: &str) -> Option<Installation> {
    let (driver, steering) = steered().find(|(driver, _)| driver.id == agent)?;
    find_program(driver.program)?;
    steering.adapter.as_ref().filter(|adapter| find(adapter).is_none()).map(Installation)
}

/// Whether or not the user has one of their own.
pub fn pinned(agent: &str) -> Option<Installation> {
    steered().find(|(driver, _)| driver.id == agent)?.1.adapter.as_ref().map(Installation)
}

impl Installation {
    fn arguments(&self) -> [String; 6] {
        let package = format!("{}@{}", self.0.package, self.0.version);
        // The optional packages are copies of the agent itself.
        ["install", "--omit=optional", "--ignore-scripts", "--no-audit", "--no-fund", &package]
            .map(Into::into)
    }

    pub fn review(&self) -> Result<crate::Review> {
        Ok(crate::Review {
            question: format!("Install {} {}?", self.0.program, self.0.version),
            details: format!(
                "This agent needs an adapter, which lets Live talk to it. To download it, Live runs\n    npm {}\nin\n    {}",
                self.arguments().join(" "),
                folder(self.0)?.display()
            ),
        })
    }

    pub fn install(&self) -> Result<()> {
        let run = |program: &str, prepare: &dyn Fn(&mut Command) -> &mut Command| {
            let path = find_program(program).ok_or(format!(
                "the adapter needs Node {OLDEST_NODE}, and there is no `{program}` on PATH"
            ))?;
            prepare(&mut Command::new(&path)).output().map_err(|error| files::cannot("start", &path, &error))
        };
        let node =
            String::from_utf8_lossy(&run("node", &|it| it.arg("--version"))?.stdout).trim().to_string();
        if node.trim_start_matches('v').split('.').next().and_then(|major| major.parse().ok())
            < Some(OLDEST_NODE)
        {
            return Err(format!("the adapter needs Node {OLDEST_NODE} or later, and yours is {node}"));
        }

        // It gets its name only once it is whole.
        let folder = folder(self.0)?;
        let parent = folder.parent().unwrap_or(&folder);
        let unfinished = fs::create_dir_all(parent).and_then(|()| tempfile::tempdir_in(parent));
        let unfinished = unfinished.map_err(|error| files::cannot("write", parent, &error))?;
        files::replace(&unfinished.path().join("package.json"), "{}\n")?;
        let npm = run("npm", &|it| it.args(self.arguments()).current_dir(unfinished.path()))?;
        if !npm.status.success() {
            let complaint = String::from_utf8_lossy(&npm.stderr);
            return Err(format!(
                "npm could not install the adapter: {}",
                complaint.lines().next().unwrap_or("no cause given")
            ));
        }
        if folder.exists() { Ok(()) } else { fs::rename(&unfinished, &folder) }
            .map_err(|error| files::cannot("write", &folder, &error))
    }
}
