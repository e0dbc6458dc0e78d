//! A file system in memory that serves a scan, and can reorder replies or fail requests.

use std::collections::{BTreeMap, BTreeSet};

use bloodstream_core::host::{
    Editor, EntryKind, Failure, HomeAccess, Input, Operation, Place, Reply, Request, Setting, Variable,
    WorkspaceFolder,
};
use bloodstream_core::{Analysis, FileRewrite, Question, Scan, Step};
use bloodstream_report::{Finding, Prediction, Report, Severity, Source};

pub const REPO: &str = "/top/repo";
pub const HOME: &str = "/top/home";
const GROWN: &str = "Longer now.\n";

#[derive(Clone)]
pub enum Node {
    File(Vec<u8>),
    Executable(Vec<u8>),
    Link(String),
    Pipe,
    Unreadable,
    UnreadableFolder,
    Vanishes,
    Grows,
}

#[derive(Clone)]
pub struct Tree {
    pub nodes: BTreeMap<String, Node>,
    folders: BTreeMap<String, BTreeSet<String>>,
    pub input: Input,
    /// Like the disks of macOS and Windows, it finds a name however its letters are written.
    pub ignores_case: bool,
}

pub fn place(path: &str) -> Place {
    Place { authority: "memory".into(), path: absolute(path) }
}

/// Paths are written as a report spells them.
pub fn absolute(path: &str) -> String {
    let full = match path.strip_prefix("~/") {
        Some(rest) => format!("{HOME}/{rest}"),
        None if path.starts_with('/') => path.into(),
        None => format!("{REPO}/{path}"),
    };
    let mut names = Vec::new();
    for name in full.split('/').filter(|name| !matches!(*name, "" | ".")) {
        match name {
            ".." => names.truncate(names.len().saturating_sub(1)),
            _ => names.push(name),
        }
    }
    format!("/{}", names.join("/"))
}

/// A git repository with these files. Contents in parentheses are as in the checks' examples.
pub fn tree(files: &[(&str, &str)]) -> Tree {
    let mut tree = Tree::bare();
    tree.add_folder(".git");
    for (path, content) in files {
        tree.write(path, content);
    }
    tree
}

impl Tree {
    pub fn bare() -> Self {
        let input = Input {
            folders: vec![WorkspaceFolder { name: "repo".into(), place: place(".") }],
            trusted: true,
            hashes_lines: true,
            home_access: HomeAccess::Reachable { home: place("~/") },
            ..Input::default()
        };
        let mut tree = Self { nodes: BTreeMap::new(), folders: BTreeMap::new(), input, ignores_case: false };
        tree.add_folder(".");
        tree.add_folder("~/");
        tree
    }

    pub fn write(&mut self, path: &str, content: &str) {
        let described = content.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let node = match described {
            Some(("open in Restricted Mode", _)) => {
                self.input.trusted = false;
                return;
            }
            Some(("unreadable", _)) => Node::Unreadable,
            Some(("unreadable folder", _)) => Node::UnreadableFolder,
            Some(("executable", text)) => Node::Executable(text.into()),
            Some(("pipe", _)) => Node::Pipe,
            Some(("grows", _)) => Node::Grows,
            Some(("vanishes", _)) => Node::Vanishes,
            Some(("UTF-16", text)) => Node::File(utf16(&format!("\u{FEFF}{text}"))),
            Some((link, _)) if link.starts_with("link to ") => Node::Link(link["link to ".len()..].into()),
            Some((size, _)) if size.ends_with(" bytes") => {
                let size = size.trim_end_matches(" bytes").parse().unwrap();
                Node::File(b"# A line of filler.\n".iter().copied().cycle().take(size).collect())
            }
            _ => Node::File(content.into()),
        };
        self.add(path, node);
    }

