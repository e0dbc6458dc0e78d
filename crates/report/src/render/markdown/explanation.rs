//! The answer to "what does each agent get here, and why?".

use super::loading::{prediction, why};
use super::syntax::{Document, code, prose};
use crate::render::overview::{explained, fate};
use crate::render::wording::{self, tokens_of};
use crate::words::{count, number};
use crate::{AgentExplanation, Explanation};

pub fn explanation(explanation: &Explanation) -> String {
    let (featured, others) = explained(explanation);
    let from = if explanation.from == "." { "the workspace folder".into() } else { code(&explanation.from) };
    let mut doc = Document::default();
    doc.heading(1, &format!("Context for {}", explanation.file.as_deref().map_or(from.clone(), code)));
    doc.paragraph(&format!(
        "For an agent started in {from}. {} {}",
        wording::PREDICTION_NOTE,
        wording::TOKENIZER_NOTE
    ));
    if !explanation.complete {
        doc.paragraph("**Partial scan:** some files could not be seen, so an agent may load more than this.");
    }
    if featured.is_empty() {
        doc.paragraph("No known agent would load anything from the files found.");
    }

    let with_file = explanation.file.is_some();
    let mut headings = vec!["Agent", "Tokens at start:", "Files sent:"];
    headings.extend(with_file.then_some("Tokens added for this file:"));
    let own_fate = |agent: &AgentExplanation| {
        let (title, entry) = fate(&agent.prediction, explanation.file.as_deref()?)?;
        Some(format!("{title}: {}", why(entry)))
    };
    let is_source = featured.iter().any(|agent| own_fate(agent).is_some());
    headings.extend(is_source.then_some("This file itself"));
    let rows = featured.iter().map(|agent| {
        let start = &agent.prediction;
        let mut row = vec![prose(&agent.name), wording::total(start), number(start.loaded.len())];
        row.extend(
            with_file.then(|| wording::lower_bound(tokens_of(&start.attached), start.unknown.is_empty())),
        );
        row.extend(is_source.then(|| own_fate(agent).unwrap_or_default()));
        row
    });
    doc.table(&headings, rows);

    let each = |doc: &mut Document, level: usize, agents: &[&AgentExplanation]| {
        for agent in agents {
            doc.heading(level, &prose(&agent.name));
            prediction(doc, &agent.prediction, &wording::basis(agent.basis, &agent.version));
        }
    };
    each(&mut doc, 2, &featured);
    if !others.is_empty() {
        doc.heading(2, "Other agents");
        doc.folded(&format!("{} not in use here", count(others.len(), "agent")), |doc| each(doc, 3, &others));
    }
    doc.finish()
}
