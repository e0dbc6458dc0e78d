//! Each limit, just under and just over: what was found stands, and the result says which was reached.

use bloodstream_core::host::{Extension, WorkspaceFolder};
use bloodstream_report::{Gap, Report};

use crate::memory::{Node, Tree, findings, paths, place, problems, tree};

fn at_and_over(limit: usize, says: &str, build: impl Fn(usize, &mut Tree)) -> Report {
    let [under, over] = [limit, limit + 1].map(|size| {
        let mut tree = Tree::bare();
        build(size, &mut tree);
        tree.scan()
    });
    assert!(under.complete, "{says}: {:?}", under.findings.iter().find(|it| it.gap.is_some()));
    let limits: Vec<_> = over.findings.iter().filter(|it| it.gap == Some(Gap::Limit)).collect();
    assert!(!over.complete && limits.len() == 1 && limits[0].message.contains(says), "{says}: {limits:?}");
    over
}

#[test]
fn sources() {
    let report = at_and_over(20_000, "20,000 agent files", |size, tree| {
        for n in 0..size {
            tree.write(&format!("a/{n}.agent.md"), "");
        }
    });
    assert_eq!(report.sources.len(), 20_000);
}

fn blob(size: usize) -> Node {
    Node::File(vec![b' '; size])
}

#[test]
fn text_in_one_file() {
    let report = at_and_over(8 << 20, "8 MiB", |size, tree| tree.add("~/.claude.json", blob(size)));
    assert_eq!(findings(&report), ["warning limit-reached ~/.claude.json"]);
}

#[test]
fn text_in_all() {
    let report = at_and_over(128 << 20, "128 MiB", |size, tree| {
        for n in 0..16 {
            tree.add(&format!("fixtures/{n}/.claude/settings.json"), blob(8 << 20));
        }
        tree.add("fixtures/z/.claude/settings.json", blob(size - (128 << 20)));
    });
    assert_eq!(report.coverage.bytes_read, 128 << 20);
}

#[test]
fn folders() {
    let report = at_and_over(200_000, "200,000 folders", |size, tree| {
        for n in 0..size - 5 {
            tree.add_folder(&format!("{}/{n}", n % 4));
        }
    });
    assert_eq!(report.coverage.folders_listed, 200_000);
}

#[test]
fn nesting() {
    let report = at_and_over(128, "128 deep", |size, tree| {
        for n in [1, size] {
            tree.write(&("a/".repeat(n) + "AGENTS.md"), "A.\n");
        }
    });
    assert_eq!(paths(&report), ["a/AGENTS.md"]);
}

#[test]
fn entries_of_one_folder() {
    let report = at_and_over(100_000, "100,000 entries", |size, tree| {
        tree.write("a/AGENTS.md", "A.\n");
        for n in 1..size {
            tree.write(&format!("a/f{n}"), "");
        }
    });
    assert_eq!(paths(&report), ["a/AGENTS.md"]);
}

#[test]
fn roots() {
    let report = at_and_over(1_000, "1,000 workspace folders", |size, tree| {
        for n in 1..size {
            tree.add_folder(&format!("/top/{n}"));
            tree.input
                .folders
                .push(WorkspaceFolder { name: n.to_string(), place: place(&format!("/top/{n}")) });
        }
    });
    assert_eq!(report.folders.len(), 1_000);
}

#[test]
fn predictions() {
    // Each start weighs the 999 rules and the folder's own file.
    let report = at_and_over(251, "only 252 starting folders", |size, tree| {
        tree.add_folder(".git");
        for n in 0..999 {
            tree.write(&format!(".claude/rules/{n}.md"), &format!("Rule {n}.\n"));
        }
        for n in 0..size {
            tree.write(&format!("{n}/CLAUDE.md"), &format!("Folder {n}.\n"));
        }
    });
    assert_eq!(report.folder_costs.len(), 252);
    assert!(report.folder_costs.iter().flat_map(|folder| &folder.agents).all(|cost| cost.certain));
}

#[test]
fn subfolders_that_one_start_explains() {
    let mut tree = Tree::bare();
    for n in 0..2001 {
        tree.write(&format!("{n}/CLAUDE.md"), &format!("Folder {n}.\n"));
    }
    let report = tree.scan();
    let claude = report.agents.iter().find(|agent| agent.id == "claude").unwrap();
    let later = &claude.starts[0].later;
    assert_eq!(later.len(), 2001);
    assert_eq!(later.iter().filter(|entry| entry.reason.contains("too many files")).count(), 1);
    assert!(report.complete);
    assert_eq!(report.folder_costs.len(), 2002);
}