    /// Does nothing where a file would have to be a folder too.
    pub fn write_if_free(&mut self, path: &str, content: &str) {
        let full = absolute(path);
        let is_below = |inner: &str, outer: &str| inner.starts_with(&format!("{outer}/"));
        if !self.nodes.keys().any(|other| is_below(other, &full) || is_below(&full, other)) {
            self.write(path, content);
        }
    }

    pub fn add(&mut self, path: &str, node: Node) {
        let path = absolute(path);
        self.register(&path);
        self.nodes.insert(path, node);
    }

    pub fn remove(&mut self, path: &str) {
        let path = absolute(path);
        let (folder, name) = path.rsplit_once('/').unwrap();
        self.folders.get_mut(folder).unwrap().remove(name);
        self.nodes.remove(&path);
    }

    /// The tree after a plan's changes, each of which must start from the file as it is.
    pub fn rewritten(&self, files: &[FileRewrite]) -> Self {
        let mut tree = self.clone();
        for FileRewrite { path, before, after, .. } in files {
            assert_eq!(self.text(path), *before, "{path}");
            match after {
                Some(text) => tree.add(path, Node::File(text.clone().into())),
                None => tree.remove(path),
            }
        }
        tree
    }

    pub fn text(&self, path: &str) -> Option<String> {
        match self.nodes.get(&absolute(path))? {
            Node::File(bytes) | Node::Executable(bytes) => Some(String::from_utf8_lossy(bytes).into()),
            Node::Grows => Some(GROWN.into()),
            _ => panic!("{path} is not a file"),
        }
    }

    pub fn add_folder(&mut self, path: &str) {
        let path = absolute(path);
        self.register(&path);
        self.folders.entry(path).or_default();
    }

    fn register(&mut self, mut path: &str) {
        while let Some((folder, name)) = path.rsplit_once('/') {
            if !self.folders.entry(folder.into()).or_default().insert(name.into()) {
                return;
            }
            path = folder;
        }
    }

    fn kind(&self, path: &str) -> Option<EntryKind> {
        match self.nodes.get(path) {
            Some(Node::Link(_)) => Some(EntryKind::Link),
            Some(Node::Pipe) => Some(EntryKind::Special),
            Some(Node::UnreadableFolder) => Some(EntryKind::Folder),
            Some(_) => Some(EntryKind::File),
            None if self.folders.contains_key(path) => Some(EntryKind::Folder),
            None => None,
        }
    }

    /// It follows no link, so a scan that asks through one finds nothing.
    pub fn serve(&self, request: &Request) -> Reply {
        let asked = request.place.path.trim_end_matches('/');
        let folded = |path: &str| path.to_lowercase().replace("e\u{300}", "è");
        let mut stored = self.nodes.keys().chain(self.folders.keys());
        let same = self.ignores_case.then(|| stored.find(|path| folded(path) == folded(asked))).flatten();
        let path = same.map_or(asked, String::as_str);
        match (request.operation, self.nodes.get(path)) {
            (Operation::List, Some(Node::UnreadableFolder)) | (Operation::Read, Some(Node::Unreadable)) => {
                Reply::Failed(Failure::Denied)
            }
            (Operation::List, None) if self.folders.contains_key(path) => {
                let entries = self.folders[path]
                    .iter()
                    .rev()
                    .map(|name| (name, self.kind(&format!("{path}/{name}")).unwrap()));
                Reply::Listing(entries.collect())
            }
            (Operation::Stat, node) if self.kind(path).is_some() => {
                let size = if let Some(Node::File(bytes)) = node { bytes.len() as u64 } else { 1 };
                Reply::Stat { kind: self.kind(path).unwrap(), size }
            }
            (Operation::Read, Some(Node::File(bytes) | Node::Executable(bytes))) => {
                Reply::Bytes(bytes.clone())
            }
            (Operation::Peek, Some(node @ (Node::File(bytes) | Node::Executable(bytes)))) => Reply::Start {
                bytes: bytes.clone(),
                is_executable: Some(matches!(node, Node::Executable(_))),
            },
            (Operation::Read, Some(Node::Grows)) => Reply::Bytes(GROWN.into()),
            (Operation::Read, Some(Node::Pipe)) => panic!("{path} is a pipe, and reading it would never end"),
            (Operation::ReadLink, Some(Node::Link(target))) => Reply::Link(target.clone()),
            _ => Reply::Failed(Failure::NotFound),
        }
    }

