//! Reads and edits the text of a graph as the editor has it. The editor alone writes the file, so that undo works.

use std::path::Path;

use bloodstream_graph::file::{self, Document};
use bloodstream_graph::graph::{Graph, name_for};
use bloodstream_graph::protocol::{Draft, GraphView, Reply, Variable};
use bloodstream_graph::{starters, variables};
use bloodstream_live::{Project, beside, values};
use bloodstream_report::words::capitalised;

use crate::console::Result;

pub fn view(project: &Project, file: &Path, text: &str) -> GraphView {
    let mut warnings = Vec::new();
    let mut view = GraphView {
        graph: None,
        problems: Vec::new(),
        variables: Vec::new(),
        marks: Vec::new(),
        positions: or_warn(beside::positions(file), &mut warnings),
        branch: project.branch.clone(),
        worktree: project.top.clone(),
        warnings: Vec::new(),
    };
    match Document::read(text) {
        Err(problems) => view.problems = problems,
        Ok(document) => {
            let (templates, values) =
                (values::templates(), or_warn(values::load(&project.folder), &mut warnings));
            let variable = |name: String| Variable { value: values.get(&name).cloned(), name };
            view.variables = templates.names(&document).into_iter().map(variable).collect();
            // A missing value is personal, and no mistake of the file.
            view.problems = templates.fill(&document, &values).err().unwrap_or_default();
            view.problems.retain(|problem| variables::unset(problem).is_none());
            view.marks = or_warn(beside::marks(file), &mut warnings).in_graph(&document.graph);
            view.graph = Some(document.graph);
        }
    }
    GraphView { warnings, ..view }
}

fn or_warn<T: Default>(outcome: Result<T>, warnings: &mut Vec<String>) -> T {
    outcome.map_err(|problem| warnings.push(format!("{}.", capitalised(&problem)))).unwrap_or_default()
}

/// The error is a sentence.
pub fn read(text: &str) -> Result<Document> {
    Document::read(text).map_err(|problems| {
        format!("The file has a mistake in line {}. {}", problems[0].line, problems[0].message)
    })
}

/// `change` gives the step to select, or a sentence that says why it cannot be made.
pub fn edited(text: &str, change: impl FnOnce(&mut Graph) -> Result<Option<String>>) -> Reply {
    let edited = read(text).and_then(|document| {
        let mut graph = document.graph.clone();
        let select = change(&mut graph)?;
        Ok(Reply::Edited { text: document.rewrite(&graph)?, select })
    });
    edited.unwrap_or_else(|sentence| Reply::Rejected { sentence })
}

pub fn draft(dir: &Path, draft: Draft) -> Result<Reply> {
    let free = |folder: &str, title: &str, extension: &str| {
        let path = |name: &str| dir.join(".bloodstream").join(folder).join(name).with_extension(extension);
        let title = if title.contains(char::is_alphanumeric) { title } else { "untitled" };
        path(&name_for(title, |name| path(name).symlink_metadata().is_ok()))
    };
    let text = match draft {
        Draft::Trial { title } => {
            return Ok(Reply::File { file: free("trials", &title, "toml"), text: starters::trial(&title) });
        }
        Draft::Tour => file::write(&starters::tour()),
        Draft::Empty { title } => file::write(&starters::empty(&title)),
        Draft::Comparison { goal, approaches } => file::write(&starters::comparison(&goal, &approaches)?),
        Draft::Copy { text, title: None } => Ok(text),
        Draft::Copy { text, title: Some(title) } => {
            read(&text).and_then(|it| it.rewrite(&Graph { title, ..it.graph.clone() }))
        }
    };
    let drafted =
        text.and_then(|text| Ok(Reply::File { file: free("graphs", &read(&text)?.graph.title, "md"), text }));
    Ok(drafted.unwrap_or_else(|sentence| Reply::Rejected { sentence }))
}
