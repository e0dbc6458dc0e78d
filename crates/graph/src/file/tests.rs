use fastrand::Rng;

use super::{Document, write};
use crate::graph::{Graph, Step, StepKind};

const EXAMPLE: &str = "# Title

The goal.

More of it.

```mermaid
flowchart LR
  %% A comment
  read[\"Read; it\"] -->|then| build-it ==> test
```

## read: Find the callers
* Access:  `read-only`
* workspace: small

A description.

~~~prompt
List the callers of {{ name }}.
## not a heading
~~~

An afterthought.

## Instructions

Be brief.

## build-it
```prompt
Build.
```
## test: Run the tests

- note: this list is a description

```sh
cargo test {{ filter }}
```
";

fn read(text: &str) -> Document {
    Document::read(text).unwrap_or_else(|problems| panic!("{problems:?} in\n{text}"))
}

#[test]
fn underlined_text_is_no_title_and_no_step() {
    let goal = "#12 is the ticket\n===\n\n#13 follows\n---";
    let graph = read(&format!("{goal}\n\n## a\n```sh\nls\n```\n")).graph;
    assert_eq!((graph.title.as_str(), graph.goal.as_str(), graph.steps.len()), ("", goal, 1));
}

#[test]
fn every_part_is_read() {
    let Graph { title, goal, instructions, steps } = read(EXAMPLE).graph;
    assert_eq!([title, goal, instructions], ["Title", "The goal.\n\nMore of it.", "Be brief."]);
    let first = Step {
        id: "read".into(),
        title: "Find the callers".into(),
        read_only: true,
        workspace: Some("small".into()),
        description: "A description.\n\nAn afterthought.".into(),
        body: "List the callers of {{ name }}.\n## not a heading".into(),
        ..Step::default()
    };
    assert_eq!(steps[0], first);
    assert_eq!(
        (steps[1].needs.clone(), steps[2].needs.clone()),
        (["read".into()].into(), ["build-it".into()].into())
    );
    assert_eq!(
        (steps[2].kind, steps[2].description.as_str()),
        (StepKind::Sh, "- note: this list is a description")
    );
}

#[test]
fn a_file_as_windows_saves_it_reads_and_is_written_alike() {
    let saved = format!("\u{feff}{}", EXAMPLE.replace('\n', "\r\n"));
    assert_eq!(read(&saved).graph, read(EXAMPLE).graph);
    assert_eq!(read(&saved).rewrite(&read(EXAMPLE).graph).unwrap(), saved);
    assert_eq!(read(EXAMPLE.trim_end()).graph, read(EXAMPLE).graph);
}

#[test]
fn arrows_are_read_in_each_form() {
    let steps = "## a\n```sh\nx\n```\n## b\n```sh\nx\n```\n## end\n```sh\nx\n```\n";
    for diagram in [
        "graph TD; a-->end;b-->end;",
        "a & b --> end",
        "a(One):::big -- then --> end{{\"(\"}} %% why\nsubgraph x\nb-.->end\nend\nstyle a fill:red",
    ] {
        let graph = read(&format!("```mermaid\n{diagram}\n```\n{steps}")).graph;
        assert_eq!(graph.steps[2].needs, ["a".into(), "b".into()].into(), "{diagram}");
    }
}

#[test]
fn each_mistake_is_reported_at_its_line() {
    for (from, to, line, words) in [
        ("==> test", "==> test --> read", 10, "closes a cycle"),
        ("==> test", "==> tests", 10, "No step has the id `tests`. Did you mean `test`?"),
        ("==> test", "--- test", 10, "is not understood"),
        ("## test: Run the tests", "## test\n```sh\nx\n```\n## test", 38, "already used in line 34"),
        ("```sh", "```bash", 34, "has nothing to run"),
        ("Build.\n", "\n", 31, "this block is empty"),
        ("{{ filter }}\n```", "{{ filter }}", 38, "never closed"),
        ("Access: ", "acess: ", 14, "Did you mean `access`?"),
        ("Access: ", "mode: ", 14, "Did you mean `access`?"),
        ("`read-only`", "readonly", 14, "and not `readonly`"),
        ("small", "../up", 15, "cannot name a workspace"),
        ("An afterthought.", "- access: read-only", 24, "has no effect here"),
        ("An afterthought.", "access: read-only", 24, "has no effect here"),
        ("An afterthought.", "```sh\nx\n```", 24, "already has a prompt or a command"),
        ("## Instructions", "## Some notes", 26, "is not an id"),
        ("More of it.", "<!-- bloodstream graph 2 -->", 5, "Update Bloodstream Live"),
        (
            "```\n## test: Run the tests",
            "```\n## x\n- ticket: a\n```sh\nx\n```\n## test\n- ticket: b",
            39,
            "its own `workspace`",
        ),
    ] {
        let problems = Document::read(&EXAMPLE.replacen(from, to, 1)).err().expect(to);
        assert!(
            problems.len() == 1 && problems[0].line == line && problems[0].message.contains(words),
            "{to}: {problems:?}"
        );
    }
}

