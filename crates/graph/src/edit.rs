//! What the canvas can do to a graph. Each edit is made on the file's newest text, and names only what it changes.

use bloodstream_report::words::quote;

use crate::graph::{Graph, NAME_RULE, Step, StepKind, is_name, name_for};

shared! {
    #[serde(tag = "do")]
    pub enum Edit {
        Add { kind: StepKind, after: Option<String> },
        Remove { step: String },
        Connect { from: String, to: String },
        Disconnect { from: String, to: String },
        /// Without a step, it is a field of the graph. `before` is what the user saw there.
        Set { step: Option<String>, field: Field, before: String, after: String },
    }

    #[derive(Copy)]
    pub enum Field { Title, Goal, Instructions, Id, Kind, Access, Workspace, Description, Body }
}

impl Graph {
    /// Gives the id of a step that is new or renamed. The error is a sentence.
    pub fn edit(&mut self, edit: &Edit) -> Result<Option<String>, String> {
        match edit {
            Edit::Add { kind, after } => return self.add(*kind, after.as_ref()).map(Some),
            Edit::Remove { step } => {
                // What came after it still waits for what came before it.
                let removed = self.steps.remove(self.position(step)?);
                for follower in &mut self.steps {
                    if follower.needs.remove(step) {
                        follower.needs.extend(removed.needs.clone());
                    }
                }
            }
            Edit::Connect { from, to } => {
                let (_, position) = (self.position(from)?, self.position(to)?);
                self.steps[position].needs.insert(from.clone());
            }
            Edit::Disconnect { from, to } => {
                let position = self.position(to)?;
                self.steps[position].needs.remove(from);
            }
            Edit::Set { step, field, before, after } => {
                let position = step.as_ref().map(|id| self.position(id)).transpose()?;
                let current = self.field(position, *field)?;
                if current != *before && current != *after {
                    return Err("This was changed elsewhere meanwhile, so your change was not made.".into());
                }
                self.set(position, *field, after.clone())?;
                return Ok(matches!(field, Field::Id).then(|| after.clone()));
            }
        }
        Ok(None)
    }

    fn position(&self, id: &str) -> Result<usize, String> {
        let position = self.steps.iter().position(|step| step.id == id);
        position.ok_or_else(|| format!("The step {} is no longer in the file.", quote(id)))
    }

    fn add(&mut self, kind: StepKind, after: Option<&String>) -> Result<String, String> {
        let (title, body) = match kind {
            StepKind::Prompt => ("New prompt", "Say here what the agent should do."),
            StepKind::Sh => ("New command", "echo 'Put a command here.'"),
        };
        let earlier = after.map(|id| self.position(id)).transpose()?;
        let step = Step {
            id: name_for(title.trim_start_matches("New "), |name| self.step(name).is_some()),
            title: title.into(),
            kind,
            body: body.into(),
            needs: after.cloned().into_iter().collect(),
            workspace: earlier.and_then(|position| self.steps[position].workspace.clone()),
            ticket: earlier.and_then(|position| self.steps[position].ticket.clone()),
            ..Step::default()
        };
        let id = step.id.clone();
        self.steps.insert(earlier.map_or(self.steps.len(), |position| position + 1), step);
        Ok(id)
    }

    fn field(&self, position: Option<usize>, field: Field) -> Result<String, String> {
        Ok(match (position.map(|position| &self.steps[position]), field) {
            (None, Field::Title) => &self.title,
            (None, Field::Goal) => &self.goal,
            (None, Field::Instructions) => &self.instructions,
            (Some(step), Field::Title) => &step.title,
            (Some(step), Field::Id) => &step.id,
            (Some(step), Field::Kind) if step.kind == StepKind::Sh => "sh",
            (Some(_), Field::Kind) => "prompt",
            (Some(step), Field::Access) if step.read_only => "read-only",
            (Some(_), Field::Access) => "write",
            (Some(step), Field::Workspace) => step.workspace.as_deref().unwrap_or_default(),
            (Some(step), Field::Description) => &step.description,
            (Some(step), Field::Body) => &step.body,
            _ => return Err("There is no such field.".into()),
        }
        .into())
    }

