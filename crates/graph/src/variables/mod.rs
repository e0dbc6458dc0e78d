//! Fills in a graph's variables, which are written in Jinja. In a command, each value is quoted for its place.

mod quoting;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use bloodstream_report::words::{capitalised, quote};
use minijinja::{Environment, Error, ErrorKind, OutputSpanKind, UndefinedBehavior, Value};

use self::quoting::Piece;
use crate::file::Document;
use crate::graph::{Graph, Problem, StepKind};

pub type Values = BTreeMap<String, String>;

/// `unquoted` puts one on each side of its result. No command can hold this character.
const UNQUOTED: char = '\0';
/// Written in place of an empty value, which Jinja would not report, and which still needs its quotes.
const EMPTY: char = '\u{e001}';
/// The shell's `${#name}` would begin a Jinja comment, so it is hidden from Jinja.
const LENGTH_EXPANSION: (&str, &str) = ("${#", "$\u{e000}");
const UNSET: (&str, &str) = ("The variable `", "` has no value.");
/// Stops a loop without end.
const MOST_INSTRUCTIONS: u64 = 200_000;

pub struct Templates {
    jinja: Environment<'static>,
}

/// A text of the graph in which variables count.
struct Template<'a> {
    text: &'a mut String,
    first_line: usize,
    kind: StepKind,
}

impl Templates {
    /// `environment` is what `env_var` reads.
    pub fn new(environment: Values) -> Self {
        let mut jinja = Environment::new();
        jinja.set_undefined_behavior(UndefinedBehavior::Strict);
        jinja.set_fuel(Some(MOST_INSTRUCTIONS));
        jinja.add_filter("unquoted", |value: String| format!("{UNQUOTED}{value}{UNQUOTED}"));
        jinja.set_formatter(|output, state, value| match value.as_str() {
            Some("") => Ok(write!(output, "{EMPTY}")?),
            _ => minijinja::escape_formatter(output, state, value),
        });
        jinja.add_function("env_var", move |name: String, default: Option<String>| {
            environment.get(&name).cloned().or(default).ok_or_else(|| {
                let why =
                    format!("the environment has no {}. Set it, or give `env_var` a default", quote(&name));
                Error::new(ErrorKind::InvalidOperation, why)
            })
        });
        Self { jinja }
    }

    /// The variables that the graph uses.
    pub fn names(&self, document: &Document) -> BTreeSet<String> {
        let mut graph = document.graph.clone();
        templates(document, &mut graph).iter().flat_map(|template| self.names_in(template.text)).collect()
    }

    /// The graph as it will run.
    pub fn fill(&self, document: &Document, values: &Values) -> Result<Graph, Vec<Problem>> {
        let mut graph = document.graph.clone();
        let mut problems = Vec::new();
        for template in templates(document, &mut graph) {
            match self.render(template.text, template.kind, values) {
                Ok(text) => *template.text = text,
                Err(found) => problems.extend(
                    found.into_iter().map(|it| Problem::new(template.first_line + it.line - 1, it.message)),
                ),
            }
        }
        if problems.is_empty() { Ok(graph) } else { Err(problems) }
    }

    fn names_in(&self, text: &str) -> BTreeSet<String> {
        let text = text.replace(LENGTH_EXPANSION.0, LENGTH_EXPANSION.1);
        let names = self.jinja.template_from_str(&text).map(|template| template.undeclared_variables(false));
        let is_ours = |name: &String| self.jinja.globals().any(|(global, _)| global == name);
        names.unwrap_or_default().into_iter().filter(|name| !is_ours(name)).collect()
    }

    /// Lines count from the start of `text`.
    fn render(&self, text: &str, kind: StepKind, values: &Values) -> Result<String, Vec<Problem>> {
        if !text.contains('{') {
            return Ok(text.into());
        }
        let source = text.replace(LENGTH_EXPANSION.0, LENGTH_EXPANSION.1);
        let context = Value::from(values.clone());
        let rendered =
            self.jinja.template_from_str(&source).and_then(|template| template.render_with_spans(context));
        let (output, spans) = rendered.map_err(|error| self.explain(&error, text, values))?;
        let piece = |span: &minijinja::OutputSpan| {
            let text = &output[span.output_range()];
            let is_unquoted =
                text.starts_with(UNQUOTED) && text.ends_with(UNQUOTED) && text.matches(UNQUOTED).count() == 2;
            let plain = text.replace([UNQUOTED, EMPTY], "").replace(LENGTH_EXPANSION.1, LENGTH_EXPANSION.0);
            if kind == StepKind::Sh && span.kind() == OutputSpanKind::Expression && !is_unquoted {
                Piece::Value { text: plain, line: span.line() }
            } else {
                Piece::Literal(plain)
            }
        };
        quoting::join(&spans.iter().map(piece).collect::<Vec<_>>())
    }

    fn explain(&self, error: &Error, text: &str, values: &Values) -> Vec<Problem> {
        let line = error.line().unwrap_or(1);
        let unset: Vec<String> =
            self.names_in(text).into_iter().filter(|name| !values.contains_key(name)).collect();
        if error.kind() == ErrorKind::UndefinedError && !unset.is_empty() {
            let problem = |name: &String| {
                let later =
                    text.lines().skip(line - 1).position(|it| it.contains('{') && it.contains(name.as_str()));
                Problem::new(line + later.unwrap_or(0), format!("{}{name}{}", UNSET.0, UNSET.1))
            };
            return unset.iter().map(problem).collect();
        }
        let cause = capitalised(&error.detail().map_or_else(|| error.kind().to_string(), Into::into));
        let advice = match error.kind() {
            ErrorKind::SyntaxError => {
                " To keep braces as they are, put them between `{% raw %}` and `{% endraw %}`."
            }
            ErrorKind::OutOfFuel => " A loop in this template is too long.",
            _ => "",
        };
        vec![Problem::new(line, format!("{cause}.{advice}"))]
    }
}

/// The goal and the instructions are a part of every prompt.
fn templates<'a>(document: &Document, graph: &'a mut Graph) -> Vec<Template<'a>> {
    let mut templates = Vec::new();
    if graph.has_prompts() {
        let shared = [
            (&mut graph.goal, document.goal_line()),
            (&mut graph.instructions, document.instructions_line()),
        ];
        templates.extend(shared.map(|(text, first_line)| Template {
            text,
            first_line,
            kind: StepKind::Prompt,
        }));
    }
    for (position, step) in graph.steps.iter_mut().enumerate() {
        templates.push(Template {
            text: &mut step.body,
            first_line: document.body_line(position),
            kind: step.kind,
        });
    }
    templates
}

/// The variable whose missing value is the problem.
pub fn unset(problem: &Problem) -> Option<&str> {
    problem.message.strip_prefix(UNSET.0)?.strip_suffix(UNSET.1)
}

/// A template that gives exactly this text.
pub fn literal(text: &str) -> String {
    let has_jinja = ["{{", "{%", "{#"].iter().any(|opening| text.contains(opening));
    if has_jinja { text.replace('{', "{{ '{' | unquoted }}") } else { text.into() }
}
