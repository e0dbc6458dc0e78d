use serde_json::json;

use super::{Job, Lines, Message, Problem, Proposal, Rewrite, Role, context_for, description, dropped};

const SKILL: &str = "---\nname: a\ndescription: >\n  Old\n\n  words.\nmodel: m\n---\n\n# One\n\nRun `make test`.\n\n# Two\n\nSee docs/a.md.\n";

fn propose(text: &str, job: &Job, content: &str) -> Result<Proposal, String> {
    Rewrite { name: "a.md", text, job }
        .proposal(&json!({ "summary": "Done.", "content": content }).to_string())
}

#[test]
fn shortening_sends_and_changes_only_its_lines_whatever_the_line_endings() {
    for ending in ["\n", "\r\n"] {
        let (text, job) =
            (SKILL.replace('\n', ending), Job::Shorten { lines: Some(Lines { first: 10, last: Some(13) }) });
        let sent = Rewrite { name: "a.md", text: &text, job: &job }.messages().remove(1).content;
        assert!(sent.ends_with(":\n\n# One\n\nRun `make test`.\n\n"), "{sent}");
        let Proposal { after, note, .. } = propose(&text, &job, "```md\n# One\nTest.\n```\n").unwrap();
        assert_eq!(after, SKILL.replace("\n\nRun `make test`.", "\nTest.").replace('\n', ending));
        assert!(
            note.starts_with("It saves ") && note.ends_with("It drops `make test`. The model says: Done."),
            "{note}"
        );
    }
    let whole = propose(SKILL, &Job::Shorten { lines: None }, "Less.").unwrap();
    assert!(whole.after.ends_with("model: m\n---\n\nLess.\n"));
}

#[test]
fn a_description_replaces_only_the_old_one() {
    let entry = "description: \"Use: \\\"x\\\" now\"\n";
    for (before, after) in [
        (SKILL.to_string(), SKILL.replace("description: >\n  Old\n\n  words.\n", entry)),
        ("---\nname: a\n---".into(), format!("---\nname: a\n{entry}---")),
        ("Body\r\n".into(), format!("---\n{entry}---\n\nBody\n").replace('\n', "\r\n")),
    ] {
        assert_eq!(description::set(&before, "Use:\n\"x\"  now"), after);
    }
}

#[test]
fn what_is_dropped_is_named_and_what_only_moved_is_not() {
    let before = "Read @a.md and/or [this](https://example.test/x), e.g. in src/lib/. Use `npm ci`.\n\n```sh\n# Build\nmake # all\nmake test\n```";
    let after = "Read data.md in `src/lib/`. Use npm ci, `make` and `make test-all`.";
    assert_eq!(dropped::dropped(before, after), ["@a.md", "https://example.test/x", "make test"]);
}

#[test]
fn a_reply_that_was_not_asked_for_is_refused() {
    let rewrite = Rewrite { name: "a", text: "Same.\n", job: &Job::Edit { instruction: "Go.".into() } };
    for (reply, words) in [
        ("Sure!", "not a summary"),
        (r#"{"summary":"","content":"x","path":"../b"}"#, "not a summary"),
        (r#"{"summary":"","content":" "}"#, "no text"),
        (r#"{"summary":"","content":"Same."}"#, "no change"),
    ] {
        assert!(rewrite.proposal(reply).unwrap_err().contains(words), "{reply}");
    }
}

#[test]
fn a_repair_sends_25_problems_and_errors_first() {
    let problems =
        (1..=40).map(|line| Problem { line, is_error: line == 40, message: "Bad.".into() }).collect();
    let sent = Rewrite { name: "a", text: "", job: &Job::Repair { problems } }.messages().remove(1).content;
    assert!(sent.matches("- Line").count() == 25 && sent.contains("\n\n- Line 40"));
}

#[test]
fn text_that_does_not_fit_is_refused_and_never_cut() {
    let text = "word ".repeat(3000);
    let messages = [Message::new(Role::User, &text)];
    assert_eq!(context_for(&messages, "", 100_000), Ok(8192));
    assert!(context_for(&messages, &text, 8192).unwrap_err().contains("the model holds 8,192"));
}
