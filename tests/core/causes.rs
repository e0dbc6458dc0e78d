//! One cause is one problem, and its message names the file to blame.

use crate::memory::{findings, skill, tree};

#[test]
fn a_large_root_file_is_blamed_for_the_files_that_it_crowds_out() {
    let mut tree = tree(&[("AGENTS.md", "(30000 bytes)")]);
    for package in 0..18 {
        tree.write(&format!("packages/p{package}/AGENTS.md"), "(5000 bytes)");
    }
    let report = tree.scan();
    assert_eq!(report.findings.len(), 18);
    let first = &report.findings[0];
    assert!(report.findings.iter().all(|finding| finding.cause == first.cause));
    let cause = first.cause.as_ref().unwrap();
    assert_eq!(cause.path, "AGENTS.md");
    assert!(
        cause.message.contains("at most 32,768 bytes") && cause.message.contains("takes 30,000"),
        "{cause:?}"
    );
    assert_eq!(
        first.message,
        "Codex cuts this file off at this line when it starts in `packages/p0`: it shares a limit of 32,768 bytes \
         with `AGENTS.md`, so only 2,768 of its 5,000 bytes fit."
    );
}

#[test]
fn a_file_that_would_not_fit_alone_is_its_own_cause_and_names_what_it_drops() {
    let report =
        tree(&[("AGENTS.md", "(20000 bytes)"), ("a/AGENTS.md", "(40000 bytes)"), ("a/b/AGENTS.md", "B.\n")])
            .scan();
    let [finding] = &report.findings[..] else { panic!("{:?}", findings(&report)) };
    assert_eq!((finding.path.as_deref(), &finding.cause), (Some("a/AGENTS.md"), &None));
    assert!(finding.message.ends_with("it also drops `a/b/AGENTS.md`."), "{}", finding.message);
}

#[test]
fn skills_sorted_into_subfolders_have_one_cause_and_each_says_where_it_belongs() {
    let report = tree(&[
        (".claude/skills/team/notes/SKILL.md", &skill("notes")),
        (".claude/skills/ops/deploy/SKILL.md", &skill("deploy")),
    ])
    .scan();
    let causes: Vec<_> = report.findings.iter().map(|it| it.cause.as_ref().unwrap()).collect();
    assert_eq!((causes[0].path.as_str(), causes[0]), (".claude/skills", causes[1]));
    assert_eq!(report.findings[0].remedy, "Move `.claude/skills/ops/deploy` to `.claude/skills/deploy`.");
}

#[test]
fn a_message_names_the_key_that_it_means() {
    let message = |fields: &str| {
        let report = tree(&[(".agents/skills/a/SKILL.md", &format!("---\nname: a\n{fields}\n---\n"))]).scan();
        report.findings[0].message.clone()
    };
    assert!(message("description: A.\ndescription: B.").ends_with("has the key `description` twice."));
    assert!(message("description: Use when: asked.").contains("the value of `description` holds `: `"));
}

#[test]
fn files_in_one_wrong_folder_have_one_cause_and_a_single_one_stands_alone() {
    let mode = "---\ndescription: A.\n---\nA.\n";
    let mut tree = tree(&[(".github/chatmodes/a.chatmode.md", mode)]);
    assert_eq!(tree.scan().findings[0].cause, None);
    tree.write(".github/chatmodes/b.chatmode.md", mode);
    let causes: Vec<_> = tree.scan().findings.into_iter().map(|it| it.cause.unwrap().path).collect();
    assert_eq!(causes, [".github/chatmodes"; 2]);
}

#[test]
fn markdown_without_frontmatter_is_not_told_to_be_toml() {
    let report = tree(&[(".claude/agents/a.md", "Set `retries = 3`.\n")]).scan();
    assert!(report.findings[0].remedy.ends_with("between two `---` lines."), "{report:?}");
}