#[test]
fn an_edit_touches_only_its_own_lines() {
    let document = read(EXAMPLE);
    let edited = |edit: fn(&mut Graph)| {
        let mut graph = document.graph.clone();
        edit(&mut graph);
        document.rewrite(&graph)
    };
    assert_eq!(edited(|_| ()).unwrap(), EXAMPLE);
    assert_eq!(
        edited(|it| it.steps[0].title = "Look".into()).unwrap(),
        EXAMPLE.replace("Find the callers", "Look")
    );
    assert_eq!(edited(|it| it.steps[1].body = "Make.".into()).unwrap(), EXAMPLE.replace("Build.", "Make."));
    let cut = EXAMPLE.replace(" ==> test\n", "\n  test\n");
    assert_eq!(edited(|it| it.steps[2].needs.clear()).unwrap(), cut);
    assert!(edited(|it| it.steps[0].needs = ["test".into()].into()).unwrap_err().contains("cycle"));
    assert!(edited(|it| it.steps[0].description = "## x\n```sh\ny\n```".into()).is_err());
}

fn text(rng: &mut Rng, pieces: &[&str]) -> String {
    (0..rng.usize(..6)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}

fn random_graph(rng: &mut Rng) -> Graph {
    const LINE: &[&str] = &["Fix", " it", ": ", "é文", "`x`", "#1", "<b>", "-->", "{{ v }}"];
    const PROSE: &[&str] =
        &["Some", " text", "\n\nMore", "\n\n- item", "\n\n### Part\n", "\n\n```js\n## x\n```\n", "é"];
    const BODY: &[&str] =
        &["```", "````sh", "~~~", "\n", "\n\n", "## a: b", "\t", "  x", "- access: read-only", "'"];
    let mut ids = vec!["a", "b-2", "C_c", "d", "é", "9", "x-y-z"];
    rng.shuffle(&mut ids);
    ids.truncate(rng.usize(..=ids.len()));
    let mut steps: Vec<Step> = (0..ids.len())
        .map(|at| Step {
            id: ids[at].into(),
            title: text(rng, LINE).trim().into(),
            kind: if rng.bool() { StepKind::Sh } else { StepKind::Prompt },
            read_only: rng.bool(),
            workspace: rng.bool().then(|| "w-1".into()),
            ticket: rng.bool().then(|| "T-1".into()),
            description: text(rng, PROSE).trim().into(),
            body: text(rng, BODY) + "x" + &text(rng, BODY),
            needs: ids[..at].iter().filter(|_| rng.bool()).map(ToString::to_string).collect(),
        })
        .collect();
    rng.shuffle(&mut steps);
    let [goal, instructions] = [(); 2].map(|()| text(rng, PROSE).trim().into());
    Graph { title: text(rng, LINE).trim().into(), goal, instructions, steps }
}

#[test]
fn any_graph_survives_being_written_and_being_rewritten_as_another() {
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let (first, mut second) = (random_graph(rng), random_graph(rng));
        let written = write(&first).unwrap_or_else(|why| panic!("{why} {first:#?}"));
        let document = read(&written);
        assert_eq!(document.graph, first);
        assert_eq!(document.rewrite(&first).unwrap(), written);

        second.instructions = if rng.bool() { first.instructions.clone() } else { second.instructions };
        for start in [document, read(EXAMPLE), read("")] {
            let rewritten =
                start.rewrite(&second).unwrap_or_else(|why| panic!("{why} {} {second:#?}", start.text));
            assert_eq!(read(&rewritten).graph, second);
        }
    }
}

#[test]
fn a_damaged_file_gives_problems_on_its_lines_or_is_written_back_unchanged() {
    const DAMAGE: &[&str] =
        &["", "\n", "`", "```", "#", "## ", "-", "-->", "[", "|", ":", "é", ";", "    ", "%", "&"];
    for seed in 0..6000 {
        let rng = &mut Rng::with_seed(seed);
        let mut text = EXAMPLE.to_string();
        for _ in 0..rng.usize(1..5) {
            let start = text.floor_char_boundary(rng.usize(..text.len() - 1));
            let end = text.floor_char_boundary((start + rng.usize(..6)).min(text.len() - 1));
            text.replace_range(start..end, DAMAGE[rng.usize(..DAMAGE.len())]);
        }
        match Document::read(&text) {
            Ok(document) => assert_eq!(document.rewrite(&document.graph).as_ref(), Ok(&text)),
            Err(problems) => {
                assert!(problems.iter().all(|it| (1..=text.lines().count()).contains(&it.line)), "{text}")
            }
        }
    }
}
