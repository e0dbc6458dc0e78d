//! Holds the code to the "never" column of docs/architecture.md. Clippy forbids programs and sockets.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The core's layers. Each may use only those before it.
const LAYERS: &[&str] = &[
    "base", "spec", "config", "snapshot", "model", "scan", "predict", "agents", "fix", "checks", "analysis",
];

struct SourceFile {
    path: String,
    /// Without comment lines and without its unit tests.
    code: String,
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn rust_files(path: PathBuf) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.with_extension("rs")];
    }
    let entries = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
    entries
        .filter(|path| path.is_dir() || path.extension().is_some_and(|it| it == "rs"))
        .flat_map(rust_files)
        .collect()
}

/// Of a folder, or of the one file with that stem.
fn sources(place: &str) -> Vec<SourceFile> {
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let lines = text
            .lines()
            .take_while(|line| !line.starts_with("#[cfg(test)]") && !line.starts_with("#[cfg(all(test"));
        let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        SourceFile { path: path.strip_prefix(root()).unwrap().to_str().unwrap().replace('\\', "/"), code }
    };
    let files = rust_files(root().join(place)).into_iter().filter(|path| !path.ends_with("tests.rs"));
    files.map(read).collect()
}

fn layer(name: &str) -> Vec<SourceFile> {
    sources(&format!("crates/core/src/{name}"))
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

/// The modules directly below `top` that the code names, as in `top::a::X` or `top::{a, b::X}`.
fn modules_below<'a>(top: &str, code: &'a str) -> BTreeSet<&'a str> {
    let mut modules = BTreeSet::new();
    for rest in code.split(&format!("{top}::")).skip(1) {
        let Some(group) = rest.strip_prefix('{') else {
            modules.extend(words(rest).next());
            continue;
        };
        let mut depth = 0;
        let mut start = 0;
        for (at, character) in group.char_indices() {
            if depth == 0 && matches!(character, ',' | '}') {
                modules.extend(words(&group[start..at]).next());
                start = at;
            }
            match character {
                '{' => depth += 1,
                '}' if depth == 0 => break,
                '}' => depth -= 1,
                _ => {}
            }
        }
    }
    modules
}

fn assert_none(files: Vec<SourceFile>, offences: impl Fn(&SourceFile) -> Vec<&str>) {
    assert!(!files.is_empty());
    let found =
        files.iter().flat_map(|file| offences(file).into_iter().map(|it| format!("{}: {it}", file.path)));
    assert_eq!(found.collect::<Vec<_>>(), [""; 0]);
}

fn words_among<'a>(file: &'a SourceFile, forbidden: &[&str]) -> Vec<&'a str> {
    words(&file.code).filter(|word| forbidden.contains(word)).collect()
}

#[test]
fn imports_are_read_in_every_form() {
    let code = "use crate::{a, b::{X, Y}, c::d}; use crate::e::{F, G}; let _ = crate::h::i(j);";
    assert_eq!(modules_below("crate", code), ["a", "b", "c", "e", "h"].into());
}

#[test]
fn each_layer_uses_only_the_ones_before_it() {
    let top = &sources("crates/core/src/lib")[0];
    let declared: Vec<_> =
        top.code.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert_eq!(declared, LAYERS);
    for (index, name) in LAYERS.iter().enumerate() {
        assert_none(layer(name), |file| {
            let mut used: Vec<_> = modules_below("crate", &file.code).into_iter().collect();
            used.retain(|module| !LAYERS[..=index].contains(module));
            // `super` must not be a way round the list.
            let is_a_layers_top = file.path.ends_with(&format!("src/{name}/mod.rs"))
                || file.path.ends_with(&format!("src/{name}.rs"));
            if file.code.contains("super::super") || (is_a_layers_top && file.code.contains("super::")) {
                used.push("super");
            }
            used
        });
    }
}

#[test]
fn each_crate_depends_only_on_those_it_may() {
    let allowed: [(&str, &[&str]); 8] = [
        ("assist", &["handoff", "report", "tokens"]),
        ("core", &["report", "tokens"]),
        ("disk", &["core"]),
        ("graph", &["report"]),
        ("handoff", &["report", "tokens"]),
        ("live", &["assist", "core", "disk", "graph", "report", "tokens"]),
        ("report", &[]),
        ("tokens", &[]),
    ];
    let folders = fs::read_dir(root().join("crates")).unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(folders.filter(|folder| folder.is_dir()).count(), allowed.len());
    for (name, expected) in allowed {
        let manifest = fs::read_to_string(root().join(format!("crates/{name}/Cargo.toml"))).unwrap();
        let ours = manifest.lines().filter_map(|line| words(line.strip_prefix("bloodstream-")?).next());
        assert_eq!(ours.collect::<Vec<_>>(), expected, "{name}");
    }
}

#[test]
fn only_the_hosts_do_io_or_read_a_clock() {
    for name in ["assist", "core", "graph", "handoff", "report", "tokens"] {
        assert_none(sources(&format!("crates/{name}/src")), |file| {
            let mut used: Vec<_> = modules_below("std", &file.code).into_iter().collect();
            used.retain(|module| {
                ["env", "fs", "io", "net", "os", "path", "process", "thread", "time"].contains(module)
            });
            // Its requests name files for the host to open.
            used.retain(|module| !(*module == "path" && file.path.ends_with("/protocol.rs")));
            used.extend(words_among(file, &["println", "eprintln", "dbg"]));
            used
        });
    }
}

#[test]
fn the_disk_crate_never_writes() {
    let writing = [
        "append",
        "copy",
        "create",
        "create_dir",
        "create_dir_all",
        "create_new",
        "hard_link",
        "remove_dir",
        "remove_dir_all",
        "remove_file",
        "rename",
        "set_permissions",
        "write",
        "Write",
    ];
    assert_none(sources("crates/disk/src"), |file| words_among(file, &writing));
}

#[test]
fn nothing_that_holds_a_files_text_can_be_serialised() {
    for name in ["base/parse", "config", "snapshot", "model", "scan", "predict", "checks", "analysis"] {
        assert_none(layer(name), |file| words_among(file, &["Serialize"]));
    }
}

#[test]
fn only_a_scan_or_a_trial_asks_the_host() {
    for name in ["snapshot", "model", "predict", "agents", "fix", "checks"] {
        assert_none(layer(name), |file| words_among(file, &["Mailbox", "Request"]));
    }
}

#[test]
fn only_an_agents_own_file_names_its_id() {
    let ids: Vec<_> =
        bloodstream_core::registry().agents.iter().map(|agent| format!("\"{}\"", agent.id)).collect();
    let mut files: Vec<_> =
        LAYERS.iter().filter(|name| **name != "agents").flat_map(|name| layer(name)).collect();
    files.extend(
        ["crates/disk/src", "crates/graph/src", "crates/handoff/src", "crates/report/src", "src"]
            .into_iter()
            .flat_map(sources),
    );
    files.extend(sources("crates/live/src").into_iter().filter(|file| !file.path.contains("/agents/")));
    assert_none(files, |file| ids.iter().flat_map(|id| file.code.matches(id.as_str())).collect());
}

#[test]
fn only_live_is_excused_from_the_lint_against_programs_and_sockets() {
    let mut files: Vec<_> = ["assist", "core", "disk", "graph", "handoff", "report", "tokens"]
        .iter()
        .flat_map(|name| sources(&format!("crates/{name}/src")))
        .collect();
    files.extend(sources("src"));
    assert_none(files, |file| words_among(file, &["disallowed_types"]));
}