    /// With a seed, a few replies at a time are fed, in a random order.
    pub fn analyse_with(&self, seed: Option<u64>, mut serve: impl FnMut(&Request) -> Reply) -> Analysis {
        let mut scan = Scan::new(self.input.clone());
        let mut pending = Vec::new();
        let mut random = seed.map(fastrand::Rng::with_seed);
        loop {
            match scan.advance() {
                Step::Done(analysis) => return *analysis,
                Step::Requests(requests) => pending.extend(requests),
            }
            assert!(!pending.is_empty(), "the scan waits for nothing");
            let mut held_back = 0;
            if let Some(random) = &mut random {
                random.shuffle(&mut pending);
                held_back = random.usize(..pending.len());
            }
            for request in pending.split_off(held_back) {
                scan.feed(request.id, serve(&request));
            }
        }
    }

    pub fn analyse(&self) -> Analysis {
        self.analyse_with(None, |request| self.serve(request))
    }

    pub fn scan(&self) -> Report {
        self.analyse().report().clone()
    }

    pub fn explain(&self, agent: &str, from: &str, file: Option<&str>) -> Prediction {
        let mut tree = self.clone();
        tree.input.focus = [from].into_iter().chain(file).map(place).collect();
        let question = Question {
            from: Some(place(from)),
            file: file.map(place),
            agent: Some(agent.into()),
            tool_call: None,
        };
        tree.analyse().explain(&question).unwrap().agents.remove(agent).unwrap().prediction
    }

    pub fn with_variable(mut self, name: &str, value: &str) -> Self {
        self.input.variables.push(Variable { name: name.into(), value: value.into() });
        self
    }

    /// The editor names no version, so Copilot is taken to use its Local harness.
    pub fn in_editor(
        mut self,
        settings: &[(&str, Option<serde_json::Value>, Option<serde_json::Value>)],
    ) -> Self {
        let setting = |(key, user_value, workspace_value): &(&str, Option<_>, Option<_>)| Setting {
            key: key.to_string(),
            user_value: user_value.clone(),
            workspace_value: workspace_value.clone(),
            ..Setting::default()
        };
        self.input.editor =
            Some(Editor { settings: settings.iter().map(setting).collect(), ..Editor::default() });
        self
    }
}

pub fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub fn skill(name: &str) -> String {
    format!("---\nname: {name}\ndescription: Drafts release notes.\n---\n\nList each change once.\n")
}

/// `warning dead-link AGENTS.md:3`
pub fn brief(finding: &Finding) -> String {
    let place = [finding.path.clone(), finding.line.map(|line| line.to_string())]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
    let severity = format!("{:?}", finding.severity).to_lowercase();
    format!("{severity} {} {}", finding.code, place.join(":")).trim().into()
}

pub fn findings(report: &Report) -> Vec<String> {
    report.findings.iter().map(brief).collect()
}

/// Errors and warnings.
pub fn problems(report: &Report) -> Vec<String> {
    report.findings.iter().filter(|finding| finding.severity != Severity::Info).map(brief).collect()
}

pub fn paths(report: &Report) -> Vec<&str> {
    report.sources.iter().map(|source| source.path.as_str()).collect()
}

pub fn source<'a>(report: &'a Report, path: &str) -> &'a Source {
    report
        .sources
        .iter()
        .find(|source| source.path == path)
        .unwrap_or_else(|| panic!("{path} is not in {:?}", paths(report)))
}

pub fn names(entries: &[bloodstream_report::Entry]) -> Vec<&str> {
    entries.iter().map(|entry| entry.path.as_str()).collect()
}
