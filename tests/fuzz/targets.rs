//! An input's first byte chooses one of its target's files, and the rest is that file's contents.

use bloodstream_core::ProposedChange;
use bloodstream_core::host::HomeAccess;
use bloodstream_graph::file::Document;
use bloodstream_graph::variables::{Templates, Values};
use bloodstream_handoff::redact;
use bloodstream_report::{Finding, Report, render};
use bloodstream_tokens as tokens;
use serde_json::json;

use crate::memory::{Node, brief, tree};

pub struct Target {
    pub name: &'static str,
    pub files: &'static [&'static str],
    check: fn(&str, &[u8]),
}

pub static TARGETS: &[Target] = &[
    Target {
        name: "markdown",
        files: &["AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"],
        check: scans_and_mends,
    },
    Target {
        name: "frontmatter",
        files: &[
            ".agents/skills/a/SKILL.md",
            ".claude/skills/a/SKILL.md",
            ".claude/agents/a.md",
            ".claude/rules/a.md",
            ".clinerules/a.md",
            ".cursor/rules/a.mdc",
            ".github/agents/a.agent.md",
            ".github/instructions/a.instructions.md",
            ".windsurf/rules/a.md",
        ],
        check: scans_and_mends,
    },
    Target {
        name: "settings",
        files: &[
            ".bloodstream.jsonc",
            ".claude/settings.json",
            ".codex/config.toml",
            ".cursor/mcp.json",
            ".gemini/settings.json",
            ".mcp.json",
            ".vscode/mcp.json",
            "opencode.json",
            ".claude-plugin/marketplace.json",
            ".claude-plugin/plugin.json",
            ".codex/hooks.json",
            ".gemini/commands/a.toml",
            ".github/hooks/a.json",
        ],
        check: scans_and_mends,
    },
    Target { name: "hooks", files: &["command", "matcher", "if", "deny"], check: scans_a_hook },
    Target { name: "graph", files: &["file", "command"], check: reads_a_graph },
    Target { name: "tokens", files: &[""], check: counts_as_the_library_does },
    Target { name: "redaction", files: &[""], check: redacts_in_one_go },
];

impl Target {
    pub fn run(&self, input: &[u8]) {
        if let [choice, contents @ ..] = input {
            (self.check)(self.files[usize::from(*choice) % self.files.len()], contents);
        }
    }
}

/// The scan ends, each finding lies on a line of its file, and each fix gets rid of its finding.
pub fn scans_and_mends(path: &str, contents: &[u8]) {
    let mut tree = tree(&[
        ("AGENTS.md", "Keep each change small.\n"),
        ("docs/guide.md", "Run the tests first.\n"),
        ("package.json", r#"{ "scripts": { "test": "" } }"#),
        ("src/a.ts", ""),
    ]);
    tree.input.home_access = HomeAccess::WorkspaceOnly;
    tree.add(path, Node::File(contents.into()));
    let analysis = tree.analyse();
    let report = analysis.report();
    render::markdown::export(report, None);
    let fixable = report.findings.iter().filter(|finding| finding.fixable).count();
    assert!(analysis.patch().fixed as usize <= fixable);

    let lines = 1 + contents.iter().filter(|byte| b"\r\n".contains(byte)).count() as u32;
    for (index, finding) in report.findings.iter().enumerate() {
        assert!(finding.path.as_deref() != Some(path) || finding.line <= Some(lines), "{}", brief(finding));
        let proposal = analysis.proposal(index, 0);
        assert_eq!(proposal.is_some(), finding.fixable, "{}", brief(finding));
        let Some(proposal) = proposal else { continue };
        if let ProposedChange::Edit { after, .. } = proposal.change {
            let mut mended = tree.clone();
            mended.add(&proposal.place.path, Node::File(after.clone().into()));
            let left = alike(finding, &mended.scan());
            let had = alike(finding, report);
            assert!(left < had, "{} outlives its fix: {after:?}", brief(finding));
        }
    }
}

/// The input is one string of the settings, so that it reaches the readers of commands, matchers and rules.
fn scans_a_hook(key: &str, contents: &[u8]) {
    let text = String::from_utf8_lossy(contents);
    let handler = json!({ "type": "command", "command": "make", key: text });
    let settings = json!({
        "hooks": { "PreToolUse": [{ "hooks": [handler], key: text }] },
        "permissions": { key: [text] },
    });
    scans_and_mends(".claude/settings.json", format!("{settings:#}").as_bytes());
}

fn alike(finding: &Finding, report: &Report) -> usize {
    let is_alike =
        |other: &&Finding| (&other.fingerprint, &other.message) == (&finding.fingerprint, &finding.message);
    report.findings.iter().filter(is_alike).count()
}

fn counts_as_the_library_does(_: &str, contents: &[u8]) {
    // The library misses this one contraction; see the counter's own tests.
    let text = String::from_utf8_lossy(contents).replace("'ſ", "'s");
    assert_eq!(tokens::count(&text), tiktoken::get_encoding("o200k_base").unwrap().count(&text));
}

pub fn redacts_in_one_go(_: &str, contents: &[u8]) {
    let once = redact(&String::from_utf8_lossy(contents), Some("/srv/ada"));
    assert_eq!(redact(&once, Some("/srv/ada")), once);
}

/// As a whole file, or as the command of a step.
fn reads_a_graph(part: &str, contents: &[u8]) {
    let contents = String::from_utf8_lossy(contents);
    let text = if part == "file" {
        contents.into()
    } else {
        format!("## a\n`````sh\n{contents} {{{{ v }}}}\n`````\n")
    };
    let lines = text.split(['\n', '\r']).count();
    let problems = match Document::read(&text) {
        Err(problems) => problems,
        Ok(document) => {
            let saved = document.rewrite(&document.graph).unwrap();
            assert_eq!(Document::read(&saved).ok().unwrap().graph, document.graph);
            let values = Values::from([("v".into(), "a 'b' $c".into())]);
            Templates::new(Values::new()).fill(&document, &values).err().unwrap_or_default()
        }
    };
    assert!(problems.iter().all(|problem| (1..=lines).contains(&problem.line)), "{problems:?}");
}
