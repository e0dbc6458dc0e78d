//! The **mirror**: a throw-away copy of the user's context and settings, in which an agent is started.
//!
//! Agents write into the home folder and the project as they start, and run what the project's settings name. So
//! they get neither. A real path keeps its whole shape below the mirror's root, which preserves how the project,
//! its parents and the home folder stand to one another. No link leads out of the mirror, no file in it is
//! executable, and it holds only text and the settings that are known to be harmless.

mod context;
mod entries;
mod folder_tree;
mod git;
mod imports;
mod named_places;
mod programs;
mod refusal;
mod settings_files;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf, Prefix};
use std::{fs, io};

use bloodstream_report::words::number;

pub use self::context::ContextFile;
pub use self::programs::Access;
pub use self::refusal::refusal;
pub use self::settings_files::SettingsFile;
use crate::Result;
use crate::agents::{Driver, Surroundings};
use crate::hooks::Hook;
use crate::mcp::Server;
use crate::places::{Places, slug};

/// What agents, or the tools that they start, read in a project, beyond the places that a scan knows.
const TOOLS_NAMES: [&str; 6] = [".env", ".env.local", ".git", ".lsp.json", ".netrc", ".npmrc"];
const MOST_ENTRIES: usize = 100_000;
const MOST_BYTES: usize = 64 << 20;

pub struct Mirror<'a> {
    pub places: &'a Places,
    driver: &'static Driver,
    root: PathBuf,
    /// Every file that a request may hold text from.
    pub files: Vec<ContextFile>,
    /// From the weakest to the strongest.
    pub settings: Vec<SettingsFile>,
    /// The hooks and servers that the user has opted in to.
    pub hooks: Vec<Hook>,
    pub servers: Vec<Server>,
    /// What stands for those servers in the copied settings, by name.
    pub server_entries: serde_json::Map<String, serde_json::Value>,
    pub hooks_off: u32,
    pub servers_off: BTreeSet<String>,
    /// Files that context names, and that an agent could take for a program or for settings.
    pub withheld: BTreeSet<PathBuf>,
    /// The repository's root or, for a linked worktree, that of the checkout it belongs to.
    pub main_checkout: Option<PathBuf>,
    /// By real path, the index in `files`.
    copied: HashMap<PathBuf, usize>,
    /// The real folder behind each folder's path.
    real_folders: HashMap<PathBuf, PathBuf>,
    /// The real folders that lie in an agent's folder, or that a link in one leads to.
    agent_folders: HashSet<PathBuf>,
    created_folders: HashSet<PathBuf>,
    pending_imports: Vec<PathBuf>,
    entries_seen: usize,
    bytes_copied: usize,
    failure: Option<String>,
}