#[test]
fn findings_keep_the_most_severe() {
    let report = at_and_over(1_000, "1,001 findings", |size, tree| {
        tree.write("CLAUDE.md", &(1..size).map(|n| format!("`{n}/a.ts`\n")).collect::<String>());
        for n in 1..size {
            tree.write(&format!("{n}/b.ts"), "");
        }
        tree.write("z/CLAUDE.md", "[a](a.md)\n");
    });
    assert_eq!(
        (report.findings.len(), problems(&report)),
        (1_000, vec!["warning limit-reached".into(), "warning dead-link z/CLAUDE.md:1".into()])
    );
}

#[test]
fn declarations_and_tools() {
    let names = |size| (0..size).map(|n| format!("tool{n}")).collect::<Vec<_>>();
    let report = at_and_over(1_000, "1,000 tools", |size, tree| {
        tree.input.editor.get_or_insert_default().tools = Some(names(size))
    });
    let tools = report.editor.unwrap().tools.unwrap();
    assert_eq!((tools.total, tools.items.len()), (1_001, 1_000));
    at_and_over(1_000, "1,000 declarations", |size, tree| {
        tree.input.editor.get_or_insert_default().extensions =
            Some(vec![Extension { tools: names(size), ..Extension::default() }]);
    });
}

#[test]
fn server_entries_and_their_names() {
    let servers = |key: &str, size, name: &str| {
        let entries: Vec<_> = (0..size).map(|n| format!("\"{name}{n}\": {{ \"command\": \"a\" }}")).collect();
        format!("{{ \"{key}\": {{ {} }} }}", entries.join(","))
    };
    let report = at_and_over(1_000, "1,000 MCP server entries", |size, tree| {
        tree.write(".mcp.json", &servers("mcpServers", 1_000, &"n".repeat(255)));
        tree.write(".vscode/mcp.json", &servers("servers", size - 1_000, "a"));
    });
    let [first, later] = [0, 1].map(|index| report.sources[index].mcp.as_ref().unwrap().servers.as_ref());
    assert_eq!((report.mcp.servers, report.mcp.uncounted_files, later), (1_000, 1, None));
    let longest_whole = &first.unwrap()[9].name;
    let cut = &first.unwrap()[10].name;
    assert!(longest_whole.ends_with('9') && cut.ends_with('…') && cut.chars().count() == 256);
}

#[test]
fn repetition_keeps_exact_totals_beyond_its_caps() {
    let text: String =
        (0..101).map(|n| format!("Line {n}.\n").repeat(if n == 50 { 101 } else { 2 })).collect();
    let report = tree(&[("CLAUDE.md", &text)]).scan();
    let repetition = &report.repetition;
    let worst = &report.repetition.groups[0];
    assert_eq!(
        (
            repetition.eligible_lines,
            repetition.repeated_lines,
            repetition.group_count,
            repetition.groups.len()
        ),
        (301, 200, 101, 100)
    );
    assert_eq!(
        (worst.occurrences, worst.locations.len(), worst.locations[0].line, report.complete),
        (101, 100, Some(101), true)
    );
}

#[test]
fn places_that_settings_name() {
    at_and_over(200, "more files and folders", |size, tree| {
        let names: String = (0..size).map(|n| format!("\"{n}.md\",")).collect();
        tree.write(".gemini/settings.json", &format!("{{ \"context\": {{ \"fileName\": [{names}] }} }}"));
    });
}

/// Files of 2,000 such lines each, `size` in all.
fn spread(size: usize, tree: &mut Tree, name: &str, line: &str) {
    for (index, start) in (0..size).step_by(2_000).enumerate() {
        tree.write(&format!("{index}/{name}"), &line.repeat((size - start).min(2_000)));
    }
}

#[test]
fn imports_in_all() {
    // Only Claude Code reads this name, and a bare at-word is no finding.
    at_and_over(100_000, "100,000 imports", |size, tree| {
        spread(size, tree, "CLAUDE.local.md", "Ask @ada.\n")
    });
}

#[test]
fn mentioned_paths() {
    at_and_over(100_000, "mentioned paths", |size, tree| {
        tree.write("src/a.rs", "");
        spread(size, tree, "GEMINI.md", "`src/a.rs`\n");
    });
    at_and_over(20_000, "mentioned paths", |size, tree| spread(size, tree, "GEMINI.md", "`gone/a.rs`\n"));
}

#[test]
fn entries_of_the_configuration() {
    let mistakes = |size: usize| {
        let skipped: String = (0..size).map(|n| format!("\"{n}\",")).collect();
        findings(&tree(&[(".bloodstream.jsonc", &format!("{{ \"skip\": [{skipped}] }}"))]).scan())
    };
    assert_eq!(
        (mistakes(500), mistakes(501)),
        (vec![], vec!["error config-mistake .bloodstream.jsonc:1".into()])
    );
}