    fn set(&mut self, position: Option<usize>, field: Field, value: String) -> Result<(), String> {
        let Some(position) = position else {
            match field {
                Field::Goal => self.goal = value,
                Field::Instructions => self.instructions = value,
                _ => self.title = value,
            }
            return Ok(());
        };
        let step = &mut self.steps[position];
        match field {
            Field::Id => return self.rename(position, value),
            Field::Kind => step.kind = if value == "sh" { StepKind::Sh } else { StepKind::Prompt },
            Field::Access => step.read_only = value == "read-only",
            Field::Workspace => step.workspace = Some(value).filter(|name| !name.is_empty()),
            Field::Description => step.description = value,
            Field::Body => step.body = value,
            _ => step.title = value,
        }
        Ok(())
    }

    fn rename(&mut self, position: usize, id: String) -> Result<(), String> {
        if !is_name(&id) {
            return Err(format!("{} is not an id. {NAME_RULE}", quote(&id)));
        }
        if self.position(&id).is_ok_and(|other| other != position) {
            return Err(format!("Another step has the id {}.", quote(&id)));
        }
        let old = std::mem::replace(&mut self.steps[position].id, id.clone());
        for step in &mut self.steps {
            if step.needs.remove(&old) {
                step.needs.insert(id.clone());
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{Edit, Field};
    use crate::file::Document;
    use crate::graph::StepKind;

    const TEXT: &str = "```mermaid\nflowchart LR\n  a --> b --> c\n```\n## a\n```sh\n1\n```\n## b\n```sh\n2\n```\n## c\n```sh\n3\n```\n";

    /// Each step with its needs.
    fn edited(edit: &Edit) -> Result<String, String> {
        let document = Document::read(TEXT).unwrap();
        let mut graph = document.graph.clone();
        graph.edit(edit)?;
        let steps = Document::read(&document.rewrite(&graph)?).unwrap().graph.steps;
        Ok(steps
            .iter()
            .map(|it| format!("{}{:?}{} ", it.id, it.needs, it.body.len()))
            .collect::<String>()
            .replace('"', ""))
    }

    fn set(field: Field, before: &str, after: &str) -> Edit {
        Edit::Set { step: Some("b".into()), field, before: before.into(), after: after.into() }
    }

    #[test]
    fn arrows_follow_a_step_that_is_added_renamed_or_removed() {
        for (edit, steps) in [
            (Edit::Remove { step: "b".into() }, "a{}1 c{a}1 "),
            (set(Field::Id, "b", "x"), "a{}1 x{a}1 c{x}1 "),
            (set(Field::Body, "2", "22"), "a{}1 b{a}2 c{b}1 "),
            (Edit::Add { kind: StepKind::Sh, after: Some("a".into()) }, "a{}1 command{a}26 b{a}1 c{b}1 "),
            (Edit::Disconnect { from: "a".into(), to: "b".into() }, "a{}1 b{}1 c{b}1 "),
        ] {
            assert_eq!(edited(&edit).as_deref(), Ok(steps));
        }
    }

    #[test]
    fn an_edit_that_would_lose_or_break_something_is_refused() {
        for (edit, words) in [
            (set(Field::Body, "stale", "mine"), "changed elsewhere"),
            (set(Field::Body, "2", " "), "nothing to run"),
            (set(Field::Id, "b", "c"), "Another step"),
            (set(Field::Id, "b", "a b"), "not an id"),
            (set(Field::Workspace, "", "../up"), "cannot name a workspace"),
            (Edit::Connect { from: "c".into(), to: "a".into() }, "cycle"),
            (Edit::Remove { step: "gone".into() }, "no longer"),
        ] {
            let problem = edited(&edit).unwrap_err();
            assert!(problem.contains(words), "{problem}");
        }
    }
}
