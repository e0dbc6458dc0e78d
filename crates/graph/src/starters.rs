//! The graphs and the trial that a user can start from.

use crate::graph::{Graph, Step, StepKind, name_for};
use crate::variables::literal;

pub fn trial(title: &str) -> String {
    // A string of JSON is one of TOML too.
    include_str!("trial/starter.toml").replace("\"TITLE\"", &serde_json::Value::from(title).to_string())
}

fn step(id: &str, title: &str, needs: &[&str], body: &str) -> Step {
    let needs = needs.iter().map(ToString::to_string).collect();
    Step { id: id.into(), title: title.into(), needs, body: body.into(), ..Step::default() }
}

fn read_only(step: Step) -> Step {
    Step { read_only: true, ..step }
}

fn command(step: Step) -> Step {
    Step { kind: StepKind::Sh, ..step }
}

fn graph(title: &str, goal: &str, steps: Vec<Step>) -> Graph {
    Graph { title: title.into(), goal: goal.into(), instructions: String::new(), steps }
}

pub fn empty(title: &str) -> Graph {
    graph(title, "", Vec::new())
}

/// It runs anywhere, needs no value and changes nothing.
pub fn tour() -> Graph {
    let steps = vec![
        command(step("files", "List the top folder", &[], "ls")),
        read_only(step(
            "layout",
            "Describe the layout",
            &["files"],
            "Say what the main folders are for, in ten lines at most.",
        )),
        read_only(step(
            "checks",
            "Find the checks",
            &["files"],
            "Find the commands that build and test this project. Do not run them.",
        )),
        read_only(step(
            "summary",
            "Sum it up",
            &["layout", "checks"],
            "Write the five things that a newcomer should know first.",
        )),
    ];
    graph("Get to know this project", "Explain this project to a newcomer, without changing it.", steps)
}

/// `approaches` are in the user's own words. The error is a clause.
pub fn comparison(goal: &str, approaches: &[String]) -> Result<Graph, String> {
    if !(2..=6).contains(&approaches.len()) {
        return Err("an A/B graph has two to six variants".into());
    }
    let plan = "Work out what has to change to reach the goal, and how the result can be judged. Favour no approach.";
    let mut steps = vec![read_only(step("plan", "Plan the change", &[], plan))];
    let mut runs = Vec::new();
    for approach in approaches {
        let name = name_for(approach, |name| steps.iter().any(|it| it.workspace.as_deref() == Some(name)));
        let (setup, run) = (format!("setup-{name}"), format!("run-{name}"));
        let prompt = format!("Carry out the plan with this approach: {}", literal(approach));
        let pair = [
            step(&setup, &format!("Set up: {approach}"), &["plan"], &prompt),
            command(step(&run, &format!("Run: {approach}"), &[&setup], "{{ check_command | unquoted }}")),
        ];
        steps.extend(pair.map(|step| Step { workspace: Some(name.clone()), ..step }));
        runs.push(run);
    }
    let compare =
        "Compare the variants by their changes and their results. Recommend one, or say that they are alike.";
    let runs: Vec<&str> = runs.iter().map(String::as_str).collect();
    steps.push(read_only(step("compare", "Compare the variants", &runs, compare)));
    Ok(graph(goal, &format!("The goal is: {}", literal(goal)), steps))
}

pub fn ticket(name: &str, text: &str) -> Graph {
    let steps = [
        read_only(step(
            "research",
            "Research",
            &[],
            "Find the code and the tests that this ticket concerns, and say what has to change.",
        )),
        step("implement", "Implement", &["research"], "Make the change, with tests for it."),
        step(
            "focused-tests",
            "Run the focused tests",
            &["implement"],
            "Run only the tests that cover the change, and mend what fails.",
        ),
        command(step(
            "full-check",
            "Run the full check",
            &["focused-tests"],
            "{{ check_command | unquoted }}",
        )),
        read_only(step(
            "review",
            "Review",
            &["full-check"],
            "Read the changed files as a reviewer would, and list what still has to be done.",
        )),
    ];
    let steps = steps.map(|step| Step { ticket: Some(name.into()), ..step });
    graph(text, &format!("Resolve this ticket: {}", literal(text)), steps.into())
}

#[cfg(test)]
mod tests {
    use super::{comparison, ticket, tour, trial};
    use crate::file::{Document, write};
    use crate::trial::TrialFile;
    use crate::variables::{Templates, Values};

    #[test]
    fn each_starter_can_run_whatever_the_user_typed() {
        let odd = "## Fix {{ this }} `now`";
        let variants = comparison(odd, &[odd.into(), odd.into(), "…".into()]).unwrap();
        let values = Values::from([("check_command".into(), "make check".into())]);
        for (graph, steps) in [(tour(), 4), (variants, 8), (ticket("a", odd), 5)] {
            let document = Document::read(&write(&graph).unwrap()).ok().unwrap();
            let plan = Templates::new(Values::new()).fill(&document, &values).unwrap();
            assert!(plan.steps.len() == steps && (steps == 4 || plan.goal.ends_with(odd)));
        }
        assert_eq!(TrialFile::read(&trial("A \"b\" \\")).ok().unwrap().title, "A \"b\" \\");
        assert!(comparison("One", &["only".into()]).is_err());
    }
}