impl<'a> Mirror<'a> {
    /// `named` are the files that the scan expects this agent to consider.
    pub fn build(
        root: PathBuf,
        driver: &'static Driver,
        places: &'a Places,
        named: &[PathBuf],
        access: &Access,
    ) -> Result<Self> {
        let mut mirror = Self {
            places,
            driver,
            root,
            files: Vec::new(),
            settings: Vec::new(),
            hooks: Vec::new(),
            servers: Vec::new(),
            server_entries: serde_json::Map::new(),
            hooks_off: 0,
            servers_off: BTreeSet::new(),
            withheld: BTreeSet::new(),
            main_checkout: None,
            copied: HashMap::new(),
            real_folders: HashMap::new(),
            agent_folders: HashSet::new(),
            created_folders: HashSet::new(),
            pending_imports: Vec::new(),
            entries_seen: 0,
            bytes_copied: 0,
            failure: None,
        };
        for folder in [mirror.place(&places.home), mirror.place(&places.start), mirror.temporary_folder()] {
            mirror.create_folder(&folder);
        }
        mirror.copy_git();
        mirror.copy_personal_folders();
        mirror.copy_project_folders();
        mirror.copy_what_settings_name();
        // Other kinds of file come only now, when all of the agents' own folders are known.
        mirror.copy_named(named);
        mirror.write_settings(access);
        if let Some(complete) = driver.complete_mirror {
            complete(&mut mirror);
        }
        mirror.add_file_to_read();
        if driver.describes == Surroundings::FolderTree {
            mirror.add_folder_tree();
        }
        mirror.failure.take().map_or(Ok(mirror), Err)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn temporary_folder(&self) -> PathBuf {
        self.root.join(".tmp")
    }

    /// Where a real path lies in the mirror.
    pub fn place(&self, real: &Path) -> PathBuf {
        let mut place = self.root.clone();
        for component in crate::places::normalised(real).components() {
            match component {
                Component::Normal(name) => place.push(name),
                Component::Prefix(prefix) => match prefix.kind() {
                    Prefix::Disk(letter) | Prefix::VerbatimDisk(letter) => {
                        place.push(char::from(letter).to_string())
                    }
                    _ => place.push(slug(prefix.as_os_str().as_ref())),
                },
                Component::RootDir | Component::CurDir | Component::ParentDir => {}
            }
        }
        place
    }

    /// A request's text with the real paths that it would have had outside the mirror.
    pub fn with_real_paths(&self, text: &str) -> String {
        let mut text = text.to_string();
        for real in [&self.places.start, &self.places.home] {
            let volume = real.ancestors().last().unwrap_or(real);
            let mirrored = self.place(volume);
            let volume = volume.to_string_lossy();
            let volume = volume.trim_end_matches(['/', '\\']);
            text = text
                .replace(&*mirrored.to_string_lossy(), volume)
                .replace(&slug(&mirrored), &slug(volume.as_ref()));
        }
        text
    }

    /// Writes a new file at a path in the mirror. One that is already there stays as it is.
    pub fn create(&mut self, place: &Path, bytes: &[u8]) {
        self.bytes_copied += bytes.len();
        if self.bytes_copied > MOST_BYTES {
            return self.fail(format!("its files are larger than {} MiB together", MOST_BYTES >> 20));
        }
        self.create_folder(place.parent().unwrap_or(place));
        let written = fs::File::create_new(place).and_then(|mut file| io::Write::write_all(&mut file, bytes));
        self.check(written);
    }

    /// Writes the copy of a real file. Through links, it may already have been copied whole under another name.
    pub fn replace(&mut self, real: &Path, bytes: &[u8]) {
        let place = self.place(real);
        let _ = fs::remove_file(&place);
        self.create(&place, bytes);
    }

    fn create_folder(&mut self, place: &Path) {
        if self.created_folders.insert(place.into()) {
            self.check(fs::create_dir_all(place));
        }
    }

    /// Makes the link at the real path `link` lead to the mirror's copy of `target`.
    fn create_link(&mut self, link: &Path, target: &Path) {
        let (link, copy) = (self.place(link), self.place(target));
        self.create_folder(link.parent().unwrap_or(&link));
        if target.is_dir() {
            self.create_folder(&copy);
        }
        #[cfg(unix)]
        self.check(std::os::unix::fs::symlink(copy, link));
        #[cfg(windows)]
        self.check(if target.is_dir() {
            std::os::windows::fs::symlink_dir(copy, link)
        } else {
            std::os::windows::fs::symlink_file(copy, link)
        });
    }

    /// The real folder behind a path. The links on the way are made in the mirror too.
    fn follow_folder(&mut self, path: &Path) -> Option<PathBuf> {
        if let Some(real) = self.real_folders.get(path) {
            return Some(real.clone());
        }
        let Some(parent) = path.parent() else { return Some(path.into()) };
        let here = self.follow_folder(parent)?.join(path.file_name()?);
        let here = self.as_listed(here);
        let mut real = here.clone();
        if fs::symlink_metadata(&here).ok()?.is_symlink() {
            real = dunce::canonicalize(&here).ok().filter(|real| real.is_dir())?;
            self.create_link(&here, &real);
            if self.is_in_an_agents_folder(&here) {
                self.agent_folders.insert(real.clone());
            }
        }
        self.real_folders.insert(path.into(), real.clone());
        Some(real)
    }

    /// Where a disk ignores letter case, a file of the project would otherwise be known under several names.
    fn as_listed(&self, path: PathBuf) -> PathBuf {
        let listed = || {
            let name = path.file_name()?;
            let folder = path.parent().filter(|folder| folder.starts_with(self.places.project()))?;
            let spellings = [name.to_ascii_lowercase(), name.to_ascii_uppercase()];
            spellings.iter().all(|it| folder.join(it).exists()).then_some(())?;
            let alike =
                fs::read_dir(folder).ok()?.flatten().filter(|it| it.file_name().eq_ignore_ascii_case(name));
            alike.min_by_key(|it| it.file_name() != name).map(|it| it.path())
        };
        listed().unwrap_or(path)
    }

    /// Whether an agent may take what lies there for settings or code. Outside the project, any hidden name counts.
    fn is_in_an_agents_folder(&self, path: &Path) -> bool {
        let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
        let is_an_agents = |name: &OsStr| {
            is_hidden(name) && agents_names().chain(TOOLS_NAMES).any(|known| name.eq_ignore_ascii_case(known))
        };
        let is_named_so = match path.strip_prefix(self.places.project()) {
            Ok(inside) => inside.iter().any(is_an_agents),
            Err(_) => path.iter().any(is_hidden),
        };
        is_named_so || path.ancestors().any(|folder| self.agent_folders.contains(folder))
    }

    /// A real folder's entries, by name. There are none once the limit is reached.
    fn entries(&mut self, folder: &Path) -> Vec<fs::DirEntry> {
        let room = MOST_ENTRIES.saturating_sub(self.entries_seen);
        let mut entries: Vec<_> =
            fs::read_dir(folder).into_iter().flatten().flatten().take(room + 1).collect();
        self.entries_seen += entries.len();
        if entries.len() > room {
            self.fail(format!("its folders hold more than {} entries", number(MOST_ENTRIES)));
            return Vec::new();
        }
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        entries
    }

    fn check(&mut self, outcome: io::Result<()>) {
        match outcome {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => self.fail(error.to_string()),
            _ => {}
        }
    }

    fn fail(&mut self, cause: String) {
        self.failure.get_or_insert(cause);
    }
}

/// The first name of each place where any agent is known to look.
fn agents_names() -> impl Iterator<Item = &'static str> {
    let locations = bloodstream_core::registry().agents.iter().flat_map(|agent| agent.locations);
    locations.filter(|location| !location.is_managed()).filter_map(|location| location.path.split('/').next())
}
