//! Scans on disks like those of macOS and Windows.

use bloodstream_core::host::{Alias, HomeAccess};
use bloodstream_report::Report;

use crate::memory::{Tree, findings, names, paths, place, problems, skill, tree};

fn on_macos(files: &[(&str, &str)]) -> Tree {
    let mut tree = tree(files);
    tree.ignores_case = true;
    tree
}

#[test]
fn an_agent_opens_a_name_in_any_case_where_the_disk_does() {
    let files = [("claude.md", "Be brief.\n"), ("AGENTS.md", "Be kind.\n")];
    assert_eq!(names(&tree(&files).explain("claude", ".", None).loaded), ["AGENTS.md"]);
    let loaded = on_macos(&files).explain("claude", ".", None).loaded;
    assert_eq!(names(&loaded), ["claude.md"]);
    assert!(loaded[0].reason.ends_with("(as `CLAUDE.md`, since this disk ignores letter case)"));

    let rules = on_macos(&[
        (".Claude/Rules/a.md", "Be brief.\n"),
        ("CLAUDE.md", "@Docs/B.md\n"),
        ("docs/b.md", "B.\n"),
    ]);
    assert_eq!(
        names(&rules.explain("claude", ".", None).loaded),
        ["CLAUDE.md", "docs/b.md", ".Claude/Rules/a.md"]
    );
    assert_eq!(rules.scan().edges.len(), 1);
}

/// The real agents did the same on exFAT.
#[test]
fn only_some_agents_find_a_skill_whose_file_is_in_lower_case() {
    let tree = on_macos(&[(".agents/skills/notes/skill.md", &skill("notes")), ("Qwen.md", "Be brief.\n")]);
    let lists_it = |agent: &&str| !tree.explain(agent, ".", None).listed.is_empty();
    let agents = ["cline", "codex", "copilot-cli", "gemini", "kilo", "opencode", "pi", "qwen"];
    assert_eq!(agents.into_iter().filter(lists_it).collect::<Vec<_>>(), ["cline", "gemini", "pi", "qwen"]);
    assert_eq!(names(&tree.explain("qwen", ".", None).loaded), ["Qwen.md"]);
}

#[test]
fn what_would_fail_on_linux_is_still_found() {
    let notes = skill("notes");
    for files in [
        &[("claude.md", "Be brief.\n"), (".claude/settings.json", "{}")][..],
        &[("CLAUDE.md", "@Docs/b.md\n\nSee [it](docs/B.md).\n"), ("docs/b.md", "B.\n")],
        &[(".claude/Rules/a.md", "Be brief.\n")],
        &[(".claude/skills/notes/skill.md", &notes)],
    ] {
        let (linux, macos) = (tree(files).scan(), on_macos(files).scan());
        assert!(!problems(&linux).is_empty());
        assert_eq!(findings(&macos), findings(&linux));
        let remedies =
            |report: &Report| report.findings.iter().map(|it| it.remedy.clone()).collect::<Vec<_>>();
        assert_eq!(remedies(&macos), remedies(&linux));
    }
}

#[test]
fn an_accent_is_found_in_either_form_where_the_disk_does() {
    let files = [("CLAUDE.md", "@docs/règles.md\n"), ("docs/re\u{300}gles.md", "Sois bref.\n")];
    assert_eq!(problems(&on_macos(&files).scan()), [""; 0]);
    assert_eq!(on_macos(&files).explain("claude", ".", None).loaded.len(), 2);
    assert!(problems(&tree(&files).scan())[0].contains("import-fails"));
}

/// The editor was opened on `given`, which is really `C:\Users\Me\app`.
fn on_windows(given: &str, files: &[(&str, &str)]) -> Tree {
    let mut tree = Tree::bare();
    tree.ignores_case = true;
    tree.input.windows = true;
    tree.input.folders[0].place = place(given);
    tree.input.home_access = HomeAccess::Reachable { home: place("/c:/Users/Me") };
    tree.input.aliases = vec![Alias { given: place(given), real: place("/c:/Users/Me/app") }];
    files.iter().for_each(|(path, contents)| tree.write(path, contents));
    tree
}

#[test]
fn the_home_folder_is_one_folder_under_two_spellings() {
    let files =
        [("/c:/Users/Me/.claude/CLAUDE.md", "Be brief.\n"), ("/c:/Users/Me/app/AGENTS.md", "Be kind.\n")];
    let report = on_windows("/c:/users/me/app", &files).scan();
    assert_eq!((paths(&report), problems(&report)), (vec!["AGENTS.md", "~/.claude/CLAUDE.md"], vec![]));
}

#[test]
fn a_junction_stays_inside_under_another_spelling_or_drive() {
    for given in ["/c:/users/me/app", "/s:/app"] {
        let (link, file) =
            (format!("{given}/.claude/skills/s"), format!("{given}/.agents/skills/s/SKILL.md"));
        let files =
            [(link.as_str(), "(link to C:\\Users\\ME\\app\\.agents\\skills\\s)"), (&file, &skill("s"))];
        let report = on_windows(given, &files).scan();
        assert_eq!(findings(&report), [""; 0], "{given}");
        assert!(report.sources[0].uses.iter().any(|it| it.agent == "claude"));
    }
}

#[test]
fn a_path_without_a_drive_stays_on_the_workspaces() {
    let tree = on_windows("/c:/Users/Me/app", &[("/c:/Users/Me/moved/AGENTS.md", "Be brief.\n")]);
    assert_eq!(paths(&tree.with_variable("CODEX_HOME", "\\Users\\Me\\moved").scan()), ["~/moved/AGENTS.md"]);
}

#[test]
fn devins_personal_files_are_in_appdata() {
    let tree = tree(&[("~/AppData/Roaming/devin/AGENTS.md", "Be brief.\n")]);
    let prediction =
        tree.with_variable("APPDATA", "/top/home/AppData/Roaming").explain("windsurf", ".", None);
    assert_eq!(names(&prediction.loaded), ["~/AppData/Roaming/devin/AGENTS.md"]);
}
